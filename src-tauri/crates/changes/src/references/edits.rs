//! Rewriting one mention of an item.

use base::Result;
use base::spelling::free_name;
use fermi::hooks::FILE_NAME;
use fermi::mcp::LOADED;
use fermi::tools::server_prefix;
use files::Kind;
use files::jsonc::plain;
use serde_json::Value;

use super::places::{Form, Mention, OFF_SKILLS, PINS};
use crate::{Draft, permissions, switches};

/// What becomes of a mention of a name.
#[derive(Clone, Copy)]
pub(super) enum Fate<'a> {
    Renamed(&'a str),
    /// Something still answers to the old name, so both are mentioned.
    Doubled(&'a str),
    Dropped,
}

impl Mention {
    /// What `written` says after the item's name, if it names the item.
    fn rest<'a>(&self, written: &'a str, name: &str) -> Option<&'a str> {
        match self.form {
            Form::MatchedTools | Form::RulesTools => written.strip_prefix(&server_prefix(name)),
            _ => (written == name).then_some(""),
        }
    }

    fn spelt(&self, name: &str, rest: &str) -> String {
        match self.form {
            Form::MatchedTools | Form::RulesTools => server_prefix(name) + rest,
            _ => name.to_owned(),
        }
    }

    pub(super) fn names(&self, name: &str) -> bool {
        self.names.iter().any(|written| self.rest(written, name).is_some())
    }

    /// It says how the item is set, and means nothing without it. The others are part of something else.
    pub(super) fn is_state(&self) -> bool {
        matches!(self.form, Form::ServerMarker | Form::HookMarker | Form::OffSkills | Form::Pin)
    }

    pub(super) fn rewrite(&self, draft: &mut Draft, name: &str, fate: Fate) -> Result<()> {
        match self.form {
            Form::ServerMarker => self.rewrite_key(draft, LOADED, name, fate),
            Form::Pin => self.rewrite_key(draft, PINS, name, fate),
            Form::HookMarker => self.rewrite_hook_marker(draft, fate),
            Form::OffSkills => self.rewrite_list(draft, &[OFF_SKILLS], name, fate),
            Form::MatchedTools => self.rewrite_list(draft, &["matcher", "toolNames"], name, fate),
            Form::MatchedAgents => self.rewrite_list(draft, &["matcher", "agentIds"], name, fate),
            Form::AgentsServers => {
                let servers = self.rewritten(self.names.iter().map(|name| name.as_str().into()), name, fate);
                draft.set_yaml(&self.file, "mcp_tools", Some(&servers.into()))
            }
            Form::RulesTools => self.rewrite_rules(draft, name, fate),
        }
    }

    fn rewritten(&self, list: impl Iterator<Item = Value>, name: &str, fate: Fate) -> Vec<Value> {
        let (list, mut after): (Vec<Value>, _) = (list.collect(), Vec::new());
        for written in &list {
            let Some(rest) = written.as_str().and_then(|written| self.rest(written, name)) else {
                after.push(written.clone());
                continue;
            };
            if let Fate::Doubled(_) = fate {
                after.push(written.clone());
            }
            if let Fate::Renamed(new) | Fate::Doubled(new) = fate {
                after.extend(Some(Value::from(self.spelt(new, rest))).filter(|new| !list.contains(new)));
            }
        }
        after
    }

    /// A list that ends up empty stays, since it still replaces the one below it.
    fn rewrite_list(&self, draft: &mut Draft, keys: &[&str], name: &str, fate: Fate) -> Result<()> {
        let Some(Value::Array(list)) = draft.value(&self.file, keys)? else { return Ok(()) };
        draft.set_json(&self.file, keys, self.rewritten(list.into_iter(), name, fate))
    }

    fn rewrite_key(&self, draft: &mut Draft, parent: &str, name: &str, fate: Fate) -> Result<()> {
        match fate {
            Fate::Renamed(new) => draft.rename_json(&self.file, &[parent, name], new),
            Fate::Doubled(new) => {
                let value = draft.value(&self.file, &[parent, name])?.unwrap_or_default();
                draft.set_json(&self.file, &[parent, new], value)
            }
            Fate::Dropped => draft.remove_json(&self.file, &[parent, name]),
        }
    }

    fn rewrite_hook_marker(&self, draft: &mut Draft, fate: Fate) -> Result<()> {
        match fate {
            Fate::Renamed(new) => draft.set_json(&self.file, &["name"], new),
            Fate::Doubled(new) => {
                let mut marker = draft.json(&self.file)?.value.clone();
                marker["name"] = new.into();
                let folder = self.file.parent().unwrap_or(&self.file);
                let is_taken = |name: &str| draft.disk().kind(&folder.with_file_name(name)) != Kind::Missing;
                let name =
                    free_name(&folder.file_name().unwrap_or_default().to_string_lossy(), '-', is_taken);
                draft.set_json(&folder.with_file_name(name).join(FILE_NAME), &[], marker)
            }
            Fate::Dropped => switches::remove_hook_entry(draft, &self.file),
        }
    }

    fn rewrite_rules(&self, draft: &mut Draft, name: &str, fate: Fate) -> Result<()> {
        let (Fate::Renamed(new) | Fate::Doubled(new)) = fate else { return Ok(()) };
        let Some(Value::Array(mut rules)) = draft.value(&self.file, &["rules"])? else { return Ok(()) };
        let mut added = Vec::new();
        for rule in &mut rules {
            let Some(tool) = self.rest(&plain(&rule["tool"]), name).map(|rest| self.spelt(new, rest)) else {
                continue;
            };
            if let Fate::Doubled(_) = fate {
                let mut twin = permissions::placed(rule, self.layer);
                twin["tool"] = tool.into();
                added.push(twin);
            } else {
                rule["tool"] = tool.into();
            }
        }
        rules.append(&mut added);
        draft.set_json(&self.file, &["rules"], rules)
    }
}
