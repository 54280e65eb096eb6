//! Turns a server in any client's shape into one that Fermi can run, saying all that it changed.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::placeholders::{self, Placeholder, Question};
use crate::command::split_command;
use crate::files::jsonc::{entries, plain, string_map, strings};
use crate::mcp::secrets::is_storable_secret;
use crate::mcp::server::Server;
use crate::platform::{OS, Os};
use crate::spelling::variable_name;
use crate::{Layer, Report, Text, net};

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

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    AsIs,
    Changed,
    NeedsInput,
    Impossible,
}

#[derive(Clone, Serialize, TS)]
pub struct Candidate {
    /// What the window picks it by, since its server may hold secrets and stays here.
    pub id: String,
    pub name: String,
    pub verdict: Verdict,
    pub notes: Vec<Text>,
    pub questions: Vec<Question>,
    #[serde(skip)]
    pub server: Server,
    pub target: String,
    /// The same without its `cmd /c`, which only Windows has.
    #[serde(skip)]
    pub unwrapped: Option<Server>,
    pub can_unwrap: bool,
    /// The layers that have a different server of this name.
    pub clashes_in: Vec<Layer>,
    /// The layers that have this very server.
    pub already_in: Vec<Layer>,
}

#[derive(Clone)]
pub struct Context<'a> {
    pub report: &'a Report,
    /// What the source says about its `${input:…}` placeholders.
    pub inputs: Vec<Question>,
    /// To Gemini CLI, a plain `url` means SSE.
    pub url_means_sse: bool,
}

impl<'a> Context<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self { report, inputs: Vec::new(), url_means_sse: false }
    }

    pub fn convert(&self, name: &str, entry: &Value) -> Candidate {
        let mut conversion = Conversion {
            context: self,
            server: Server::read(&serde_json::json!({})),
            notes: Vec::new(),
            questions: Vec::new(),
        };
        let impossible = conversion.run(entry).err();
        let Conversion { server, mut notes, questions, .. } = conversion;
        let unwrapped = without_cmd(&server).filter(|_| OS != Os::Windows);
        notes.extend(unwrapped.as_ref().map(|_| text!("import.cmd_wrapper")));
        let moved = server.with_secrets_as_variables(|_| false);
        let secrets = moved.env.iter().filter(|(variable, value)| is_storable_secret(variable, value));
        notes.extend(secrets.map(|(variable, _)| text!("import.secret_moved", name = variable)));
        let verdict = match &impossible {
            Some(_) => Verdict::Impossible,
            None if !questions.is_empty() || unwrapped.is_some() => Verdict::NeedsInput,
            None if notes.is_empty() => Verdict::AsIs,
            None => Verdict::Changed,
        };
        let (mut already_in, mut clashes_in) = (Vec::new(), Vec::new());
        for (layer, file) in &self.report.settings.files {
            if let Some(own) = file.get(&[crate::mcp::LOADED, name]) {
                if self.is_same(&Server::read(own), &moved) || Server::read(own) == server {
                    &mut already_in
                } else {
                    &mut clashes_in
                }
                .push(*layer);
            }
        }
        let redactor = &self.report.redactor;
        let notes =
            impossible.map_or(notes, |cause| vec![cause]).iter().map(|note| redactor.message(note)).collect();
        Candidate {
            id: format!("{:016x}", fastrand::u64(..)),
            can_unwrap: unwrapped.is_some(),
            name: name.to_owned(),
            verdict,
            notes,
            questions,
            target: server.shown_target(redactor),
            server,
            unwrapped,
            clashes_in,
            already_in,
        }
    }

    /// Also where the stored one refers to a secret that the other spells out.
    fn is_same(&self, stored: &Server, incoming: &Server) -> bool {
        let resolved = stored.resolved_env(&self.report.variables);
        let mut spelt_out = stored.clone();
        for (name, value) in
            spelt_out.env.iter_mut().filter(|(name, _)| incoming.env.get(*name) == resolved.get(*name))
        {
            value.clone_from(resolved.get(name).unwrap_or(&value.clone()));
        }
        spelt_out == *incoming
    }
}

fn without_cmd(server: &Server) -> Option<Server> {
    let is_cmd = ["cmd", "cmd.exe"].iter().any(|cmd| server.command.eq_ignore_ascii_case(cmd));
    let start = server.args.iter().position(|arg| arg.eq_ignore_ascii_case("/c")).filter(|_| is_cmd)?;
    let words = match &server.args[start + 1..] {
        [line] => split_command(line).ok()?,
        words => words.to_vec(),
    };
    let (command, args) = words.split_first()?;
    Some(Server { command: command.clone(), args: args.to_vec(), ..server.clone() })
}

struct Conversion<'a> {
    context: &'a Context<'a>,
    server: Server,
    notes: Vec<Text>,
    questions: Vec<Question>,
}

