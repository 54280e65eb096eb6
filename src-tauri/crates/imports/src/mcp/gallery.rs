//! Well-known servers, each from its own makers. They become candidates like any other.

use base::{Language, MessageKey, Text, message, text};
use fermi::Report;
use fermi::command::installer;
use fermi::mcp::server::Server;
use fermi::problem::Way;
use serde::Serialize;
use serde_json::{Map, json};
use ts_rs::TS;

use super::Candidate;
use super::convert::Converter;
use super::placeholders::Question;
use super::programs::published_package;

/// A well-known server, ready to be answered and added.
#[derive(Serialize, TS)]
pub struct ServerCard {
    pub title: Text,
    pub summary: Text,
    pub maker: &'static str,
    pub website: &'static str,
    /// What else it needs, or what it will not do.
    pub advice: Option<Text>,
    /// Fermi already loads this package here, under any name.
    pub is_added: bool,
    /// Where to get the program that starts it, if that is missing.
    pub installer: Option<Way>,
    pub candidate: Candidate,
}

#[derive(Clone, Copy)]
enum Need {
    Nothing,
    /// It becomes the last argument.
    Folder,
    /// The variable gets the path of `file` in a folder of the user's choice.
    Storage {
        variable: &'static str,
        file: &'static str,
    },
    Token {
        variable: &'static str,
        made_at: &'static str,
        required: bool,
    },
}

struct Known {
    name: &'static str,
    /// A brand is not translated, and so has no message.
    brand: Option<&'static str>,
    summary: MessageKey,
    maker: &'static str,
    website: &'static str,
    launcher: &'static str,
    package: &'static str,
    options: &'static [&'static str],
    need: Need,
}

/// One of the protocol's own servers.
const fn reference(
    name: &'static str,
    summary: MessageKey,
    launcher: &'static str,
    package: &'static str,
) -> Known {
    Known {
        name,
        brand: None,
        summary,
        maker: "Model Context Protocol",
        website: "https://github.com/modelcontextprotocol/servers",
        launcher,
        package,
        options: &[],
        need: Need::Nothing,
    }
}

const KNOWN: [Known; 11] = [
    Known {
        name: "playwright",
        brand: Some("Playwright"),
        summary: message!("gallery.does.playwright"),
        maker: "Microsoft",
        website: "https://github.com/microsoft/playwright-mcp",
        launcher: "npx",
        package: "@playwright/mcp",
        options: &[],
        need: Need::Nothing,
    },
    Known {
        name: "context7",
        brand: Some("Context7"),
        summary: message!("gallery.does.context7"),
        maker: "Upstash",
        website: "https://github.com/upstash/context7",
        launcher: "npx",
        package: "@upstash/context7-mcp",
        options: &[],
        need: Need::Token {
            variable: "CONTEXT7_API_KEY",
            made_at: "https://context7.com/dashboard",
            required: false,
        },
    },
    Known {
        need: Need::Folder,
        ..reference("files", message!("gallery.does.files"), "npx", "@modelcontextprotocol/server-filesystem")
    },
    reference("fetch", message!("gallery.does.fetch"), "uvx", "mcp-server-fetch"),
    Known {
        name: "brave-search",
        brand: Some("Brave Search"),
        summary: message!("gallery.does.brave"),
        maker: "Brave",
        website: "https://github.com/brave/brave-search-mcp-server",
        launcher: "npx",
        package: "@brave/brave-search-mcp-server",
        options: &[],
        need: Need::Token {
            variable: "BRAVE_API_KEY",
            made_at: "https://api-dashboard.search.brave.com/app/keys",
            required: true,
        },
    },
    Known {
        // Left to itself, it keeps its notes in npx's cache, which an update replaces.
        need: Need::Storage { variable: "MEMORY_FILE_PATH", file: "memory.jsonl" },
        ..reference(
            "notebook",
            message!("gallery.does.notebook"),
            "npx",
            "@modelcontextprotocol/server-memory",
        )
    },
    Known { brand: Some("Git"), ..reference("git", message!("gallery.does.git"), "uvx", "mcp-server-git") },
    Known {
        name: "chrome-devtools",
        brand: Some("Chrome DevTools"),
        summary: message!("gallery.does.chrome"),
        maker: "Google",
        website: "https://github.com/ChromeDevTools/chrome-devtools-mcp",
        launcher: "npx",
        package: "chrome-devtools-mcp",
        options: &["--no-usage-statistics", "--no-performance-crux"],
        need: Need::Nothing,
    },
    Known {
        name: "sentry",
        brand: Some("Sentry"),
        summary: message!("gallery.does.sentry"),
        maker: "Sentry",
        website: "https://github.com/getsentry/sentry-mcp",
        launcher: "npx",
        package: "@sentry/mcp-server",
        options: &[],
        need: Need::Token {
            variable: "SENTRY_ACCESS_TOKEN",
            made_at: "https://sentry.io/settings/account/api/auth-tokens/",
            required: true,
        },
    },
    reference(
        "thinking",
        message!("gallery.does.thinking"),
        "npx",
        "@modelcontextprotocol/server-sequential-thinking",
    ),
    reference("time", message!("gallery.does.time"), "uvx", "mcp-server-time"),
];

