//! Turns JSON as people type it into JSON as Fermi reads it, changing only the slips.

use base::{MessageKey, message};
use serde_json::Value;

/// Broken JSON, rewritten so that it parses.
#[derive(Clone, Debug)]
pub struct Mended {
    pub text: String,
    pub value: Value,
    /// Nothing had to be guessed or dropped.
    pub certain: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slip {
    pub offset: usize,
    pub cause: MessageKey,
}

/// The first slip, and the text without any, if that is then a JSON object.
pub(super) fn mend(text: &str, allow_comments: bool) -> (Option<Slip>, Option<Mended>) {
    let mut mender = Mender { text, allow_comments, certain: true, ..Mender::default() };
    mender.run();
    let value = super::strictly(&mender.out, allow_comments).ok().filter(Value::is_object);
    let first = mender.slips.iter().min_by_key(|slip| slip.offset).copied();
    (first, value.map(|value| Mended { text: mender.out, value, certain: mender.certain }))
}

#[derive(Default)]
struct Mender<'a> {
    text: &'a str,
    allow_comments: bool,
    at: usize,
    out: String,
    slips: Vec<Slip>,
    certain: bool,
    closers: Vec<char>,
    /// Where the last token ended in `out`, if it was a whole value.
    value_end: Option<usize>,
    /// Where the last token stands in `out` and in `text`, if it was a comma.
    comma: Option<(usize, usize)>,
}