impl Conversion<'_> {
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
        let layout = &self.context.report.snapshot.layout;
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
                    let described = self.context.inputs.iter().find(|input| input.id == id).cloned();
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

    fn run(&mut self, entry: &Value) -> Result<(), Text> {
        self.server.disabled = entry["enabled"] == false || entry["disabled"] == true;
        self.server.env_allowlist = strings(&entry["env_allowlist"]);
        self.server.sensitive_tools = strings(&entry["sensitive_tools"]);
        // Older Zed files nest the command.
        let launch = if entry["command"].is_object() { &entry["command"] } else { entry };
        self.take_env(entry, launch);

        let mut words =
            match launch.get("path").filter(|_| entry["command"].is_object()).unwrap_or(&entry["command"]) {
                Value::String(line)
                    if strings(&launch["args"]).is_empty()
                        && !Path::new(line).is_absolute()
                        && !line.contains('\\') =>
                {
                    split_command(line).unwrap_or_else(|_| vec![line.clone()])
                }
                Value::String(command) => vec![command.clone()],
                list => strings(list),
            };
        let has_command = !words.is_empty();
        words.extend(
            launch["args"]
                .as_str()
                .map_or_else(|| strings(&launch["args"]), |line| split_command(line).unwrap_or_default()),
        );
        let url = ["httpUrl", "serverUrl", "url"]
            .iter()
            .find_map(|field| entry[field].as_str().filter(|url| !url.is_empty()));
        match (words.split_first().filter(|(command, _)| has_command && !command.is_empty()), url) {
            (Some((command, args)), _) => {
                (self.server.command, self.server.args) = (self.fill(command, "", false), args.to_vec());
                let expands = self.server.expands_arguments();
                self.server.args = args.iter().map(|arg| self.fill(arg, "", expands)).collect();
            }
            (None, Some(url)) => self.take_remote(entry, url)?,
            (None, None) if entry["source"] == "extension" || entry["settings"].is_object() => {
                return Err(text!("import.extension"));
            }
            (None, None) => return Err(text!("import.nothing_to_run")),
        }
        let says_something = |value: &Value| {
            !crate::files::jsonc::tidy(serde_json::json!({ "value": value }))["value"].is_null()
        };
        for (field, _) in entries(entry)
            .filter(|(field, value)| !UNDERSTOOD.contains(&field.as_str()) && says_something(value))
        {
            self.note(text!(if field == "cwd" { "import.no_cwd" } else { "import.dropped" }, name = field));
        }
        Ok(())
    }

    fn take_env(&mut self, entry: &Value, launch: &Value) {
        for (name, value) in string_map(&launch["env"]).into_iter().chain(string_map(&entry["environment"])) {
            let converted = match placeholders::whole_variable(&value) {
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
        if self.context.report.variables.get(variable).is_none() {
            self.note(text!("import.unset", name = variable));
        }
        reference
    }

    fn take_remote(&mut self, entry: &Value, url: &str) -> Result<(), Text> {
        let kind = plain(entry.get("type").unwrap_or(&entry["transport"])).to_lowercase();
        let url = self.fill(url.trim(), "", false);
        let address = net::web_address(&url);
        if address.is_none() && !url.contains("${") {
            return Err(text!("import.not_http"));
        }
        let mut headers: IndexMap<String, String> =
            ["headers", "http_headers"].iter().flat_map(|field| string_map(&entry[field])).collect();
        headers.extend(
            string_map(&entry["env_http_headers"])
                .into_iter()
                .map(|(header, variable)| (header, format!("${{{variable}}}"))),
        );
        headers.extend(
            entry["bearer_token_env_var"]
                .as_str()
                .map(|variable| ("Authorization".to_owned(), format!("Bearer ${{{variable}}}"))),
        );

        let looks_like_sse =
            address.as_ref().is_some_and(|url| url.path().trim_end_matches('/').ends_with("/sse"));
        let is_unstated = ["", "remote"].contains(&kind.as_str()) && entry["httpUrl"].is_null();
        let is_sse = kind == "sse" || (is_unstated && (looks_like_sse || self.context.url_means_sse));
        let direct = Server { transport: "sse".into(), url: url.clone(), ..self.server.clone() };
        if is_sse && headers.is_empty() && (address.is_none() || direct.fault().is_none()) {
            if entry["transport"] != "sse" {
                self.note(text!("import.sse"));
            }
            self.server = direct;
            return Ok(());
        }

        self.note(text!("import.bridge"));
        let mut args = vec!["-y".to_owned(), "mcp-remote".to_owned(), url];
        let is_local =
            |url: &url::Url| ["localhost", "127.0.0.1"].contains(&url.host_str().unwrap_or_default());
        args.extend(
            address.filter(|url| url.scheme() == "http" && !is_local(url)).map(|_| "--allow-http".to_owned()),
        );
        args.extend(["--transport", "sse-only"].map(str::to_owned).into_iter().filter(|_| kind == "sse"));
        for (header, value) in headers {
            let mut value = self.fill(&value, &header, true);
            // The bridge fills in variables itself, which keeps secrets off its command line.
            if value.contains("${input:") || is_storable_secret(&header, &value) {
                let variable = variable_name(&header);
                self.server
                    .env
                    .insert(variable.clone(), std::mem::replace(&mut value, format!("${{{variable}}}")));
            }
            args.extend(["--header".to_owned(), format!("{header}:{value}")]);
        }
        (self.server.command, self.server.args) = ("npx".into(), args);
        Ok(())
    }
}
