//! Which of Fermi's providers each relay becomes: a built-in one, one that is there already, or a new one.

use std::collections::HashSet;

use base::address::web_address;
use base::{Text, text};
use fermi::Report;
use fermi::catalog::{Catalog, Credential, ProviderSpec};
use fermi::providers::endpoint::{Endpoint, EndpointModel, Protocol};
use fermi::providers::{AUTH_TOKEN, Access, Model, Provider, room};

use super::relay::{Relay, SignIn, is_sample};
use crate::item::{Item, ItemSort, Part, Place, ProviderOffer};

/// A name is for a list, and ends up in a variable's.
const LONGEST_NAME: usize = 60;

/// An item for each relay, in their order. No two that differ get the same id.
pub(super) fn items(report: &Report, mut relays: Vec<Relay>) -> Vec<Item> {
    for relay in &mut relays {
        relay.endpoint = relay.endpoint.as_meant();
        relay.obstacle = relay.obstacle.take().or_else(|| address_fault(relay));
    }
    let homes = Homes::find(report, &relays);
    relays.into_iter().zip(homes).map(|(relay, home)| item(report, relay, home)).collect()
}

fn address_fault(relay: &Relay) -> Option<Text> {
    let written = &relay.endpoint.base_url;
    let Some(url) =
        web_address(written).filter(|_| !is_sample(written) && !written.contains(char::is_whitespace))
    else {
        return Some(text!("relay.no_address"));
    };
    if url.query().is_some()
        || url.fragment().is_some()
        || !url.username().is_empty()
        || url.password().is_some()
    {
        return Some(text!("relay.address_extras"));
    }
    SignIn::at(url.host_str()?).map(SignIn::obstacle)
}

/// The provider that a relay becomes.
#[derive(Clone)]
struct Home {
    id: String,
    name: String,
}

impl From<&Provider> for Home {
    fn from(provider: &Provider) -> Self {
        Self { id: provider.id.clone(), name: provider.name.clone() }
    }
}

/// Hands out providers to the relays of one source.
struct Homes<'a> {
    report: &'a Report,
    taken: HashSet<String>,
}

impl<'a> Homes<'a> {
    /// What is there already is found first, so that a second run ends as the first did, in whatever order.
    fn find(report: &'a Report, relays: &[Relay]) -> Vec<Option<Home>> {
        type Way<'a> = fn(&Homes<'a>, &Relay) -> Option<Home>;
        let ways: [Way; 5] = [
            |homes, relay| homes.holding(relay).find(|own| own.name == name_of(relay)).map(Home::from),
            |homes, relay| homes.holding(relay).next().map(Home::from),
            |homes, relay| homes.free_built_in(relay).filter(|_| relay.key.is_some()),
            Homes::free_built_in,
            Homes::by_name,
        ];
        let mut homes = Self { report, taken: HashSet::new() };
        let mut found: Vec<Option<Home>> = vec![None; relays.len()];
        for way in ways {
            for (index, relay) in relays.iter().enumerate().filter(|(_, relay)| relay.obstacle.is_none()) {
                if found[index].is_none() {
                    found[index] = homes.shared(relay, relays, &found).or_else(|| way(&homes, relay));
                    homes.taken.extend(found[index].as_ref().map(|home| home.id.clone()));
                }
            }
        }
        found
    }

    fn free(&self) -> impl Iterator<Item = &'a Provider> {
        self.report.providers.all.iter().filter(|provider| !self.taken.contains(&provider.id))
    }

    /// The connected providers that have its address, its key and, unless they are built in, its models.
    fn holding(&self, relay: &Relay) -> impl Iterator<Item = &'a Provider> {
        let built_in = built_in(self.report, relay);
        self.free().filter(move |provider| {
            let serves_it = match &provider.endpoint {
                Some(own) => {
                    let has = |model: &EndpointModel| own.models.iter().any(|own| own.id == model.id);
                    is_same_address(own, &relay.endpoint) && relay.endpoint.models.iter().all(has)
                }
                None => relay.key.is_some() && built_in.is_some_and(|spec| spec.id == provider.id),
            };
            provider.is_usable() && serves_it && (relay.key.is_none() || relay.key == provider.secret)
        })
    }

    /// One key for one vendor is one provider, even if the source has it once for each app.
    fn shared(&self, relay: &Relay, relays: &[Relay], found: &[Option<Home>]) -> Option<Home> {
        let spec = built_in(self.report, relay).filter(|spec| !is_local(spec) && relay.key.is_some())?;
        let mut placed = relays.iter().zip(found).filter_map(|(other, home)| Some((other, home.as_ref()?)));
        placed
            .find(|(other, home)| home.id == spec.id && other.key == relay.key)
            .map(|(_, home)| home.clone())
    }

    fn free_built_in(&self, relay: &Relay) -> Option<Home> {
        let spec = built_in(self.report, relay)?;
        self.free()
            .find(|provider| provider.id == spec.id && provider.access != Access::Custom)
            .map(Home::from)
    }

    /// Under its own name, where it may clash with an earlier version of itself, or else under a numbered one.
    fn by_name(&self, relay: &Relay) -> Option<Home> {
        let (providers, wanted) = (&self.report.providers, name_of(relay));
        (1..).find_map(|number| {
            let name = if number == 1 { wanted.clone() } else { format!("{wanted} {number}") };
            let id = providers.id_for(&name);
            let is_namesake =
                |other: &&Provider| other.id == id || other.name.to_lowercase() == name.to_lowercase();
            let Some(other) = providers.all.iter().find(is_namesake) else {
                return (!self.taken.contains(&id)).then_some(Home { id, name });
            };
            let own = other.endpoint.as_ref().filter(|_| other.access == Access::Custom)?;
            let is_earlier_self = is_same_address(own, &relay.endpoint)
                || (number == 1 && own.protocol == relay.endpoint.protocol);
            (is_earlier_self && !self.taken.contains(&other.id)).then(|| other.into())
        })
    }
}

