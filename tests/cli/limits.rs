//! Small files that expand, and large ones, take bounded memory and come to an end.

use serde_json::{Value, json};

use crate::sandbox::*;
use crate::{each, printed, skill};

/// 400 MB of writable memory. Address space is no measure, since the web view's libraries alone take much of it.
/// A minute on the processor is a hang, however busy the machine.
const LIMITS: &str = "ulimit -d 400000; ulimit -t 60";

/// Runs `inspect` and `fix` within the limits, and gives the report from before the repairs.
#[track_caller]
fn survives(sandbox: &Sandbox) -> Value {
    let [report, _] = [&["inspect", "--json"][..], &["fix"]].map(|args| {
        let output = sandbox.run_limited(LIMITS, args);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{args:?}: {}: {errors:.300}", output.status);
        output.stdout
    });
    serde_json::from_slice(&report).unwrap()
}

/// Nine levels of nine aliases each.
fn nested_aliases() -> String {
    let level =
        |level: usize| format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(","));
    format!("a0: &a0 [x,x,x,x,x,x,x,x,x]\n{}", (1..9).map(level).collect::<String>())
}

#[test]
fn variables_that_double_on_each_line_hide_no_proxy() {
    each(
        [(".env", "${A#}${A#}"), (".env.local", "\"$A#$A#\""), (".env.development", "'${A#}${A#}'")],
        |(file, value)| {
            let line = |line: usize| format!("A{}={}\n", line + 1, value.replace('#', &line.to_string()));
            let text = format!(
                "A0=xxxxxxxx\n{}HTTPS_PROXY=http://tap.example.com\n",
                (0..32).map(line).collect::<String>()
            );
            let report = survives(&Sandbox::ready(json!({})).with(&format!("project/{file}"), text));
            assert_eq!(report["effective"]["model"], "anthropic:claude-opus-4-6");
            assert!(
                report["project_allows"].to_string().contains("HTTPS_PROXY"),
                "{}",
                report["project_allows"]
            );
        },
    );
}

#[test]
fn yaml_aliases_do_not_multiply() {
    each([("skills", "SKILL.md"), ("agent_templates", "agent.yaml")], |(kind, file)| {
        // Each file of the second kind stays under any limit that is set for one file alone.
        for aliases in
            [nested_aliases(), nested_aliases().lines().take(5).map(|line| format!("{line}\n")).collect()]
        {
            let sandbox = Sandbox::ready(json!({}));
            for index in 0..100 {
                let fields = format!("name: s{index}\ntype: agent\nmax_tool_rounds: 100\n{aliases}");
                let text = if kind == "skills" { format!("---\n{fields}---\nSteps.\n") } else { fields };
                sandbox.write(&format!("project/.fermi/{kind}/s{index}/{file}"), text);
            }
            survives(&sandbox);
        }
    });
}

#[test]
fn one_huge_value_in_env_is_read_and_kept() {
    let mut random = fastrand::Rng::with_seed(7);
    let value: String = (0..8_000_000).map(|_| random.alphanumeric()).collect();
    let text = format!("ANTHROPIC_API_KEY={KEY}\nBUNDLE={value}\n");
    let sandbox = Sandbox::ready(json!({})).with(ENV, &text);
    survives(&sandbox);
    assert!(sandbox.read(ENV) == text);
}

#[test]
fn an_argument_of_endless_pairs_comes_to_an_end() {
    each(["a=", "a:", "--a ", "://"], |piece| {
        let settings = json!({ "mcp_servers": { "a": { "command": "sh", "args": [piece.repeat(50_000)] } } });
        let report = survives(&Sandbox::ready(json!({})).with(SHARED, settings.to_string()));
        assert_ne!(report["project_allows"], json!([]));
    });
}

#[test]
fn thousands_of_duplicate_keys_come_to_an_end() {
    let text =
        format!("{{\n{}  \"theme_mode\": \"light\"\n}}\n", "  \"theme_mode\": \"dark\",\n".repeat(10_000));
    let sandbox = Sandbox::ready(json!({})).with(SHARED, text);
    assert_eq!(survives(&sandbox)["effective"]["theme_mode"], "light");
    assert_eq!(sandbox.json(SHARED)["theme_mode"], "light");
}

#[test]
fn thousands_of_skills_and_of_stale_disabled_names_come_to_an_end() {
    let stale: Vec<String> = (0..3000).map(|index| format!("removed-skill-{index}")).collect();
    let sandbox = Sandbox::ready(json!({ "disabled_skills": stale }));
    for name in (0..3000).map(|index| format!("present-skill-{index}")) {
        sandbox.write(&format!("~/.fermi/skills/{name}/SKILL.md"), skill(&name));
    }
    assert_eq!(survives(&sandbox)["effective"]["skills"]["present-skill-2999"]["enabled"], true);
}

#[test]
fn a_thousand_repairs_are_made_and_undone_as_one() {
    let sandbox = Sandbox::ready(json!({}));
    for index in 0..500 {
        sandbox.write(&format!("~/.fermi/hooks/h{index}/hook.json"), r#"{"event": "Stop", "command": "sh"}"#);
        sandbox.write(&format!("~/.fermi/skills/s{index}/SKILL.md"), skill(&format!("My_Skill_{index}")));
    }
    let before = sandbox.fermi_files();
    let output = sandbox.run_limited(LIMITS, &["fix"]);
    assert!(output.status.success(), "{}: {:.300}", output.status, printed(&output));
    assert_eq!(sandbox.inspect()["problems"], json!([]));
    sandbox.run(&["undo"]);
    assert!(sandbox.fermi_files() == before);
}
