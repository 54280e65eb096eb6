//! Reading one entry of another client's, field by field, into Fermi's form.

mod command;
mod fields;
mod filling;
mod remote;

use base::{Text, text};
use fermi::Report;
use fermi::mcp::server::Server;
use files::jsonc::strings;
use serde_json::Value;

use super::placeholders::Question;
use fields::command_of;
pub(super) use fields::url_of;

/// The server so far, with what was changed and what must be asked.
pub(super) struct Translation<'a> {
    pub server: Server,
    pub notes: Vec<Text>,
    pub questions: Vec<Question>,
    report: &'a Report,
    inputs: &'a [Question],
    is_from_instructions: bool,
    is_container: bool,
}

impl<'a> Translation<'a> {
    pub(super) fn new(report: &'a Report, inputs: &'a [Question], is_from_instructions: bool) -> Self {
        Self {
            server: Server::default(),
            notes: Vec::new(),
            questions: Vec::new(),
            report,
            inputs,
            is_from_instructions,
            is_container: false,
        }
    }

    /// Fails with the reason that Fermi could never run it.
    pub(super) fn read(&mut self, entry: &Value) -> Result<(), Text> {
        self.server.disabled =
            entry["enabled"] == false || entry["isActive"] == false || entry["disabled"] == true;
        self.server.env_allowlist = strings(&entry["env_allowlist"]);
        self.server.sensitive_tools = strings(&entry["sensitive_tools"]);
        self.take_env(entry);
        match (command_of(entry), url_of(entry)) {
            (Some((command, args)), _) => self.take_command(&command, args),
            (None, Some(url)) => self.take_remote(entry, url)?,
            (None, None) if entry["source"] == "extension" || entry["settings"].is_object() => {
                return Err(text!("import.extension"));
            }
            (None, None) => return Err(text!("import.nothing_to_run")),
        }
        for field in fields::unread(entry) {
            self.note(match field {
                "cwd" => text!("import.no_cwd", name = field),
                _ => text!("import.dropped", name = field),
            });
        }
        Ok(())
    }

    fn note(&mut self, note: Text) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn ask(&mut self, question: Question) -> String {
        let slot = question.slot();
        if self.questions.iter().all(|asked| asked.id != question.id) {
            self.questions.push(question);
        }
        slot
    }
}
