//! Carrying out the repairs that problems carry.

mod all;
mod memory;

use std::collections::HashMap;
use std::path::Path;

use base::{Error, Result, Text, error, text};
use fermi::mcp::LOADED;
use fermi::problem::{Problem, Remedy};
use fermi::skills::file::{self, SkillFile};
use fermi::{Layer, Report};
use files::jsonc::edit;
use files::yaml;

use crate::history::{History, loss};
use crate::mcp::{self, secrets};
use crate::providers::{endpoint, keys, removal};
use crate::settings::SettingChange;
use crate::{Draft, models, permissions, proxy, selection, skills};
pub use all::all;

/// Makes the repair that `problem` carries, safe or not.
pub fn one(draft: &mut Draft, history: &History, problem: &Problem) -> Result<Text> {
    let repair = problem.repair.as_ref().ok_or_else(gone)?;
    match &repair.remedy {
        Remedy::PutBack(entry) => loss::put_back(draft, history, entry)?,
        _ => carry_out(draft, &draft.report.clone(), problem)?,
    }
    // A repair rewrites what the user did not type, so its diff is always shown.
    // A replacement is no more than picking the model that its button names.
    if !matches!(repair.remedy, Remedy::ReplaceModel { .. }) {
        draft.cautions.insert(0, text!("effect.repairs", problem = problem.message));
    }
    Ok(text!("did.repaired", repair = repair.title.as_ref().unwrap_or(&repair.label)))
}

fn gone() -> Error {
    error!("error.problem_gone")
}

fn borrowed(keys: &[String]) -> Vec<&str> {
    keys.iter().map(String::as_str).collect()
}

/// `report` is the one that found the problem.
pub fn carry_out(draft: &mut Draft, report: &Report, problem: &Problem) -> Result<()> {
    let path = problem.file.as_path();
    let model = |name: &str| {
        let found = report.providers.listed_model(name).or(report.providers.choice(name));
        found.map(|(_, model)| model).ok_or_else(gone)
    };
    let remedy = &problem.repair.as_ref().ok_or_else(gone)?.remedy;
    if !matches!(remedy, Remedy::Delete) {
        draft.reach(path)?;
    }
    match remedy {
        Remedy::SetValues(values) => draft.batched(|draft| {
            values.iter().try_for_each(|(keys, value)| match value {
                Some(value) => draft.set_json(path, &borrowed(keys), value.clone()),
                None => draft.remove_json(path, &borrowed(keys)),
            })
        }),
        Remedy::RenameKey { keys, name } => draft.rename_json(path, &borrowed(keys), name),
        Remedy::RemoveEarlierKey(keys) => {
            rewrite(draft, path, |text| Some(edit::remove_earlier(text, &borrowed(keys))))
        }
        Remedy::MendJson => {
            let file = draft.disk().json(path);
            rewrite(draft, path, |_| Some(file.fault.as_ref()?.mended.as_ref()?.text.clone()))
        }
        Remedy::MendLineEnds => {
            rewrite(draft, path, |text| Some(text.replace("\r\n", "\n").replace('\r', "\n")))
        }
        Remedy::MakeOwnerOnly => draft.make_owner_only(path),
        Remedy::Delete => draft.delete(path),
        Remedy::RenameFile(name) => draft.move_entry(path, &path.with_file_name(name)),
        Remedy::RewriteLine { index, meant } => {
            draft.rewrite_env_lines(&HashMap::from([(*index, meant.as_str())]))
        }
        Remedy::SetVariables(assignments) => proxy::assign(draft, assignments),
        Remedy::MoveToGlobal { key, from } => {
            let change =
                SettingChange::Move { key: (*key).into(), from: *from, to: Layer::Global, copy: false };
            change.plan(draft).map(drop)
        }
        Remedy::StoreKey { keys, provider } => {
            keys::move_key(draft, report, path, &borrowed(keys), provider.as_deref())
        }
        Remedy::RemoveProvider(id) => removal::remove(draft, id).map(drop),
        Remedy::FitOutput { provider, model } => endpoint::fit_output(draft, provider, *model),
        Remedy::ChooseModel { layer, name } => selection::choose(draft, *layer, model(name)?),
        Remedy::SelectModel(name) => selection::select(draft, model(name)?),
        Remedy::ReplaceModel { place, name } => models::replace(draft, path, place, model(name)?),
        Remedy::MakeLevelCount { layer, level } => {
            selection::make_level_count(draft, &report.snapshot.layout, *layer, level)
        }
        Remedy::ActivateServer(id) => mcp::activate(draft, report, id).map(drop),
        Remedy::StoreServerSecrets(name) => {
            let keys = [LOADED, name];
            let entry = draft.value(path, &keys)?.ok_or_else(gone)?;
            let entry = secrets::with_secrets_stored(draft, name, entry)?;
            draft.set_json(path, &keys, entry)
        }
        Remedy::MendFrontmatter => rewrite(draft, path, |text| SkillFile::parse(text).mended),
        Remedy::SetSkillField { name, value } => {
            let edited = file::with_field(&draft.text(path)?, name, Some(value));
            draft.write(path, &edited.ok_or_else(|| error!("error.yaml_layout", file = path))?)
        }
        Remedy::MoveSkillsUp(nested) => {
            nested.iter().try_for_each(|inner| skills::move_up(draft, path, inner))
        }
        Remedy::MendYaml => rewrite(draft, path, yaml::mend),
        Remedy::SetYaml { key, value } => draft.set_yaml(path, key, value.as_ref()),
        Remedy::SetAgentAside => {
            let folder = path.parent().unwrap_or(path);
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            draft.move_entry(folder, &folder.with_file_name(format!("_{name}")))
        }
        Remedy::MoveRules { to } => permissions::move_all(draft, path, to),
        Remedy::CopyClaudeMemory => memory::copy_claudes(draft, report, path),
        Remedy::PutBack(_) => Err(gone()),
    }
}

fn rewrite(draft: &mut Draft, path: &Path, change: impl FnOnce(&str) -> Option<String>) -> Result<()> {
    let text = change(&draft.text(path)?).ok_or_else(gone)?;
    draft.write(path, &text)
}
