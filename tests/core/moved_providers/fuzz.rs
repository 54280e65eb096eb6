//! Whatever a tool's files hold, what is ticked can be written, Fermi starts, and a second run finds it there.

use std::panic::AssertUnwindSafe;

use imports::providers::of_cc_switch;
use serde_json::json;

use super::cc_switch::{add, database};
use super::*;
use crate::fuzz::{Judged, fuzz};

#[test]
fn fuzz_providers_of_other_tools() {
    let seeds = [
        r#"{"env":{"ANTHROPIC_BASE_URL":"https://relay.example/api","ANTHROPIC_AUTH_TOKEN":"sk-0123456789abcdef","ANTHROPIC_MODEL":"opus[1m]","ANTHROPIC_DEFAULT_HAIKU_MODEL":"small"}}"#,
        r#"{"model":"kimi-for-coding","env":{"ANTHROPIC_BASE_URL":"https://api.kimi.com/coding/","ANTHROPIC_API_KEY":"sk-0123456789abcdef","CLAUDE_CODE_MAX_CONTEXT_TOKENS":"262144"}}"#,
        "model = 'gpt-5.5'\nmodel_provider = 'a'\nmodel_context_window = 272000\n[model_providers.a]\nname = 'A'\nbase_url = 'https://relay.example/v1'\n[profiles.p]\nmodel = 'small'\n",
    ];
    let sandbox = Sandbox::empty();
    let database = AssertUnwindSafe(database(&sandbox, "~/.cc-switch/cc-switch.db"));
    let judged = Judged::default();
    fuzz(&seeds, |_, text| {
        database.execute("DELETE FROM providers", []).unwrap();
        let name: String = text.chars().rev().take(text.len() % 23).collect();
        match serde_json::from_str(text) {
            Ok(settings) => add(&database, "claude", &name, settings, json!({})),
            Err(_) => add(
                &database,
                "codex",
                &name,
                json!({ "auth": { "OPENAI_API_KEY": ONE }, "config": text }),
                json!({}),
            ),
        }
        let report = sandbox.report();
        let items = of_cc_switch(&report).unwrap();
        if !checklist::lines(&report, &items)[0].needs_no_answer() {
            return;
        }
        judged.count();
        let mut draft = draft_of(&report);
        let (_, left_out) = checklist::plan(&mut draft, "a tool", &items, &[Taken::default()]).unwrap();
        assert!(left_out.is_empty(), "{left_out:?}");
        let after = draft.resolve();
        assert_eq!(after.startup, Startup::Ready);
        let again = of_cc_switch(&after).unwrap();
        assert_eq!(checklist::lines(&after, &again)[0].prospect, Prospect::AlreadyThere);
    });
    judged.assert_enough();
}
