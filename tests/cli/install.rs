//! `install-fermi` with an archive. The window tests cover the download. The stand-in for Fermi is a shell script,
//! so on Windows only refusals are tested here, and `tests/core/windows.rs` installs a real program.

use std::io::Write;

use base::platform::OS;
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{EntryType, Header};

use crate::sandbox::Sandbox;
use crate::{each, printed};

const ARCHIVE: &str = "~/fermi.tar.gz";
const CHECKSUM: &str = "~/fermi.tar.gz.sha256";
const PROGRAM: &str = "~/.fermi/bin/fermi";
/// It answers only in an empty folder that is not the user's home.
const NEW: &str = "#!/bin/sh\n[ -z \"$(ls -A)\" ] && [ ! -d ~/.fermi ] && echo 0.4.0\n";
const FERMI: Entry = file("fermi", NEW);

/// A kind, a name, and the text or the target.
type Entry<'a> = (EntryType, &'a str, &'a str);

const fn file<'a>(name: &'a str, text: &'a str) -> Entry<'a> {
    (EntryType::Regular, name, text)
}

fn link<'a>(name: &'a str, target: &'a str) -> Entry<'a> {
    (EntryType::Symlink, name, target)
}

/// Names go in as they are, which the library's own setters would refuse.
fn header(kind: EntryType, name: &str, size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_mode(0o4777);
    header.set_size(size);
    header.set_cksum();
    header
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn archive(entries: &[Entry]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(kind, name, text) in entries {
        let (target, text) = if kind.is_symlink() || kind.is_hard_link() { (text, "") } else { ("", text) };
        let mut header = header(kind, name, text.len() as u64);
        header.set_link_name_literal(target).unwrap();
        header.set_cksum();
        builder.append(&header, text.as_bytes()).unwrap();
    }
    gzip(&builder.into_inner().unwrap())
}

fn with_old_fermi(archive: &[u8]) -> Sandbox {
    let sandbox = (Sandbox::empty().with(ARCHIVE, archive).with(PROGRAM, "#!/bin/sh\necho 0.3.1\n"))
        .with("~/.fermi/bin/skills/shipped.md", "old")
        .with("~/.fermi/bin/skills/mine/SKILL.md", "mine")
        .with("~/.fermi/staged/fermi", "stale");
    #[cfg(unix)]
    sandbox.chmod(PROGRAM, 0o755);
    sandbox
}

impl Sandbox {
    #[cfg(unix)]
    fn install(&self, flags: &[&str]) -> String {
        self.run(&[&["install-fermi", self.path(ARCHIVE).to_str().unwrap()], flags].concat())
    }

    #[track_caller]
    fn refuses_to_install(&self, limits: &str, why: &str) {
        let before = self.fermi_files();
        let output = self.run_limited(limits, &["install-fermi", self.path(ARCHIVE).to_str().unwrap()]);
        assert_eq!(output.status.code(), Some(1));
        assert!(printed(&output).contains(why), "{}", printed(&output));
        assert!(self.fermi_files() == before, "files changed");
    }
}

#[cfg(unix)]
#[test]
fn an_update_keeps_the_users_files_and_drops_a_staged_one() {
    use sha2::{Digest, Sha256};

    let bytes = archive(&[FERMI, file("./skills/shipped.md", "new"), link("skills/program", "../fermi")]);
    let sandbox = with_old_fermi(&bytes);
    sandbox.link("~/.fermi/bin/dangling", "~/nowhere");
    let before = sandbox.fermi_files();
    assert!(sandbox.install(&["--dry-run"]).contains("Fermi 0.4.0 would be installed"));
    assert!(sandbox.fermi_files() == before);

    assert!(sandbox.install(&[]).contains("was not checked"));
    sandbox.write(CHECKSUM, format!("{:X} *other-name\r\n", Sha256::digest(&bytes)));
    assert!(sandbox.install(&[]).contains("checksum matches"));
    let texts = ["fermi", "skills/program", "skills/shipped.md", "skills/mine/SKILL.md"];
    assert_eq!(texts.map(|name| sandbox.read(&format!("~/.fermi/bin/{name}"))), [NEW, NEW, "new", "mine"]);
    assert!(sandbox.exists("~/.fermi/bin/dangling"));
    assert_eq!(sandbox.mode(PROGRAM), 0o755);
    assert_eq!(std::fs::read_dir(sandbox.path("~/.fermi")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_bin_that_is_a_link_stays_one() {
    each([true, false], |has_target| {
        let sandbox = Sandbox::empty().with(ARCHIVE, archive(&[FERMI]));
        if has_target {
            sandbox.write("~/tools/bin/other", "kept");
        }
        sandbox.link("~/.fermi/bin", "~/tools/bin");
        sandbox.install(&[]);
        assert!(sandbox.path("~/.fermi/bin").is_symlink());
        assert_eq!(sandbox.read("~/tools/bin/fermi"), NEW);
        assert_eq!(sandbox.exists("~/tools/bin/other"), has_target);
    });
}

#[cfg(unix)]
#[test]
fn a_running_fermi_goes_on_through_an_update() {
    let sandbox = with_old_fermi(&archive(&[FERMI]));
    // A real program, since the system refuses to write to one that runs. Another process copies it, so that no
    // test's child inherits it open for writing.
    assert!(sandbox.isolated("cp").arg("/bin/cat").arg(sandbox.path(PROGRAM)).status().unwrap().success());
    let mut running = sandbox.isolated(sandbox.path(PROGRAM)).spawn().unwrap();
    sandbox.install(&[]);
    running.stdin.take().unwrap().write_all(b"alive").unwrap();
    assert_eq!(running.wait_with_output().unwrap().stdout, b"alive");
    assert_eq!(sandbox.read(PROGRAM), NEW);
}

#[test]
fn a_bad_archive_changes_nothing() {
    let good = archive(&[FERMI]);
    let mut tampered = good.clone();
    tampered[good.len() - 6] ^= 1;
    let long_name = "a".repeat(2_000_000);
    let folders = vec![(EntryType::Directory, "same", ""); 10_001];
    let rows = [
        (Vec::new(), "damaged"),
        (b"<html>".to_vec(), "damaged"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (good[..good.len() - 1].to_vec(), "damaged"),
        (tampered, "damaged"),
        (archive(&[FERMI, FERMI]), "damaged"),
        (archive(&[(EntryType::GNULongName, "long", &long_name), FERMI]), "damaged"),
        (archive(&[FERMI, file("../../settings.json", "{}")]), "leads outside"),
        (archive(&[FERMI, file("..\\outside", "")]), "leads outside"),
        (archive(&[FERMI, file("C:outside", "")]), "leads outside"),
        (archive(&[FERMI, file("fermi:stream", "")]), "leads outside"),
        (archive(&[FERMI, link("out", "../..")]), "leads outside"),
        (archive(&[FERMI, link("out", "/")]), "leads outside"),
        #[cfg(unix)]
        (archive(&[FERMI, link("here", "."), link("out", "here/..")]), "leads outside"),
        (archive(&[FERMI, (EntryType::Link, "out", "../../staged/fermi")]), "leads outside"),
        #[cfg(unix)]
        (archive(&[FERMI, link("a", "."), file("a/b", "")]), "damaged"),
        (archive(&[FERMI, (EntryType::Fifo, "pipe", "")]), "neither a file nor a folder"),
        (gzip(header(EntryType::Regular, "huge", 2 << 30).as_bytes()), "more than 1024 MB"),
        (archive(&folders), "10000 files"),
        (archive(&[file("README.md", "")]), "not Fermi’s archive"),
        (archive(&[file(OS.fermi_program(), "#!/no/such/loader\n")]), "does not start here"),
        #[cfg(unix)]
        (archive(&[file("fermi", "#!/bin/sh\necho 0.4.0; echo broken >&2; exit 1\n")]), "broken"),
        #[cfg(unix)]
        (archive(&[file("fermi", "#!/bin/sh\necho hello\n")]), "did not answer as Fermi does"),
    ];
    each(rows, |(bytes, why)| with_old_fermi(&bytes).refuses_to_install("true", why));
}

#[test]
fn an_entry_with_a_whole_path_is_refused() {
    let sandbox = with_old_fermi(b"");
    sandbox.write(ARCHIVE, archive(&[FERMI, file(sandbox.path("~/x").to_str().unwrap(), "")]));
    sandbox.refuses_to_install("true", "leads outside");
}

#[test]
fn a_wrong_or_unreadable_checksum_changes_nothing() {
    each([("0".repeat(64), "does not match"), ("Not Found".into(), "holds no SHA-256")], |(text, why)| {
        with_old_fermi(&archive(&[FERMI])).with(CHECKSUM, text).refuses_to_install("true", why);
    });
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_changes_nothing() {
    let bytes = archive(&[FERMI, file("large", &"a".repeat(1_000_000))]);
    let limits = "trap '' XFSZ; ulimit -f 100";
    with_old_fermi(&bytes).refuses_to_install(limits, "File too large");
    Sandbox::empty().with(ARCHIVE, &bytes).refuses_to_install(limits, "File too large");
}
