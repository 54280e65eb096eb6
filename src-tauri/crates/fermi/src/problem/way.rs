//! What the user can do about a problem, where a repair cannot do it for them.

use base::Text;
use serde::Serialize;
use ts_rs::TS;

use super::Area;

/// The field or the button that a problem is shown with.
#[derive(Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "WayForward")]
pub enum Way {
    /// A field for a variable. `receivers` names the first of the `count` servers that would get it.
    Variable {
        name: String,
        title: Text,
        receivers: Vec<Text>,
        count: usize,
    },
    Install {
        name: String,
        url: String,
    },
    /// The dialog that takes this provider's key or sign-in.
    Connect {
        provider: String,
    },
    Proxy,
    Page {
        area: Area,
        setting: Option<String>,
    },
    File,
    Folder,
    OtherProject,
}
