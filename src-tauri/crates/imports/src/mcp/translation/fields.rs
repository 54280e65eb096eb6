//! Where the different clients keep each part of a server's entry.

use files::jsonc::{entries, plain, string_map, strings, tidy};
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::matching::pattern;
use crate::mcp::paste::split_line;
use crate::mcp::programs::{assignment, divide_after_path, is_launcher};

const UNDERSTOOD: [&str; 24] = [
    "type",
    "transport",
    "command",
    "args",
    "env",
    "environment",
    "env_vars",
    "env_allowlist",
    "sensitive_tools",
    "url",
    "serverUrl",
    "httpUrl",
    "baseUrl",
    "isActive",
    "transportType",
    "headers",
    "http_headers",
    "env_http_headers",
    "bearer_token_env_var",
    "enabled",
    "disabled",
    "source",
    "name",
    "description",
];

/// The fields, at its top or among its `options`, that say something which Fermi has no place for.
pub(super) fn unread(entry: &Value) -> impl Iterator<Item = &str> {
    let at_top = entries(entry).filter(|(field, value)| match field.as_str() {
        "options" => !value.is_object(),
        "requestInit" => entries(value).any(|(inner, _)| inner != "headers"),
        field => !UNDERSTOOD.contains(&field),
    });
    let options =
        entries(&entry["options"]).filter(|(field, _)| !["env", "headers"].contains(&field.as_str()));
    let says_something = |value: &Value| !tidy(json!({ "value": value }))["value"].is_null();
    at_top.chain(options).filter(move |(_, value)| says_something(value)).map(|(field, _)| field.as_str())
}

/// The variables that it sets. Of two with one name, the later counts.
pub(super) fn variables_of(entry: &Value) -> impl Iterator<Item = (String, String)> {
    [&launch_of(entry)["env"], &entry["environment"], &entry["options"]["env"]]
        .into_iter()
        .flat_map(variables_in)
}

/// Variables by name, or listed as `NAME=value` or with a `name` and a `value` each.
fn variables_in(env: &Value) -> IndexMap<String, String> {
    let Some(items) = env.as_array() else { return string_map(env) };
    let variable = |item: &Value| {
        let name = plain(item.get("name").or(item.get("key")).unwrap_or(item));
        match (assignment(&name), item.get("value")) {
            (Some((name, value)), _) => (name.to_owned(), value.to_owned()),
            (None, Some(value)) => (name, plain(value)),
            (None, None) => (name.clone(), format!("${{{name}}}")),
        }
    };
    items.iter().map(variable).collect()
}

/// The object that has the arguments and the variables. Older Zed files nest it under `command`,
/// and some clients under `transport`.
fn launch_of(entry: &Value) -> &Value {
    let nested = [&entry["command"], &entry["transport"]];
    nested.into_iter().find(|nested| nested.get("path").or(nested.get("command")).is_some()).unwrap_or(entry)
}

/// The program and its arguments, whether they are given as one line, one list or apart.
pub(super) fn command_of(entry: &Value) -> Option<(String, Vec<String>)> {
    let launch = launch_of(entry);
    let args = &launch["args"];
    let split = |line: &str| split_line(line).unwrap_or_else(|_| vec![line.to_owned()]);
    let mut words = match entry["command"].get("path").unwrap_or(&launch["command"]) {
        Value::String(line) if pattern!(r#"^(?:/|[^ "]*\\|[A-Za-z]:|~/)"#).is_match(line) => {
            match divide_after_path(line) {
                Some((program, rest)) => [vec![program.to_owned()], split(rest)].concat(),
                None => vec![line.clone()],
            }
        }
        Value::String(line)
            if strings(args).is_empty() || line.split(' ').next().is_some_and(is_launcher) =>
        {
            split(line)
        }
        Value::String(command) => vec![command.clone()],
        list => strings(list),
    };
    if words.first().is_none_or(String::is_empty) {
        return None;
    }
    words.extend(match args {
        Value::String(line) => split(line),
        list => strings(list),
    });
    Some((words.remove(0), words))
}

pub(in crate::mcp) fn url_of(entry: &Value) -> Option<&str> {
    let places = [&entry["httpUrl"], &entry["serverUrl"], &entry["url"], &entry["transport"]["url"]];
    // Only beside a kind or a switch is `baseUrl` a server's, and not a provider's.
    let base_url = entry.get("type").or(entry.get("isActive")).map(|_| &entry["baseUrl"]);
    places.into_iter().chain(base_url).find_map(|url| url.as_str().filter(|url| !url.is_empty()))
}

/// Codex also names variables that hold a header's value.
pub(super) fn headers_of(entry: &Value) -> IndexMap<String, String> {
    let mut headers = string_map(&entry["headers"]);
    headers.extend(string_map(&entry["http_headers"]));
    for holder in ["transport", "requestInit", "options"] {
        headers.extend(string_map(&entry[holder]["headers"]));
    }
    for (header, variable) in string_map(&entry["env_http_headers"]) {
        headers.insert(header, format!("${{{variable}}}"));
    }
    if let Some(variable) = entry["bearer_token_env_var"].as_str() {
        headers.insert("Authorization".into(), format!("Bearer ${{{variable}}}"));
    }
    headers
}
