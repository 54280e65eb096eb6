//! Where each client keeps servers in its settings.

use base::{secrets, text};
use files::jsonc::{entries, plain, strings};
use serde_json::Value;

use super::Described;
use super::commands::NEVER_SERVERS;
use crate::matching::{is_among, pattern};
use crate::mcp::convert::Converter;
use crate::mcp::placeholders::Question;
use crate::mcp::translation::url_of;
use crate::mcp::{Candidate, Verdict};

/// Also after a prefix, as in `amp.mcpServers`.
const LISTS: &str = "mcpServers mcp_servers mcp-servers servers context_servers mcp";
const KINDS: &str = "stdio local remote sse http streamable-http streamable_http streamableHttp";
/// These mark a call to a tool, whose `url` or `command` is no server's.
const PARTS_OF_A_CALL: &str = "arguments params parameters input tool jsonrpc";

pub(super) fn servers(mut converter: Converter, root: &Value) -> Vec<Candidate> {
    let inputs =
        ["/inputs", "/mcp/inputs"].iter().filter_map(|place| root.pointer(place)?.as_array()).flatten();
    converter.inputs.extend(inputs.map(|input| Question {
        description: plain(&input["description"]),
        default: plain(&input["default"]),
        choices: strings(&input["options"]),
        hidden: input["password"] == true || secrets::is_secret_name(&plain(&input["id"])),
        ..Question::required(&plain(&input["id"]))
    }));
    let mut described = listed(root);
    if described.is_empty() {
        described = unlisted(root);
    }
    let mut candidates: Vec<Candidate> = described.iter().map(|server| server.convert(&converter)).collect();

    // Claude Code keeps each project's own servers in its one file.
    let project = converter.report.snapshot.layout.project.as_deref();
    for (folder, settings) in entries(&root["projects"]) {
        for (name, entry) in entries(&settings["mcpServers"]) {
            let mut candidate = converter.convert(name, entry);
            if project == base::platform::canonical(folder.as_ref()).ok().as_deref() && project.is_some() {
                candidates.retain(|other| other.name != *name);
            } else if candidate.verdict < Verdict::Impossible {
                candidate.verdict = Verdict::NeedsInput;
                candidate.notes.insert(0, text!("import.other_project", folder = folder));
            }
            candidates.push(candidate);
        }
    }
    candidates
}

fn listed(holder: &Value) -> Vec<Described> {
    let is_list = |key: &str| {
        is_among(key, LISTS) || pattern!(r"\.(?:mcpServers|mcp\.servers)$|^mcp\.servers$").is_match(key)
    };
    let members = |(key, list): (&String, &Value)| match list {
        _ if key == "customizations" || key == "vscode" => listed(list),
        _ if !is_list(key) || is_server(list) => Vec::new(),
        Value::Array(items) => items
            .iter()
            .filter(|entry| is_server(entry))
            .map(|entry| Described::new(None, entry.clone()))
            .collect(),
        _ if ["servers", "mcpServers"]
            .iter()
            .any(|inner| list.get(inner).is_some_and(|inner| !is_server(inner))) =>
        {
            listed(list)
        }
        _ => entries(list).filter(|(_, entry)| entry.is_object()).map(named).collect(),
    };
    entries(holder).flat_map(members).collect()
}

/// With no list around it, only what can be nothing but a server counts.
fn unlisted(root: &Value) -> Vec<Described> {
    let is_surely_server = |entry: &Value| {
        let kind = entry["type"].as_str();
        let has_only_known = entries(entry)
            .all(|(key, _)| is_among(key, "url name headers description disabled enabled timeout"));
        let is_telling = |url| pattern!(r"(?i-u)mcp|/sse").is_match(url);
        is_server(entry)
            && kind.map_or(entry.get("title").is_none(), |kind| is_among(kind, KINDS))
            && (kind.is_some() || entry["url"].as_str().is_none_or(|url| has_only_known || is_telling(url)))
    };
    let nameless = root[""].as_array().map_or(std::slice::from_ref(root), Vec::as_slice);
    let nameless: Vec<_> =
        nameless.iter().filter(|entry| is_surely_server(entry) && !is_a_tools_input(entry)).collect();
    if !nameless.is_empty() {
        return nameless.into_iter().map(|entry| Described::new(None, entry.clone())).collect();
    }
    let members =
        entries(root).filter(|(key, entry)| !is_among(key, PARTS_OF_A_CALL) && is_surely_server(entry));
    members.map(named).collect()
}

/// A page to fetch or a command to run, with nothing that only a server has.
fn is_a_tools_input(entry: &Value) -> bool {
    let is_a_page = entry["url"].as_str().is_some_and(|url| !pattern!(r"(?i-u)mcp|/sse").is_match(url));
    let is_everyday = entry["command"].as_str().is_some_and(|line| {
        !line.contains("mcp")
            && line.split(' ').next().is_some_and(|program| is_among(program, NEVER_SERVERS))
    });
    (is_a_page || is_everyday)
        && !entries(entry).any(|(key, _)| is_among(key, "type transport name args env headers"))
}

/// Cherry Studio files its servers under made-up ids.
fn named((key, entry): (&String, &Value)) -> Described {
    let is_cherrys = entry.get("baseUrl").or(entry.get("isActive")).is_some();
    let own = entry["name"].as_str().filter(|name| is_cherrys && !name.is_empty() && !name.contains(' '));
    Described::new(Some(own.unwrap_or(key)), entry.clone())
}

fn is_server(entry: &Value) -> bool {
    url_of(entry).is_some()
        || entry["command"].is_string()
        || entry["command"].is_array()
        || entry["command"]["path"].is_string()
        || entry["transport"]["command"].is_string()
}
