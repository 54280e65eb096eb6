//! One MCP server's entry.

use std::collections::BTreeMap;

use base::command_line::{command_line, shown_command};
use base::platform::OS;
use base::secrets::{self, Redactor};
use base::{Result, Text, address, bail, text};
use files::env::is_name;
use files::jsonc::{entries, plain, string_map, strings, tidy, truthy, word};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use wildmatch::WildMatch;

use crate::variables::Variables;

pub(crate) const FIELDS: [&str; 8] =
    ["transport", "command", "args", "url", "env", "env_allowlist", "sensitive_tools", "disabled"];
/// All that a server gets from Fermi's environment unless its entry asks for more.
const PASSED_ON: [&str; 28] = [
    "PATH",
    "HOME",
    "USER",
    "LOGNAME",
    "SHELL",
    "PWD",
    "LANG",
    "LC_*",
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "TZ",
    "TMPDIR",
    "TMP",
    "TEMP",
    "XDG_*",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "SSH_AUTH_SOCK",
    "SYSTEMROOT",
    "WINDIR",
    "COMSPEC",
    "PATHEXT",
    "APPDATA",
    "LOCALAPPDATA",
];

/// How Fermi talks to a server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Transport {
    #[default]
    Stdio,
    Sse,
    #[serde(untagged)]
    Unknown(String),
}

/// It may hold secrets, so the window gets only its form.
#[derive(Clone, Default, PartialEq)]
pub struct Server {
    pub transport: Transport,
    pub command: String,
    pub args: Vec<String>,
    pub url: String,
    pub env: IndexMap<String, String>,
    pub env_allowlist: Vec<String>,
    pub sensitive_tools: Vec<String>,
    pub disabled: bool,
}

impl Server {
    pub fn read(entry: &Value) -> Self {
        Self {
            transport: if entry["transport"].is_null() {
                Transport::Stdio
            } else {
                word(&entry["transport"])
            },
            command: plain(&entry["command"]),
            args: strings(&entry["args"]),
            url: plain(&entry["url"]),
            env: string_map(&entry["env"]),
            env_allowlist: strings(&entry["env_allowlist"]),
            sensitive_tools: strings(&entry["sensitive_tools"]),
            disabled: !entry.is_object() || truthy(&entry["disabled"]),
        }
    }

    /// As a settings file would hold it.
    pub fn to_entry(&self) -> Value {
        let transport = Some(&self.transport).filter(|transport| **transport != Transport::Stdio);
        tidy(json!({
            "transport": transport, "command": self.command, "args": self.args, "url": self.url, "env": self.env,
            "env_allowlist": self.env_allowlist, "sensitive_tools": self.sensitive_tools, "disabled": self.disabled,
        }))
    }

    /// What it runs or connects to.
    pub fn target(&self) -> String {
        if self.transport == Transport::Stdio && !self.command.is_empty() {
            command_line(&self.command, &self.args)
        } else {
            self.url.clone()
        }
    }

    /// It is an off-marker: it says nothing of what to run.
    pub fn only_switches_off(&self) -> bool {
        self.disabled && self.command.is_empty() && self.url.is_empty()
    }

    /// Its target, without its secrets.
    pub fn shown_target(&self, redactor: &Redactor) -> String {
        if self.transport == Transport::Stdio && !self.command.is_empty() {
            shown_command(&self.command, &self.args, redactor)
        } else {
            redactor.text(&self.url)
        }
    }

