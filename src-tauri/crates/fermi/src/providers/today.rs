//! A provider's models, as its service's own list and Fermi's abilities leave them.

use std::cmp::Reverse;
use std::sync::Arc;

use base::{Text, text};

use super::{Model, Provider, Providers, directory};
use crate::catalog::Catalog;
use crate::today::{Barrier, LiveModel, ModelList, ModelLists, best_first, likeness};

/// What one account can use now.
pub struct Today {
    pub list: ModelList,
    /// Best first, with true sizes. Fermi may not list them yet.
    pub choices: Vec<Model>,
    /// What the service has, and Fermi cannot work with.
    pub barred: Vec<(Model, Barrier)>,
    /// For each of the list's models, the id that all its spellings share.
    plain_ids: Vec<String>,
}

/// Services add a date to an id that they also answer to without one.
fn plain_id(catalog: &Catalog, id: &str) -> String {
    let is_date = |last: &str| last.len() == 8 && last.bytes().all(|byte| byte.is_ascii_digit());
    let undated = id.rsplit_once('-').filter(|(_, last)| is_date(last)).map_or(id, |(head, _)| head);
    catalog.model(undated).filter(|_| !id.contains('/')).map_or(undated, |spec| &spec.id).to_owned()
}

impl Today {
    fn new(list: &ModelList, provider: &Provider, catalog: &Catalog) -> Self {
        let plain_ids = list.models.iter().map(|live| plain_id(catalog, &live.id)).collect();
        let mut today = Self { list: list.clone(), choices: Vec::new(), barred: Vec::new(), plain_ids };
        let own: Vec<_> =
            provider.models.iter().map(|model| (today.find(catalog, &model.id), model)).collect();
        let (mut choices, mut barred) = (Vec::new(), Vec::new());
        let mut ranked: Vec<&LiveModel> = today.list.models.iter().collect();
        // What Fermi cannot use must not count among the newest, whose prices are compared.
        let context =
            |live: &LiveModel| live.context.or(catalog.model(&live.id).map(|spec| spec.context_length));
        let is_own =
            |live: &LiveModel| own.iter().any(|(found, _)| found.is_some_and(|found| found.id == live.id));
        ranked.retain(|live| !live.is_hidden || (!list.is_complete && is_own(live)));
        ranked.retain(|live| match Barrier::of(&provider.id, live, context(live)) {
            Some(Barrier::UnknownSize) if is_own(live) => true,
            Some(barrier) => {
                barred.push((describe(catalog, &provider.id, live), barrier));
                false
            }
            None => true,
        });
        best_first(&mut ranked, directory::about(&provider.id).map(|facts| facts.recommended));
        for live in ranked {
            // Fermi's own spelling needs no entry, and it may list one id in two sizes.
            let listed = own.iter().filter(|(found, _)| found.is_some_and(|found| found.id == live.id));
            choices.extend(listed.map(|(_, model)| sized((*model).clone(), live)));
            if !is_own(live) {
                choices.push(describe(catalog, &provider.id, live));
            }
        }
        let unmentioned = own.iter().filter(|(found, _)| found.is_none() && !list.is_complete);
        choices.extend(unmentioned.map(|(_, model)| (*model).clone()));
        (today.choices, today.barred) = (choices, barred);
        today
    }

    /// What the service says of the model that has this id, however it is spelt.
    pub fn find(&self, catalog: &Catalog, id: &str) -> Option<&LiveModel> {
        self.list.models.iter().find(|live| live.id == id).or_else(|| {
            let plain = plain_id(catalog, id);
            self.list.models.get(self.plain_ids.iter().position(|own| *own == plain)?)
        })
    }
}

fn describe(catalog: &Catalog, provider: &str, live: &LiveModel) -> Model {
    let model = catalog.describe(provider, &live.id);
    Model {
        label: live.label.clone().unwrap_or(model.label),
        context: live.context.or(model.context),
        images: live.images || model.images,
        ..model
    }
}

/// Fermi works in no more than it believes that a model has.
fn sized(model: Model, live: &LiveModel) -> Model {
    Model { context: [model.context, live.context].into_iter().flatten().min(), ..model }
}

impl Provider {
    /// Takes in the service's list, which also names the models that the catalogue has no name for.
    fn take_list(&mut self, list: &ModelList, catalog: &Catalog) {
        for model in self.models.iter_mut().filter(|model| model.label == model.id) {
            if let Some(label) =
                list.models.iter().find(|live| live.id == model.id).and_then(|live| live.label.as_ref())
            {
                model.label.clone_from(label);
            }
        }
        self.today = Some(Arc::new(Today::new(list, self, catalog)));
    }

    /// What the service has said, if it has ever given this account a list.
    pub fn answered(&self) -> Option<&Today> {
        self.today.as_deref().filter(|today| !today.list.models.is_empty())
    }

    /// What can be picked: by the service's list, best first, or else all that Fermi lists.
    pub fn choices(&self) -> &[Model] {
        self.answered().map_or(&self.models, |today| &today.choices)
    }
}

impl Providers {
    /// Gives each built-in provider the list of the account that Fermi would use.
    pub(super) fn take_lists(&mut self, lists: &ModelLists) {
        for &index in &self.order {
            let provider = &self.all[index];
            let credential = self.credential(provider).filter(|_| provider.endpoint.is_none());
            if let Some(list) = credential.and_then(|credential| lists.of(&provider.id, credential)) {
                self.all[index].take_list(list, &self.catalog);
            }
        }
    }

    /// Finds `provider:key` among what can be picked.
    pub fn choice(&self, name: &str) -> Option<(&Provider, &Model)> {
        let provider = self.get(name.split_once(':')?.0).filter(|provider| provider.listed)?;
        Some((provider, provider.choices().iter().find(|model| model.name == name)?))
    }

    /// Why `model` would not answer, if its service's list shows that.
    pub fn why_unavailable(&self, model: &Model) -> Option<Text> {
        let provider = self.get(&model.provider)?;
        let today = provider.answered()?;
        match today.find(&self.catalog, &model.id) {
            None => today.list.is_complete.then(|| text!("barrier.retired", name = provider.name)),
            Some(live) => Barrier::of(&provider.id, live, live.context)
                .filter(|barrier| *barrier != Barrier::UnknownSize)
                .map(Barrier::words),
        }
    }

    /// The successor that the service names, or else the best of those most like `model`.
    pub(crate) fn replacement_for(&self, model: &Model) -> Option<&Model> {
        let today = self.get(&model.provider)?.answered()?;
        let successor = today.find(&self.catalog, &model.id).and_then(|live| live.successor.as_ref());
        (today.choices.iter())
            .min_by_key(|other| (Some(&other.id) != successor, Reverse(likeness(&model.id, &other.id))))
    }
}
