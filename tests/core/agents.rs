use changes::agents::AgentForm;
use fermi::FileRef;
use serde_json::json;

use crate::support::*;

const WRITER: &str = "~/.fermi/agent_templates/writer/agent.yaml";

const TEXT: &str = "# mine\ntype: agent\nsystem_prompt: You help.\ntools: [read] # enough\nx_future: 1\nmax_tool_rounds: 100\n";

fn form(sandbox: &Sandbox, name: &str) -> (String, AgentForm) {
    let report = sandbox.report();
    let id = id_of(&report.agents.all, name);
    (id.clone(), AgentForm::of(&report, &id).unwrap())
}

#[test]
fn an_edit_keeps_comments_and_unknown_keys() {
    let sandbox = Sandbox::ready(json!({})).with(WRITER, TEXT);
    let (id, was) = form(&sandbox, "writer");
    let mut now = was.clone();
    (now.prompt, now.agent.tools) = ("One.\nTwo.\n".into(), vec!["read".into(), "bash".into()]);
    sandbox.apply(change!("agent", "save", "id": id, "was": was, "now": now));
    assert_eq!(
        sandbox.read(WRITER),
        TEXT.replace("You help.", "|\n  One.\n  Two.").replace("[read]", r#"["read", "bash"]"#)
    );
}

#[test]
fn a_template_that_would_crash_fermi_cannot_be_saved_by_form_or_as_text() {
    let sandbox = Sandbox::ready(json!({})).with(WRITER, TEXT);
    let (id, was) = form(&sandbox, "writer");
    for spoil in [
        (|form| form.agent.max_tool_rounds = 99) as fn(&mut AgentForm),
        |form| form.agent.model = "openai:gpt-5.4".into(),
        |form| form.agent.tools = vec!["nope".into()],
    ] {
        let mut now = was.clone();
        spoil(&mut now);
        assert_eq!(
            sandbox.refuses(change!("agent", "save", "id": id, "was": was, "now": now)),
            "agent_would_crash"
        );
    }
    let as_text = change!("document", "save", "id": FileRef::id_of(&sandbox.path(WRITER)), "base": TEXT, "text": "type: [");
    assert_eq!(sandbox.refuses(as_text), "agent_would_crash");
}

#[test]
fn a_copy_of_a_bundled_agent_gets_a_name_of_its_own() {
    let spec =
        "type: agent\nname: main\nsystem_prompt_file: prompt.md\ntool_tier: all\nmax_tool_rounds: 500\n";
    let program = format!("~/.fermi/bin/{}", base::platform::OS.native_program("fermi"));
    let sandbox = Sandbox::ready(json!({}))
        .with(&program, "")
        .with("~/.fermi/bin/agent_templates/main/agent.yaml", spec);
    sandbox.write("~/.fermi/bin/agent_templates/main/prompt.md", "You are Fermi.");
    #[cfg(unix)]
    sandbox.chmod(&program, 0o755);
    let (id, mut now) = form(&sandbox, "main");
    assert_eq!(sandbox.refuses(change!("agent", "save", "id": id, "was": now, "now": now)), "built_in");
    assert_eq!(
        sandbox.refuses(change!("agent", "create", "layer": "global", "copy_of": id, "now": now)),
        "name_taken"
    );
    now.agent.name = "writer".into();
    assert_eq!(
        sandbox.refuses(change!("agent", "create", "layer": "private", "copy_of": id, "now": now)),
        "agent_private"
    );
    sandbox.apply(change!("agent", "create", "layer": "global", "copy_of": id, "now": now));
    assert_eq!(
        (sandbox.read(WRITER), &sandbox.effective()["templates"]),
        (spec.replace("main", "writer"), &json!({ "main": "bundled", "writer": "global" }))
    );
}

#[test]
fn a_prompt_in_the_documented_place_is_flagged() {
    assert_eq!(
        Sandbox::empty().with("project/.fermi/prompts/sub-agent/oneshot.md", "x").problems(),
        ["prompt_unread"]
    );
}
