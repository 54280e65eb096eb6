//! What Fermi would get wrong about a server.

use base::command_line::split_command;
use base::secrets::{self, Redactor};
use base::{address, message, text};
use files::jsonc::{JsonFile, plain, string_map, strings, word};
use serde_json::{Value, json};

use super::server::{self, FIELDS, Server, Transport, misshapen_fields};
use super::{FoundServer, LOADED, bridge};
use crate::Layer;
use crate::command::check_command;
use crate::found::Standing;
use crate::problem::{Problem, Problems, Remedy, Severity};
use crate::proxy::Proxies;
use crate::variables::Variables;

pub(super) fn report_unread(found: &FoundServer, file: &JsonFile, problems: &mut Problems) {
    let id = found.file.id.clone();
    let problem = problems.warn_at(file, &found.keys(), text!("problem.server_unread", name = found.name));
    problem
        .about(&format!("{LOADED}.{}", found.name))
        .offer(text!("fix.activate"), Remedy::ActivateServer(id));
    // A project's server would start a stranger's command, whichever layer it went into.
    problem.certain(found.layer != Layer::Project);
}

pub(super) fn check(
    found: &FoundServer,
    file: &JsonFile,
    variables: &Variables,
    proxies: &Proxies,
    problems: &mut Problems,
) {
    let (keys, first_new) = (found.keys(), problems.found.len());
    let Some(entry) = file.get(&keys) else { return };
    check_shape(found, entry, file, problems);
    if problems.seeks_secrets {
        check_secrets(found, file, problems);
    }
    if found.standing == Standing::Loaded {
        check_connection(found, entry, file, variables, problems);
        check_references(found, file, variables, problems);
        bridge::check(found, file, proxies, problems);
    }
    problems.attribute(first_new, &keys.join("."), &found.name, message!("way.of_server"));
}

fn check_shape(found: &FoundServer, entry: &Value, file: &JsonFile, problems: &mut Problems) {
    let at = |field| [LOADED, found.name.as_str(), field];
    if !entry.is_object() && !entry.is_null() {
        problems
            .warn_at(
                file,
                &found.keys(),
                text!("problem.server_unusable", name = found.name, cause = text!("expected.object")),
            )
            .ignored();
    }
    for field in misshapen_fields(entry) {
        let value = &entry[field];
        let key = if field == "disabled" && found.details.server.disabled {
            message!("problem.quoted_disables")
        } else {
            message!("problem.field_ignored")
        };
        let problem = problems.warn_at(
            file,
            &at(field),
            text!(
                key,
                name = if field == "disabled" { &found.name } else { field },
                value = Redactor::default().json(field, value)
            ),
        );
        let meant: Option<Value> = match (field, value) {
            ("disabled", _) => plain(value).to_lowercase().parse::<bool>().ok().map(Value::from),
            ("env", Value::Object(_)) => Some(string_map(value).into_iter().collect()),
            ("args" | "env_allowlist" | "sensitive_tools", Value::Array(_)) => Some(strings(value).into()),
            ("args" | "env_allowlist" | "sensitive_tools", Value::String(line)) => {
                split_command(line).ok().map(Value::from)
            }
            _ => None,
        };
        if let Some(meant) = meant {
            problem.offer_value(&at(field), meant).certain(true);
        }
    }
    for field in problems.check_fields(file, &found.keys(), &FIELDS, None) {
        let needs_bridge = field == "headers" && !found.details.server.url.is_empty();
        if needs_bridge
            || ["cwd", "envFile"].contains(&field)
            || (field == "enabled" && entry[field] == false)
        {
            let problem = problems.warn_at(
                file,
                &at(field),
                text!("problem.server_field_unsupported", name = found.name, field = field),
            );
            if field != "cwd" && field != "envFile" {
                offer_conversion(problem, found).certain(!needs_bridge);
            }
        }
    }
}

fn offer_conversion<'a>(problem: &'a mut Problem, found: &FoundServer) -> &'a mut Problem {
    let id = found.file.id.clone();
    problem.offer(text!("fix.convert"), Remedy::ActivateServer(id))
}

