//! Reading one entry of another client's, field by field, into Fermi's form.

use std::path::Path;

use base::address::web_address;
use base::secrets::is_secret_name;
use base::spelling::{free_name, variable_name};
use base::{Text, text};
use fermi::Report;
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::{Server, Transport, whole_variable};
use files::env::is_name;
use files::jsonc::{entries, plain, string_map, strings, tidy};
use indexmap::IndexMap;
use serde_json::{Value, json};
use url::Url;

use super::container::Run;
use super::paste::split_line;
use super::placeholders::{self, Placeholder, Question, Sample};
use super::programs::{assignment, divide_after_path, is_launcher, is_shell};
use super::samples::{self, pattern};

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
        for (field, value) in entries(entry).chain(entries(&entry["options"])) {
            let is_understood = match entry.get(field) == Some(value) {
                true => UNDERSTOOD.contains(&field.as_str()),
                false => ["env", "headers"].contains(&field.as_str()),
            };
            let says_nothing = tidy(json!({ "value": value }))["value"].is_null();
            match field.as_str() {
                _ if says_nothing || is_understood => {}
                "options" if value.is_object() => {}
                "requestInit" if entries(value).all(|(inner, _)| inner == "headers") => {}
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

    /// A question for a sample in the value of `field`, named after whatever says most about it.
    fn ask_for_sample(&mut self, Sample { text, before, after, is_only }: Sample, field: &str) -> String {
        let own_name = samples::name_at_end(before).filter(|name| !["src", "source"].contains(name));
        let label = match own_name {
            _ if is_only && !field.is_empty() => field,
            Some(name) => name,
            None => pattern!(r"^/?[<{\[]+([^<>]+?)[>}\]]+$")
                .captures(text)
                .map_or(text, |found| found.extract::<1>().1[0]),
        };
        let is_password = pattern!(r"://[^/@]*:$").is_match(before) && !text.to_lowercase().contains("port");
        let names_a_secret = [label, own_name.unwrap_or_default(), text].into_iter().any(is_secret_name)
            || pattern!("密钥|秘钥|令牌|密码|金鑰|密碼").is_match(text);
        let id = if label == field { field.to_owned() } else { variable_name(label) };
        let (label, redactor) = (&self.report.redactor.text(label), &self.report.redactor);
        // A field's name alone would invite its whole value.
        let description = match label == field && (!before.is_empty() || !after.is_empty()) {
            true => redactor.text(&format!("{before}‹{text}›{after}")),
            false if label == text => String::new(),
            false => redactor.text(text),
        };
        let is_anothers = |id: &str| {
            self.questions
                .iter()
                .any(|asked| asked.id == id && (asked.label != *label || asked.description != description))
        };
        self.ask(Question {
            id: free_name(&id, '_', is_anothers),
            hidden: is_password || (names_a_secret && !text.contains(['/', '\\'])),
            description,
            ..Question::required(label)
        })
    }

    /// Fills what can be known, and asks for the rest. Fermi would pass a variable on as it is
    /// written, so one stays only where the program `expands` it.
    fn fill(&mut self, text: &str, field: &str, expands: bool) -> String {
        let layout = &self.report.snapshot.layout;
        let is_script = expands && is_shell(&self.server.command);
        let secure = match text.strip_prefix("http(s)://").filter(|_| self.is_from_instructions) {
            Some(rest) => {
                self.note(text!("paste.secure_scheme"));
                format!("https://{rest}")
            }
            None => text.to_owned(),
        };
        let text = pattern!(r"^((?:--[a-z-]+=)?)~/").replace(&secure, "$1$${userHome}/");
        placeholders::replace(&text, (field, self.is_from_instructions), |placeholder| {
            // A mount needs a whole path.
            let placeholder = match placeholder {
                Placeholder::Here if self.is_container => Placeholder::Workspace,
                other => other,
            };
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
                (Placeholder::Here, _) if is_script => "$(pwd)".into(),
                (Placeholder::Here, _) => {
                    self.note(text!("paste.working_folder"));
                    ".".into()
                }
                (Placeholder::Output(command), _) if is_script => command.to_owned(),
                (Placeholder::Output(command), _) => {
                    self.note(text!("paste.needs_shell", command = command));
                    self.ask_for_sample(Sample { text: command, is_only: true, ..Sample::default() }, field)
                }
                (Placeholder::Sample(sample), _) => self.ask_for_sample(sample, field),
                (Placeholder::Separator, _) => std::path::MAIN_SEPARATOR.to_string(),
                (Placeholder::Variable(name), _) if expands => {
                    if !is_script
                        && !self.server.env.contains_key(name)
                        && self.report.variables.get(name).is_none()
                    {
                        self.note(text!("import.unset", name = name));
                    }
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
        let places = [&launch_of(entry)["env"], &entry["environment"], &entry["options"]["env"]];
        for (name, value) in places.into_iter().flat_map(variables_in) {
            let converted = self.variable_value(&name, &value);
            self.server.env.insert(name, converted);
        }
        for item in entry["env_vars"].as_array().into_iter().flatten() {
            let name = plain(item.get("name").unwrap_or(item));
            let reference = self.refer_to(&name, &name);
            self.server.env.insert(name, reference);
        }
    }

    fn variable_value(&mut self, name: &str, value: &str) -> String {
        // An empty password or proxy may be meant.
        let is_left_to_fill = value.is_empty()
            && ((is_secret_name(name) && pattern!("(?i-u)key|token|secret").is_match(name))
                || pattern!("(?i-u)(?:^|_)(?:id|url|uri|host|endpoint|user|username|email|cookie)$")
                    .is_match(name));
        match whole_variable(value) {
            Some(variable) if !variable.starts_with("YOUR_") => self.refer_to(variable, value),
            _ if is_left_to_fill && self.is_from_instructions => {
                self.ask(Question { required: false, ..Question::required(name) })
            }
            _ => self.fill(value, name, false),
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

    fn take_command(&mut self, command: &str, mut args: Vec<String>) {
        // What `env` would set is safer among the variables, whose secrets are kept apart.
        let set: Vec<_> = args.iter().map_while(|arg| assignment(arg)).collect();
        if let (1.., Some(program)) =
            (set.len(), args.get(set.len()).filter(|next| command == "env" && *next != "env"))
        {
            self.note(text!("paste.env_unwrapped"));
            for (name, value) in &set {
                let value = self.variable_value(name, value);
                self.server.env.insert((*name).to_owned(), value);
            }
            return self.take_command(program, args[set.len() + 1..].to_vec());
        }
        self.server.command = self.fill(command, "", false);
        for note in Run::of(command, &args).map(|run| run.attach(&mut args)).unwrap_or_default() {
            self.note(note);
        }
        let run = Run::of(command, &args);
        self.is_container = run.is_some();
        self.server.args.clone_from(&args);
        let expands = self.server.expands_arguments();
        for (index, arg) in args.iter().enumerate() {
            let flag = index.checked_sub(1).map_or("", |before| args[before].as_str());
            let passed = run.iter().flat_map(|run| &run.variables).find(|(at, _)| *at == index);
            self.server.args[index] = match passed {
                Some(&(_, offset)) => format!("{}{}", &arg[..offset], self.pass_to_container(&arg[offset..])),
                None => {
                    let names_it = pattern!("^--[A-Za-z][A-Za-z0-9_.-]*$").is_match(flag)
                        && !arg.starts_with('-')
                        && !samples::is_among(flag, "--mount --volume --header --rm --stdio");
                    // The bridge fills in variables in its headers, and nowhere else.
                    let expands = expands && (is_shell(command) || flag == "--header");
                    self.fill(arg, if names_it { &flag[2..] } else { "" }, expands)
                }
            };
        }
    }

    /// What follows a container's `-e`. Given only a name, the tool passes on its own variable of that name.
    fn pass_to_container(&mut self, passed: &str) -> String {
        let (name, value) =
            passed.split_once('=').map_or((passed, None), |(name, value)| (name, Some(value)));
        if !is_name(name) {
            return self.fill(passed, "", false);
        }
        let is_the_tools = pattern!("^(?:PATH|HOME|(?:DOCKER|CONTAINER|XDG)_.*)$").is_match(name);
        let is_free = !is_the_tools && !self.server.env.contains_key(name);
        let value = match value {
            Some(value) if whole_variable(value) == Some(name) && self.server.env.contains_key(name) => {
                return name.to_owned();
            }
            Some(value) if !is_free => return format!("{name}={}", self.fill(value, name, false)),
            Some(value) => {
                let filled = self.variable_value(name, value);
                let is_hidden = |asked: &Question| {
                    filled.contains(&asked.slot()) && (asked.hidden || is_secret_name(name))
                };
                if whole_variable(&filled).is_none() && !self.questions.iter().any(is_hidden) {
                    return format!("{name}={filled}");
                }
                filled
            }
            None if !is_free || self.server.environment(&self.report.variables).contains_key(name) => {
                return name.to_owned();
            }
            None if self.report.variables.get(name).is_some() => {
                self.note(text!("paste.passed_on", name = name));
                format!("${{{name}}}")
            }
            None => self.ask(Question { required: is_secret_name(name), ..Question::required(name) }),
        };
        self.server.env.insert(name.to_owned(), value);
        name.to_owned()
    }

    /// Fermi connects by itself only over SSE with no headers. All else goes through the bridge.
    fn take_remote(&mut self, entry: &Value, url: &str) -> Result<(), Text> {
        let stated =
            [&entry["type"], &entry["transportType"], &entry["transport"]["type"], &entry["transport"]];
        let kind = stated.iter().find_map(|kind| kind.as_str()).unwrap_or_default().to_lowercase();
        let url = self.fill(url.trim(), "", false);
        let (address, headers) = (web_address(&url), headers_of(entry));
        if address.is_none() && !url.contains("${") {
            return Err(text!("import.not_http"));
        }
        let looks_like_sse =
            url.split(['?', '#']).next().is_some_and(|path| path.trim_end_matches('/').ends_with("/sse"));
        let is_unstated = ["", "remote"].contains(&kind.as_str()) && entry["httpUrl"].is_null();
        let is_sse = kind == "sse" || (is_unstated && looks_like_sse);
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
        let is_unencrypted =
            url.starts_with("http://") && !web_address(&url).is_some_and(|url| is_local(&url));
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
fn command_of(entry: &Value) -> Option<(String, Vec<String>)> {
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

pub(super) fn url_of(entry: &Value) -> Option<&str> {
    let places = [&entry["httpUrl"], &entry["serverUrl"], &entry["url"], &entry["transport"]["url"]];
    // Only beside a kind or a switch is `baseUrl` a server's, and not a provider's.
    let base_url = entry.get("type").or(entry.get("isActive")).map(|_| &entry["baseUrl"]);
    places.into_iter().chain(base_url).find_map(|url| url.as_str().filter(|url| !url.is_empty()))
}

/// Codex also names variables that hold a header's value.
fn headers_of(entry: &Value) -> IndexMap<String, String> {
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
