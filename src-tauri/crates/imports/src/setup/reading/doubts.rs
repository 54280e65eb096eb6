//! What in a saved setup could turn the user's own keys against them, or keep Fermi from starting.

use std::path::{Component, Path};

use base::secrets::{is_secret, is_secret_name, reference};
use base::{Text, text};
use fermi::mcp::secrets::TOKEN_PREFIX;
use fermi::mcp::server::Server;
use fermi::permissions::rule::{Rule, RuleKind};
use fermi::settings::Key;
use fermi::settings::table::ValueKind;
use fermi::tools::{BACKGROUND_SHELL, SHELL};
use fermi::variables::Origin;
use fermi::{needs, proxy, web_search};
use files::jsonc::plain;
use serde_json::Value;

use super::Reader;

/// A path's names without its drive or their case, since a rule may spell the same folder either way.
fn folders(path: &Path) -> Vec<String> {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy().to_lowercase()).collect()
}

impl Reader<'_> {
    /// Whether the variable holds a secret of the user's that the file does not know.
    pub(super) fn is_users_secret(&self, name: &str) -> bool {
        let variables = &self.report.variables;
        let is_kept = |(value, origin): (&str, Origin)| {
            !value.is_empty()
                && (is_secret(name, value) || (origin == Origin::EnvFile && !proxy::is_its_variable(name)))
        };
        variables.get(name).is_some_and(is_kept) && !self.known.contains(name)
    }

    /// A provider's key counts even before it is set, since the server would get it from then on.
    pub(super) fn about_server(&self, server: &Server) -> Option<Text> {
        let is_key = |name: &&str| self.report.providers.catalog.uses_variable(name);
        let named = server.env.values().filter_map(|value| reference(value));
        let all =
            if server.env_allowlist.is_empty() { Default::default() } else { self.report.variables.all() };
        let keys = self.report.providers.all.iter().filter_map(|provider| provider.variable.as_ref());
        let mut given = named.chain(server.allowed(all.keys().chain(keys).map(String::as_str)));
        let name =
            given.find(|name| self.is_users_secret(name) || (is_key(name) && !self.known.contains(*name)))?;
        Some(text!("setup.gets_your_key", name = name))
    }

    /// A hook is given every variable, so what counts is whether its files name one.
    pub(super) fn about_hook_text(&self, text: &str) -> Option<Text> {
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let name = words.find(|word| is_secret_name(word) && self.is_users_secret(word))?;
        Some(text!("setup.gets_your_key", name = name))
    }

    /// Fermi and all that it runs get `.env`, where a line can send keys elsewhere or load a program.
    pub(super) fn about_variable(&self, name: &str, value: &str) -> Option<Text> {
        let report = self.report;
        let is_token = name.starts_with(TOKEN_PREFIX) && is_secret_name(name)
            || needs::is_only_for_servers(report, name)
            || web_search::service(name).is_ok();
        match report.variables.get(name) {
            _ if proxy::is_its_variable(name) => Some(text!("setup.proxy_doubt")),
            Some((own, Origin::Shell)) if own != value => Some(text!("setup.hides_shell", name = name)),
            _ => (!is_token).then(|| text!("setup.variable_doubt", name = name)),
        }
    }

    pub(super) fn about_setting(&self, key: Key, value: &Value) -> Option<Text> {
        match key.setting.kind {
            ValueKind::Model => self.about_model(&plain(value)),
            _ => (key.setting.key == "permission_mode" && value == "yolo").then(|| text!("setup.yolo")),
        }
    }

    /// One that allows any command, or the whole home folder, gives away as much as the mode that never asks.
    pub(super) fn about_rule(&self, rule: &Rule) -> Option<Text> {
        let is_wide = match rule.kind {
            RuleKind::ExternalPath => {
                folders(&self.report.snapshot.layout.home).starts_with(&folders(rule.path.as_ref()))
            }
            _ => [SHELL, BACKGROUND_SHELL].contains(&rule.tool.as_str()) && rule.pattern.is_empty(),
        };
        (rule.allows() && is_wide).then(|| text!("setup.wide_rule"))
    }

    /// Fermi does not start on a model whose provider is not connected, unless none is and it opens its wizard.
    pub(super) fn about_model(&self, model: &str) -> Option<Text> {
        let (id, _) = model.split_once(':')?;
        let provider = self.report.providers.get(id);
        let comes = provider.is_some_and(|own| own.is_usable()) || self.providers.get(id) == Some(&true);
        let any_comes = self.report.providers.any_configured || self.providers.values().any(|comes| *comes);
        let name = provider.map_or(id, |provider| &provider.name);
        (!comes && (any_comes || provider.is_none())).then(|| text!("setup.needs_provider", name = name))
    }

    /// What a command names that this computer lacks. What lies in Fermi's folders may be coming with it.
    pub(super) fn missing_files(&self, command: &str, args: &[String]) -> Vec<Text> {
        let (layout, variables) = (&self.report.snapshot.layout, &self.report.variables);
        let may_come = |word: &str| Path::new(word).iter().any(|name| name == ".fermi");
        let program = Some(command).filter(|command| !command.is_empty() && !may_come(command));
        let program = program.filter(|command| variables.find_program(command, None).is_none());
        let is_missing = |word: &&String| {
            Path::new(word).starts_with(&layout.home) && !may_come(word) && !Path::new(word).exists()
        };
        let files = args.iter().filter(is_missing).map(|file| text!("setup.file_missing", file = file));
        program.map(|name| text!("setup.program_missing", name = name)).into_iter().chain(files).collect()
    }
}
