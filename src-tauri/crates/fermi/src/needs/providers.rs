//! Providers that the project's settings and agents name, and that are not connected.

use base::text;
use base::text::Arg;
use indexmap::IndexMap;

use super::{Known, Need, Supply};
use crate::problem::{Problem, Remedy};
use crate::providers::endpoint::{Endpoint, EndpointModel, is_reserved};
use crate::providers::{Access, Provider};
use crate::shared::{self, NamedModel};
use crate::{Layer, Report};

const LONGEST_ID: usize = 64;

pub(super) fn missing(report: &Report, known: &Known) -> Vec<Need> {
    let ignored = report.settings.file(Layer::Project).filter(|file| file.fault.is_some());
    let mut by_provider = IndexMap::<String, Vec<NamedModel>>::new();
    for model in shared::models(report) {
        if ignored.is_none_or(|file| file.path != model.file) && !is_connected(report, &model) {
            by_provider.entry(model.provider.clone()).or_default().push(model);
        }
    }
    by_provider.iter().filter_map(|(id, models)| need(report, known, id, models)).collect()
}

fn is_connected(report: &Report, model: &NamedModel) -> bool {
    report.providers.get(&model.provider).is_some_and(Provider::is_usable)
        || (model.is_entry && report.providers.reachable_model(&model.provider, &model.key).is_some())
}

fn need(report: &Report, known: &Known, id: &str, models: &[NamedModel]) -> Option<Need> {
    let problems = models.iter().flat_map(|model| known.about(model.file, &model.subject));
    let problems: Vec<&Problem> = problems.filter(|problem| is_of_missing_model(problem)).collect();
    let mut need = match report.providers.get(id) {
        Some(provider) => {
            let title = text!("needs.provider", name = provider.name);
            let mut need = Need::new(id, title, Supply::Provider { custom: None });
            let cause = provider.missing_credential();
            for problem in known.about(&report.settings.global().path, id) {
                if problem.message == cause || has_cause(problem, &cause.key) {
                    need.stands_for(problem);
                }
            }
            need
        }
        None if !can_be_added(report, id) || problems.iter().any(|problem| is_misspelling(problem)) => {
            return None;
        }
        None => {
            let custom = Some(Box::new(custom(report, id, models)));
            Need::new(id, text!("needs.custom_provider", name = id), Supply::Provider { custom })
        }
    };
    need.details =
        models.iter().map(|model| text!("needs.uses", owner = model.owner, model = model.key)).collect();
    problems.into_iter().for_each(|problem| need.stands_for(problem));
    Some(need)
}

fn has_cause(problem: &Problem, key: &str) -> bool {
    matches!(problem.message.args.get("cause"), Some(Arg::Nested(cause)) if cause.key == key)
}

fn is_of_missing_model(problem: &Problem) -> bool {
    problem.code() == "unknown_model"
        || ["fault.entry_provider", "fault.agent_model"].iter().any(|key| has_cause(problem, key))
}

/// Its repair names a model that the user has.
fn is_misspelling(problem: &Problem) -> bool {
    let remedy = problem.repair.as_ref().map(|repair| &repair.remedy);
    matches!(remedy, Some(Remedy::SetValues(values)) if values.iter().any(|(_, value)| value.is_some()))
}

/// The id would go into the user's own settings, and may be a stranger's.
fn can_be_added(report: &Report, id: &str) -> bool {
    id.len() <= LONGEST_ID
        && id.starts_with(char::is_alphanumeric)
        && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        && !is_reserved(id, &report.providers.catalog)
        && report.settings.global().value["providers"].get(id).is_none()
}

/// Its address is left to the user: a project does not get to say where a key is sent.
fn custom(report: &Report, id: &str, named: &[NamedModel]) -> Provider {
    let describe = |key: &String| {
        EndpointModel::known(key, &report.providers.catalog)
            .unwrap_or_else(|| EndpointModel { id: key.clone(), ..EndpointModel::default() })
    };
    let keys = named.iter().map(|model| &model.key).filter(|key| report.redactor.text(key) == **key);
    let models: IndexMap<_, _> = keys.map(|key| (key, describe(key))).collect();
    let endpoint =
        Endpoint { label: id.to_owned(), models: models.into_values().collect(), ..Endpoint::default() };
    Provider {
        id: id.to_owned(),
        name: id.to_owned(),
        access: Access::Custom,
        endpoint: Some(endpoint),
        ..Provider::default()
    }
}
