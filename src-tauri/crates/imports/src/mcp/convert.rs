//! Turns a server in any client's shape into a candidate: one that Fermi can run, with a verdict.

use base::platform::OS;
use base::{Text, text};
use fermi::mcp::LOADED;
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::Server;
use fermi::proxy::Proxies;
use fermi::{Layer, Report};
use serde_json::Value;

use super::paste::split_line;
use super::placeholders::Question;
use super::translation::Translation;
use super::{Candidate, Verdict, doubts};

/// Converts the servers of one source.
#[derive(Clone)]
pub struct Converter<'a> {
    pub report: &'a Report,
    /// What the source says about its `${input:…}` placeholders.
    pub inputs: Vec<Question>,
    /// The text is a README's, where `password` is a sample, and not someone's own settings.
    pub is_from_instructions: bool,
}

impl<'a> Converter<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self { report, inputs: Vec::new(), is_from_instructions: false }
    }

    /// The candidate for one entry, with a note on all that had to change.
    pub fn convert(&self, name: &str, entry: &Value) -> Candidate {
        let mut translation = Translation::new(self.report, &self.inputs, self.is_from_instructions);
        let obstacle = translation.read(entry).err();
        let Translation { mut server, mut notes, questions, .. } = translation;
        if let Some(args) = server.args_for_proxy(&Proxies::of(&self.report.variables)) {
            server.args = args;
            notes.push(text!("proxy.bridge_follows", name = name));
        }

        let unwrapped = without_cmd(&server).filter(|_| !OS.has_cmd());
        if unwrapped.is_some() {
            notes.push(text!("import.cmd_wrapper"));
        }
        let as_stored = server.with_secrets_as_variables(|_| false);
        notes.extend(moved_secrets(&as_stored));
        notes.extend(doubts::missing(self.report, unwrapped.as_ref().unwrap_or(&server)));
        if self.is_from_instructions {
            notes.extend(doubts::of_instructions(self.report, &server));
        }
        let (verdict, notes) = match obstacle {
            Some(cause) => (Verdict::Impossible, vec![cause]),
            None if !questions.is_empty() || unwrapped.is_some() => (Verdict::NeedsInput, notes),
            None if notes.is_empty() => (Verdict::AsIs, notes),
            None => (Verdict::Changed, notes),
        };
        let (already_in, clashes_in) = self.namesakes(name, &server, &as_stored);
        let redactor = &self.report.redactor;
        Candidate {
            id: format!("{:016x}", fastrand::u64(..)),
            name: name.to_owned(),
            verdict,
            notes: notes.iter().map(|note| redactor.message(note)).collect(),
            questions,
            target: server.shown_target(redactor),
            server,
            can_unwrap: unwrapped.is_some(),
            unwrapped,
            clashes_in,
            already_in,
        }
    }

    /// The layers that have this very server under `name`, and those that have another.
    fn namesakes(&self, name: &str, server: &Server, as_stored: &Server) -> (Vec<Layer>, Vec<Layer>) {
        let (mut same, mut other) = (Vec::new(), Vec::new());
        for (layer, file) in &self.report.settings.files {
            match file.get(&[LOADED, name]).map(Server::read) {
                Some(own) if own == *server || self.is_same(&own, as_stored) => same.push(*layer),
                Some(_) => other.push(*layer),
                None => {}
            }
        }
        (same, other)
    }

    /// Also where the stored one refers to a secret that the other spells out.
    fn is_same(&self, stored: &Server, incoming: &Server) -> bool {
        let mut spelt_out = stored.clone();
        for (name, value) in stored.resolved_env(&self.report.variables) {
            if incoming.env.get(&name) == Some(&value) {
                spelt_out.env.insert(name, value);
            }
        }
        spelt_out == *incoming
    }
}

fn moved_secrets(server: &Server) -> impl Iterator<Item = Text> {
    let secrets = server.env.iter().filter(|(variable, value)| is_storable_secret(variable, value));
    secrets.map(|(variable, _)| text!("import.secret_moved", name = variable))
}

fn without_cmd(server: &Server) -> Option<Server> {
    let is_cmd = ["cmd", "cmd.exe"].iter().any(|cmd| server.command.eq_ignore_ascii_case(cmd));
    let start = server.args.iter().position(|arg| arg.eq_ignore_ascii_case("/c")).filter(|_| is_cmd)?;
    let words = match &server.args[start + 1..] {
        [line] => split_line(line).ok()?,
        words => words.to_vec(),
    };
    let (command, args) = words.split_first()?;
    Some(Server { command: command.clone(), args: args.to_vec(), ..server.clone() })
}
