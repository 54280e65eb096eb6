//! Open Fermi here, Resume, and a launch with trial flags.

use base::digest::digest;
use base::platform::OS;
use base::{Result, Text, bail, error, text};
use fermi::{Launch, Layout, Report, Snapshot};
use serde::{Deserialize, Serialize};
use serde_json::json;
use services::{installed, open};
use ts_rs::TS;

use super::capabilities::{self, CapabilityGroup};
use crate::Context;
use crate::verdict::would_replace_settings;

/// What to open.
#[derive(Deserialize, TS)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Opening {
    Terminal,
    Resume {
        session: String,
    },
    /// `templates` is the id of a picked folder.
    Trial {
        budget: Option<u8>,
        templates: Option<String>,
    },
    VsCode,
}

/// What came of it.
#[derive(Serialize, TS)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Opened {
    Started,
    /// Nothing was started. To agree, call again with `question`, which stands for this folder and this list.
    Asks {
        folder: String,
        capabilities: Vec<CapabilityGroup>,
        question: String,
    },
    /// The user can still run `command` in a terminal of their own.
    NoTerminal {
        cause: Text,
        command: String,
    },
}

/// Opens Fermi in the picked `folder`, or else in the open project.
pub async fn open_fermi(
    Context { app, .. }: Context<'_>,
    opening: Opening,
    folder: Option<String>,
    agreed: Option<String>,
) -> Result<Opened> {
    let Snapshot { layout, shell, .. } = app.settled_report().await.snapshot.clone();
    let folder = folder.map(|id| app.picked(&id)).transpose()?.or(layout.project);
    // Read afresh: the folder may not be the one that is watched, or may have changed a moment ago.
    let report = Report::resolve(Snapshot::new(Layout::new(&layout.home, folder.as_deref())?, shell));
    let folder = report.snapshot.layout.project.as_deref().ok_or_else(|| error!("error.no_project"))?;
    let name = folder.to_str().ok_or_else(|| error!("error.bad_name", name = folder))?;
    if report.installed.is_none() {
        bail!("error.not_installed");
    }
    if would_replace_settings(&report) {
        bail!("verdict.broken_settings");
    }
    let capabilities = capabilities::groups(&report);
    let question = digest(json!([name, capabilities]).to_string().as_bytes());
    if !capabilities.is_empty() && agreed.as_ref() != Some(&question) {
        return Ok(Opened::Asks { folder: name.to_owned(), capabilities, question });
    }
    let args = match opening {
        Opening::VsCode => return open::in_vs_code(&report, folder).await.map(|()| Opened::Started),
        Opening::Terminal => Vec::new(),
        Opening::Resume { session } if session.starts_with('-') => bail!("error.bad_name", name = session),
        Opening::Resume { session } => vec!["--resume".into(), session],
        Opening::Trial { budget, templates } => installed::flags(&Launch {
            budget: budget.map(|budget| budget.clamp(1, 100)),
            templates: templates.map(|id| app.picked(&id)).transpose()?,
        }),
    };
    let words = installed::words(&report, args);
    let farewell = text!("open.farewell").render(app.language());
    let started =
        open::in_terminal(&report, (folder, &words), &farewell, &app.config.data, app.overrides.patience);
    Ok(match started.await {
        Ok(()) => Opened::Started,
        Err(error) => {
            Opened::NoTerminal { cause: error.message, command: OS.shell_line(Some(folder), &words) }
        }
    })
}

/// Whether VS Code is installed, with Fermi's extension.
pub async fn has_vs_code(Context { app, .. }: Context<'_>) -> Result<bool> {
    Ok(open::vs_code(&*app.settled_report().await).is_some())
}