impl<'a> Mender<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn slip(&mut self, offset: usize, cause: MessageKey) {
        self.slips.push(Slip { offset, cause });
    }

    fn run(&mut self) {
        while let Some(next) = self.rest().chars().next() {
            match next {
                ' ' | '\t' | '\r' | '\n' => self.take(next, next.encode_utf8(&mut [0; 4])),
                '\u{feff}' | '\u{200b}' => {
                    let cause = if self.at == 0 {
                        message!("syntax.byte_order_mark")
                    } else {
                        message!("syntax.odd_space")
                    };
                    self.slip(self.at, cause);
                    self.take(next, "");
                }
                _ if next.is_whitespace() => {
                    self.slip(self.at, message!("syntax.odd_space"));
                    self.take(next, " ");
                }
                '`' if self.rest().starts_with("```") => self.code_fence(),
                '#' => self.comment(),
                '/' if self.rest().starts_with("//") || self.rest().starts_with("/*") => self.comment(),
                '"' | '\'' | '“' | '”' | '‘' | '’' | '＂' => self.string(next),
                _ => match punctuation(next) {
                    Some(mark) => self.punctuation(next, mark),
                    None => self.word(),
                },
            }
        }
        if !self.closers.is_empty() {
            // The rest of the file may be lost, so closing it is only a guess.
            self.slip(self.text.len(), message!("syntax.cut_short"));
            self.certain = false;
            self.drop_trailing_comma();
            let newline = crate::line_ending(self.text);
            while let Some(closer) = self.closers.pop() {
                let gap = if self.out.ends_with('\n') { "" } else { newline };
                self.out.push_str(&format!("{gap}{closer}{newline}"));
            }
        }
    }

    fn take(&mut self, typed: char, meant: &str) {
        self.at += typed.len_utf8();
        self.out.push_str(meant);
    }

    fn comment(&mut self) {
        let rest = self.rest();
        let length = match rest.strip_prefix("/*") {
            Some(body) => body.find("*/").map_or(rest.len(), |end| end + 4),
            None => rest[..rest.find('\n').unwrap_or(rest.len())].trim_end_matches('\r').len(),
        };
        if !self.allow_comments {
            self.slip(self.at, message!("syntax.comment"));
            self.certain = false;
        } else if let Some(words) = rest[..length].strip_prefix('#') {
            self.slip(self.at, message!("syntax.hash_comment"));
            self.out.push_str(&format!("//{words}"));
        } else {
            self.out.push_str(&rest[..length]);
        }
        self.at += length;
    }

    fn code_fence(&mut self) {
        self.slip(self.at, message!("syntax.code_fence"));
        let after = self.rest().trim_start_matches('`').trim_start_matches(char::is_alphanumeric);
        self.at = self.text.len() - after.trim_start_matches(['\r', '\n']).len();
    }

    fn drop_trailing_comma(&mut self) {
        if let Some((written, offset)) = self.comma.take() {
            self.out.remove(written);
            self.slip(offset, message!("syntax.trailing_comma"));
        }
    }

    fn begin_value(&mut self) {
        if let Some(end) = self.value_end.take().filter(|_| !self.closers.is_empty()) {
            self.out.insert(end, ',');
            self.slip(self.at, message!("syntax.missing_comma"));
        }
        self.comma = None;
    }

    fn punctuation(&mut self, typed: char, mark: char) {
        if typed != mark {
            self.slip(self.at, message!("syntax.full_width"));
        }
        match mark {
            '{' | '[' => {
                self.begin_value();
                self.closers.push(if mark == '{' { '}' } else { ']' });
            }
            '}' | ']' => {
                self.drop_trailing_comma();
                self.closers.pop();
            }
            ',' if self.comma.is_some() || self.closers.is_empty() => {
                self.slip(self.at, message!("syntax.trailing_comma"));
                return self.take(typed, "");
            }
            ',' => self.comma = Some((self.out.len(), self.at)),
            _ => self.comma = None,
        }
        self.take(typed, mark.encode_utf8(&mut [0; 4]));
        self.value_end = matches!(mark, '}' | ']').then_some(self.out.len());
    }

    fn word(&mut self) {
        let rest = self.rest();
        let ends = |c: char| c.is_whitespace() || punctuation(c).is_some() || "\"/#".contains(c);
        let length = rest.char_indices().skip(1).find(|(_, c)| ends(*c)).map_or(rest.len(), |(end, _)| end);
        let (word, after) = rest.split_at(length);
        let is_key = self.closers.last() == Some(&'}') && after.trim_start().starts_with([':', '：']);
        let literal = match word {
            "True" | "TRUE" => "true",
            "False" | "FALSE" => "false",
            "None" | "NULL" => "null",
            other => other,
        };
        if !is_key && serde_json::from_str::<Value>(literal).is_err() {
            self.slip(self.at, message!("syntax.unexpected"));
        }
        self.begin_value();
        if is_key {
            self.slip(self.at, message!("syntax.unquoted_key"));
            self.out.push_str(&Value::from(word).to_string());
        } else {
            if literal != word {
                self.slip(self.at, message!("syntax.capitalised"));
            }
            self.out.push_str(literal);
        }
        self.at += length;
        self.value_end = Some(self.out.len());
    }

    fn string(&mut self, opener: char) {
        self.begin_value();
        let closers = match opener {
            '"' => "\"",
            '\'' | '‘' | '’' => "'‘’",
            _ => "\"“”＂",
        };
        if opener != '"' {
            self.slip(
                self.at,
                if opener == '\'' {
                    message!("syntax.single_quotes")
                } else {
                    message!("syntax.curly_quotes")
                },
            );
        }
        let closers = if opener == '\'' { "'" } else { closers };
        let start = self.at + opener.len_utf8();
        let rest = &self.text[start..];
        let (end, body) = match escaped_body(rest, closers) {
            Some((end, body)) => (Some(end), body),
            None => {
                let end = rest
                    .find(|c| c == '\n' || closers.contains(c))
                    .filter(|&end| !rest[end..].starts_with('\n'));
                let raw = &rest[..end.unwrap_or(0)];
                self.slip(
                    start + raw.find('\\').unwrap_or(0),
                    if end.is_some() { message!("syntax.backslash") } else { message!("syntax.open_quote") },
                );
                // Only in a path is every backslash surely meant as one.
                let is_path = raw.get(1..3) == Some(":\\")
                    || ["\\\\", ".\\", "..\\", "~\\", "%"].iter().any(|start| raw.starts_with(start));
                self.certain &= is_path;
                let lead = if raw.starts_with("\\\\") && !raw.starts_with("\\\\\\") { "\\\\" } else { "" };
                (
                    end,
                    format!("{lead}{}", raw.replace("\\\\", "\\").replace('\\', "\\\\").replace('"', "\\\"")),
                )
            }
        };
        let Some(end) = end else {
            self.out.push_str(self.rest());
            self.at = self.text.len();
            return;
        };
        if body.contains('\t') {
            self.slip(start, message!("syntax.odd_space"));
        }
        self.out.push_str(&format!("\"{}\"", body.replace('\t', "\\t")));
        self.at = start + end + rest[end..].chars().next().map_or(0, char::len_utf8);
        self.value_end = Some(self.out.len());
    }
}

/// Where a string ends and its body between double quotes, if all its escapes are valid.
fn escaped_body(rest: &str, closers: &str) -> Option<(usize, String)> {
    let mut body = String::new();
    let mut characters = rest.char_indices();
    while let Some((offset, character)) = characters.next() {
        match character {
            _ if closers.contains(character) => return Some((offset, body)),
            '\n' => return None,
            '"' => body.push_str("\\\""),
            '\\' => match characters.next()?.1 {
                '\'' => body.push('\''),
                'u' if !rest.get(offset + 2..offset + 6)?.chars().all(|c| c.is_ascii_hexdigit()) => {
                    return None;
                }
                escaped @ ('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't' | 'u') => {
                    body.extend(['\\', escaped])
                }
                _ => return None,
            },
            _ => body.push(character),
        }
    }
    None
}

fn punctuation(typed: char) -> Option<char> {
    Some(match typed {
        '{' | '｛' => '{',
        '}' | '｝' => '}',
        '[' | '［' | '【' => '[',
        ']' | '］' | '】' => ']',
        ':' | '：' => ':',
        ',' | '，' | '、' => ',',
        _ => return None,
    })
}
