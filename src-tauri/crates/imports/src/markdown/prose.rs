//! What stands outside a Markdown text's code: its comments, and the files that it mentions.

use std::ops::Range;

use crate::matching::pattern;

/// An `@path`.
pub(crate) struct Mention {
    /// With its `@`.
    pub range: Range<usize>,
    pub path: String,
}

impl Mention {
    /// Whether it can hardly be a person, a package or an annotation.
    pub(crate) fn looks_like_a_file(&self) -> bool {
        let file =
            pattern!(r"^(\.{1,2}/|~/|/\w|\$(\d|ARGUMENTS))|/$|\.[A-Za-z]\w{0,7}$|^(README|LICENSE|\w+file)$");
        file.is_match(&self.path)
    }
}

/// Each line with where it starts, and whether it belongs to a fenced block.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let (mut next, mut open) = (0, None::<&str>);
    text.split_inclusive('\n').map(move |line| {
        let (start, was_open) = (next, open.is_some());
        next += line.len();
        let words = line.trim();
        let rest = words.trim_start_matches(if words.starts_with('~') { '~' } else { '`' });
        let fence = &words[..words.len() - rest.len()];
        match open {
            None if fence.len() >= 3 && !rest.contains('`') => open = Some(fence),
            Some(opening) if rest.is_empty() && fence.starts_with(opening) => open = None,
            _ => {}
        }
        (start, line, was_open || open.is_some())
    })
}

/// In order, leaving out those in code.
pub(crate) fn mentions(text: &str) -> Vec<Mention> {
    let span_or_mention = pattern!(r"``.+?``|`[^`]+`|(?:^|[\s*])(@(?:\\ |[^\s`，。；：！？、（）])+)");
    let mut mentions = Vec::new();
    for (start, line, _) in lines(text).filter(|(_, line, is_code)| !is_code && line.contains('@')) {
        for found in span_or_mention.captures_iter(line).filter_map(|found| found.get(1)) {
            // A pattern, as in `@scope/*`.
            if found.as_str().contains("/*") {
                continue;
            }
            let written =
                found.as_str().trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"', '\'', '*']);
            let path = written[1..].split('#').next().unwrap_or_default().replace("\\ ", " ");
            let start = start + found.start();
            mentions
                .extend((!path.is_empty()).then(|| Mention { range: start..start + written.len(), path }));
        }
    }
    mentions
}

/// The text without the `<!-- -->` comments that begin a line.
pub(crate) fn without_comments(text: &str) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    for (start, line, is_code) in lines(text) {
        if start < copied || is_code || !line.trim_start().starts_with("<!--") {
            continue;
        }
        let Some(length) = text[start..].find("-->") else { break };
        kept.push_str(&text[copied..start]);
        copied = start + length + "-->".len();
        copied += usize::from(text[copied..].starts_with('\n'));
    }
    kept + &text[copied..]
}
