//! `claude mcp add`, and other clients' commands that add a server.

use base::{Result, text};
use indexmap::IndexSet;
use serde_json::json;

use super::commands::address;
use super::syntax::parse_argument;
use super::{Described, no_servers, split_line};
use crate::matching::is_among;
use crate::mcp::container;
use crate::mcp::programs::{self, assignment};

const OPTIONS_WITH_VALUES: &str = "--client-id --callback-port --timeout --description --include-tools --exclude-tools --tools --cwd --auth --agent";
const SWITCHES: &str = "--client-secret --trust --force --global --workspace --yes";

/// `None` if the words are some other command.
pub(super) fn read(words: &[String]) -> Option<Result<Described>> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let after = |index: usize| match &words[index..] {
        ["--add-mcp", entry, ..] => Some(parse_argument(entry).map(|entry| Described::new(None, entry))),
        ["mcp" | "/mcp", "add-json" | "set", rest @ ..] => Some(add_json(rest)),
        ["mcp" | "/mcp", "add", rest @ ..] | ["mcporter", "config", "add", rest @ ..] => Some(add(rest)),
        ["add-mcp" | "add-mcp@latest", target, ..] if address(target).is_some() => {
            Some(add(&words[index + 1..]))
        }
        _ => None,
    };
    (0..words.len().min(4)).find_map(after)
}

fn add_json(words: &[&str]) -> Result<Described> {
    let index = words.iter().position(|word| word.trim_start().starts_with('{')).ok_or_else(no_servers)?;
    let is_name =
        |&at: &usize| !words[at].starts_with('-') && (at == 0 || !["-s", "--scope"].contains(&words[at - 1]));
    Ok(Described::new((0..index).rfind(is_name).map(|at| words[at]), parse_argument(words[index])?))
}

fn add(words: &[&str]) -> Result<Described> {
    if words.iter().take(2).any(|word| word.starts_with('{')) {
        return add_json(words);
    }
    let (mut entry, mut name, mut command) = (json!({}), None, Vec::<String>::new());
    // These stay out of the entry, where one might be taken for a field.
    let mut unknown = IndexSet::new();
    // After a program, options are its own, but for those that only a client has.
    let mut is_in_command = false;
    let mut rest = words;
    while let [word, after @ ..] = rest {
        rest = after;
        let (flag, attached) = word
            .split_once('=')
            .filter(|_| word.starts_with("--"))
            .map_or((*word, None), |(flag, value)| (flag, Some(value)));
        let next = attached.or(after.first().copied()).unwrap_or_default();
        let is_clients = match flag {
            "-e" | "--env" => {
                assignment(next).is_some()
                    && !command.first().is_some_and(|program| container::is_tool(program))
            }
            "-s" | "--scope" => is_among(next, "user project local global"),
            other => other == "--",
        };
        if is_in_command && !is_clients {
            command.push((*word).to_owned());
            continue;
        }
        let has_target = !command.is_empty() || entry.get("url").is_some();
        match flag {
            "--" => {
                if name.is_none()
                    && after.len() > 1
                    && !programs::is_launcher(after[0])
                    && programs::is_launcher(after[1])
                {
                    (name, rest) = (Some(after[0]), &after[1..]);
                }
                match rest {
                    [only] if !has_target && address(only).is_some() => entry["url"] = address(only).into(),
                    [only] if !has_target => command = words_of(only)?,
                    _ => command.extend(rest.iter().map(|word| (*word).to_owned())),
                }
                break;
            }
            "-t" | "--transport" | "--type" => entry["type"] = next.into(),
            "-s" | "--scope" => {}
            "--name" => name = Some(next),
            "--url" => entry["url"] = next.into(),
            "--command" => drop(command.splice(..0, words_of(next)?)),
            "--arg" => command.push(next.to_owned()),
            "--args" => {
                let listed = serde_json::from_str(next).ok();
                command.extend(
                    listed.unwrap_or_else(|| next.split([',', ' ']).map(str::to_owned).collect::<Vec<_>>()),
                );
                is_in_command = true;
            }
            "--bearer-token-env-var" => entry["bearer_token_env_var"] = next.into(),
            "-H" | "--header" => {
                let (header, value) = next.split_once([':', '=']).unwrap_or((next, ""));
                entry["headers"][header.trim()] = value.trim().into();
            }
            "-e" | "--env" => {
                let (variable, value) = assignment(next)
                    .map_or((next, format!("${{{next}}}")), |(name, value)| (name, value.to_owned()));
                entry["env"][variable] = value.into();
            }
            _ if flag.starts_with('-') => {
                unknown.insert(flag);
                // An option that we do not know takes a value only if a name and a target are left after it.
                let is_plain = |word: &&&str| {
                    !word.starts_with('-') && address(word).is_none() && !programs::is_launcher(word)
                };
                let has_spare = after.iter().take_while(is_plain).count() > usize::from(name.is_none());
                let has_later_target = has_target
                    || after
                        .iter()
                        .any(|word| *word == "--" || address(word).is_some() || programs::is_launcher(word));
                if is_among(flag, SWITCHES)
                    || !(is_among(flag, OPTIONS_WITH_VALUES) || (has_spare && has_later_target))
                {
                    continue;
                }
            }
            _ => {
                if let Some((variable, value)) = assignment(word) {
                    entry["env"][variable] = value.into();
                } else if has_target {
                    unknown.insert(*word);
                } else if let Some(url) = address(word) {
                    entry["url"] = url.into();
                } else if name.is_none()
                    && !(programs::is_launcher(word)
                        && next.starts_with(['-', '@'])
                        && !after.contains(&"--"))
                {
                    name = Some(*word);
                } else if entry["type"].as_str().is_some_and(|kind| kind != "stdio")
                    && !programs::is_launcher(word)
                {
                    entry["url"] = (*word).into();
                } else {
                    command = words_of(word)?;
                    is_in_command = command.len() == 1;
                }
                continue;
            }
        }
        if attached.is_none() {
            rest = after.get(1..).unwrap_or_default();
        }
    }
    let variables = command.iter().take_while(|word| assignment(word).is_some()).count();
    for (variable, value) in command[..variables].iter().filter_map(|word| assignment(word)) {
        entry["env"][variable] = value.into();
    }
    if command.len() > variables {
        entry["command"] = command[variables..].into();
    } else if entry.get("url").is_none() {
        return Err(no_servers());
    }
    let notes = unknown.into_iter().map(|word| text!("import.dropped", name = word)).collect();
    Ok(Described { notes, ..Described::new(name, entry) })
}

/// Some clients take the whole command as one quoted word.
fn words_of(word: &str) -> Result<Vec<String>> {
    if !word.split(' ').next().is_some_and(|first| first.contains(['/', '\\'])) {
        return split_line(word);
    }
    let (program, rest) = programs::divide_after_path(word).unwrap_or((word, ""));
    Ok([vec![program.to_owned()], split_line(rest)?].concat())
}
