//! The app as the window reaches it: JSON in and JSON out, with no desktop.

use std::path::{Path, PathBuf};
use std::time::Duration;

use api::{App, Context, Folders, TestOverrides, calls};
use fermi::{FileRef, Shell, ShellState};
use files::content;
use serde_json::{Value, json};

use crate::sandbox::{DEAD_END, Sandbox};

/// One run of the app. A second one on the same sandbox is a restart.
pub struct Window {
    pub app: App,
    runtime: tokio::runtime::Runtime,
}

impl Sandbox {
    pub fn data(&self) -> PathBuf {
        self.path("~/.local/fermi-settings")
    }

    /// With the project open and drawn.
    pub fn window(&self) -> Window {
        let window = Window::open(self, &self.data(), Some(&self.project));
        window.app.has_opened();
        window.app.catch_up();
        window
    }

    pub fn file_id(&self, name: &str) -> String {
        FileRef::id_of(&self.path(name))
    }

    /// The files under `folder` that hold `text`.
    pub fn holding(&self, folder: &Path, text: &str) -> Vec<PathBuf> {
        let holds = |(path, bytes): &(PathBuf, Vec<u8>)| {
            path.starts_with(folder) && String::from_utf8_lossy(bytes).contains(text)
        };
        self.everything().into_iter().filter(holds).map(|(path, _)| path).collect()
    }
}

impl Window {
    /// With no `project`, it opens on the one that it remembers.
    pub fn open(sandbox: &Sandbox, data: &Path, project: Option<&Path>) -> Self {
        Self::open_with(sandbox, data, project, None)
    }

    /// It gives up at once on what takes long, for a test of what never answers.
    #[cfg(unix)]
    pub fn impatient(sandbox: &Sandbox) -> Self {
        Self::open_with(sandbox, &sandbox.data(), None, Some(Duration::from_millis(500)))
    }

    fn open_with(sandbox: &Sandbox, data: &Path, project: Option<&Path>, patience: Option<Duration>) -> Self {
        let shell = Shell::new(sandbox.env.clone(), ShellState::Known);
        let overrides =
            TestOverrides { detour: Some(DEAD_END.clone()), patience, ..TestOverrides::default() };
        Self {
            app: App::for_window(
                &Folders { home: sandbox.home.clone(), data: data.to_owned() },
                shell,
                project,
                overrides,
            )
            .unwrap(),
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap(),
        }
    }

    /// The reply or the error, as the window gets it.
    pub fn answer(&self, name: &str, mut fields: Value) -> std::result::Result<Value, Value> {
        fields["call"] = name.into();
        self.runtime
            .block_on(calls::answer(Context::headless(&self.app), fields))
            .map_err(|error| json!(error.message))
    }

    #[track_caller]
    pub fn call(&self, name: &str, fields: Value) -> Value {
        self.answer(name, fields).unwrap()
    }

    #[track_caller]
    pub fn get(&self, name: &str) -> Value {
        self.call(name, json!({}))
    }

    /// The code of the error.
    #[track_caller]
    pub fn refusal(&self, name: &str, fields: Value) -> String {
        let code = self.answer(name, fields).unwrap_err()["key"].as_str().unwrap().to_owned();
        assert_ne!(code, "error.bad_request", "the test's request is out of date");
        code
    }

    /// Makes a call that changes something, and again with a yes if it asks.
    #[track_caller]
    pub fn agreeing(&self, name: &str, mut fields: Value) -> Value {
        fields["consent"] = no_consent();
        let mut outcome = self.call(name, fields.clone());
        if outcome["status"] == "proposed" {
            fields["consent"]["question"] = outcome["question"].take();
            outcome = self.call(name, fields);
        }
        assert_eq!(outcome["status"], "saved", "{outcome}");
        outcome
    }

    /// The first try at a change, before any question is answered.
    #[track_caller]
    pub fn propose(&self, change: Value) -> Value {
        self.call("apply", json!({ "change": change, "consent": no_consent() }))
    }

    /// Gives the id of the history entry.
    #[track_caller]
    pub fn apply(&self, change: Value) -> Value {
        self.agreeing("apply", json!({ "change": change }))["entry"].take()
    }

    #[track_caller]
    pub fn undo(&self, entry: &Value) -> Value {
        self.agreeing("undo", json!({ "id": entry }))["entry"].take()
    }

    #[track_caller]
    pub fn save_document(&self, id: &str, text: &str) -> Value {
        let base = self.call("document", json!({ "id": id, "follow_link": false }))["text"].take();
        self.apply(json!({ "of": "document", "do": "save", "id": id, "base": base, "text": text }))
    }

    #[track_caller]
    pub fn open_project(&self, folder: &Path) {
        self.call("open_project", json!({ "id": self.app.admit(&content::real_path(folder)).id }));
    }
}

pub fn no_consent() -> Value {
    json!({ "overwrite": false })
}

pub fn cautions(outcome: &Value) -> Vec<&str> {
    outcome["cautions"].as_array().unwrap().iter().map(|caution| caution["key"].as_str().unwrap()).collect()
}

/// The row of a list that has this name.
#[track_caller]
pub fn named(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap().clone()
}

pub fn setting(layer: &str, key: &str, value: impl Into<Value>) -> Value {
    json!({ "of": "setting", "do": "set", "layer": layer, "key": key, "value": value.into() })
}

pub fn theme(layer: &str, mode: &str) -> Value {
    setting(layer, "theme_mode", mode)
}

/// The form of a server that is a program.
pub fn server_form(command: &str, args: &[&str]) -> Value {
    json!({
        "transport": "stdio", "command": command, "args": args, "env": {}, "url": "",
        "env_allowlist": [], "sensitive_tools": [], "disabled": false,
    })
}

pub fn skill_text(name: &str) -> String {
    format!("---\nname: {name}\ndescription: Helps.\n---\n\nDo it well.\n")
}

pub fn delete_folder(kind: &str, id: String) -> Value {
    json!({ "of": "folder", "do": "delete", "kind": kind, "id": id })
}
