//! Finding secrets in text: by name, by a known prefix, by their place in an address, or by randomness.
//!
//! Each search goes through the text once.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::names::{Naming, could_be_secret, is_path, is_plain_word};
use super::recent::Recent;

/// The bytes of a text that seem to be a secret.
#[derive(Clone, Debug, PartialEq)]
pub struct SecretSpan {
    pub range: Range<usize>,
    /// Otherwise it only looks random, as an id may.
    pub is_sure: bool,
}

/// How readily something is taken for a secret.
#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    /// Settings, commands, addresses and what programs print.
    Configuration,
    /// People's sentences, where `token: see below` is not a credential and a long number is a commit.
    Prose,
}

/// In order, and none overlapping.
pub fn find(text: &str, kind: TextKind) -> Vec<SecretSpan> {
    static RECENT: Recent = Recent::new();
    RECENT.get(text, kind, search)
}

fn search(text: &str, kind: TextKind) -> Vec<SecretSpan> {
    let sure = by_prefix(text).chain(in_addresses(text)).chain(by_name(text, kind));
    let mut spans: Vec<_> = sure.map(|range| SecretSpan { range, is_sure: true }).collect();
    if kind == TextKind::Configuration {
        spans.extend(by_randomness(text).map(|range| SecretSpan { range, is_sure: false }));
    }
    joined(spans)
}

/// Ignores what only looks random.
pub fn has_sure_secret(text: &str) -> bool {
    find(text, TextKind::Configuration).iter().any(|span| span.is_sure)
}

pub(super) fn joined(mut spans: Vec<SecretSpan>) -> Vec<SecretSpan> {
    spans.sort_by_key(|span| span.range.start);
    spans.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps {
            kept.range.end = kept.range.end.max(next.range.end);
            kept.is_sure |= next.is_sure;
        }
        overlaps
    });
    spans
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("valid pattern")
}

/// The offset of `part`, which is a slice of `text`.
fn place_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// In JSON, the letter of an escape such as `\n` is not part of the word after it.
pub(super) fn after_escape(text: &str, start: usize) -> usize {
    start + usize::from(text[..start].ends_with('\\') && text[start..].starts_with(['n', 'r', 't']))
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
}

/// It has a long stretch that no word would have.
fn has_token_body(text: &str) -> bool {
    runs(text).any(|run| run.len() >= 20 || (run.len() >= 12 && !is_plain_word(run)))
}

fn by_prefix(text: &str) -> impl Iterator<Item = Range<usize>> {
    /// Nothing but a secret begins so.
    const DISTINCT: &str = "sk-(?:ant|or|proj|svcacct|kimi)-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_\
        |glpat-|xox[a-z]-|AIza|GOCSPX-|ya29\\.|shp(?:at|ss)_|lin_api_|sntry[su]_|dckr_pat_|apify_api_";
    /// Names may begin so too.
    const COMMON: &str = "(?:sk|xai|pplx|tvly|fc|nvapi|ctx7sk|pypi|xapp|tskey)-\
        |(?:sk|hf|r8|re|npm|gsk|ntn|sbp|e2b|phx|figd|pcsk|secret|dop_v1)_|AKIA|ASIA|ATATT|SG\\.|hvs\\.";
    static PREFIXED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(
            r"(?-u)(?:\b|\\[nrt])((?:(?:{DISTINCT})[\w.-]{{7}}|(?:{COMMON})[\w.-]{{15}}|eyJ[\w-]{{8,}}\.[\w.-]{{7}})[\w.-]*[\w-])"
        ))
    });
    static IS_DISTINCT: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^(?:{DISTINCT})")));
    static PRIVATE_KEY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?-u)PRIVATE KEY-----(?:\s|\\n)*([\w+/=\s\\]{16,}[A-Za-mo-z0-9+/=])"));
    let prefixed = PREFIXED
        .captures_iter(text)
        .filter_map(|found| found.get(1))
        .filter(|found| has_token_body(found.as_str()) || IS_DISTINCT.is_match(found.as_str()));
    let private_keys = PRIVATE_KEY.captures_iter(text).filter_map(|found| found.get(1));
    prefixed.chain(private_keys).map(|found| found.range())
}

fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || "\"'\\`<>“”‘’".contains(c)
}

/// What follows each `://`, to the end of its word.
fn addresses(text: &str) -> impl Iterator<Item = &str> {
    text.split("://").skip(1).filter_map(|rest| rest.split(is_delimiter).next())
}

/// Passwords before an `@`, and the paths of services whose address is itself the credential.
fn in_addresses(text: &str) -> impl Iterator<Item = Range<usize>> {
    const WEBHOOKS: [&str; 8] = [
        "hooks.slack.com/",
        "api.telegram.org/bot",
        "discord.com/api/webhooks/",
        "discordapp.com/api/webhooks/",
        "open.feishu.cn/open-apis/bot/v2/hook/",
        "open.larksuite.com/open-apis/bot/v2/hook/",
        "hooks.zapier.com/hooks/catch/",
        "api.day.app/",
    ];
    let secrets = addresses(text).filter_map(|address| {
        let webhook = WEBHOOKS.iter().find_map(|start| address.strip_prefix(start));
        webhook.filter(|path| path.len() >= 12).or_else(|| credential_in(address))
    });
    secrets.filter(|secret| could_be_secret(secret)).map(|secret| place_of(secret, text))
}

fn credential_in(address: &str) -> Option<&str> {
    let first_at = address.find('@')?;
    // People leave an @ or a slash in a password unescaped.
    let host_end = address[first_at..].find(['/', '?']).map_or(address.len(), |end| first_at + end);
    let login = &address[..address[..host_end].rfind('@')?];
    match login.split_once(':') {
        Some((user, _)) if user.contains('/') => None,
        Some((_, rest)) if rest.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok()) => None,
        // As in `postgres:postgres`, the well-known login of a server on one's own computer.
        Some((user, password)) if user == password && is_plain_word(user) => None,
        Some((user, password)) if !has_token_body(user) => Some(password),
        _ => Some(login).filter(|login| !login.contains('/') && has_token_body(login)),
    }
}

fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-.".contains(byte)
}

