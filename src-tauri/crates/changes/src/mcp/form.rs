//! A server as the window edits it.

use base::Result;
use base::secrets::{Field, FieldMaker, Redactor};
use base::spelling::free_name;
use fermi::mcp::server::{Server, Transport};
use imports::mcp::Candidate;
use imports::mcp::placeholders::Question;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::command::CommandForm;

/// A server as the window edits it, without its secrets.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ServerForm {
    pub transport: Transport,
    #[serde(flatten)]
    pub program: CommandForm,
    pub url: Field,
    pub env_allowlist: Vec<String>,
    pub sensitive_tools: Vec<String>,
    pub disabled: bool,
}

impl ServerForm {
    pub fn of(server: &Server, redactor: &Redactor) -> Self {
        Self {
            transport: server.transport.clone(),
            program: CommandForm::of((&server.command, &server.args, &server.env), redactor),
            url: FieldMaker::default().field("url".into(), &server.url, redactor.text(&server.url)),
            env_allowlist: server.env_allowlist.clone(),
            sensitive_tools: server.sensitive_tools.clone(),
            disabled: server.disabled,
        }
    }

    /// A server that is yet to be added, with `‹label›` where each answer will go.
    pub fn of_candidate(candidate: &Candidate, unwrap: bool, redactor: &Redactor) -> Self {
        let mut form = Self::of(candidate.chosen_server(unwrap), redactor);
        marks(&candidate.questions).iter().for_each(|(slot, mark)| form.replace(slot, mark));
        form
    }

    /// The candidate as this form has it. Its questions still fill the marks that are left.
    pub fn edited(mut self, candidate: &Candidate, unwrap: bool) -> Result<Candidate> {
        marks(&candidate.questions).iter().for_each(|(slot, mark)| self.replace(mark, slot));
        Ok(Candidate {
            server: self.filled(candidate.chosen_server(unwrap))?,
            unwrapped: None,
            ..candidate.clone()
        })
    }

    fn replace(&mut self, from: &str, to: &str) {
        let CommandForm { command, args, env } = &mut self.program;
        for field in [command, &mut self.url].into_iter().chain(args).chain(env.values_mut()) {
            let (Field::Typed(text) | Field::Kept { shown: text, .. }) = field;
            *text = text.replace(from, to);
        }
    }

    /// What was not retyped comes from `stored`.
    pub fn filled(&self, stored: &Server) -> Result<Server> {
        let (command, args, env) = self.program.filled((&stored.command, &stored.args, &stored.env))?;
        Ok(Server {
            transport: self.transport.clone(),
            command,
            args,
            url: self.url.text(|_| Some(&stored.url))?,
            env,
            env_allowlist: self.env_allowlist.clone(),
            sensitive_tools: self.sensitive_tools.clone(),
            disabled: self.disabled,
        })
    }
}

/// Each question's slot, and the mark that shows it. A mark is one word, so it survives in a command.
fn marks(questions: &[Question]) -> Vec<(String, String)> {
    let mut marks: Vec<(String, String)> = Vec::new();
    for question in questions {
        let label = question.label.replace([' ', '"', '\''], "_");
        let label =
            free_name(&label, '_', |label| marks.iter().any(|(_, mark)| *mark == format!("‹{label}›")));
        marks.push((question.slot(), format!("‹{label}›")));
    }
    marks
}
