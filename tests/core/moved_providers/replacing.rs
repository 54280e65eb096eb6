//! An offer that takes the place of a provider at another address.

use fermi::providers::endpoint::Endpoint;
use imports::item::{Part, Place, ProviderOffer};
use serde_json::json;

use super::*;

fn custom(label: &str, address: &str) -> Value {
    json!({ "label": label, "base_url": address, "models": [{ "id": "m", "context_length": 200_000 }] })
}

fn item(id: &str, entry: Value, key: Option<&str>) -> Item {
    let (endpoint, key) = (Some(Endpoint::read(&entry)), key.map(Into::into));
    let offer = ProviderOffer { id: id.into(), endpoint, key, ..ProviderOffer::default() };
    Item::new(
        ItemSort::Provider,
        id,
        "settings.json".as_ref(),
        &Place::GLOBAL,
        vec![Part::Provider(offer.into())],
    )
}

#[test]
fn a_replaced_provider_never_hands_its_key_to_another_address() {
    let sandbox = Sandbox::ready(json!({ "default_model": null }));
    take(&sandbox, &[item("work", custom("Work", "https://a.example"), Some(ONE))], &[answering(0, &[])]);
    let items = [item("work", custom("Work", "http://localhost:4000"), None)];
    assert_eq!(prospects(&sandbox, &items), [Prospect::Clashes]);
    take(&sandbox, &items, &[answering(0, &[])]);
    assert_eq!(
        (key_of(&sandbox, "work"), &entry(&sandbox, "work")["base_url"]),
        (None, &json!("http://localhost:4000"))
    );
}
