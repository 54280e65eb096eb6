//! The parts of a value that its writer meant the reader to replace, in English or Chinese.

use std::ops::Range;
use std::path::Path;

use base::secrets::is_secret_name;

use crate::matching::{is_among, pattern};

const CHINESE_CUES: &str = "你的 您的 你自己 您自己 填写 填入 请填 替换 输入你 请输入 在此 这里 此处 可选 必填 示例 例如 \
     绝对路径 完整路径 实际路径 项目路径 本地路径 路径到 用户名 申请的 获取的 换成 改为 改成 某某 ，如 比如 服务器IP 服务器地址 主机地址";
const CREDENTIAL_WORDS: &str = "key apikey token secret password passwd pass pwd pat credentials cookie";
const FILLER_WORDS: &str = "my the a an some test example sample dummy fake demo api access auth personal \
     bearer app client bot user db database value here goes string actual real secure super sk abc abc123 123";
const THINGS_OF_YOURS: &str = "key apikey token secret password pass name username user domain company org \
     site server host email project account instance workspace team app path id db database repo url";
const SAMPLE_USERS: &str = "username user_name user-name name you yourname me xxx 用户";
/// What follows these is the same in every copy of a project.
const INNER_FOLDERS: &str = "dist build src bin target out .venv venv node_modules";

pub(super) fn has_chinese(text: &str) -> bool {
    text.contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c))
}

fn has_chinese_cue(text: &str) -> bool {
    !text.is_ascii() && CHINESE_CUES.split_whitespace().any(|cue| text.contains(cue))
}

/// Where the samples are in `value`, which goes by `name`. In instructions, a value such as `password`
/// is a sample too; in someone's own settings it may be real.
pub(super) fn find(value: &str, name: &str, is_from_instructions: bool) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let guessed = match is_from_instructions {
        true => [
            stand_in(value, name).into_iter().collect(),
            stock_credentials(value, name),
            stock_address(value),
        ]
        .concat(),
        false => Vec::new(),
    };
    let rules = [
        phrase(value, name).into_iter().collect(),
        paths(value),
        bracketed(value, name),
        guessed,
        words(value),
    ];
    for span in rules.into_iter().flatten() {
        if found.iter().all(|other| span.end <= other.start || other.end <= span.start) {
            found.push(span);
        }
    }
    found.sort_by_key(|span| span.start);
    found
}