fn check_connection(
    found: &FoundServer,
    entry: &Value,
    file: &JsonFile,
    variables: &Variables,
    problems: &mut Problems,
) {
    let (server, keys) = (&found.details.server, found.keys());
    match server.fault() {
        Some(_) if server.command.is_empty() && server.url.is_empty() && !found.hides.is_empty() => {
            problems
                .warn_at(file, &keys, text!("problem.server_replaced_whole", name = found.name))
                .offer_removal(&keys);
        }
        Some(cause) => {
            let problem = problems.warn_at(
                file,
                &keys,
                text!("problem.server_unusable", name = found.name, cause = cause),
            );
            let named = plain(entry.get("transport").unwrap_or(&entry["type"])).to_lowercase();
            let is_sse =
                named == "sse" || (named.is_empty() && server.url.trim_end_matches('/').ends_with("/sse"));
            let meant = Server {
                transport: if is_sse { Transport::Sse } else { word(&named.into()) },
                ..server.clone()
            };
            if meant.fault().is_none() {
                problem
                    .offer_value(&[LOADED, &found.name, "transport"], json!(meant.transport))
                    .certain(true);
            } else if server.transport != Transport::Sse && address::is_web_address(&server.url) {
                offer_conversion(problem, found);
            }
        }
        None if server.transport == Transport::Stdio => {
            check_command(
                file,
                &keys,
                (&server.command, &server.args, server.search_path(variables)),
                variables,
                problems,
            );
        }
        None => {}
    }
    if !server.sensitive_tools.is_empty() {
        problems
            .warn_at(
                file,
                &[LOADED, &found.name, "sensitive_tools"],
                text!("problem.sensitive_tools", name = found.name),
            )
            .severity(Severity::Note);
    }
}

fn check_references(found: &FoundServer, file: &JsonFile, variables: &Variables, problems: &mut Problems) {
    let (server, name) = (&found.details.server, found.name.as_str());
    for (variable, value) in &server.env {
        let keys = [LOADED, name, "env", variable];
        let meant = server::whole_variable(value).map(|meant| format!("${{{meant}}}"));
        match (secrets::reference(value), meant) {
            (_, Some(meant)) if meant != *value => {
                problems
                    .warn_at(file, &keys, text!("problem.literal_reference", name = name, field = variable))
                    .offer_value(&keys, meant)
                    .certain(true);
            }
            (Some(wanted), _) if variables.get(wanted).is_none() => {
                problems
                    .warn_at(file, &keys, text!("problem.unset_reference", name = name, variable = wanted))
                    .unless_shell_helps();
            }
            (None, _) if value.contains("${") => drop(problems.warn_at(
                file,
                &keys,
                text!("problem.literal_reference", name = name, field = variable),
            )),
            _ => {}
        }
    }
    let in_arguments = !server.expands_arguments() && server.args.iter().any(|arg| arg.contains("${"));
    for (field, _) in
        [("args", in_arguments), ("url", server.url.contains("${"))].into_iter().filter(|(_, has)| *has)
    {
        problems.warn_at(
            file,
            &[LOADED, name, field],
            text!("problem.literal_reference", name = name, field = field),
        );
    }
}

fn check_secrets(found: &FoundServer, file: &JsonFile, problems: &mut Problems) {
    let (server, name) = (&found.details.server, found.name.clone());
    let in_env = server.has_storable_secret();
    let in_project = found.layer == Layer::Project;
    if in_env || (in_project && secrets::has_sure_secret(&server.target())) {
        let problem = problems.warn_at(
            file,
            &found.keys(),
            text!(
                if in_project {
                    message!("problem.secret_in_project")
                } else {
                    message!("problem.secret_in_settings")
                },
                name = name
            ),
        );
        if in_env {
            problem.offer(text!("fix.move_secret"), Remedy::StoreServerSecrets(name));
            // Others who share the file would lose the value.
            problem.certain(!in_project);
        }
    }
}
