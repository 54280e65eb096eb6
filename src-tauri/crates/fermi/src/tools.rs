//! The names by which rules and hooks can know a tool. Fermi compares them letter for letter.

use base::spelling::nearest;
use base::{Text, text};

use crate::agents::template;

/// The tool that runs a command and waits for it.
pub const SHELL: &str = "bash";
/// The tool that runs a command without waiting. Nothing that names [`SHELL`] applies to it.
pub const BACKGROUND_SHELL: &str = "bash_background";
/// Tools that belong to no pack, since the session itself adds them.
const OF_SESSION: [&str; 10] = [
    "spawn",
    "kill_agent",
    "ask",
    "show_context",
    "summarize_context",
    "check_status",
    "await_event",
    "send",
    "reload",
    "skill",
];
/// A search that the model's provider carries out.
const PROVIDERS_SEARCH: &str = "$web_search";
/// What people and other agents call Fermi's tools.
const OTHER_NAMES: [(&str, &str); 8] = [
    ("read", "read_file"),
    ("write", "write_file"),
    ("edit", "edit_file"),
    ("multiedit", "edit_file"),
    ("ls", "list_dir"),
    ("shell", SHELL),
    ("task", "spawn"),
    ("agent", "spawn"),
];

/// Fermi's own tools.
pub fn built_in() -> impl Iterator<Item = &'static str> {
    template::tool_names().chain(OF_SESSION)
}

/// What the names of a server's tools begin with.
pub fn server_prefix(server: &str) -> String {
    format!("mcp__{server}__")
}

/// The server in a name of the form `mcp__server__tool`.
pub fn server_of(name: &str) -> Option<&str> {
    let (server, tool) = name.strip_prefix("mcp__")?.split_once("__")?;
    (!server.is_empty() && !tool.is_empty() && !tool.contains(['*', '|', '(', ' '])).then_some(server)
}

/// What a tool does, in plain words. A server's tool keeps the name that the server gave it.
pub fn label(name: &str) -> Text {
    match server_of(name) {
        Some(server) => {
            text!(
                "toolpicker.of_server",
                name = name[server_prefix(server).len()..].to_owned(),
                server = server
            )
        }
        None => Text::or_verbatim(&["tool.", name], name),
    }
}

/// Whether a tool could have this name. Which tools a server has is known only once it runs.
fn can_exist(name: &str) -> bool {
    server_of(name).is_some() || name == PROVIDERS_SEARCH || built_in().any(|known| known == name)
}

/// The tool that was surely meant by a name that none has.
pub(crate) fn meant_by(name: &str) -> Option<&'static str> {
    let other_name = OTHER_NAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
    let misspelt = || nearest(name, built_in()).filter(|guess| guess.certain).map(|guess| guess.word);
    other_name.map(|(_, own)| *own).or_else(misspelt)
}

/// Why no tool has this name, and what to write instead.
pub fn fault(name: &str) -> Option<Text> {
    (!can_exist(name)).then(|| match meant_by(name) {
        Some(meant) => text!("fault.tool_near", name = name, meant = meant),
        None if name.starts_with("mcp__") => text!("fault.tool_of_server"),
        None => text!("fault.rule_tool", name = name),
    })
}
