//! Recognising servers in text: any client's file, a fragment of one, a command line or a URL.

use base::command_line::split_command;
use base::spelling::kebab;
use base::{Error, ErrorKind, Result, address, error, secrets, text};
use files::jsonc::{entries, parse_object, plain, strings};
use files::{Position, env, js_trim};
use serde_json::{Value, json};

use super::convert::Converter;
use super::placeholders::Question;
use super::{Candidate, Verdict};

const ROOTS: [&str; 6] =
    ["/mcpServers", "/servers", "/mcp/servers", "/mcp", "/context_servers", "/mcp_servers"];

fn no_servers() -> Error {
    error!("error.no_servers").of_kind(ErrorKind::NothingFound)
}

/// What was pasted from a README.
pub fn pasted(converter: Converter, text: &str) -> Result<Vec<Candidate>> {
    let text = js_trim(text);
    let fenced = text.split("```").nth(1).and_then(|block| block.split_once('\n')).map(|(_, code)| code);
    let text = js_trim(fenced.unwrap_or(text)).trim_matches('`');
    let is_structured =
        text.starts_with(['{', '[', '"', '\'', '“', '#']) || text.starts_with("//") || text.contains("\": ");
    match address::web_address(text).filter(|_| !text.contains(char::is_whitespace)) {
        _ if text.is_empty() => Err(no_servers()),
        Some(_) => Ok(vec![unnamed(&converter, &json!({ "url": text }))]),
        None if is_structured && !text.contains(" mcp add") => file(converter, text),
        None => command(&converter, split_command(text.trim_start_matches("$ "))?),
    }
}

/// A whole file or a fragment, in JSON or TOML.
pub fn file(mut converter: Converter, text: &str) -> Result<Vec<Candidate>> {
    let root = parse(js_trim(text))?;
    let inputs =
        ["/inputs", "/mcp/inputs"].iter().filter_map(|place| root.pointer(place)?.as_array()).flatten();
    converter.inputs.extend(inputs.map(|input| Question {
        description: plain(&input["description"]),
        default: plain(&input["default"]),
        choices: strings(&input["options"]),
        hidden: input["password"] == true || secrets::is_secret_name(&plain(&input["id"])),
        ..Question::required(&plain(&input["id"]))
    }));
    let maps: Vec<&Value> = ROOTS
        .iter()
        .filter_map(|place| root.pointer(place))
        .filter(|map| map.is_object() && map.get("servers").is_none_or(is_server))
        .collect();
    converter.url_means_sse |=
        maps.iter().flat_map(|map| entries(map)).any(|(_, entry)| entry.get("httpUrl").is_some());

    let mut candidates: Vec<Candidate> = match &maps[..] {
        [] if is_server(&root) => vec![unnamed(&converter, &root)],
        [] => entries(&root)
            .filter(|(_, entry)| is_server(entry))
            .map(|(name, entry)| converter.convert(name, entry))
            .collect(),
        _ => maps
            .iter()
            .flat_map(|map| entries(map))
            .filter(|(_, entry)| entry.is_object())
            .map(|(name, entry)| converter.convert(name, entry))
            .collect(),
    };
    // Claude Code keeps each project's own servers in its one file.
    let project = converter.report.snapshot.layout.project.as_deref();
    for (folder, settings) in entries(&root["projects"]) {
        for (name, entry) in entries(&settings["mcpServers"]) {
            let mut candidate = converter.convert(name, entry);
            if project == dunce::canonicalize(folder).ok().as_deref() && project.is_some() {
                candidates.retain(|other| other.name != *name);
            } else if candidate.verdict < Verdict::Impossible {
                candidate.verdict = Verdict::NeedsInput;
                candidate.notes.insert(0, text!("import.other_project", folder = folder));
            }
            candidates.push(candidate);
        }
    }
    if candidates.is_empty() { Err(no_servers()) } else { Ok(candidates) }
}

fn parse(text: &str) -> Result<Value> {
    let is_toml = text
        .lines()
        .any(|line| line.trim_start().starts_with("[mcp_servers") || line.starts_with("mcp_servers"));
    let broken = |position: Position, cause| {
        error!("error.bad_source", line = position.line, column = position.column, cause = cause)
    };
    if is_toml {
        let at = |error: toml::de::Error| Position::of(text, error.span().map_or(0, |span| span.start));
        return toml::from_str(text).map_err(|error| broken(at(error), text!("syntax.unexpected")));
    }
    let read = |text: &str| {
        parse_object(text, true).or_else(|fault| {
            fault.mended.clone().filter(|mended| mended.certain).map(|mended| mended.value).ok_or(fault)
        })
    };
    read(text).or_else(|fault| {
        let is_toml_without_servers = toml::from_str::<Value>(text).is_ok();
        read(&format!("{{{text}\n}}")).map_err(|_| {
            if is_toml_without_servers { no_servers() } else { broken(fault.position, fault.cause) }
        })
    })
}

