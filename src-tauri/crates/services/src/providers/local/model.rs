//! A model of a local server, and whether Fermi can work with it.

use base::{Text, text};
use fermi::catalog::Catalog;
use fermi::providers::endpoint::EndpointModel;
use fermi::providers::room::{self, FLOOR, WORKABLE};

use crate::providers::discover::Listed;

/// What a server says of one model. `None` is for what it does not say.
#[derive(Clone, Default)]
pub struct LocalModel {
    pub id: String,
    pub has_tools: Option<bool>,
    pub sees_images: bool,
    /// What it gets when it runs.
    pub context: Option<u64>,
    /// The most that it could get.
    pub ceiling: Option<u64>,
    pub is_loaded: bool,
    /// The server can load it on request, with a context of our choosing.
    pub is_adjustable: bool,
}

impl LocalModel {
    pub(super) fn of_plain_list(listed: &Listed, catalog: &Catalog) -> Self {
        let sees_images = catalog.model(&listed.id).is_some_and(|spec| spec.multimodal);
        Self { id: listed.id.clone(), context: listed.context, sees_images, ..Self::default() }
    }

    /// Why Fermi cannot work with it, however it is set up.
    pub fn obstacle(&self) -> Option<Text> {
        let most = if self.is_adjustable { self.ceiling } else { self.context };
        let too_small = most.filter(|&most| most < FLOOR).map(room::in_words);
        match (self.has_tools, too_small) {
            (Some(false), Some(size)) => Some(text!("local.no_tools_or_room", size = size)),
            (Some(false), None) => Some(text!("local.no_tools")),
            (_, size) => size.map(|size| text!("local.no_room", size = size)),
        }
    }

    /// The context to enlarge it to, if that would be of use.
    pub fn larger_size(&self) -> Option<u64> {
        let size = self.ceiling.unwrap_or(WORKABLE).min(WORKABLE);
        (self.is_adjustable && self.obstacle().is_none() && self.context < Some(size)).then_some(size)
    }

    /// Lowest for one that can work, runs here, has room already or could have, and is in memory.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let could_be_workable = self.ceiling.or(self.context) >= Some(WORKABLE);
        let has_room = self.context >= Some(FLOOR);
        (self.obstacle().is_some(), !self.is_adjustable, !has_room, !could_be_workable, !self.is_loaded)
    }

    /// As Fermi's settings describe it.
    pub fn for_settings(&self) -> EndpointModel {
        EndpointModel {
            id: self.id.clone(),
            context_length: self.context,
            multimodal: self.sees_images,
            ..EndpointModel::default()
        }
    }

    /// Ollama takes a name without a tag for its `latest`.
    pub fn is_called(&self, id: &str) -> bool {
        self.id == id || self.id.strip_suffix(":latest") == Some(id)
    }
}