    /// Those of `names` that its allow-list lets through.
    pub fn allowed<'a>(&self, names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
        let patterns: Vec<WildMatch> =
            self.env_allowlist.iter().map(|pattern| WildMatch::new(pattern)).collect();
        names.filter(move |name| patterns.iter().any(|pattern| pattern.matches(name)))
    }

    /// The search path that it sets for itself.
    pub(crate) fn search_path<'a>(&'a self, variables: &'a Variables) -> Option<&'a str> {
        let written = self.env.get("PATH")?;
        secrets::reference(written).map_or(Some(written), |name| Some(variables.get(name)?.0))
    }

    /// Why Fermi could never connect to it.
    pub fn fault(&self) -> Option<Text> {
        match (&self.transport, address::web_address(&self.url)) {
            (Transport::Stdio, _) if self.command.is_empty() && !self.url.is_empty() => {
                Some(text!("fault.url_without_transport"))
            }
            (Transport::Stdio, _) => self.command.trim().is_empty().then(|| text!("fault.no_command")),
            (Transport::Sse, Some(url)) => (!url.username().is_empty() || url.password().is_some())
                .then(|| text!("fault.url_credentials")),
            (Transport::Sse, None) => Some(text!("error.bad_url")),
            (Transport::Unknown(other), _) => Some(text!("fault.transport", name = other)),
        }
    }

    /// Its `env` as Fermi resolves it: a reference to an unset variable is dropped.
    pub fn resolved_env(&self, variables: &Variables) -> BTreeMap<String, String> {
        let resolve = |(name, value): (&String, &String)| match secrets::reference(value) {
            Some(variable) => Some((name.clone(), variables.get(variable)?.0.to_owned())),
            None => Some((name.clone(), value.clone())),
        };
        self.env.iter().filter_map(resolve).collect()
    }

    /// The whole environment of its process.
    pub fn environment(&self, variables: &Variables) -> BTreeMap<String, String> {
        let always = PASSED_ON.iter().chain(OS.mcp_sdk_variables()).copied();
        let allowed = always.chain(self.env_allowlist.iter().map(String::as_str));
        let allowed: Vec<WildMatch> = allowed.map(|name| WildMatch::new(&OS.variable_key(name))).collect();
        let inherited = variables
            .all()
            .into_iter()
            .filter(|(name, _)| allowed.iter().any(|pattern| pattern.matches(name)));
        inherited.chain(self.resolved_env(variables)).collect()
    }

    /// The program itself fills in `${NAME}` in its arguments, from its environment.
    pub fn expands_arguments(&self) -> bool {
        let is_shell =
            ["sh", "bash", "zsh"].iter().any(|shell| self.command.rsplit('/').next() == Some(shell));
        is_shell || self.is_bridge()
    }
}

/// The fields whose values are of a kind that Fermi cannot use.
pub(crate) fn misshapen_fields(entry: &Value) -> impl Iterator<Item = &'static str> {
    let is_wrong = move |field: &&str| match (*field, &entry[field]) {
        (_, Value::Null) => false,
        ("args" | "env_allowlist" | "sensitive_tools", list) => {
            !list.as_array().is_some_and(|items| items.iter().all(Value::is_string))
        }
        ("env", env) => !env.is_object() || !entries(env).all(|(_, value)| value.is_string()),
        ("disabled", flag) => !flag.is_boolean(),
        (_, text) => !text.is_string(),
    };
    FIELDS.into_iter().filter(is_wrong)
}

/// Why an entry should not be written. Null, and one that only switches a server off, are fine.
pub fn entry_fault(entry: &Value) -> Option<Text> {
    match misshapen_fields(entry).next() {
        _ if !entry.is_object() => (!entry.is_null()).then(|| text!("expected.object")),
        Some(field) => Some(text!("problem.field_ignored", name = field)),
        None => Some(Server::read(entry)).filter(|server| !server.disabled)?.fault(),
    }
}

/// The name trimmed, unless it is empty or has control characters.
pub fn checked_name(name: &str) -> Result<&str> {
    match name.trim() {
        "" => bail!("error.name_needed"),
        name if name.contains(char::is_control) => bail!("error.bad_name", name = name),
        name => Ok(name),
    }
}

impl Server {
    /// Without the fields that its transport does not use.
    pub fn checked(&self) -> Result<Self> {
        let mut server =
            Self { command: self.command.trim().into(), url: self.url.trim().into(), ..self.clone() };
        if server.transport == Transport::Sse {
            (server.command, server.args) = Default::default();
        } else if !server.command.is_empty() {
            server.url.clear();
        }
        if server.env.keys().any(|name| name.is_empty() || name.contains(['=', ' '])) {
            bail!("error.variable_name");
        }
        match server.fault() {
            Some(cause) if !server.disabled || !server.target().is_empty() => {
                bail!("error.server_unusable", cause = cause)
            }
            _ => Ok(server),
        }
    }
}

/// The variable's name, if the text is nothing but a variable in any tool's spelling.
pub fn whole_variable(text: &str) -> Option<&str> {
    let braced =
        ["${env:", "{env:", "${"].iter().find_map(|opening| text.strip_prefix(opening)?.strip_suffix('}'));
    let bare = || text.strip_prefix('$').filter(|name| *name == name.to_uppercase());
    let is_the_editors = |name: &str| {
        name.starts_with("workspace") || ["userHome", "pathSeparator", "CLAUDE_PLUGIN_ROOT"].contains(&name)
    };
    braced.or_else(bare).filter(|name| is_name(name) && !is_the_editors(name))
}
