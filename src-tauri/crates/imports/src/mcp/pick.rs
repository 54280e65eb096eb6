//! What the user decides about a candidate, and what can be decided with nobody to ask.

use std::collections::HashMap;

use base::secrets::{Secret, TextKind};
use base::{Result, Text, bail, message, text};
use fermi::mcp::server::{Server, checked_name};
use fermi::{Layer, Report};
use serde::Deserialize;
use ts_rs::TS;
use wildmatch::WildMatch;

use super::placeholders::Question;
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
    /// Without its `cmd /c`, if it has one and `unwrap` is set.
    pub fn chosen_server(&self, unwrap: bool) -> &Server {
        self.unwrapped.as_ref().filter(|_| unwrap).unwrap_or(&self.server)
    }

    /// Whether `stored` is this server, with any answers to its questions.
    pub fn is_stored_as(&self, stored: &Server) -> bool {
        let slots: Vec<String> = self.questions.iter().map(Question::slot).collect();
        let is_open = |text: &str| slots.iter().any(|slot| text.contains(slot));
        let fits = |own: &str, stored: &str| {
            let pattern = slots.iter().fold(own.to_owned(), |text, slot| text.replace(slot, "*"));
            WildMatch::new(&pattern).matches(stored)
        };
        let mut server = self.chosen_server(true).with_secrets_as_variables(is_open);
        let mut stored_args = stored.args.iter();
        let arguments = server.args.iter_mut().map(|own| (own, stored_args.next()));
        let fields = [(&mut server.command, Some(&stored.command)), (&mut server.url, Some(&stored.url))];
        for (own, stored) in arguments.chain(fields) {
            if let Some(stored) = stored.filter(|stored| is_open(own) && fits(own, stored)) {
                own.clone_from(stored);
            }
        }
        // A secret answer is in `.env`, under a name of its own.
        for (name, own) in server.env.iter_mut().filter(|(_, own)| is_open(own)) {
            own.clone_from(stored.env.get(name).unwrap_or(&String::new()));
        }
        server == *stored
    }

    pub fn answered(&self, pick: &Pick) -> Result<Answered> {
        let mut server = self.chosen_server(pick.unwrap).clone();
        let mut secrets = Vec::new();
        for question in &self.questions {
            let slot = question.slot();
            // The user may have typed over its place in the form.
            if !places(&mut server).any(|text| text.contains(&slot)) {
                continue;
            }
            let answer =
                pick.answers.get(&question.id).map_or(question.default.as_str(), Secret::expose).trim();
            let answer =
                places(&mut server).fold(answer, |answer, text| without_surroundings(answer, text, &slot));
            if answer.is_empty() && question.required {
                bail!("error.answer_needed", name = question.label);
            }
            if answer.is_empty() {
                let holding = server.env.iter().filter(|(_, value)| value.contains(&slot));
                let holding: Vec<String> = holding.map(|(name, _)| name.clone()).collect();
                leave_out(&mut server, &slot, &holding, question);
            } else if question.hidden {
                secrets.push(answer.to_owned());
            }
            for text in places(&mut server) {
                *text = text.replace(&slot, answer);
            }
        }
        Ok(Answered { name: pick.name.clone(), server: server.checked()?, secrets, replace: pick.replace })
    }
}

/// Someone who is asked for a part of a value may well give it whole, with its `https://` or `Bearer `.
fn without_surroundings<'a>(answer: &'a str, text: &str, slot: &str) -> &'a str {
    let Some((before, after)) = text.split_once(slot) else { return answer };
    let lead = before.rsplit(['=', '"']).next().filter(|lead| lead.ends_with([' ', '/']));
    let is_repeated =
        |lead: &&str| answer.get(..lead.len()).is_some_and(|start| start.eq_ignore_ascii_case(lead));
    let answer = &answer[lead.filter(is_repeated).map_or(0, str::len)..];
    answer.strip_suffix(after).filter(|_| after.len() > 3).unwrap_or(answer)
}

/// Everywhere that an answer can go.
fn places(server: &mut Server) -> impl Iterator<Item = &mut String> {
    [&mut server.command, &mut server.url].into_iter().chain(&mut server.args).chain(server.env.values_mut())
}

/// Drops what an optional question would have filled: its variables, its arguments, and their flags.
fn leave_out(server: &mut Server, slot: &str, variables: &[String], question: &Question) {
    server.env.retain(|name, _| !variables.contains(name));
    let flags = [&question.label, question.flag.as_deref().unwrap_or_default(), "--header", "-e", "--env"];
    let mut index = 0;
    while let Some(arg) = server.args.get(index) {
        let flag = index
            .checked_sub(1)
            .map(|before| server.args[before].as_str())
            .filter(|flag| flags.contains(flag));
        let is_used =
            |name: &String| arg.contains(&format!("${{{name}}}")) || (flag.is_some() && arg == name);
        if arg.contains(slot) || variables.iter().any(is_used) {
            let start = index - usize::from(flag.is_some());
            server.args.drain(start..=index);
            index = start;
        } else {
            index += 1;
        }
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
