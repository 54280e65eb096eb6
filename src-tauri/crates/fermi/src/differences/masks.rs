//! Hiding secrets whole. Side by side, even their endings would say more than "same" or "different".

use base::command_line::command_line;
use base::secrets::{Redactor, TextKind, hidden};

use crate::mcp::server::{Server, Transport};

/// What stands for a secret.
pub(crate) const MASK: &str = "‹••••›";

/// With as many lines as `text` has.
pub(crate) fn text(text: &str, kind: TextKind, redactor: &Redactor) -> String {
    let (mut shown, mut done) = (String::new(), 0);
    for span in redactor.find(text, kind) {
        let (start, end) = (span.range.start.max(done), span.range.end.max(done));
        shown.push_str(&text[done..start]);
        shown.push_str(MASK);
        shown.extend(text[start..end].matches('\n'));
        done = end;
    }
    shown + &text[done..]
}

/// `redacted` is what the redactor made of `value`, knowing its name or flag.
fn word(value: &str, redacted: &str, redactor: &Redactor) -> String {
    if redacted == value {
        return value.to_owned();
    }
    let masked = text(value, TextKind::Configuration, redactor);
    if masked == value || redacted == hidden(value) { MASK.to_owned() } else { masked }
}

/// The value of a variable or a field.
pub(crate) fn named(name: &str, value: &str, redactor: &Redactor) -> String {
    word(value, &redactor.named(name, value), redactor)
}

pub(crate) fn command(program: &str, args: &[String], redactor: &Redactor) -> String {
    let args =
        args.iter().zip(redactor.arguments(args)).map(|(own, redacted)| word(own, &redacted, redactor));
    command_line(&text(program, TextKind::Configuration, redactor), &args.collect::<Vec<_>>())
}

/// What a server runs or connects to.
pub(crate) fn target(server: &Server, redactor: &Redactor) -> String {
    if server.transport == Transport::Stdio && !server.command.is_empty() {
        command(&server.command, &server.args, redactor)
    } else {
        text(&server.url, TextKind::Configuration, redactor)
    }
}