/// The name that `before` gives to what follows it, as in `?key=` or `"Authorization": "Bearer `.
pub(super) fn name_at_end(before: &str) -> Option<&str> {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(200))..];
    let named = pattern!(r#"([A-Za-z][A-Za-z0-9_.-]+)"? ?[=:] ?"?(?:(?i-u:Bearer|Basic|Token) )?$"#);
    match named.captures(before) {
        _ if pattern!(r#"://[^/?" ]*:$"#).is_match(before) => None,
        found => Some(found?.get(1)?.as_str()),
    }
}

/// It may be real, but reads like an example.
pub(super) fn is_doubtful(value: &str, name: &str) -> bool {
    let doubtful = pattern!(
        r"(?i-u)[/@.-]example\.|^example\.|%[a-z_]{4,}%|^\[-|^[a-z]0?1234567|[/@.](?:my)?company\.|(?:^|[=/])(?:my[-_][a-z_-]+|my(?:db|database|org|project|instance|app|server|host|user|bucket|repo)|192\.168\.[01]\.(?:1|10|100)|1\.2\.3\.4|123456[0-9]*|abc123|[a-z]+-123)(?:$|[/.&])"
    );
    let is_easy = pattern!(r"(?i-u)^(?:root|admin|test|postgres|mysql|guest)[0-9]*$|123456|abcdef|abc123");
    doubtful.is_match(value) || (is_secret_name(name) && is_easy.is_match(value))
}

/// A whole value that is an instruction, such as `paste your key here`.
fn phrase(value: &str, name: &str) -> Option<Range<usize>> {
    let lead = pattern!(r"^(?:-{0,2}[A-Za-z][A-Za-z0-9_.-]*(?:=|: ?))?(?:(?i-u:Bearer|Basic|Token) )?")
        .find(value)?;
    let start = if value[lead.end()..].starts_with(['/', '\\']) && lead.as_str().ends_with(':') {
        0
    } else {
        lead.end()
    };
    let (rest, name) = (&value[start..], name_at_end(&value[..start]).unwrap_or(name));
    let is_structured = rest.contains(['<', '{', '\u{1}']) || pattern!(r"^[!-~]*[/\\]").is_match(rest);
    let english = pattern!(
        r"(?i-u)^(?:\(?your [a-z0-9 '()-]+|(?:enter|insert|put|paste|add|replace|fill|set) (?:with |in )?your [a-z0-9 '()-]+|[a-z ]*(?:key|token|password|secret) (?:goes )?here|(?:absolute |full )?path (?:to|of) [a-z0-9 ._-]+)$"
    );
    let is_sample = if has_chinese(rest) {
        let is_path = rest.contains(['/', '\\']) && !rest.contains([' ', '，', ',']);
        let is_text = pattern!(r"(?i-u)prompt|description|instruction|message").is_match(name);
        let is_a_noun =
            pattern!(r"(?:密钥|秘钥|令牌|密码|路径|地址|账号|域名|端口|邮箱|[^ -~](?:ID|IP))(?:$|[，（(])")
                .is_match(rest);
        !is_path && !is_text && (has_chinese_cue(rest) || is_a_noun || is_secret_name(name))
    } else {
        english.is_match(rest) && rest.split(' ').count() <= 8
    };
    (is_sample && !is_structured).then_some(start..value.len())
}

fn bracketed(value: &str, name: &str) -> Vec<Range<usize>> {
    let brackets = pattern!(
        r#"(?-u:\B)<>$|<+[^<>\s"][^<>\n"]*>+|\{\{ ?[^{}".]+\}\}|\{[^{}":,]+\}|\[[^\[\]",:]+\]|【[^】]+】|＜[^＞]+＞"#
    );
    let is_sample = |found: &regex::Match| {
        let inside = found.as_str().trim_matches(|c| "<>{}[]【】＜＞".contains(c));
        let before = &value[..found.start()];
        let says_so = || {
            let is_shouted = inside.len() > 3 && pattern!(r"^[A-Z]{2}[A-Z0-9_ -]+$").is_match(inside);
            let names_it =
                pattern!(r"(?i-u)your|path[ _/-]to|(?:key|token|secret|password)$").is_match(inside);
            // Only a server's own setting can be a template that the server fills in.
            let is_a_place = pattern!(r"://[^/]*$|(?:Users|home)[/\\]$").is_match(before)
                || (name.is_empty() && value.starts_with("http"));
            is_shouted
                || (is_a_place && pattern!("^[A-Za-z_-]+$").is_match(inside))
                || names_it
                || has_chinese_cue(inside)
                || name_at_end(before).is_some_and(is_secret_name)
        };
        match found.as_str().as_bytes() {
            [b'<', ..] => {
                let is_mailbox = inside.contains('@') && before.ends_with(' ') && !says_so();
                let is_code =
                    value.contains("</") && !inside.contains("path") || inside.starts_with(['=', '!']);
                // As in a generated password.
                let is_inside_a_word = before.ends_with(|c: char| c.is_ascii_alphanumeric())
                    && value[found.end()..].starts_with(|c: char| c.is_ascii_alphanumeric());
                !(is_mailbox
                    || (is_inside_a_word && !says_so())
                    || is_code
                    || inside.ends_with(' ')
                    || before.ends_with("(?")
                    || before.ends_with("(?P"))
            }
            [b'{', b'{', ..] => true,
            _ => {
                says_so()
                    || (found.len() == value.len()
                        && pattern!(r"^-{0,2}[A-Za-z][a-z_. -]{2,}$").is_match(inside))
            }
        }
    };
    let span = |found: regex::Match| {
        // The answer will be a whole path, with its own first slash.
        let before = &value[..found.start()];
        let is_rooted = before == "/" || before.ends_with("=/");
        found.start() - usize::from(is_rooted)..found.end()
    };
    brackets
        .find_iter(value)
        .filter(|found| !found.as_str().contains('\u{1}'))
        .filter(is_sample)
        .map(span)
        .collect()
}

/// Up to a mount's target, a list's next item, or the part that is the same for everyone.
fn paths(value: &str) -> Vec<Range<usize>> {
    let path = pattern!(r#"(?:^|[=,;"' :])((?:[A-Za-z]:[/\\])?(?:<[^<>]*>|[^=,;"' :<>{}\[\]\x01])+)"#);
    let sample = |found: regex::Match| {
        let text = found.as_str();
        let is_address = text.starts_with("//") && !text.starts_with("///");
        let parts: Vec<&str> = text.split(['/', '\\']).filter(|part| !part.is_empty()).collect();
        let is_rooted = pattern!(r"^(?:[/\\~.]|[A-Za-z]:)").is_match(text);
        let is_sample_part = |index: usize| {
            let (part, before) = (parts[index], index.checked_sub(1).map_or("", |before| parts[before]));
            (is_among(before, "path") && is_among(part, "to"))
                || (before == "路径" && part == "到")
                || (is_among(before, "absolute full some your my") && is_among(part, "path"))
                || (is_among(before, "users home") && (is_among(part, SAMPLE_USERS) || part.starts_with('<')))
                || pattern!(r"(?i-u)^(?:(?:absolute|full)[_-])?path[_-]to(?:[_-]|$)").is_match(part)
                || (parts.len() > 1 && !part.contains('<') && has_chinese_cue(part))
                || (is_rooted && !part.contains('<') && (is_among(part, "your") || is_sample_word(part)))
        };
        let last = (0..parts.len()).rfind(|&index| is_sample_part(index))?;
        if is_address || text.starts_with('-') || (is_rooted && Path::new(text).exists()) {
            return None;
        }
        let inner = parts[last + 1..].iter().skip(1).find(|part| is_among(part, INNER_FOLDERS));
        let inner = inner.or(parts
            .get(last + 1)
            .filter(|part| is_among(part, INNER_FOLDERS) && !is_among(parts[last], "to")));
        let end = inner
            .and_then(|part| text.rfind(&format!("/{part}/")))
            .filter(|end| *end > 0)
            .unwrap_or(text.len());
        // In `file:///path`, two slashes belong to the scheme.
        Some(found.start() + if text.starts_with("///") { 2 } else { 0 }..found.start() + end)
    };
    path.captures_iter(value)
        .filter_map(|found| sample(found.get(1)?))
        .filter(|span| !span.is_empty())
        .collect()
}

fn parts_of(word: &str) -> Vec<&str> {
    word.split(['_', '-', '.']).filter(|part| !part.is_empty()).collect()
}

fn is_sample_word(word: &str) -> bool {
    let lower = word.to_lowercase();
    let parts = parts_of(&lower);
    let has = |list: &str| parts.iter().any(|part| is_among(part, list));
    let is_yours =
        |part: &&str| part.strip_prefix("your").is_some_and(|thing| is_among(thing, THINGS_OF_YOURS));
    let is_package = has("mcp") && !lower.starts_with("your");
    (has("your") && parts.len() > 1 && !is_package)
        || parts.iter().any(is_yours)
        || pattern!(r"^[Yy]our[A-Z][a-z]|^YOUR[A-Z]+$").is_match(word)
        || (parts.len() > 1
            && parts.last() == Some(&"here")
            && (has(CREDENTIAL_WORDS) || has(THINGS_OF_YOURS)))
        || pattern!(r"^_*(?:(?:change|replace)[_-]?(?:me|this|it)(?:$|[_-])|replace[_-]with|placeholder_*$)")
            .is_match(&lower)
        || parts.iter().any(|part| part.len() >= 3 && part.bytes().all(|byte| byte == b'x'))
        || pattern!(r"^x(?:\.x){3}$|x{6}|\*{3}|•{3}|[a-z0-9_-](?:\.{3}|…)").is_match(&lower)
        || has_chinese_cue(word)
}

fn words(value: &str) -> Vec<Range<usize>> {
    if ["...", "…"].contains(&value.trim_start_matches("Bearer ")) {
        return Vec::from_iter(value.find(['.', '…']).map(|start| start..value.len()));
    }
    // In a sentence, dots and everyday words mean nothing.
    let is_sentence = !value.contains(['{', '=', '-', '_'])
        && (value.split(' ').count() > 2 || value.contains(['，', '。']));
    let is_sentence = is_sentence || (has_chinese(value) && !value.contains(['/', ':', '@', '=']));
    let word = pattern!(r#"[^\s/\\:=?&,;"'<>{}\[\]()@#|\x01]+(?:@[A-Za-z0-9.-]+$)?"#);
    let span = |found: regex::Match| {
        let before = &value[..found.start()];
        let is_address = before.contains("://");
        let text = if is_address { found.as_str().split('@').next()? } else { found.as_str() };
        let is_a_name = text.starts_with('-') || value[found.start() + text.len()..].starts_with('=');
        if is_sentence || is_a_name || !is_sample_word(text.split('@').next()?) {
            // The host of `user@host` has its own turn.
            let host =
                found.as_str().split_once('@').map(|(_, host)| host).filter(|host| is_sample_word(host))?;
            return Some(found.end() - host.len()..found.end());
        }
        // Of `your-team.atlassian.net`, only the team is asked for.
        let own = match text.split_once('.') {
            Some((first, service)) if is_service(service) && is_sample_word(first) && !text.contains('@') => {
                first
            }
            _ => text,
        };
        Some(found.start()..found.start() + own.len())
    };
    let is_on_disk = || pattern!(r"^(?:/|[A-Za-z]:)").is_match(value) && Path::new(value).exists();
    let spans: Vec<_> = word.find_iter(value).filter_map(span).collect();
    if !spans.is_empty() && is_on_disk() { Vec::new() } else { spans }
}

fn is_service(domain: &str) -> bool {
    pattern!(r"^(?:[a-z0-9-]+\.)+[a-z]+$").is_match(domain)
        && !pattern!("example|company|domain|your|xxx").is_match(domain)
}

/// A value that only says what belongs in its place, or a gap where a key belongs.
fn stand_in(value: &str, name: &str) -> Option<Range<usize>> {
    let lead = pattern!(r"^(?:--[A-Za-z-]+=|.*[?&][A-Za-z_-]+=)?(?:(?i-u:Bearer) )?").find(value)?;
    let (rest, name) = (&value[lead.end()..], name_at_end(lead.as_str()).unwrap_or(name));
    let is_for_a_key =
        is_secret_name(name) && pattern!("(?i-u)key|token|secret|authorization").is_match(name);
    let is_no_key = pattern!(
        r"(?i-u)^(?:|todo|tbd|redacted|x+|0{6,}|[a-z]+[-_]|[_%]*(?:[a-z]{1,12}[-_ ])*(?:api)?(?:key|token)(?:123)?[_%]*|(?:[a-z]+ )*(?:key|token)(?: [a-z]+)+)$"
    );
    let repeats_its_name = || {
        let kind = name.rsplit(['_', '-']).next().unwrap_or_default().to_lowercase();
        let label = pattern!(
            r"(?i-u)^(?:(?:user|host|db|database|bucket|org)_?name|(?:project|app|client|account|tenant)_id)$"
        );
        label.is_match(rest) && !kind.is_empty() && rest.to_lowercase().contains(&kind)
    };
    let is_a_form = pattern!(r"^(?:true ?(?:\||/|or) ?false|(?:host|ip):port)$").is_match(rest);
    ((is_for_a_key && is_no_key.is_match(rest)) || repeats_its_name() || is_a_form)
        .then_some(lead.end()..value.len())
}

/// The parts of `http://host:port`.
fn stock_address(value: &str) -> Vec<Range<usize>> {
    let parts = pattern!(
        r"(?i-u)(?:://|@)(?:((?:[a-z]+[-_])?(?:host|hostname|ip))|[a-z0-9.-]+):((?:[a-z]+[-_])?port)(?:/|$)"
    )
    .captures(value);
    parts.iter().flat_map(|parts| parts.iter().skip(1).flatten()).map(|part| part.range()).collect()
}

/// `api-key` or `GITHUB_TOKEN` in a secret's place, and the parts of `user:password@host/dbname`.
fn stock_credentials(value: &str, name: &str) -> Vec<Range<usize>> {
    let is_stock = |word: &str| {
        let lower = word.to_lowercase();
        let parts = parts_of(lower.strip_prefix("my").unwrap_or(&lower));
        let is_credential = |part: &&str| is_among(part, CREDENTIAL_WORDS);
        let is_variable = pattern!(r"^[A-Z]+(?:_[A-Z]+)+$").is_match(word) && is_secret_name(word);
        is_variable
            || (parts.iter().any(is_credential)
                && parts.iter().all(|part| is_credential(part) || is_among(part, FILLER_WORDS)))
    };
    let mut spans = Vec::new();
    let login = pattern!(r"://([^/:@ ]+):([^/@ ]+)@([^/:? ]+)(?::([a-z0-9]+))?(?:/([A-Za-z_-]+))?");
    if let Some(parts) = login.captures(value).filter(|parts| is_stock(&parts[2])) {
        let stock = "user username myuser host hostname port db dbname database database_name db_name mydb mydatabase \
             cluster.mongodb.net";
        let is_sample = |part: &regex::Match| is_among(part.as_str(), stock) || is_stock(part.as_str());
        spans.extend(parts.iter().skip(1).flatten().filter(is_sample).map(|part| part.range()));
    }
    for word in pattern!(r#"([A-Za-z][A-Za-z0-9_-]*)(?:$|[&"])"#)
        .captures_iter(value)
        .filter_map(|found| found.get(1))
    {
        let before = &value[..word.start()];
        let owner = if ["", "Bearer "].contains(&before) { Some(name) } else { name_at_end(before) };
        let is_own_name = owner.is_some_and(|owner| owner.contains('_') && word.as_str().ends_with(owner));
        // `--auth token` names a method.
        let holds_secret = |owner: &str| is_secret_name(owner) && !owner.to_lowercase().ends_with("auth");
        if is_own_name || (owner.is_some_and(holds_secret) && is_stock(word.as_str())) {
            spans.push(word.range());
        }
    }
    spans
}