fn is_same_address(own: &Endpoint, other: &Endpoint) -> bool {
    let own = own.as_meant();
    own.base_url == other.base_url && own.protocol == other.protocol
}

fn is_local(spec: &ProviderSpec) -> bool {
    matches!(spec.credential, Credential::Local {})
}

/// The built-in provider at its address. A vendor takes one key at the address for either format.
fn built_in<'a>(report: &'a Report, relay: &Relay) -> Option<&'a ProviderSpec> {
    let root = |address: &str| {
        let address = web_address(address)?.to_string();
        Some(address.trim_end_matches('/').trim_end_matches("/v1").trim_end_matches("/anthropic").to_owned())
    };
    let Endpoint { base_url, protocol, .. } = &relay.endpoint;
    let wanted = root(base_url)?;
    report.providers.catalog.providers.iter().find(|spec| match (&spec.credential, &spec.default_base_url) {
        (Credential::Oauth { .. }, _) | (_, None) => false,
        (Credential::Local {}, Some(own)) => own == base_url && *protocol == Protocol::OpenAiChat,
        (_, Some(own)) => root(own).as_ref() == Some(&wanted),
    })
}

fn name_of(relay: &Relay) -> String {
    let words: Vec<&str> = relay.endpoint.label.split_whitespace().collect();
    let name: String = words.join(" ").chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
    let name = if name.trim().is_empty() { relay.host() } else { name.trim().to_owned() };
    match &relay.project {
        Some(project) => format!("{name} ({project})").trim().to_owned(),
        None => name,
    }
}

