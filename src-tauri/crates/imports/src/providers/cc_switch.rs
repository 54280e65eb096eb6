//! cc-switch, whose database holds a settings file of Claude Code's or Codex's for each of its providers.

use std::path::PathBuf;

use base::address::web_address;
use base::platform::OS;
use base::{Result, Text, text};
use fermi::providers::endpoint::Protocol;
use fermi::{Report, Snapshot};
use files::jsonc::{entries, parse_object, strings};
use serde_json::Value;

use super::relay::{Relay, SignIn, filled};
use super::{claude, codex, database};
use crate::item::{Item, ItemSort, Part, Place, Roles, tokens};
use crate::mcp::convert::Converter;
use crate::{homes, tool_file};

const FOLDER: &str = ".cc-switch";

/// In its usual folder, unless the user moved that to one which exists.
pub(super) fn database_file(snapshot: &Snapshot) -> PathBuf {
    let home = &snapshot.layout.home;
    let variable = |name: &str| homes::folder_in(snapshot, name);
    let record = OS.app_data(home, variable).join("com.ccswitch.desktop").join("app_paths.json");
    let record = files::Disk::default().json(&record);
    let moved =
        filled(&record.value["app_config_dir_override"]).map(|folder| match folder.strip_prefix('~') {
            Some(rest) => home.join(rest.trim_start_matches(['/', '\\'])),
            None => folder.into(),
        });
    moved.filter(|folder| folder.is_dir()).unwrap_or_else(|| home.join(FOLDER)).join("cc-switch.db")
}

pub(super) struct CcSwitch<'a> {
    report: &'a Report,
    file: PathBuf,
    /// This computer's own choices, since the database may be shared with others.
    device: Value,
    providers: Vec<Value>,
    servers: Vec<Value>,
    prompts: Vec<Value>,
}

/// The JSON in a column.
fn unpacked(column: &Value) -> Option<Value> {
    parse_object(column.as_str()?, false).ok()
}

fn name_of(row: &Value) -> String {
    filled(&row["name"]).or_else(|| filled(&row["id"])).unwrap_or_default()
}

impl<'a> CcSwitch<'a> {
    pub(super) fn open(report: &'a Report) -> Result<Self> {
        let file = database_file(&report.snapshot);
        let [providers, servers, prompts] = database::tables(&file, ["providers", "mcp_servers", "prompts"])?;
        let device = report.snapshot.layout.home.join(FOLDER).join("settings.json");
        let device = tool_file::read(report, &device).unwrap_or_default();
        Ok(Self { report, file, device, providers, servers, prompts })
    }

    fn in_use(&self, app: &str) -> Option<&Value> {
        let field = if app == claude::APP { "currentProviderClaude" } else { "currentProviderCodex" };
        let rows = || self.providers.iter().filter(|row| row["app_type"] == app);
        rows()
            .find(|row| row["id"] == self.device[field])
            .or_else(|| rows().find(|row| row["is_current"] == 1))
    }

    /// All of them, those in use first; or only the one that an app uses.
    pub(super) fn relays(&self, in_use_by: Option<&str>) -> Vec<Relay> {
        let apps =
            [claude::APP, codex::APP].into_iter().filter(|app| in_use_by.is_none_or(|own| own == *app));
        let in_use: Vec<&Value> = apps.filter_map(|app| self.in_use(app)).collect();
        let others = self.providers.iter().filter(|row| in_use_by.is_none() && !in_use.contains(row));
        let unused = others.map(|row| Relay { roles: Roles::default(), ..self.relay(row) });
        in_use.iter().map(|row| self.relay(row)).chain(unused).collect()
    }

    fn relay(&self, row: &Value) -> Relay {
        let mut name = name_of(row);
        // One relay often has a row for each app.
        let is_namesake = |other: &Value| other["app_type"] == claude::APP && other["name"] == row["name"];
        if row["app_type"] == codex::APP && self.providers.iter().any(is_namesake) {
            name += " (Codex)";
        }
        let mut relay = self.described(row).unwrap_or_else(|why| Relay::refused("", &self.file, why));
        relay.endpoint.label = name;
        relay
    }

    fn described(&self, row: &Value) -> std::result::Result<Relay, Text> {
        let settings = unpacked(&row["settings_config"]).ok_or_else(|| text!("relay.row_damaged"))?;
        let meta = unpacked(&row["meta"]).unwrap_or_default();
        match meta["providerType"].as_str() {
            Some("github_copilot") => return Err(SignIn::Copilot.obstacle()),
            Some("xai_oauth") => return Err(SignIn::Xai.obstacle()),
            Some("codex_oauth") => return Err(SignIn::ChatGpt.obstacle()),
            _ => {}
        }
        let mut relay = match row["app_type"].as_str().unwrap_or_default() {
            claude::APP => self.of_claude(&settings)?,
            codex::APP => self.of_codex(&settings)?,
            app => return Err(text!("relay.other_app", name = app)),
        };
        if relay.obstacle.is_none() {
            let format = filled(&meta["apiFormat"]).or_else(|| filled(&settings["api_format"]));
            reroute(&mut relay, format.as_deref(), meta["isFullUrl"] == true)?;
        }
        Ok(relay)
    }

