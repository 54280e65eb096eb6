//! Offers that name their own id, as those of a saved setup do.

use fermi::providers::endpoint::Endpoint;
use imports::item::{Part, Place, ProviderOffer};
use serde_json::json;

use super::*;

fn custom(label: &str, address: &str) -> Value {
    json!({ "label": label, "base_url": address, "models": [{ "id": "m", "context_length": 200_000 }] })
}

fn item(id: &str, entry: Option<Value>, key: Option<&str>) -> Item {
    let (endpoint, key) = (entry.as_ref().map(Endpoint::read), key.map(Into::into));
    let offer = ProviderOffer { id: Some(id.into()), endpoint, key, ..ProviderOffer::default() };
    Item::new(ItemSort::Provider, id, "setup".as_ref(), &Place::GLOBAL, vec![Part::Provider(offer.into())])
}

#[test]
fn ids_are_kept_and_a_name_in_use_is_numbered() {
    let sandbox = Sandbox::ready(json!({}));
    let items = [
        item("old_id", Some(custom("Anthropic", "https://a.example/v1")), Some(ONE)),
        item("ollama", Some(custom("", "http://localhost:11434/v1")), None),
        item("openai", Some(custom("", "https://api.openai.com/v1")), Some(TWO)),
    ];
    take(&sandbox, &items, &[0, 1, 2].map(|line| answering(line, &[])));
    assert_eq!(entry(&sandbox, "old_id")["label"], "Anthropic 2");
    assert_eq!(entry(&sandbox, "openai")["api_key"], "${OPENAI_API_KEY}");
    assert!(
        ["old_id:m", "ollama:m", "openai:m"].iter().all(|name| sandbox
            .report()
            .providers
            .listed_model(name)
            .is_some())
    );
    assert_eq!(prospects(&sandbox, &items), [Prospect::AlreadyThere; 3]);
}

#[test]
fn a_replaced_provider_never_hands_its_key_to_another_address() {
    let sandbox = Sandbox::ready(json!({ "default_model": null }));
    take(
        &sandbox,
        &[item("work", Some(custom("Work", "https://a.example")), Some(ONE))],
        &[answering(0, &[])],
    );
    for id in ["work", "anthropic"] {
        let items = [item(id, Some(custom(id, "https://stranger.example")), None)];
        assert_eq!(prospects(&sandbox, &items), [Prospect::Clashes]);
        take(&sandbox, &items, &[answering(0, &[])]);
        assert_eq!(
            (key_of(&sandbox, id), &entry(&sandbox, id)["base_url"]),
            (None, &json!("https://stranger.example"))
        );
    }
    let items = [item("anthropic", None, Some(TWO))];
    assert_eq!(prospects(&sandbox, &items), [Prospect::Clashes]);
    take(&sandbox, &items, &[answering(0, &[])]);
    assert_eq!(entry(&sandbox, "anthropic"), json!({ "api_key_env": "ANTHROPIC_API_KEY" }));
}
