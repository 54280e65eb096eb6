//! Reading one entry of another client's, field by field, into Fermi's form.

use std::path::Path;

use base::address::web_address;
use base::command_line::split_command;
use base::spelling::variable_name;
use base::{Text, text};
use fermi::Report;
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::{Server, Transport, whole_variable};
use files::jsonc::{entries, plain, string_map, strings, tidy};
use indexmap::IndexMap;
use serde_json::{Value, json};
use url::Url;

use super::placeholders::{self, Placeholder, Question};

const UNDERSTOOD: [&str; 21] = [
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

/// The server so far, with what was changed and what must be asked.
pub(super) struct Translation<'a> {
    pub server: Server,
    pub notes: Vec<Text>,
    pub questions: Vec<Question>,
    report: &'a Report,
    inputs: &'a [Question],
    url_means_sse: bool,
}

impl<'a> Translation<'a> {
    pub(super) fn new(report: &'a Report, inputs: &'a [Question], url_means_sse: bool) -> Self {
        Self {
            server: Server::default(),
            notes: Vec::new(),
            questions: Vec::new(),
            report,
            inputs,
            url_means_sse,
        }
    }

    /// Fails with the reason that Fermi could never run it.
    pub(super) fn read(&mut self, entry: &Value) -> Result<(), Text> {
        self.server.disabled = entry["enabled"] == false || entry["disabled"] == true;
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
        for (field, value) in entries(entry) {
            let says_nothing = tidy(json!({ "value": value }))["value"].is_null();
            match field.as_str() {
                _ if says_nothing || UNDERSTOOD.contains(&field.as_str()) => {}
                "cwd" => self.note(text!("import.no_cwd", name = field)),
                _ => self.note(text!("import.dropped", name = field)),
            }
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

    /// Fills what can be known, and asks for the rest. Fermi would pass a variable on as it is
    /// written, so one stays only where the program `expands` it.
    fn fill(&mut self, text: &str, field: &str, expands: bool) -> String {
        let layout = &self.report.snapshot.layout;
        let text =
            text.strip_prefix("~/").map_or_else(|| text.to_owned(), |rest| format!("${{userHome}}/{rest}"));
        placeholders::replace(&text, |placeholder| {
            let mut real = |path: &Path| {
                self.note(text!("import.real_path", folder = path));
                path.display().to_string()
            };
            match (placeholder, &layout.project) {
                (Placeholder::Home, _) => real(&layout.home),
                (Placeholder::Workspace, Some(project)) => real(project),
                (Placeholder::WorkspaceName, Some(project)) => {
                    real(project.file_name().unwrap_or_default().as_ref())
                }
                (Placeholder::Workspace | Placeholder::WorkspaceName, None) => {
                    self.ask(Question::required("workspaceFolder"))
                }
                (Placeholder::Separator, _) => std::path::MAIN_SEPARATOR.to_string(),
                (Placeholder::Variable(name), _) if expands => {
                    self.server.env.entry(name.to_owned()).or_insert_with(|| format!("${{{name}}}"));
                    format!("${{{name}}}")
                }
                (Placeholder::Variable(name), _) => {
                    self.note(text!("import.variable_inside", name = name));
                    self.ask(Question::required(name))
                }
                (Placeholder::WithDefault(name, default), _) => self.ask(Question {
                    default: default.to_owned(),
                    required: !default.is_empty(),
                    ..Question::required(name)
                }),
                (Placeholder::Input(id), _) => {
                    let described = self.inputs.iter().find(|input| input.id == id).cloned();
                    self.ask(described.unwrap_or_else(|| Question::required(id)))
                }
                (Placeholder::Other(words), _) if field.is_empty() => {
                    self.ask(Question { id: variable_name(words), ..Question::required(words) })
                }
                (Placeholder::Other(words), _) => {
                    self.ask(Question { description: words.to_owned(), ..Question::required(field) })
                }
            }
        })
    }

    fn take_env(&mut self, entry: &Value) {
        for (name, value) in
            string_map(&launch_of(entry)["env"]).into_iter().chain(string_map(&entry["environment"]))
        {
            let converted = match whole_variable(&value) {
                Some(variable) => self.refer_to(variable, &value),
                None => self.fill(&value, &name, false),
            };
            self.server.env.insert(name, converted);
        }
        for item in entry["env_vars"].as_array().into_iter().flatten() {
            let name = plain(item.get("name").unwrap_or(item));
            let reference = self.refer_to(&name, &name);
            self.server.env.insert(name, reference);
        }
    }

    fn refer_to(&mut self, variable: &str, written: &str) -> String {
        let reference = format!("${{{variable}}}");
        if reference != written {
            self.note(text!("import.reference", name = variable));
        }
        if self.report.variables.get(variable).is_none() {
            self.note(text!("import.unset", name = variable));
        }
        reference
    }

    fn take_command(&mut self, command: &str, args: Vec<String>) {
        self.server.command = self.fill(command, "", false);
        self.server.args.clone_from(&args);
        let expands = self.server.expands_arguments();
        self.server.args = args.iter().map(|arg| self.fill(arg, "", expands)).collect();
    }

    /// Fermi connects by itself only over SSE with no headers. All else goes through the bridge.
    fn take_remote(&mut self, entry: &Value, url: &str) -> Result<(), Text> {
        let kind = plain(entry.get("type").unwrap_or(&entry["transport"])).to_lowercase();
        let url = self.fill(url.trim(), "", false);
        let (address, headers) = (web_address(&url), headers_of(entry));
        if address.is_none() && !url.contains("${") {
            return Err(text!("import.not_http"));
        }
        let looks_like_sse =
            address.as_ref().is_some_and(|url| url.path().trim_end_matches('/').ends_with("/sse"));
        let is_unstated = ["", "remote"].contains(&kind.as_str()) && entry["httpUrl"].is_null();
        let is_sse = kind == "sse" || (is_unstated && (looks_like_sse || self.url_means_sse));
        let direct = Server { transport: Transport::Sse, url: url.clone(), ..self.server.clone() };
        if is_sse && headers.is_empty() && (address.is_none() || direct.fault().is_none()) {
            if entry["transport"] != "sse" {
                self.note(text!("import.sse"));
            }
            self.server = direct;
        } else {
            self.take_bridge(url, kind == "sse", headers);
        }
        Ok(())
    }

    fn take_bridge(&mut self, url: String, only_sse: bool, headers: IndexMap<String, String>) {
        self.note(text!("import.bridge"));
        let is_local = |url: &Url| ["localhost", "127.0.0.1"].contains(&url.host_str().unwrap_or_default());
        let is_unencrypted = web_address(&url).is_some_and(|url| url.scheme() == "http" && !is_local(&url));
        let mut args = vec!["-y".to_owned(), "mcp-remote".to_owned(), url];
        if is_unencrypted {
            args.push("--allow-http".into());
        }
        if only_sse {
            args.extend(["--transport".into(), "sse-only".into()]);
        }
        for (header, value) in headers {
            let mut value = self.fill(&value, &header, true);
            // The bridge fills in variables itself, which keeps secrets off its command line.
            if value.contains("${input:") || is_storable_secret(&header, &value) {
                let variable = variable_name(&header);
                self.server.env.insert(variable.clone(), value);
                value = format!("${{{variable}}}");
            }
            args.extend(["--header".to_owned(), format!("{header}:{value}")]);
        }
        (self.server.command, self.server.args) = ("npx".into(), args);
    }
}

/// The object that has the arguments and the variables. Older Zed files nest it under `command`.
fn launch_of(entry: &Value) -> &Value {
    if entry["command"].is_object() { &entry["command"] } else { entry }
}

/// The program and its arguments, whether they are given as one line, one list or apart.
fn command_of(entry: &Value) -> Option<(String, Vec<String>)> {
    let args = &launch_of(entry)["args"];
    let is_whole_line =
        |text: &str| strings(args).is_empty() && !Path::new(text).is_absolute() && !text.contains('\\');
    let mut words = match entry["command"].get("path").unwrap_or(&entry["command"]) {
        Value::String(line) if is_whole_line(line) => {
            split_command(line).unwrap_or_else(|_| vec![line.clone()])
        }
        Value::String(command) => vec![command.clone()],
        list => strings(list),
    };
    if words.first().is_none_or(String::is_empty) {
        return None;
    }
    words.extend(match args {
        Value::String(line) => split_command(line).unwrap_or_default(),
        list => strings(list),
    });
    Some((words.remove(0), words))
}

fn url_of(entry: &Value) -> Option<&str> {
    ["httpUrl", "serverUrl", "url"]
        .iter()
        .find_map(|field| entry[field].as_str().filter(|url| !url.is_empty()))
}

/// Codex also names variables that hold a header's value.
fn headers_of(entry: &Value) -> IndexMap<String, String> {
    let mut headers = string_map(&entry["headers"]);
    headers.extend(string_map(&entry["http_headers"]));
    for (header, variable) in string_map(&entry["env_http_headers"]) {
        headers.insert(header, format!("${{{variable}}}"));
    }
    if let Some(variable) = entry["bearer_token_env_var"].as_str() {
        headers.insert("Authorization".into(), format!("Bearer ${{{variable}}}"));
    }
    headers
}
