//! `agent.yaml`, and what in it would crash Fermi.

use std::path::{Path, PathBuf};

use base::spelling::nearest;
use base::{Text, text};
use files::jsonc::{plain, strings};
use files::yaml::{self, Fault};
use files::{Disk, Position};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::problem::{Remedy, Repair};
use crate::providers::Providers;

/// The file that makes a folder a template.
pub const FILE_NAME: &str = "agent.yaml";
/// The lowest `max_tool_rounds` that Fermi accepts.
pub const FEWEST_ROUNDS: u64 = 100;
/// The values of `tool_tier`, narrowest first.
pub const TOOL_TIERS: [&str; 3] = ["read_only", "reversible", "all"];
/// Fermi's tools, under the names by which a template can take several at once.
pub const PACKS: [(&str, &[&str]); 4] = [
    ("read", &["read_file", "list_dir", "glob", "grep"]),
    ("edit", &["write_file", "edit_file"]),
    ("shell", &["bash", "bash_background", "bash_output", "kill_shell"]),
    ("util", &["time", "web_search", "web_fetch"]),
];

/// Every tool of every pack.
pub fn tool_names() -> impl Iterator<Item = &'static str> {
    PACKS.iter().flat_map(|(_, tools)| tools.iter().copied())
}

/// The tools of the packs that a tier gives.
pub fn tools_of_tier(tier: &str) -> Vec<&'static str> {
    let is_given = |pack: &str| tier != "read_only" || ["read", "util"].contains(&pack);
    PACKS.iter().filter(|(pack, _)| is_given(pack)).flat_map(|(_, tools)| tools.iter().copied()).collect()
}

/// The fields of a template that the form edits.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct Agent {
    pub name: String,
    pub description: String,
    /// Empty where `tools` lists them instead.
    pub tool_tier: String,
    pub tools: Vec<String>,
    /// `all`, `none`, or empty where `mcp_servers` lists them.
    pub mcp_tools: String,
    pub mcp_servers: Vec<String>,
    pub model: String,
    pub max_tool_rounds: u64,
}

/// An `agent.yaml`, whether or not it parses.
pub struct Template {
    pub text: String,
    pub parsed: Result<Value, Fault>,
}

/// What a crash depends on, besides the template itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// Its model has no credential, which the login shell may yet bring.
    NoCredential,
    /// It is more than we read, and Fermi may well read it.
    PastLimit,
}

/// Why Fermi would die building a template.
pub struct Crash {
    pub doubt: Option<Doubt>,
    pub cause: Text,
    pub position: Option<Position>,
    pub repair: Option<Repair>,
}

impl Agent {
    pub fn read(spec: &Value, folder: &str) -> Self {
        let tier = spec["tool_tier"].as_str().or(spec["tools"].as_str()).unwrap_or_default();
        let mcp_tools = if spec["mcp_tools"].is_array() {
            ""
        } else if spec["mcp_tools"] == "all" {
            "all"
        } else {
            "none"
        };
        Self {
            name: Some(plain(&spec["name"]))
                .filter(|_| !spec["name"].is_null())
                .unwrap_or_else(|| folder.to_owned()),
            description: plain(&spec["description"]),
            tool_tier: tier.to_owned(),
            tools: strings(&spec["tools"]),
            mcp_tools: mcp_tools.to_owned(),
            mcp_servers: strings(&spec["mcp_tools"]),
            model: plain(&spec["model"]),
            max_tool_rounds: spec["max_tool_rounds"].as_f64().unwrap_or_default() as u64,
        }
    }

    /// The keys of `agent.yaml` that say this.
    pub fn fields(&self) -> [(&'static str, Option<Value>); 7] {
        let filled = |text: &str| (!text.is_empty()).then(|| text.into());
        let servers = if self.mcp_tools.is_empty() {
            Some(self.mcp_servers.clone().into())
        } else {
            filled(&self.mcp_tools)
        };
        [
            ("name", filled(&self.name)),
            ("description", filled(&self.description)),
            ("tool_tier", filled(&self.tool_tier)),
            ("tools", self.tool_tier.is_empty().then(|| self.tools.clone().into())),
            ("mcp_tools", servers.filter(|servers| *servers != "none")),
            ("model", filled(&self.model)),
            ("max_tool_rounds", Some(self.max_tool_rounds.into())),
        ]
    }
}

impl Template {
    pub fn parse(text: &str) -> Self {
        Self { text: text.to_owned(), parsed: yaml::parse(text.trim_start_matches('\u{feff}')) }
    }

