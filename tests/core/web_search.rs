//! Web search keys.

use serde_json::{Value, json};

use crate::support::*;

fn in_use(home: &Sandbox) -> Option<Value> {
    let services = home.window().get("search_services");
    Some(services.as_array()?.iter().find(|service| service["in_use"] == true)?["name"].clone())
}

#[test]
fn the_first_service_with_a_key_is_in_use_wherever_the_key_is_set() {
    let mut home = Sandbox::ready(json!({}));
    assert_eq!(in_use(&home), None);
    home.apply(
        change!("search", "set_key", "variable": "EXA_API_KEY", "pasted": " EXA_API_KEY='marker-exa' "),
    );
    assert!(home.read(ENV).ends_with("\nEXA_API_KEY=marker-exa\n"));
    assert_eq!(in_use(&home).unwrap(), "Exa");
    assert!(!home.window().get("providers")["variables"].to_string().contains("EXA"));

    let later =
        home.apply(change!("search", "set_key", "variable": "BRAVE_SEARCH_API_KEY", "pasted": "marker-b"));
    assert_eq!(later.notes[0].key, "websearch.other_first");
    home.env.extend([("SERPER_API_KEY".into(), " ".into()), ("TAVILY_API_KEY".into(), "tvly-marker".into())]);
    assert_eq!(in_use(&home).unwrap(), "Tavily");
}

#[test]
fn only_a_key_goes_in_and_only_a_free_check_is_made() {
    let home = Sandbox::ready(json!({}));
    assert_eq!(home.refuses(change!("search", "set_key", "variable": "PATH", "pasted": "x")), "bad_request");
    assert_eq!(
        home.refuses(change!("search", "set_key", "variable": "EXA_API_KEY", "pasted": "a b")),
        "key_spaces"
    );
    assert_eq!(
        home.window().refusal("check_search_key", json!({ "variable": "EXA_API_KEY" })),
        "check.no_way"
    );
}
