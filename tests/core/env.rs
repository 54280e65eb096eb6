use fermi::report::Startup;
use fermi::variables::Origin;
use fermi::{Report, Snapshot};
use files::env::EnvFile;
use serde_json::json;

use crate::support::*;

#[test]
fn the_line_that_wins_is_the_one_that_changes() {
    let with = |text, value| EnvFile::parse(text).with("K", value);
    assert_eq!(
        with("# keys\r\nK=old\r\n  K = 'last' \r\nX=1", "new"),
        "# keys\r\nK=old\r\n  K = 'new' \r\nX=1"
    );
    assert_eq!(with("X=1", "new"), "X=1\nK=new\n");
    assert_eq!(with("K=\r\n", "new"), "K=new\r\n");
    assert_eq!(with("", "'quoted'"), "K=\"'quoted'\"\n");
    assert_eq!(EnvFile::parse("K=1\n# K=2\nK=3\nKK=4\n").without("K"), "# K=2\nKK=4\n");
}

#[test]
fn a_saved_key_beats_the_shell_and_leaves_its_profile_alone() {
    let mut sandbox = Sandbox::ready(json!({}))
        .with(ENV, "ANTHROPIC_API_KEY=first-000000000001\nANTHROPIC_API_KEY=second-00000000002\n");
    sandbox.write("~/.zshrc", "export ANTHROPIC_API_KEY=shell-000000000003\n");
    sandbox.env.insert("ANTHROPIC_API_KEY".into(), "shell-000000000003".into());
    let key = sandbox.report().providers.get("anthropic").unwrap().key.clone().unwrap();
    assert_eq!((key.origin, key.ending.as_deref(), key.hides_shell), (Origin::EnvFile, Some("0002"), true));

    sandbox.apply(change!("provider", "set_key", "id": "anthropic", "pasted": KEY));
    assert_eq!(sandbox.effective()["providers"]["anthropic"]["key_ends_with"], "a1b2");
    sandbox.apply(change!("provider", "remove", "id": "anthropic"));
    assert_eq!(sandbox.read("~/.zshrc"), "export ANTHROPIC_API_KEY=shell-000000000003\n");
}

#[test]
fn lines_that_fermi_misreads_are_put_right_and_nothing_is_lost() {
    for (typed, meant) in [
        ("export A=1\n", "A=1\n"),
        ("$env:A = \"1\"\r\n", "A=\"1\"\r\n"),
        ("OPENAI_API_KEY=1 # work\r\nB=2\r\n", "# work\r\nOPENAI_API_KEY=1\r\nB=2\r\n"),
        ("A: 1\n", "A=1\n"),
        ("A=1\nA=2\n", "# A=1\nA=2\n"),
        ("export A=1\nA=2\n", "export A=1\nA=2\n"),
        ("A=\"first\nsecond\"\n", "A=\"first\nsecond\"\n"),
        ("A=ab#cd\nURL=http://x/?a=b\n", "A=ab#cd\nURL=http://x/?a=b\n"),
    ] {
        let sandbox = Sandbox::empty().with(ENV, typed);
        sandbox.fix();
        assert_eq!(sandbox.read(ENV), meant);
    }
}

#[test]
fn a_repair_that_alters_a_value_is_made_only_when_asked_for_by_itself() {
    for (typed, code, meant) in [
        ("A=ab #cd\r\nB=2\r\n", "env_comment", "#cd\r\nA=ab\r\nB=2\r\n"),
        ("A=\"x # y\" # work\n", "env_comment", "# work\nA=\"x # y\"\n"),
        ("A=\"x\" # Ann's\n", "env_comment", "# Ann's\nA=\"x\"\n"),
        ("A=“1”\n", "env_quote", "A=1\n"),
        ("A=s3cr3t'\n", "env_quote", "A=s3cr3t\n"),
    ] {
        let sandbox = Sandbox::empty().with(ENV, typed);
        sandbox.fix();
        assert_eq!(sandbox.read(ENV), typed);
        sandbox.repair(code);
        assert_eq!(sandbox.read(ENV), meant);
    }
}

#[test]
fn a_missing_key_raises_no_alarm_until_the_shell_has_answered() {
    use fermi::{Shell, ShellState};
    let report = Sandbox::ready(json!({})).with(ENV, "").report();
    assert_eq!(report.startup, Startup::Crash);
    let shell = Shell::new([], ShellState::Checking).into();
    let waiting = Report::resolve(Snapshot { shell, ..report.snapshot.clone() });
    assert_eq!((waiting.startup, waiting.problems.len()), (Startup::Checking, 0));
}

#[test]
fn a_projects_env_never_supplies_our_proxy() {
    let report = Sandbox::empty().with("project/.env", "HTTPS_PROXY=http://127.0.0.1:9\n").report();
    assert_eq!(
        (report.variables.value("HTTPS_PROXY").is_some(), report.variables.trusted("HTTPS_PROXY")),
        (true, None)
    );
}
