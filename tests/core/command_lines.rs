//! A command is edited as one line, so its words must come back from that line as they were.

use base::command_line::{command_line, split_command};
use proptest::prelude::*;

use crate::support::seeded;

#[test]
fn a_typed_line_is_split_as_it_was_meant() {
    for (line, words) in [
        (r#""C:\Users\O'Brien\run.exe" C:\data"#, &[r"C:\Users\O'Brien\run.exe", r"C:\data"][..]),
        (r"say it\'s \\nas\share", &["say", "it's", r"\\nas\share"]),
        ("say “a b” ‘c d’", &["say", "a b", "c d"]),
        ("say ‘{“a”: 1}’", &["say", r#"{"a": 1}"#]),
        ("say \"a b” c", &["say", "a b", "c"]),
        ("say \"it’s “so”\"", &["say", "it’s “so”"]),
        ("say a\\ b \\\n  c # why", &["say", "a b", "c"]),
    ] {
        assert_eq!(split_command(line).unwrap(), words, "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn words_come_back_from_their_line(words in prop::collection::vec(r#"[a #$\\'"“”‘’`^]{0,4}"#, 1..4)) {
        let line = command_line(&words[0], &words[1..]);
        prop_assert_eq!(split_command(&line), Ok(words), "{}", line);
    }
}