fn item(report: &Report, mut relay: Relay, home: Option<Home>) -> Item {
    let refused = |relay: &Relay, why: Text| {
        let name = Some(name_of(relay)).filter(|name| !name.is_empty());
        let name =
            name.unwrap_or_else(|| relay.origin.file_name().unwrap_or_default().to_string_lossy().into());
        Item::impossible(ItemSort::Provider, &name, &relay.origin, &Place::GLOBAL, why)
    };
    let Some(home) = home else {
        return refused(&relay, relay.obstacle.clone().unwrap_or_else(|| text!("relay.no_address")));
    };
    let vendor = report.providers.get(&home.id).filter(|provider| provider.access == Access::Key);
    let is_named = !relay.endpoint.label.is_empty();
    let name = if vendor.is_some() && is_named { name_of(&relay) } else { home.name.clone() };
    let offer = match vendor {
        Some(vendor) => as_built_in(report, &mut relay, vendor),
        None => as_custom(report, &mut relay, &home),
    };
    if name != home.name {
        relay.changes.insert(0, text!("relay.built_in", name = home.name));
    } else if is_named && name != name_of(&relay) {
        relay.changes.insert(0, text!("relay.renamed", name = name_of(&relay)));
    }
    for model in offer.models().iter().filter(|model| model.context_length.is_none()) {
        let size = room::in_words(offer.assumed_context(&model.id));
        relay.changes.push(text!("relay.context_assumed", model = model.id, size = size));
    }
    match offer.token_leak(report) {
        Some(leak) if relay.project.is_some() => return refused(&relay, leak),
        leak => relay.doubts.extend(leak),
    }
    let exported = report.variables.trusted(AUTH_TOKEN);
    if offer.key.as_ref().is_some_and(|key| Some(key.expose()) == exported) {
        relay.changes.push(text!("relay.token_exported", name = AUTH_TOKEN));
    }
    let parts = vec![Part::Provider(offer.into())];
    let item = Item::new(ItemSort::Provider, &name, &relay.origin, &Place::GLOBAL, parts);
    Item { changes: relay.changes, doubts: relay.doubts, ..item }
}

fn as_built_in(report: &Report, relay: &mut Relay, vendor: &Provider) -> ProviderOffer {
    let catalog = &report.providers.catalog;
    // Of two sizes of one model, the first that is large enough.
    let listed = |model: &EndpointModel| -> Option<&Model> {
        let sizes =
            || vendor.models.iter().filter(|own| own.id == model.id || own.aliases.contains(&model.id));
        sizes().find(|own| own.context >= model.context_length).or_else(|| sizes().next())
    };
    let mut roles = relay.roles.clone();
    for key in roles.start.iter_mut().chain(roles.tiers.iter_mut().map(|(_, key)| key)) {
        if let Some(own) = relay.endpoint.models.iter().find(|model| model.id == *key).and_then(listed) {
            key.clone_from(&own.key);
        }
    }
    let is_new = |model: &&EndpointModel| listed(model).is_none() && !relay.assumed.contains(&model.id);
    let more_models =
        relay.endpoint.models.iter().filter(is_new).map(|model| sized(model, catalog)).collect();
    let (id, key) = (vendor.id.clone(), relay.key.clone());
    ProviderOffer { id, endpoint: None, key, needs_key: true, more_models, roles }
}

fn as_custom(report: &Report, relay: &mut Relay, home: &Home) -> ProviderOffer {
    let catalog = &report.providers.catalog;
    let mut endpoint = Endpoint { label: home.name.clone(), ..relay.endpoint.clone() };
    if catalog.provider(&home.id).is_some_and(is_local) {
        endpoint.label.clear();
    } else {
        endpoint.models = endpoint.models.iter().map(|model| sized(model, catalog)).collect();
        relay.changes.append(&mut relay.wire_changes);
        relay.changes.extend(relay.speaks_responses.then(|| text!("relay.chat_only")));
    }
    if !relay.assumed.is_empty() {
        relay.changes.push(text!("relay.models_assumed", models = relay.assumed.join(", ")));
    }
    ProviderOffer {
        id: home.id.clone(),
        endpoint: Some(endpoint),
        key: relay.key.clone(),
        needs_key: !relay.is_on_this_computer(),
        more_models: Vec::new(),
        roles: relay.roles.clone(),
    }
}

/// With the catalogue's context length, where the tool gives none.
fn sized(model: &EndpointModel, catalog: &Catalog) -> EndpointModel {
    let known = catalog.model(&model.id).map(|spec| spec.context_length);
    EndpointModel { context_length: model.context_length.or(known), ..model.clone() }
}
