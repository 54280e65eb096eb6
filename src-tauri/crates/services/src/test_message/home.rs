//! A home with one provider and one model, and none of the user's hooks, servers, skills or projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::Result;
use base::error::At;
use base::platform::{self, OS, OWNER_ONLY, RemoveIfKilled};
use base::secrets::{self, Secret};
use fermi::providers::sign_in::{Service, tokens_file};
use fermi::providers::{Model, Provider};
use fermi::{Layout, Report, catalog, models};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::Program;

/// Carries a key that the user's own settings spell out, so that it is written nowhere else.
const KEY_VARIABLE: &str = "FERMI_SETTINGS_TEST_KEY";

/// It is removed when it is dropped.
pub(super) struct TemporaryHome {
    folder: TempDir,
    variables: BTreeMap<String, String>,
    /// For `--model`, which knows only the models that Fermi lists.
    listed_name: Option<String>,
    _cleanup: RemoveIfKilled,
}

impl TemporaryHome {
    pub(super) fn new(report: &Report, provider: &Provider, model: &Model) -> Result<Self> {
        let folder =
            tempfile::Builder::new().prefix("fermi-settings-test-").tempdir().at(&std::env::temp_dir())?;
        let mut home = Self {
            variables: variables(report),
            listed_name: report.providers.listed_model(&model.name).map(|_| model.name.clone()),
            _cleanup: RemoveIfKilled::of(folder.path()),
            folder,
        };
        let layout = Layout { home: home.folder.path().join("home"), project: None, link: None };
        for name in OS.home_variables() {
            home.variables.insert((*name).to_owned(), layout.home.display().to_string());
        }
        platform::create_private_folder(&home.work_folder()).at(&home.work_folder())?;

        let entry = home.entry_of(report, provider);
        let settings = json!({ "providers": { &provider.id: entry }, "permission_mode": "read_only", "auto_update": false });
        write(&layout.fermi().join("settings.json"), settings.to_string().as_bytes())?;
        let selection = json!({
            "config_name": model.name, "provider": model.provider, "selection_key": model.key, "model_id": model.id,
            "thinking_level": report.in_use.level,
        });
        write(&models::selection_file(&layout), selection.to_string().as_bytes())?;
        if let Some(tokens) = Service::of(&provider.id).and_then(|service| tokens(report, service)) {
            write(&tokens_file(&layout), tokens.to_string().as_bytes())?;
        }
        for (own, copy) in
            catalog::cache_files(&report.snapshot.layout).iter().zip(catalog::cache_files(&layout))
        {
            if let Ok(Some(bytes)) = report.snapshot.disk.bytes(own) {
                write(&copy, &bytes)?;
            }
        }
        Ok(home)
    }

    /// The provider's entry as the user has it, with its key in a variable.
    fn entry_of(&mut self, report: &Report, provider: &Provider) -> Value {
        let mut entry = report.settings.global().value["providers"][&provider.id].clone();
        let variable = provider.variable.as_deref().unwrap_or(KEY_VARIABLE);
        if let Some(key) = provider.secret.as_ref().map(Secret::expose) {
            self.variables.insert(variable.to_owned(), key.to_owned());
            if entry["api_key"].as_str().is_some_and(|written| secrets::reference(written).is_none()) {
                entry["api_key"] = format!("${{{variable}}}").into();
            }
        }
        // Some providers need no entry, but Fermi starts on its first provider before it switches.
        if entry.is_object() { entry } else { json!({ "api_key_env": variable }) }
    }

    /// Fermi's runtime loads files from the folder that it starts in, so that is an empty one.
    fn work_folder(&self) -> PathBuf {
        self.folder.path().join("work")
    }

    pub(super) fn program(&self, fermi: &Path) -> Program {
        let mut args = vec!["--server".into(), "--work-dir".into(), self.work_folder().display().to_string()];
        args.extend(self.listed_name.iter().flat_map(|name| ["--model".into(), name.clone()]));
        Program { file: fermi.to_owned(), args, env: self.variables.clone(), folder: self.work_folder() }
    }
}

/// The user's own, such as a proxy, without those that would switch other providers on.
fn variables(report: &Report) -> BTreeMap<String, String> {
    let mut variables = report.variables.without_project();
    variables.retain(|name, _| !report.providers.catalog.uses_variable(name) && !name.starts_with("XDG_"));
    variables
}

/// Never the refresh token: it works once, and is for the user's own Fermi to spend.
fn tokens(report: &Report, service: Service) -> Option<Value> {
    Some(
        json!({ "version": 1, service.block(): { "access_token": report.providers.logins.token(service)? } }),
    )
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    platform::create_private_folder(path.parent().unwrap_or(path)).at(path)?;
    platform::write_new(path, bytes, Some(OWNER_ONLY)).at(path)
}
