//! Kills, full disks and other writers.

#[cfg(unix)]
use std::collections::BTreeSet;
use std::io::Write;
#[cfg(unix)]
use std::os::unix::{fs::MetadataExt, process::CommandExt};
use std::time::Duration;
#[cfg(unix)]
use std::time::Instant;

use serde_json::json;

use crate::sandbox::*;
#[cfg(unix)]
use crate::{BINARY, DATA, PATIENCE, leaks::reveals};

#[cfg(unix)]
#[test]
fn a_kill_at_any_moment_leaves_each_file_whole_and_no_secret_astray() {
    let sandbox = Sandbox::ready(json!({}));
    let old = [ENV, SETTINGS].map(|file| sandbox.read(file));
    let start = || {
        [ENV, SETTINGS].iter().zip(&old).for_each(|(file, text)| sandbox.write(file, text));
        drop(std::fs::remove_dir_all(sandbox.path(&format!("{DATA}/history"))));
        let mut child = sandbox.command(&["set-key", "openai"]).spawn().unwrap();
        child.stdin.take().unwrap().write_all(KEY.as_bytes()).unwrap();
        (child, Instant::now())
    };
    let strays = || {
        sandbox
            .everything()
            .into_iter()
            .filter(|(path, bytes)| *path != sandbox.path(ENV) && reveals(bytes, KEY))
            .map(|(path, _)| path)
            .collect::<Vec<_>>()
    };
    assert!(start().0.wait().unwrap().success());
    let new = [ENV, SETTINGS].map(|file| sandbox.read(file));

    // The moment of the kill drifts towards the middle of the save, wherever that is on this machine.
    let (mut random, mut delay) = (fastrand::Rng::with_seed(7), Duration::from_millis(20));
    let mut outcomes = [0; 3];
    for _ in 0..300 {
        let (mut child, began) = start();
        std::thread::sleep(delay.mul_f64(0.85 + random.f64() * 0.3).saturating_sub(began.elapsed()));
        child.kill().unwrap();
        child.wait().unwrap();
        let now = [ENV, SETTINGS].map(|file| sandbox.read(file));
        let done = [&old, &[new[0].clone(), old[1].clone()], &new]
            .iter()
            .position(|whole| **whole == now)
            .expect("whole files, in order");
        outcomes[done] += 1;
        delay = delay.mul_f64([1.03, 1.0, 0.97][done]);
        let killed = Instant::now();
        while let Some(stray) = strays().first() {
            assert!(killed.elapsed() < PATIENCE, "{stray:?} holds the key");
        }
    }
    println!("old, half-way and new: {outcomes:?}");
    assert!(outcomes[0] > 0 && outcomes[2] > 0);
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_loses_nothing() {
    // History keeps a file's comments and none of its values, so each of these fills a different file first.
    let paddings = [("# padding\n".repeat(2000), ".jsonl"), (format!("A={}\n", "x".repeat(20_000)), ".env")];
    for (padding, full) in paddings {
        let sandbox = Sandbox::ready(json!({})).with(ENV, format!("{padding}ANTHROPIC_API_KEY={KEY}\n"));
        let before = sandbox.fermi_files();
        // A limit on file size fails a write part-way, as a full disk does, and needs no privileges.
        let script = "trap '' XFSZ; ulimit -f 16; echo sk-new | \"$0\" set-key openai";
        let output = sandbox.isolated("sh").args(["-c", script, BINARY]).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(full),
            "{output:?}"
        );
        assert!(sandbox.fermi_files() == before);
        assert!(!sandbox.run_with(&["undo"], "").status.success());
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_loses_nothing() {
    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::ready(json!({}));
    // Root may write anywhere, so it runs a copy of the binary as someone who may not.
    let binary = sandbox.root.join("fermi-settings");
    assert!(sandbox.isolated("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    let mut command = sandbox.isolated(&binary);
    if sandbox.root.metadata().unwrap().uid() == 0 {
        sandbox
            .everything()
            .keys()
            .for_each(|path| std::os::unix::fs::chown(path, Some(NOBODY), None).unwrap());
        command.uid(NOBODY);
    }
    sandbox.chmod("~/.fermi", 0o555);
    let before = sandbox.read(SETTINGS);
    let output = command.args(["set", "theme_mode", "\"dark\""]).output().unwrap();
    sandbox.chmod("~/.fermi", 0o755);
    assert!(String::from_utf8_lossy(&output.stderr).contains("read-only"), "{output:?}");
    assert_eq!(sandbox.read(SETTINGS), before);
}

fn add_servers(sandbox: &Sandbox, prefix: &str, count: usize) {
    (0..count).for_each(|index| {
        drop(sandbox.run(&["set", &format!("mcp_servers.{prefix}{index}"), r#"{"command": "sh"}"#]))
    });
}

#[test]
fn copies_writing_at_once_lose_no_change() {
    let sandbox = Sandbox::empty();
    std::thread::scope(|scope| {
        drop(["a", "b", "c"].map(|prefix| scope.spawn(|| add_servers(&sandbox, prefix, 25))))
    });
    assert_eq!(sandbox.json(SETTINGS)["mcp_servers"].as_object().unwrap().len(), 75);
}

#[test]
fn a_file_that_is_half_written_in_place_is_waited_for() {
    let sandbox = Sandbox::ready(json!({}));
    let whole = |round| format!("{{\"x_round\": {round}, \"x_padding\": \"{}\"}}", "x".repeat(200));
    for (round, cut) in [0, 0, 1, 20, 150].into_iter().enumerate() {
        let text = whole(round);
        let mut file = std::fs::File::create(sandbox.path(SETTINGS)).unwrap();
        file.write_all(&text.as_bytes()[..cut]).unwrap();
        let mut child = sandbox.command(&["set", "theme_mode", "\"dark\""]).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(120));
        file.write_all(&text.as_bytes()[cut..]).unwrap();
        drop(file);
        assert!(child.wait().unwrap().success());
        let settings = sandbox.json(SETTINGS);
        assert_eq!([&settings["x_round"], &settings["theme_mode"]], [&json!(round), &json!("dark")]);
    }
}

/// Windows cannot swap two files, so there a write just after our last look is lost.
#[cfg(unix)]
#[test]
fn a_writer_that_takes_no_lock_is_never_overwritten_from_a_stale_read() {
    let sandbox = Sandbox::empty().with(SETTINGS, r#"{"x_count": 0}"#);
    let (path, staged) = (sandbox.path(SETTINGS), sandbox.path("~/.fermi/settings.json.tmp"));
    std::thread::scope(|scope| {
        let ours = scope.spawn(|| {
            let saves = |budget: &u64| {
                let output = sandbox.run_with(&["set", "context_budget_percent", &budget.to_string()], "");
                // Giving up on a file that never holds still is fine, if it is said.
                let gave_up =
                    output.status.code() == Some(1) && crate::printed(&output).contains("settings.json");
                assert!(output.status.success() || gave_up, "{output:?}");
                output.status.success()
            };
            (1..=40).filter(saves).collect::<BTreeSet<_>>()
        });
        let (mut count, mut seen) = (0, BTreeSet::new());
        while !ours.is_finished() {
            // It reads what it last wrote, unless we put an older file back.
            std::thread::sleep(Duration::from_millis(fastrand::u64(5..15)));
            let mut settings = sandbox.json(SETTINGS);
            assert_eq!(settings["x_count"], count);
            seen.extend(settings["context_budget_percent"].as_u64());
            count += 1;
            settings["x_count"] = count.into();
            std::fs::write(if count % 2 == 0 { &path } else { &staged }, settings.to_string()).unwrap();
            drop(std::fs::rename(&staged, &path));
        }
        // The other writer may itself overwrite a save of ours, but hardly most of them.
        let saved = ours.join().unwrap();
        assert!(seen.intersection(&saved).count() * 2 > saved.len(), "saved {saved:?}, but saw {seen:?}");
    });
}