fn is_server(entry: &Value) -> bool {
    ["url", "serverUrl", "httpUrl"].iter().any(|field| entry[field].is_string())
        || entry["command"].is_string()
        || entry["command"].is_array()
        || entry["command"]["path"].is_string()
}

/// A server that came with no name is named after its package or its host.
fn unnamed(converter: &Converter, entry: &Value) -> Candidate {
    let server = converter.convert("", entry).server;
    let words = || std::iter::once(&server.url).chain(&server.args);
    let host = words().find_map(|word| address::web_address(word)).filter(|_| entry["command"].is_null());
    let host = host.and_then(|url| Some(url.domain()?.rsplit('.').nth(1)?.to_owned()));
    let packages = || {
        server.args.iter().filter(|arg| {
            !arg.starts_with('-')
                && !["run", "x", "dlx"].contains(&arg.as_str())
                && arg.to_uppercase() != **arg
        })
    };
    let package = packages()
        .find(|arg| arg.contains("mcp") || arg.contains("server"))
        .or(packages().next())
        .unwrap_or(&server.command);
    let parts =
        package.rsplit(['/', '\\']).filter_map(|part| part.trim_start_matches('@').split(['@', ':']).next());
    let mut names = parts.map(|part| {
        kebab(part)
            .split('-')
            .filter(|word| !["mcp", "server", "js", "py", "index"].contains(word))
            .collect::<Vec<_>>()
            .join("-")
    });
    let package = names.find(|name| !name.is_empty()).filter(|_| !entry["command"].is_null());
    converter.convert(
        &entry["name"].as_str().map(str::to_owned).or(host).or(package).unwrap_or_else(|| "server".into()),
        entry,
    )
}

fn command(converter: &Converter, words: Vec<String>) -> Result<Vec<Candidate>> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match &words[..] {
        [_, "mcp", "add-json", rest @ ..] => {
            let index = rest
                .iter()
                .position(|word| word.starts_with('{'))
                .filter(|&index| index > 0)
                .ok_or_else(no_servers)?;
            Ok(vec![converter.convert(rest[index - 1], &parse(rest[index])?)])
        }
        [_, "--add-mcp", entry] => Ok(vec![unnamed(converter, &parse(entry)?)]),
        [_, "mcp", "add", rest @ ..] => add_command(converter, rest),
        _ => {
            let words = words.strip_prefix(&["env"]).unwrap_or(&words);
            let env: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
            let (command, args) = words[env.len()..].split_first().ok_or_else(no_servers)?;
            Ok(vec![unnamed(
                converter,
                &json!({ "command": [command], "args": args, "env": env.into_iter().collect::<Value>() }),
            )])
        }
    }
}

fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| env::is_name(name))
}

/// `claude mcp add`, and Codex's and Gemini CLI's commands of the same shape.
fn add_command(converter: &Converter, words: &[&str]) -> Result<Vec<Candidate>> {
    let mut entry = json!({});
    let mut plain_words = Vec::new();
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        let (flag, attached) = word
            .split_once('=')
            .filter(|_| word.starts_with("--"))
            .map_or((word, None), |(flag, value)| (flag, Some(value)));
        let mut value = || attached.or_else(|| words.next()).unwrap_or_default();
        match flag {
            "--" => plain_words.extend(words.by_ref()),
            "-t" | "--transport" => entry["type"] = value().into(),
            "-s" | "--scope" => drop(value()),
            "--url" => entry["url"] = value().into(),
            "--bearer-token-env-var" => entry["bearer_token_env_var"] = value().into(),
            "-H" | "--header" => {
                let (header, value) = value().split_once(':').unwrap_or_default();
                entry["headers"][header.trim()] = value.trim().into();
            }
            "-e" | "--env" => {
                let first = assignment(value());
                for (name, value) in first.into_iter().chain(std::iter::from_fn(|| {
                    assignment(words.next_if(|word| assignment(word).is_some())?)
                })) {
                    entry["env"][name] = value.into();
                }
            }
            _ if word.starts_with("--") && plain_words.len() < 2 => entry[flag] = true.into(),
            _ => {
                plain_words.push(word);
                // From the command on, flags are its own; after a URL they are still ours.
                if plain_words.len() == 2 && !address::is_web_address(word) {
                    plain_words.extend(words.by_ref().filter(|word| *word != "--"));
                }
            }
        }
    }
    let (name, target) = plain_words.split_first().ok_or_else(no_servers)?;
    match target {
        [url, ..] if address::is_web_address(url) => entry["url"] = (*url).into(),
        _ => entry["command"] = target.into(),
    }
    Ok(vec![converter.convert(name, &entry)])
}
