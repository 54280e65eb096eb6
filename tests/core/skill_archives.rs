//! Zips as repositories and Windows make them: with links, with thousands of other files, and with local names.

use std::io::Write;
use std::path::{Path, PathBuf};

use imports::skills::archive::{self, Source};
use imports::skills::{SkillOffer, sources};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::*;
use crate::window::skill_text;

/// A text that begins with `-> ` makes a link.
fn zip_of<'a>(sandbox: &Sandbox, entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> PathBuf {
    let path = sandbox.path("~/download.zip");
    let mut zip = ZipWriter::new(std::fs::File::create(&path).unwrap());
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in entries {
        match text.strip_prefix("-> ") {
            Some(target) => zip.add_symlink(name, target, options).unwrap(),
            None => {
                zip.start_file(name, options).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap();
    path
}

/// Respells names as Windows would have written them.
fn respell(path: &Path, names: &[(&str, &[u8])]) {
    let mut bytes = std::fs::read(path).unwrap();
    for at in 0..bytes.len() {
        for (old, new) in names {
            if bytes[at..].starts_with(old.as_bytes()) {
                bytes[at..at + old.len()].copy_from_slice(new);
            }
        }
        // The system that made an entry stands 5 bytes into its record in the directory.
        if bytes[at..].starts_with(b"PK\x01\x02") {
            bytes[at + 5] = 0;
        }
    }
    std::fs::write(path, bytes).unwrap();
}

fn files_of(offer: &SkillOffer) -> Vec<String> {
    let line = |(path, file): (PathBuf, &files::Content)| {
        let name = path.display().to_string().replace('\\', "/");
        (name != "SKILL.md").then(|| format!("{name}={}", str::from_utf8(file.bytes().unwrap()).unwrap()))
    };
    offer.content().unwrap().leaves("".as_ref()).into_iter().filter_map(line).collect()
}

fn notes(offer: &SkillOffer) -> Vec<&str> {
    offer.notes.iter().map(|note| note.key.as_str()).collect()
}

#[test]
fn links_within_the_archive_become_copies_and_one_that_leaves_it_stops_only_its_own_skill() {
    let (sandbox, one, two) = (Sandbox::empty(), skill_text("one"), skill_text("two"));
    let entries = [
        ("repo/AGENTS.md", "-> /etc/hosts"),
        ("repo/commands/git:commit.md", ""),
        ("repo/shared/data.csv", "1"),
        ("repo/one/SKILL.md", &one),
        ("repo/one/a.md", "A"),
        ("repo/one/b.md", "-> a.md"),
        ("repo/one/data", "-> ../shared"),
        ("repo/one/gone", "-> nothing"),
        ("repo/one/here", "-> ."),
        ("repo/one/loop", "-> loop"),
        ("repo/two/SKILL.md", &two),
        ("repo/two/keys", "-> ../../../.env"),
    ];
    let offers = sources::at(&zip_of(&sandbox, entries)).unwrap();
    assert_eq!(files_of(&offers[0]), ["a.md=A", "b.md=A", "data/data.csv=1"]);
    assert_eq!(notes(&offers[0]), ["skills.links_copied", "skills.links_broken"]);
    assert_eq!(offers[1].content().unwrap_err().code(), "error.archive_link");
}

#[test]
fn links_that_multiply_count_against_the_limit() {
    let (sandbox, text) = (Sandbox::empty(), skill_text("one"));
    let link = |index: usize| (format!("d{}/l{index}", index / 10), format!("-> ../d{}", index / 10 + 1));
    let links: Vec<_> = (0..60).map(link).collect();
    let links = links.iter().map(|(name, target)| (name.as_str(), target.as_str()));
    let zip = zip_of(&sandbox, links.chain([("d0/SKILL.md", text.as_str()), ("d6/file", "x")]));
    assert_eq!(sources::at(&zip).err().unwrap().code(), "error.too_many_entries");
}

#[cfg(unix)]
#[test]
fn a_folder_with_links_that_stay_inside_it_is_installed() {
    let sandbox = Sandbox::empty().with("~/tool/SKILL.md", skill_text("tool")).with("~/tool/docs/a.md", "A");
    sandbox.link("~/tool/more/b.md", "~/tool/docs/a.md");
    base::platform::link("docs".as_ref(), &sandbox.path("~/tool/ref")).unwrap();
    let offer = || sources::at(&sandbox.path("~/tool")).unwrap().remove(0);
    assert_eq!(files_of(&offer()), ["docs/a.md=A", "more/b.md=A", "ref/a.md=A"]);
    sandbox.link("~/tool/keys", ENV);
    assert_eq!(offer().content().unwrap_err().code(), "error.archive_link");
}

#[test]
fn the_limits_count_what_is_installed() {
    let (sandbox, small, large) = (Sandbox::empty(), skill_text("small"), skill_text("large"));
    let others: Vec<String> = (0..11_000).map(|index| format!("repo/large/{index}")).collect();
    let skills = [("repo/small/SKILL.md", small.as_str()), ("repo/large/SKILL.md", &large)];
    let zip = zip_of(&sandbox, others.iter().map(|name| (name.as_str(), "")).chain(skills));
    let source = Source { subfolder: Some("small".into()), ..Source::picked(&zip) };
    assert!(archive::offers(&zip, &source).unwrap()[0].content().is_ok());
    let codes = |offer: &SkillOffer| offer.fault.clone().map(|fault| fault.key);
    let faults: Vec<_> = sources::at(&zip).unwrap().iter().map(codes).collect();
    assert_eq!(faults, [Some("error.too_many_entries".into()), None]);
}

#[test]
fn names_from_chinese_windows_are_read_and_others_are_refused_by_name() {
    let (sandbox, text) = (Sandbox::empty(), skill_text("tool"));
    let zip = zip_of(&sandbox, [("SKILL.md", &*text), ("AAAA.md", "1"), ("BBBB.md", "2"), ("CCCC/x", "3")]);
    // The last is valid UTF-8 too.
    respell(
        &zip,
        &[("AAAA", b"\xcb\xb5\xc3\xf7"), ("BBBB", b"\xb2\xce\xbf\xbc"), ("CCCC", b"\xcd\xbc\xc6\xac")],
    );
    let offer = sources::at(&zip).unwrap().remove(0);
    assert_eq!(files_of(&offer), ["参考.md=2", "图片/x=3", "说明.md=1"]);
    assert_eq!(notes(&offer), ["skills.names_chinese"]);

    let zip = zip_of(&sandbox, [("SKILL.md", &*text), ("AAAA.md", "1")]);
    respell(&zip, &[("AAAA", b"caf\x82")]);
    assert_eq!(sources::at(&zip).err().unwrap().code(), "skills.name_unreadable");
    for pair in [["a/b", "a\\b"], ["a", "a/b"]] {
        let zip = zip_of(&sandbox, [("SKILL.md", &*text), (pair[0], "1"), (pair[1], "2")]);
        assert_eq!(sources::at(&zip).err().unwrap().code(), "skills.name_twice");
    }
}

#[test]
fn a_new_name_and_a_mended_header_are_said() {
    let mut sandbox = Sandbox::empty()
        .with("~/moved/skills/tool/SKILL.md", "---\nname: My Tool\ndescription: Use when: testing\n---\n");
    sandbox.env.insert("CLAUDE_CONFIG_DIR".into(), sandbox.path("~/moved").display().to_string());
    let offers = sources::of_other_tools(&sandbox.report().snapshot);
    assert_eq!(notes(&offers[0]), ["skills.header_mended", "skills.renamed"]);
}

#[tokio::test]
async fn signs_in_a_github_address_keep_their_meaning() {
    for (branch, asked) in [("R&D", "R&D"), ("a=b+c", "a=b+c"), ("c%23", "c%23"), ("fix%2Fit", "fix/it")] {
        let is_right = move |head: &str| head.contains(&format!("/owner/repo/zip/{asked} "));
        let github =
            crate::key_checks::serve(move |head| (if is_right(head) { 429 } else { 404 }, ().into()));
        let net = services::net::Net::new(Default::default(), Some(github)).unwrap();
        let typed = format!("https://github.com/owner/repo/tree/{branch}");
        let error = services::skills::offers(&net, &typed, &|_| ()).await.err().unwrap();
        assert_eq!(error.code(), "error.status_busy", "{branch}");
    }
}
