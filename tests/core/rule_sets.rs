use base::Language;
use fermi::Layer;
use fermi::permissions::rule::Rule;
use fermi::permissions::sets::RuleSet;
use fermi::problem::Area;
use fermi::settings::Key;
use serde_json::{Value, json};

use crate::permissions::file;
use crate::support::*;

fn entry(action: &str, pattern: &str) -> Value {
    json!({ "id": format!("g_{pattern}"), "type": "tool_pattern", "action": action, "tool": "bash", "pattern": pattern })
}

#[test]
fn each_set_is_added_once_and_removed_alone() {
    let before = file(&[entry("allow", "make")]);
    for set in RuleSet::ALL {
        let sandbox = Sandbox::ready(json!({})).with(RULES, &before);
        let switch =
            |on| sandbox.apply(change!("rule", "switch_set", "layer": "global", "set": set, "on": on));
        switch(true);
        let once = sandbox.read(RULES);
        let again = apply(
            &sandbox.config(),
            &change!("rule", "switch_set", "layer": "global", "set": set, "on": true),
        );
        assert_eq!((again.unwrap().entry, sandbox.read(RULES)), (None, once));
        let rules = &sandbox.report().rules;
        assert!(set.is_in(rules, Layer::Global) && !set.is_in(rules, Layer::Private), "{set:?}");
        assert_eq!(rules.all.len(), set.rules().len() + 1);
        assert!(rules.all.iter().all(|found| found.idle.is_none()), "{set:?}");
        switch(false);
        assert_eq!(sandbox.read(RULES), before);
    }
}

#[test]
fn a_set_with_a_rule_missing_is_off_and_is_completed() {
    let sandbox = Sandbox::ready(json!({})).with(RULES, file(&[entry("deny", "sudo")]));
    assert!(!RuleSet::NoSudo.is_in(&sandbox.report().rules, Layer::Global));
    sandbox.apply(change!("rule", "switch_set", "layer": "global", "set": "no_sudo", "on": true));
    let rules = sandbox.json(RULES)["rules"].take();
    assert_eq!((rules.as_array().unwrap().len(), &rules[0]), (6, &entry("deny", "sudo")));
}

#[test]
fn switching_a_set_off_asks_about_each_rule_that_did_not_come_with_it() {
    let switch = |set, on| change!("rule", "switch_set", "layer": "global", "set": set, "on": on);
    for (set, own) in [
        (RuleSet::TestsAndBuilds, vec![]),
        (RuleSet::TestsAndBuilds, vec![entry("allow", "pytest"), entry("allow", "go test")]),
        (RuleSet::NoSudo, vec![entry("deny", "sudo")]),
    ] {
        let sandbox = Sandbox::ready(json!({})).with(RULES, file(&own));
        sandbox.apply(switch(set, true));
        let cautions = sandbox.cautions(switch(set, false));
        assert_eq!(
            cautions.iter().filter(|key| *key == "effect.set_takes_rule").count(),
            own.len(),
            "{set:?}"
        );
    }
}

#[test]
fn a_rule_with_an_unknown_action_does_not_claim_to_allow() {
    let sentence = Rule::read(&entry("block", "make")).sentence();
    assert_eq!(sentence.render(Language::English), "Rule for make");
}

#[test]
fn a_bad_mode_is_a_problem_of_permissions() {
    let report = Sandbox::ready(json!({ "permission_mode": "careful" })).report();
    let problem =
        report.problems.iter().find(|problem| problem.subject.as_deref() == Some("permission_mode"));
    assert!(problem.is_some_and(|problem| problem.area == Area::Permissions));
}

#[test]
fn a_tier_and_a_pin_are_named_without_their_heading() {
    let label = |key| Key::parse(key).unwrap().full_label().render(Language::English);
    assert_eq!(label("model_tiers.low"), "Model for simple tasks");
    assert_eq!(label("agent_models.worker"), "Model for the agent worker");
}