fn by_name(text: &str, kind: TextKind) -> Vec<Range<usize>> {
    /// Part of every name that may mark a secret.
    static TELLING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(?i-u)key|token|secret|pass|pwd|pat\b|auth|sig|credential|cookie|bearer|basic |-(?:u|-user)[ "]"#,
        )
    });
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(hit) = TELLING.find_at(text, from) {
        let bytes = text.as_bytes();
        let start =
            hit.start() - bytes[from..hit.start()].iter().rev().take_while(|b| is_name_byte(b)).count();
        let start = after_escape(text, start).min(hit.start());
        let end = start + bytes[start..].iter().take_while(|byte| is_name_byte(byte)).count();
        let (name, rest) = (&text[start..end], &text[end..]);
        let naming = Naming::of(name);
        let is_setting = naming == Naming::Secret && kind == TextKind::Configuration;
        let listed = if is_setting { listed_values(rest) } else { Vec::new() };
        if let Some(last) = listed.last() {
            from = place_of(last, text).end;
            found
                .extend(listed.into_iter().filter(|own| could_be_secret(own)).map(|own| place_of(own, text)));
            continue;
        }
        let (value, is_secret) = match naming {
            _ if ["Bearer", "Basic"].contains(&name) => {
                let value = rest.strip_prefix(' ').map(bare_value);
                (value, value.is_some_and(|value| value.len() >= 16 && has_token_body(value)))
            }
            _ if ["-u", "--user"].contains(&name) => {
                // In `python -u C:\server.py`, the colon is a drive's.
                let login = flag_value(rest).filter(|login| !is_path(login));
                let password = login.and_then(|login| login.split_once(':')).map(|(_, own)| own);
                let is_group = |own: &str| own.starts_with('/') || own.parse::<u16>().is_ok();
                (password, password.is_some_and(|own| !is_group(own) && !is_plain_word(own)))
            }
            naming @ (Naming::Secret | Naming::Ambiguous) => {
                let value = named_value(name, rest);
                let is_in_query = start > 0 && b"?&".contains(&bytes[start - 1]);
                let naming = match kind {
                    _ if is_in_query => Naming::Secret,
                    TextKind::Prose => Naming::Ambiguous,
                    TextKind::Configuration => naming,
                };
                let is_one_word = |value: &str| {
                    value.is_ascii() && value.len() >= 6 && !value.contains([' ', '(', '[', '{'])
                };
                let fits = |value: &str| kind == TextKind::Configuration || is_one_word(value);
                (value, value.is_some_and(|value| naming.marks(value) && fits(value)))
            }
            _ => (None, false),
        };
        found
            .extend(value.filter(|value| is_secret && could_be_secret(value)).map(|own| place_of(own, text)));
        // Only a short value that was passed over is searched again, which keeps this linear.
        let passed = value.filter(|value| is_secret || value.len() > 200);
        from = passed.map_or(end, |value| place_of(value, text).end).max(hit.end());
    }
    found
}

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// What `rest`, the text after a name, gives it: as a field, a header, a variable or a flag.
fn named_value<'a>(name: &str, rest: &'a str) -> Option<&'a str> {
    let after_quote = rest.trim_start_matches('\\').strip_prefix(QUOTES);
    let after_name = after_quote.unwrap_or(rest).trim_start_matches([' ', '\t']);
    let value = if let Some(after) = after_name.strip_prefix('=').filter(|after| !after.starts_with('=')) {
        let is_spaced = rest.starts_with(' ');
        let after = if is_spaced { after.trim_start_matches(' ') } else { after };
        // In `"KEY=", "x"`, the quote closes a string and opens nothing.
        quoted_value(after).filter(|own| !own.starts_with([',', ']', '}', '\n'])).unwrap_or(bare_value(after))
    } else if let Some(after) = after_name.strip_prefix([':', '：']) {
        let is_header =
            name.contains('-') || ["authorization", "cookie", "apikey"].contains(&&*name.to_lowercase());
        match quoted_value(after.trim_start()) {
            Some(value) if after_quote.is_some() || after.starts_with(' ') => value,
            _ if after_quote.is_some() => long_number(after.trim_start())?,
            _ if !(is_header || after.starts_with(' ')) => return None,
            _ if name.eq_ignore_ascii_case("cookie") => after.split(['"', '\'', '\n', '\\']).next()?.trim(),
            _ => bare_value(without_scheme(after.trim_start_matches(' '))),
        }
    } else if name.starts_with('-') {
        flag_value(rest)?
    } else {
        return None;
    };
    Some(without_scheme(value))
}

/// The items of the JSON list that `rest`, the text after a name, gives it, as far as they are strings or long numbers.
fn listed_values(rest: &str) -> Vec<&str> {
    fn after(mark: char, text: &str) -> Option<&str> {
        Some(text.strip_prefix('"').unwrap_or(text).trim_start().strip_prefix(mark)?.trim_start())
    }
    let (mut values, mut next) =
        (Vec::new(), after(':', rest).and_then(|own| own.strip_prefix('[')).map(str::trim_start));
    while let Some(value) = next.and_then(|item| quoted_value(item).or_else(|| long_number(item))) {
        values.push(value);
        next = after(',', &rest[place_of(value, rest).end..]);
    }
    values
}

/// A password of digits alone is often written without quotes. Fewer than four are a count or a switch.
fn long_number(text: &str) -> Option<&str> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_whole = !rest.starts_with(|c: char| c == '.' || c.is_ascii_alphabetic());
    (digits.len() >= 4 && is_whole).then_some(digits)
}

fn without_scheme(value: &str) -> &str {
    let schemes = ["Bearer ", "bearer ", "Basic ", "Token ", "token ", "Bot ", "ApiKey ", "Api-Key "];
    schemes.iter().find_map(|scheme| value.strip_prefix(scheme)).unwrap_or(value)
}

