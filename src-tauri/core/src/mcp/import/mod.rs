//! Servers from elsewhere: pasted text, other tools' files and the registry. One converter serves all three.

pub mod convert;
pub mod paste;
pub mod placeholders;
pub mod registry;
pub mod sources;

use std::collections::HashMap;

use serde::Deserialize;
use ts_rs::TS;

use super::LOADED;
use super::change::{checked_name, is_storable_secret, store};
use super::server::Server;
use crate::files::Draft;
use crate::files::jsonc::same;
use crate::{Layer, Result, Text, secrets};
use convert::{Candidate, Verdict};
use placeholders::Question;

/// A converted server that the user chose, with their answers to its questions.
#[derive(Clone, Deserialize, TS)]
pub struct Pick {
    pub name: String,
    pub server: Server,
    pub questions: Vec<Question>,
    pub answers: HashMap<String, String>,
    /// It takes the place of a server of the same name.
    pub replace: bool,
}

impl Pick {
    /// The server with the answers in place, and the variables that now hold a secret.
    pub fn answered(&self) -> Result<(Server, Vec<String>)> {
        let mut server = self.server.clone();
        let mut secret_variables = Vec::new();
        for question in &self.questions {
            let (slot, answer) =
                (question.slot(), self.answers.get(&question.id).unwrap_or(&question.default).trim());
            if answer.is_empty() && question.required {
                bail!("error.answer_needed", name = question.label);
            }
            let holding: Vec<String> = server
                .env
                .iter()
                .filter(|(_, value)| value.contains(&slot))
                .map(|(name, _)| name.clone())
                .collect();
            if answer.is_empty() {
                leave_out(&mut server, &slot, &holding, &question.label);
            } else if question.hidden {
                secret_variables.extend(holding);
            }
            let texts = [&mut server.command, &mut server.url]
                .into_iter()
                .chain(&mut server.args)
                .chain(server.env.values_mut());
            texts.for_each(|text| *text = text.replace(&slot, answer));
        }
        Ok((server.checked()?, secret_variables))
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

pub fn plan(draft: &mut Draft, layer: Layer, picks: &[Pick]) -> Result<Text> {
    let path = draft.layout().settings(layer)?;
    let mut servers = draft.json(&path)?.value[LOADED].as_object().cloned().unwrap_or_default();
    let mut count = 0_usize;
    for pick in picks {
        let (name, (mut server, secret_variables)) = (checked_name(&pick.name)?, pick.answered()?);
        for (variable, value) in &mut server.env {
            if secrets::reference(value).is_none()
                && (secret_variables.contains(variable) || is_storable_secret(variable, value))
            {
                *value = store(draft, name, variable, value)?;
            }
        }
        let is_in_the_open =
            |question: &Question| question.hidden && pick.server.target().contains(&question.slot());
        if draft.project_of(&path).is_some() && pick.questions.iter().any(is_in_the_open) {
            bail!("error.secret_in_project", file = path);
        }
        match servers.insert(name.to_owned(), server.to_entry()) {
            Some(old) if same(&Server::read(&old).to_entry(), &server.to_entry()) => servers[name] = old,
            Some(_) if !pick.replace => bail!("error.name_taken", name = name),
            old => {
                draft.cautions.extend(old.map(|_| text!("effect.replaces", name = name)));
                count += 1;
            }
        }
    }
    if count > 0 {
        draft.set_json(&path, &[LOADED], servers)?;
    }
    Ok(match picks {
        [only] => text!("did.added", name = only.name.trim()),
        _ => text!("did.imported", count = count),
    })
}

/// The servers that can be imported with nobody to ask, and what became of each, with its reasons.
pub fn unattended(candidates: &[Candidate], layer: Layer) -> (Vec<Pick>, Vec<(Text, Vec<Text>)>) {
    let mut picks: Vec<Pick> = Vec::new();
    let describe = |candidate: &Candidate| {
        let Candidate { name, server, verdict, .. } = candidate;
        let mut reasons = candidate.notes.clone();
        reasons
            .extend(candidate.questions.iter().map(|question| text!("import.asks", name = question.label)));
        let fate = match verdict {
            Verdict::Impossible => "cli.import_impossible",
            Verdict::NeedsInput => "cli.import_needs_input",
            _ if candidate.already_in.contains(&layer) => {
                return (text!("cli.import_already", name = name), Vec::new());
            }
            _ if candidate.clashes_in.contains(&layer)
                || picks.iter().any(|pick| pick.name == name.trim()) =>
            {
                "cli.import_clash"
            }
            _ if layer == Layer::Project && !secrets::find(&candidate.target).is_empty() => {
                "cli.import_secret"
            }
            _ => match checked_name(name).and_then(|name| Ok((name.to_owned(), server.checked()?))) {
                Ok((name, server)) => {
                    picks.push(Pick {
                        name,
                        server,
                        questions: Vec::new(),
                        answers: HashMap::new(),
                        replace: false,
                    });
                    if *verdict == Verdict::AsIs { "cli.import_as_is" } else { "cli.import_changed" }
                }
                Err(error) => return (text!("cli.import_impossible", name = name), vec![error.0]),
            },
        };
        (text!(fate, name = name), reasons)
    };
    let fates = candidates.iter().map(describe).collect();
    (picks, fates)
}