    fn of_claude(&self, file: &Value) -> std::result::Result<Relay, Text> {
        let settings = claude::Settings { file, shell: None };
        let relay = settings.relay(None, &self.file, &self.report.providers.catalog);
        let mut relay = relay.ok_or_else(|| SignIn::Claude.obstacle())?;
        relay.changes.extend(settings.other_variables());
        Ok(relay)
    }

    fn of_codex(&self, settings: &Value) -> std::result::Result<Relay, Text> {
        let file = toml::from_str(settings["config"].as_str().unwrap_or_default());
        let file: Value = file.map_err(|_| text!("relay.row_damaged"))?;
        let (auth, catalog) = (&settings["auth"], &self.report.providers.catalog);
        // The terminal's OPENAI_ variables are those of whichever row is in use.
        let variable = |name: &str| {
            let exported = self.report.snapshot.shell.get(name).filter(|_| !name.starts_with("OPENAI_"));
            filled(&auth[name]).or_else(|| filled(&exported?.into()))
        };
        let config = codex::Config { file: &file, auth, variable: &variable, origin: &self.file, catalog };
        let mut relay = config.relay(&config.in_use()).ok_or_else(|| SignIn::ChatGpt.obstacle())?;
        for listed in settings["modelCatalog"]["models"].as_array().into_iter().flatten() {
            let Some(id) = filled(&listed["model"]) else { continue };
            let context = filled(&listed["contextWindow"]).and_then(|size| tokens(&size));
            relay.add_model(&id, context, catalog).multimodal |=
                strings(&listed["inputModalities"]).iter().any(|kind| kind == "image");
        }
        Ok(relay)
    }

    pub(super) fn servers(&self) -> impl Iterator<Item = Item> {
        let converter = Converter::new(self.report);
        self.servers.iter().map(move |row| {
            // The apps know it by its id.
            let name = filled(&row["id"]).unwrap_or_else(|| name_of(row));
            let Some(entry) = unpacked(&row["server_config"]) else {
                let why = text!("relay.row_damaged");
                return Item::impossible(ItemSort::Server, &name, &self.file, &Place::GLOBAL, why);
            };
            let mut item = Item::of_server(converter.convert(&name, &entry), &self.file, &Place::GLOBAL);
            let is_on = entries(row).any(|(column, value)| column.starts_with("enabled_") && *value == 1);
            item.doubts.extend((!is_on).then(|| text!("relay.off_in_cc_switch")));
            item
        })
    }

    pub(super) fn prompts(&self) -> impl Iterator<Item = Item> {
        self.prompts.iter().filter_map(|row| {
            let parts = vec![Part::Memory(filled(&row["content"])?)];
            let mut item = Item::new(ItemSort::Memory, &name_of(row), &self.file, &Place::GLOBAL, parts);
            item.doubts.extend((row["enabled"] != 1).then(|| text!("relay.off_in_cc_switch")));
            Some(item)
        })
    }
}

/// cc-switch's proxy translates an app's requests to the relay's `format`. Fermi speaks that format itself.
fn reroute(relay: &mut Relay, format: Option<&str>, is_whole_address: bool) -> std::result::Result<(), Text> {
    let was_anthropic = relay.endpoint.protocol == Protocol::Anthropic;
    match format {
        None => {}
        Some("anthropic") => (relay.endpoint.protocol, relay.speaks_responses) = (Protocol::Anthropic, false),
        Some(format @ ("openai_chat" | "openai_responses")) => {
            (relay.endpoint.protocol, relay.speaks_responses) =
                (Protocol::OpenAiChat, format != "openai_chat")
        }
        Some(other) => return Err(text!("relay.other_format", name = other)),
    }
    let is_anthropic = relay.endpoint.protocol == Protocol::Anthropic;
    if !is_anthropic {
        relay.wire_changes.retain(|change| *change != text!("relay.key_header"));
    }
    let address = &mut relay.endpoint.base_url;
    let endings: &[&str] =
        if is_anthropic { &["/v1/messages"] } else { &["/chat/completions", "/responses"] };
    let is_bare_host = web_address(address).is_some_and(|url| url.path() == "/");
    match endings.iter().find_map(|ending| address.strip_suffix(ending)) {
        Some(base) => *address = base.to_owned(),
        None if is_whole_address => return Err(text!("relay.whole_address")),
        None if is_anthropic || address.ends_with("/v1") => {}
        None if was_anthropic || (is_bare_host && format == Some("openai_chat")) => *address += "/v1",
        None => {}
    }
    Ok(())
}
