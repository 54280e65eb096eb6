//! What the user decides about a candidate, and what can be decided with nobody to ask.

use std::collections::HashMap;

use base::secrets::{Secret, TextKind};
use base::{Result, Text, bail, message, text};
use fermi::mcp::server::{Server, checked_name};
use fermi::{Layer, Report};
use serde::Deserialize;
use ts_rs::TS;

use super::{Candidate, Verdict};

/// What the user decided about one candidate.
#[derive(Clone, Default, Deserialize, TS)]
pub struct Pick {
    /// The candidate's.
    pub id: String,
    pub name: String,
    pub unwrap: bool,
    #[ts(type = "Record<string, string>")]
    pub answers: HashMap<String, Secret>,
    /// It takes the place of a server of the same name.
    pub replace: bool,
}

/// A server that is ready to be tested or saved.
#[derive(Clone)]
pub struct Answered {
    pub name: String,
    pub server: Server,
    /// The answers that are secrets.
    pub secrets: Vec<String>,
    pub replace: bool,
}

impl Candidate {
    pub fn answered(&self, pick: &Pick) -> Result<Answered> {
        let mut server = self.unwrapped.as_ref().filter(|_| pick.unwrap).unwrap_or(&self.server).clone();
        let mut secrets = Vec::new();
        for question in &self.questions {
            let slot = question.slot();
            let answer =
                pick.answers.get(&question.id).map_or(question.default.as_str(), Secret::expose).trim();
            if answer.is_empty() && question.required {
                bail!("error.answer_needed", name = question.label);
            }
            if answer.is_empty() {
                let holding = server.env.iter().filter(|(_, value)| value.contains(&slot));
                let holding: Vec<String> = holding.map(|(name, _)| name.clone()).collect();
                leave_out(&mut server, &slot, &holding, &question.label);
            } else if question.hidden {
                secrets.push(answer.to_owned());
            }
            let texts = [&mut server.command, &mut server.url]
                .into_iter()
                .chain(&mut server.args)
                .chain(server.env.values_mut());
            for text in texts {
                *text = text.replace(&slot, answer);
            }
        }
        Ok(Answered { name: pick.name.clone(), server: server.checked()?, secrets, replace: pick.replace })
    }
}

/// Drops what an optional question would have filled: its variables, its arguments, and their flags.
fn leave_out(server: &mut Server, slot: &str, variables: &[String], label: &str) {
    server.env.retain(|name, _| !variables.contains(name));
    let is_unfilled = |arg: &String| {
        arg.contains(slot) || variables.iter().any(|name| arg.contains(&format!("${{{name}}}")))
    };
    while let Some(index) = server.args.iter().position(is_unfilled) {
        let has_flag = index > 0 && [label, "--header"].contains(&server.args[index - 1].as_str());
        server.args.drain(index - usize::from(has_flag)..=index);
    }
}

/// What became of one candidate, and the reasons.
pub type Fate = (Text, Vec<Text>);

/// The servers that can be imported with nobody to ask, and what became of each, with its reasons.
pub fn unattended(report: &Report, candidates: &[Candidate], layer: Layer) -> (Vec<Answered>, Vec<Fate>) {
    let mut picks: Vec<Answered> = Vec::new();
    let keeps_secret_in_view = |server: &Server| {
        let target = server.with_secrets_as_variables(|_| false).target();
        !report.redactor.find(&target, TextKind::Configuration).is_empty()
    };
    let describe = |candidate: &Candidate| {
        let Candidate { name, server, verdict, .. } = candidate;
        let mut reasons = candidate.notes.clone();
        reasons
            .extend(candidate.questions.iter().map(|question| text!("import.asks", name = question.label)));
        let fate = match verdict {
            Verdict::Impossible => message!("cli.import_impossible"),
            Verdict::NeedsInput => message!("cli.import_needs_input"),
            _ if candidate.already_in.contains(&layer) => {
                return (text!("cli.import_already", name = name), Vec::new());
            }
            _ if candidate.clashes_in.contains(&layer)
                || picks.iter().any(|pick| pick.name == name.trim()) =>
            {
                message!("cli.import_clash")
            }
            _ if layer == Layer::Project && keeps_secret_in_view(server) => message!("cli.import_secret"),
            _ => match checked_name(name).and_then(|name| Ok((name.to_owned(), server.checked()?))) {
                Ok((name, server)) => {
                    picks.push(Answered { name, server, secrets: Vec::new(), replace: false });
                    if *verdict == Verdict::AsIs {
                        message!("cli.import_as_is")
                    } else {
                        message!("cli.import_changed")
                    }
                }
                Err(error) => return (text!("cli.import_impossible", name = name), vec![error.message]),
            },
        };
        (text!(fate, name = name), reasons)
    };
    let fates = candidates.iter().map(describe).collect();
    (picks, fates)
}
