//! Writing the hooks for which the user writes no script.

use base::platform::{OS, Os};
use base::secrets::{Field, FieldMaker, Redactor};
use base::{Result, bail, error, text};
use fermi::Layer;
use fermi::found::Found;
use fermi::hooks::{FILE_NAME, Hook, HookDetails};
use fermi::runner::recipes::{Recipe, RecipeKind};
use fermi::runner::{self, Start};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Draft, switches};

/// What the script shows a notification with on Linux. The other systems always have theirs.
const NOTIFIER: &str = "notify-send";

/// A recipe as the window edits it, without its secrets.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct RecipeForm {
    pub name: String,
    pub kind: RecipeKind,
    pub text: Field,
}

impl RecipeForm {
    pub fn of(name: &str, recipe: &Recipe, redactor: &Redactor) -> Self {
        let text = recipe.lines.join("\n");
        let text = FieldMaker::default().field("text".into(), &text, redactor.text(&text));
        Self { name: name.into(), kind: recipe.kind, text }
    }

    /// Text that was not retyped is `stored`.
    pub(super) fn recipe(&self, stored: Option<&String>) -> Result<Recipe> {
        Ok(Recipe::new(self.kind, &self.text.text(|_| stored)?))
    }

    /// The hook that was `found`, as this form has it.
    pub(super) fn filled(&self, draft: &Draft, found: &Found<HookDetails>) -> Result<Hook> {
        let stored = Recipe::of(&draft.report, found).filter(|stored| stored.kind == self.kind);
        let stored = stored.ok_or_else(|| error!("recipe.changed_outside"))?;
        let recipe = self.recipe(Some(&stored.lines.join("\n")))?;
        check(draft, found.layer, &recipe)?;
        let mut hook = Hook { name: self.name.trim().into(), ..found.details.hook.clone() };
        hook.args.truncate(hook.args.len() - stored.lines.len());
        hook.args.extend(recipe.lines);
        Ok(hook)
    }
}

fn check(draft: &Draft, layer: Layer, recipe: &Recipe) -> Result<()> {
    if recipe.lines.is_empty() {
        bail!("recipe.text_needed");
    }
    if layer == Layer::Project && !Start::works_shared(&draft.report, &recipe.job()) {
        bail!("guard.cannot_share");
    }
    Ok(())
}

/// Takes the place of an off-marker, as any new hook does.
pub(super) fn create(draft: &mut Draft, layer: Layer, name: &str, recipe: &Recipe) -> Result<()> {
    check(draft, layer, recipe)?;
    super::check_name(draft, layer, name)?;
    if let Some(marker) = super::entry_in(draft, layer, name).map(|marker| marker.file.as_path().to_owned()) {
        switches::remove_hook_entry(draft, &marker)?;
    }
    let (root, folder) = super::free_folder(draft, layer, name)?;
    let hook = Hook { name: folder.clone(), ..recipe.kind.hook() };
    let content = runner::folder(&draft.report, layer, hook, recipe.job())?;
    draft.create(&root.join(&folder), content)?;
    say_what_it_misses(draft, layer, recipe.kind);
    draft.set_json(&root.join(folder).join(FILE_NAME), &["name"], name)
}

fn say_what_it_misses(draft: &mut Draft, layer: Layer, kind: RecipeKind) {
    let report = draft.report.clone();
    let guards = kind.hook().fail_closed;
    if guards && layer == Layer::Project {
        draft.cautions.push(text!("recipe.shared_guard"));
    }
    if guards && report.settings.value("sub_agent_inherit_hooks") == false {
        draft.notes.push(text!("guard.hook_not_inherited"));
    }
    let needs_notifier = kind == RecipeKind::Notify && OS == Os::Linux;
    if needs_notifier && report.variables.find_program(NOTIFIER, None).is_none() {
        draft.cautions.push(text!("recipe.no_notifier", program = NOTIFIER));
    }
}