impl Need {
    fn variable(self) -> Option<&'static str> {
        match self {
            Self::Storage { variable, .. } | Self::Token { variable, .. } => Some(variable),
            Self::Nothing | Self::Folder => None,
        }
    }

    fn question(self, language: Language) -> Option<Question> {
        let ask = |label: Text| Question {
            id: "answer".into(),
            label: label.render(language),
            required: true,
            ..Question::default()
        };
        Some(match self {
            Self::Nothing => return None,
            Self::Folder => Question { is_folder: true, ..ask(text!("gallery.folder")) },
            Self::Storage { .. } => Question { is_folder: true, ..ask(text!("gallery.storage")) },
            Self::Token { made_at, required, .. } => Question {
                description: text!("gallery.token_hint").render(language),
                hidden: true,
                required,
                made_at: Some(made_at),
                ..ask(text!("gallery.token"))
            },
        })
    }
}

impl Known {
    /// A variable that the card does not have, such as `NODE_OPTIONS`, could make it run something else.
    fn is(&self, server: &Server) -> bool {
        server.command == self.launcher
            && published_package(server) == Some(self.package)
            && server.env.keys().all(|name| Some(name.as_str()) == self.need.variable())
    }

    fn candidate(&self, report: &Report, language: Language) -> Candidate {
        let question = self.need.question(language);
        let slot = question.as_ref().map(Question::slot).unwrap_or_default();
        let mut args: Vec<&str> = if self.launcher == "npx" { vec!["-y"] } else { Vec::new() };
        args.push(self.package);
        args.extend(self.options);
        let mut env = Map::new();
        match self.need {
            Need::Nothing => {}
            Need::Folder => args.push(&slot),
            Need::Storage { variable, file } => {
                _ = env.insert(variable.into(), format!("{slot}/{file}").into())
            }
            Need::Token { variable, .. } => _ = env.insert(variable.into(), slot.as_str().into()),
        }
        let converter = Converter { inputs: question.into_iter().collect(), ..Converter::new(report) };
        converter.convert(self.name, &json!({ "command": self.launcher, "args": args, "env": env }))
    }
}

/// Every card, with its questions in `language`.
pub fn cards(report: &Report, language: Language) -> Vec<ServerCard> {
    let card = |known: &Known| ServerCard {
        title: known
            .brand
            .map_or_else(|| Text::or_verbatim(&["gallery.title.", known.name], known.name), Text::verbatim),
        summary: Text::new(known.summary),
        maker: known.maker,
        website: known.website,
        advice: MessageKey::find(&["gallery.advice.", known.name]).map(Text::new),
        is_added: report.servers.active().any(|found| known.is(&found.details.server)),
        installer: installer(known.launcher)
            .filter(|_| report.variables.find_program(known.launcher, None).is_none()),
        candidate: known.candidate(report, language),
    };
    KNOWN.iter().map(card).collect()
}

/// The sentence on the card of the package that `server` runs.
pub(super) fn sentence(server: &Server) -> Option<Text> {
    KNOWN.iter().find(|known| known.is(server)).map(|known| Text::new(known.summary))
}
