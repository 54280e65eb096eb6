//! The one search for secrets, which sees through the encodings that a program might store them in.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Output;
use std::sync::Mutex;

use crate::DATA;
use crate::sandbox::Sandbox;

/// How many encodings may be wrapped around each other.
const DEPTH: usize = 3;

/// All that commands have printed, by their sandbox's root.
static PRINTED: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// Whether `secret` can be read out of `bytes`.
pub fn reveals(bytes: &[u8], secret: &str) -> bool {
    fn search(bytes: &[u8], secret: &[u8], depth: usize) -> bool {
        if bytes.windows(secret.len()).any(|window| window == secret) {
            return true;
        }
        // Every decoding is shorter than its source, unless it found nothing to decode.
        let is_new = |decoded: &Vec<u8>| (secret.len()..bytes.len()).contains(&decoded.len());
        depth > 0
            && decodings(bytes, secret.len())
                .into_iter()
                .filter(is_new)
                .any(|inner| search(&inner, secret, depth - 1))
    }
    search(bytes, secret.as_bytes(), DEPTH)
}

fn decodings(bytes: &[u8], shortest: usize) -> Vec<Vec<u8>> {
    let mut all = vec![unescaped(bytes), byte_values(bytes)];
    for (digit, bits, alignments) in [(base64_digit as fn(u8) -> Option<u32>, 6, 4), (hex_digit, 4, 2)] {
        for run in bytes.split(|&byte| digit(byte).is_none()).filter(|run| run.len() > shortest) {
            let digits: Vec<u32> = run.iter().filter_map(|&byte| digit(byte)).collect();
            all.extend((0..alignments).map(|skipped| packed(&digits[skipped..], bits)));
        }
    }
    all
}

fn hex_digit(byte: u8) -> Option<u32> {
    char::from(byte).to_digit(16)
}

/// In the standard alphabet or the one for addresses.
fn base64_digit(byte: u8) -> Option<u32> {
    Some(u32::from(match byte {
        b'A'..=b'Z' => byte - b'A',
        b'a'..=b'z' => byte - b'a' + 26,
        b'0'..=b'9' => byte - b'0' + 52,
        b'+' | b'-' => 62,
        b'/' | b'_' => 63,
        _ => return None,
    }))
}

fn packed(digits: &[u32], bits: u32) -> Vec<u8> {
    let (mut bytes, mut buffer, mut held) = (Vec::new(), 0_u32, 0);
    for digit in digits {
        (buffer, held) = (buffer << bits | digit, held + bits);
        if held >= 8 {
            held -= 8;
            bytes.push((buffer >> held) as u8);
        }
    }
    bytes
}

/// Without JSON escapes and percent-encoding.
fn unescaped(mut rest: &[u8]) -> Vec<u8> {
    let number = |length: usize, digits: &[u8]| {
        digits.get(..length)?.iter().try_fold(0, |number, &digit| Some(number * 16 + hex_digit(digit)?))
    };
    let mut plain = Vec::new();
    loop {
        let (decoded, length) = match rest {
            [] => return plain,
            [b'\\', b'u', digits @ ..] if let Some(found) = number(4, digits).and_then(char::from_u32) => {
                plain.extend(found.to_string().bytes());
                (None, 6)
            }
            [b'%', digits @ ..] if let Some(byte) = number(2, digits) => (Some(byte as u8), 3),
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', escaped @ (b'"' | b'\\' | b'/'), ..] => (Some(*escaped), 2),
            [byte, ..] => (Some(*byte), 1),
        };
        plain.extend(decoded);
        rest = &rest[length..];
    }
}

/// The numbers in the text as bytes, as in `[115, 107]`.
fn byte_values(bytes: &[u8]) -> Vec<u8> {
    let numbers = bytes.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok()).collect()
}

impl Sandbox {
    pub fn note_printed(&self, output: &Output) {
        let mut printed = PRINTED.lock().unwrap();
        printed.entry(self.root.clone()).or_default().extend(output.stdout.iter().chain(&output.stderr));
    }

    pub fn has_printed(&self, secret: &str) -> bool {
        let printed = PRINTED.lock().unwrap().get(&self.root).cloned();
        reveals(&printed.unwrap_or_default(), secret)
    }

    /// The files that hold `secret`, in the project and in the data folder but for its trash.
    pub fn copies(&self, secret: &str) -> Vec<PathBuf> {
        let (data, mut files) = (self.path(DATA), self.everything());
        files.retain(|path, bytes| {
            let is_ours = path.starts_with(&data) && !path.starts_with(data.join("trash"));
            (is_ours || path.starts_with(&self.project)) && reveals(bytes, secret)
        });
        files.into_keys().collect()
    }

    /// Those files, and the output if any command has printed it.
    pub fn leaks(&self, secret: &str) -> Vec<PathBuf> {
        self.copies(secret).into_iter().chain(self.has_printed(secret).then(|| "the output".into())).collect()
    }

    #[track_caller]
    pub fn assert_no_leak(&self, secret: &str) {
        let leaks = self.leaks(secret);
        assert!(leaks.is_empty(), "{secret} is in {leaks:?}");
    }
}

#[test]
fn the_search_sees_through_each_encoding() {
    let secret = "p@ss/\"wörd\"??>";
    for encoded in [
        "cEBzcy8id8O2cmQiPz8+",
        "YXBAc3MvInfDtnJkIj8/Pg==",
        "YWJwQHNzLyJ3w7ZyZCI/Pz4=",
        "xcEBzcy8id8O2cmQiPz8-",
        "\"p@ss/\\\"w\\u00f6rd\\\"??>\"",
        "f704073732f2277c3b67264223f3f3e",
        "p%40ss%2F%22w%C3%B6rd%22%3F%3F%3E",
        "[112, 64, 115, 115, 47, 34, 119, 195, 182, 114, 100, 34, 63, 63, 62]",
        "eyJhIjogInBAc3MvXCJ3XHUwMGY2cmRcIj8/PiJ9",
    ] {
        assert!(reveals(encoded.as_bytes(), secret), "{encoded}");
        assert!(!reveals(encoded.as_bytes(), "p@ss/\"word\"??>"), "{encoded}");
    }
}

#[test]
fn the_search_covers_the_project_and_the_data_folder_but_not_its_trash() {
    let covered = [format!("{DATA}/history/seen/a"), format!("{DATA}/log.txt"), "project/deep/file".into()];
    let sandbox = Sandbox::empty().with(&format!("{DATA}/trash/a/.env"), "marker");
    for file in &covered {
        sandbox.write(file, "marker");
    }
    assert_eq!(sandbox.leaks("marker"), covered.map(|file| sandbox.path(&file)));
    sandbox.run_with(&["--not-an-option"], "");
    assert!(sandbox.has_printed("not-an-option"));
}