    /// Its fields, or null if it does not parse.
    pub fn spec(&self) -> &Value {
        self.parsed.as_ref().unwrap_or(&Value::Null)
    }

    /// The file that holds the prompt, unless the prompt is inline.
    pub fn prompt_file(&self, folder: &Path) -> Option<PathBuf> {
        let spec = self.spec();
        spec["system_prompt_file"]
            .as_str()
            .filter(|_| !spec["system_prompt"].is_string())
            .map(|name| folder.join(name))
    }

    pub fn crash(&self, folder: &Path, disk: &Disk, providers: &Providers) -> Option<Crash> {
        let spec = match &self.parsed {
            Ok(spec) => spec,
            Err(fault) => {
                let repair = yaml::mend(&self.text).map(|_| Repair {
                    title: None,
                    label: text!("fix.yaml"),
                    certain: true,
                    remedy: Remedy::MendYaml,
                });
                return Some(Crash {
                    doubt: fault.is_past_limit.then_some(Doubt::PastLimit),
                    cause: text!("fault.yaml", cause = fault.cause),
                    position: fault.position,
                    repair,
                });
            }
        };
        let crash = |key, cause, cure: Option<(Option<Value>, bool)>| {
            let repair = cure.map(|(value, certain)| {
                let label = match &value {
                    Some(value) => text!("fix.set", name = key, value = value),
                    None => text!("fix.remove_key", name = key),
                };
                Repair { label, title: None, certain, remedy: Remedy::SetYaml { key, value } }
            });
            Some(Crash { doubt: None, cause, position: yaml::line_of(&self.text, key), repair })
        };
        if spec["type"] != "agent" {
            let is_sure = spec.is_object()
                && (spec["type"].is_null() || plain(&spec["type"]).eq_ignore_ascii_case("agent"));
            return crash("type", text!("fault.agent_type"), Some((Some("agent".into()), is_sure)));
        }
        if !spec["max_tool_rounds"]
            .as_f64()
            .is_some_and(|rounds| rounds.fract() == 0.0 && rounds >= FEWEST_ROUNDS as f64)
        {
            let meant = plain(&spec["max_tool_rounds"]).trim().parse().unwrap_or(0).max(FEWEST_ROUNDS);
            return crash("max_tool_rounds", text!("fault.agent_rounds"), Some((Some(meant.into()), true)));
        }
        if let Some(file) =
            self.prompt_file(folder).filter(|file| !disk.bytes(file).is_ok_and(|bytes| bytes.is_some()))
        {
            return crash("system_prompt_file", text!("fault.agent_prompt", file = file), None);
        }
        let known_tools = || tool_names().chain(PACKS.iter().map(|(pack, _)| *pack));
        match (spec.get("tool_tier"), &spec["tools"]) {
            (Some(tier), _) if !TOOL_TIERS.iter().any(|known| tier == known) => {
                let meant =
                    nearest(&plain(tier), TOOL_TIERS).map(|guess| (Some(guess.word.into()), guess.certain));
                return crash("tool_tier", text!("fault.agent_tier", value = tier), meant);
            }
            (None, tools) if !tools.is_null() && tools != "all" => {
                let listed = if tools.is_array() {
                    strings(tools)
                } else {
                    plain(tools).split(',').map(|name| name.trim().to_owned()).collect()
                };
                let unknown = listed.iter().find(|name| !known_tools().any(|known| known == *name));
                if unknown.is_some() || !tools.is_array() {
                    let meant: Option<Vec<&str>> =
                        listed.iter().map(|name| Some(nearest(name, known_tools())?.word)).collect();
                    let cause =
                        text!("fault.agent_tool", name = unknown.cloned().unwrap_or_else(|| plain(tools)));
                    return crash("tools", cause, meant.map(|meant| (Some(meant.into()), false)));
                }
            }
            _ => {}
        }
        let model = plain(&spec["model"]);
        if !spec["model"].is_null()
            && !providers.listed_model(&model).is_some_and(|(provider, _)| provider.has_credential)
        {
            let crash = crash("model", text!("fault.agent_model", name = model), Some((None, false)))?;
            return Some(Crash { doubt: Some(Doubt::NoCredential), ..crash });
        }
        None
    }
}
