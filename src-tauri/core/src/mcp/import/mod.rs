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
use super::change::checked_name;
use super::secrets::{is_storable_secret, store};
use super::server::Server;
use crate::draft::Draft;
use crate::files::jsonc::same;
use crate::secrets::{self, Reading, Secret};
use crate::{Layer, Report, Result, Text};
use convert::{Candidate, Verdict};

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
            texts.for_each(|text| *text = text.replace(&slot, answer));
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

pub fn plan(draft: &mut Draft, layer: Layer, picks: &[Answered]) -> Result<Text> {
    let path = draft.layout().settings(layer)?;
    let mut servers = draft.json(&path)?.value[LOADED].as_object().cloned().unwrap_or_default();
    let mut count = 0_usize;
    for pick in picks {
        let holds_answer = |text: &str| pick.secrets.iter().any(|secret| text.contains(secret));
        let (name, mut server) =
            (checked_name(&pick.name)?, pick.server.with_secrets_as_variables(holds_answer));
        for (variable, value) in &mut server.env {
            if secrets::reference(value).is_none()
                && (holds_answer(value) || is_storable_secret(variable, value))
            {
                *value = store(draft, name, variable, value)?;
            }
        }
        if holds_answer(&server.target()) {
            if draft.project_of(&path).is_some() {
                bail!("error.secret_in_project", file = path);
            }
            draft.redactor = draft.redactor.with(pick.secrets.iter().map(String::as_str)).into();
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
pub fn unattended(
    report: &Report,
    candidates: &[Candidate],
    layer: Layer,
) -> (Vec<Answered>, Vec<(Text, Vec<Text>)>) {
    let mut picks: Vec<Answered> = Vec::new();
    let keeps_secret_in_view = |server: &Server| {
        let target = server.with_secrets_as_variables(|_| false).target();
        !report.redactor.find(&target, Reading::Configuration).is_empty()
    };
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
            _ if layer == Layer::Project && keeps_secret_in_view(server) => "cli.import_secret",
            _ => match checked_name(name).and_then(|name| Ok((name.to_owned(), server.checked()?))) {
                Ok((name, server)) => {
                    picks.push(Answered { name, server, secrets: Vec::new(), replace: false });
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
