//! The id of a problem. Preferences hold the ids of dismissed ones, so what is digested here never changes.

use base::Text;
use base::digest::digest;
use base::text::Arg;

pub(super) fn of(path: &str, subject: Option<&str>, message: &Text) -> String {
    let subject = subject.map_or("None".to_owned(), |subject| format!("Some({})", quoted(subject)));
    digest(format!("{path}{subject}{}", spelt(message)).as_bytes())
}

fn spelt(message: &Text) -> String {
    let argument = |(name, value): (&String, &Arg)| match value {
        Arg::Plain(words) => format!("{}: Plain({})", quoted(name), quoted(words)),
        Arg::Nested(inner) => format!("{}: Nested({})", quoted(name), spelt(inner)),
    };
    let arguments: Vec<String> = message.args.iter().map(argument).collect();
    format!("Text {{ key: {}, args: {{{}}} }}", quoted(&message.key), arguments.join(", "))
}

fn quoted(words: &str) -> String {
    let escaped = |c: char| if c == '\'' { c.to_string() } else { c.escape_debug().to_string() };
    format!("\"{}\"", words.chars().map(escaped).collect::<String>())
}