/// The word after a flag, in a command line or in a JSON list.
fn flag_value(rest: &str) -> Option<&str> {
    let value = match rest.strip_prefix('"').and_then(|after| after.trim_start().strip_prefix(',')) {
        Some(after) => quoted_value(after.trim_start()).or_else(|| long_number(after.trim_start()))?,
        None => rest.strip_prefix(' ').map(|after| quoted_value(after).unwrap_or(bare_value(after)))?,
    };
    Some(value).filter(|value| !value.starts_with('-'))
}

fn bare_value(text: &str) -> &str {
    text.split(|c| is_delimiter(c) || "&;".contains(c)).next().unwrap_or_default()
}

/// The inside of the string that `text` begins with. In JSON within JSON, its quotes are escaped.
fn quoted_value(text: &str) -> Option<&str> {
    let unescaped = text.trim_start_matches('\\');
    let inside = unescaped.strip_prefix(QUOTES)?;
    if unescaped.len() < text.len() || !unescaped.starts_with('"') {
        return inside
            .split(|c| QUOTES.contains(&c) || c == '\n')
            .next()
            .map(|own| own.trim_end_matches('\\'));
    }
    let mut is_escaped = false;
    let end = inside.bytes().position(|byte| {
        let closes = byte == b'\n' || (byte == b'"' && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    Some(&inside[..end.unwrap_or(inside.len())])
}

/// Letters and digits take turns in it more often than in any word.
pub(super) fn looks_random(word: &str) -> bool {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let pairs = || word.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let (all, turns) = (pairs().count(), pairs().filter(|pair| kind(&pair[0]) != kind(&pair[1])).count());
    let is_mixed = |run: &str| {
        run.contains(|c: char| c.is_ascii_digit()) && run.contains(|c: char| c.is_ascii_alphabetic())
    };
    let has_both_cases = word != word.to_ascii_lowercase() && word != word.to_ascii_uppercase();
    runs(word).any(|run| is_mixed(run) && (run.len() >= 32 || (run.len() >= 16 && turns * 4 >= all)))
        || (has_both_cases && all >= 8 && turns * 20 >= all * 9)
}

fn is_uuid(word: &str) -> bool {
    word.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && word.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-')
}

fn by_randomness(text: &str) -> impl Iterator<Item = Range<usize>> {
    static LONG_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)[A-Za-z0-9][\w+-]{19,}=*"));
    /// As far back as the beginning of a path or an address is looked for.
    const CONTEXT: usize = 300;
    let is_secret = move |found: &regex::Match| {
        let word = found.as_str();
        if !looks_random(word) && !is_uuid(word) {
            return false;
        }
        let before = &text[text.ceil_char_boundary(found.start().saturating_sub(CONTEXT))..found.start()];
        let lead = before.rsplit(|c: char| c != '\\' && is_delimiter(c)).next().unwrap_or_default();
        let is_in_name = |c: char| c.is_ascii() && is_name_byte(&(c as u8));
        let name = before.trim_end_matches(|c| !is_in_name(c)).rsplit(|c| !is_in_name(c)).next();
        let is_hex = word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_commit = is_hex && word.len() == 40 && (lead.ends_with(['@', '#']) || lead.contains("git"));
        let is_named_id =
            !lead.ends_with('/') && name.is_some_and(|name| Naming::of(name) == Naming::Identifier);
        let place = lead.rsplit('=').next().unwrap_or_default();
        // A variable's name, and not base64 with its padding.
        let is_name = word.ends_with('=') && text[found.end()..].starts_with(|c: char| !is_delimiter(c));
        match lead.split_once("://") {
            _ if is_commit || is_named_id || is_name => false,
            Some((_, host)) => host.contains(['/', '?']),
            None => !is_uuid(word) && !is_path(place) && !place.starts_with("/") && !place.starts_with('@'),
        }
    };
    let whole = move |found: regex::Match| after_escape(text, found.start())..found.end();
    LONG_WORD.find_iter(text).filter(is_secret).map(whole)
}
