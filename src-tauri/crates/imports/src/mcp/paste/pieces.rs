//! Dividing pasted text into settings and commands, without the prose and Markdown around them.

use base::Error;

use super::shell::{self, Command};
use crate::matching::pattern;
use crate::mcp::samples::has_chinese;

pub(super) enum Piece {
    Settings(String),
    Commands(Vec<Command>),
    Unreadable(Error),
}

pub(super) fn of(text: &str) -> Vec<Piece> {
    let lines: Vec<&str> = text.lines().collect();
    let is_fence = |line: &&str| pattern!(r"^[\s>]*(?:```+|~~~+)[^`]*$").is_match(line);
    let parts: Vec<&[&str]> = lines.split(is_fence).collect();
    // A lone fence may have opened a block or closed one.
    let blocks: Vec<_> = if parts.len() > 2 { parts.into_iter().skip(1).step_by(2).collect() } else { parts };
    blocks.into_iter().flat_map(|block| in_block(&unquoted(block))).collect()
}

/// Without the marks of a Markdown quotation.
fn unquoted<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let stripped: Option<Vec<_>> = lines.iter().map(|line| line.trim_start().strip_prefix('>')).collect();
    stripped.unwrap_or_else(|| lines.to_vec())
}

fn in_block(lines: &[&str]) -> Vec<Piece> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at).map(|line| line.trim()) {
        let rest = &lines[at..];
        at += if let Some(length) = settings_length(rest) {
            pieces.push(Piece::Settings(rest[..length].join("\n")));
            length
        } else if line.is_empty() || pattern!(r"^(?:#|//|::|(?i-u:rem) )").is_match(line) {
            1
        } else if !is_prose(line) {
            let (commands, length) = shell::statement(rest);
            pieces.push(commands.map_or_else(Piece::Unreadable, Piece::Commands));
            length
        } else if let Some(start) =
            pattern!(r#"[:：] *(\{ *(?:"|$))"#).captures(line).and_then(|found| found.get(1))
        {
            let rest = [&[&line[start.start()..]], &rest[1..]].concat();
            let length = json_length(&rest);
            pieces.push(Piece::Settings(rest[..length].join("\n")));
            length
        } else {
            // A single word in code type is a name, more often than a command.
            let spans = line.split('`').skip(1).step_by(2);
            let is_alone = line.starts_with('`') && line.ends_with('`');
            let spans = spans.filter(|span| is_alone || span.contains(' ') || span.starts_with("http"));
            pieces.extend(spans.flat_map(|span| in_block(&[span])));
            let after_label = pattern!(
                r"^[^`]*[:：] *((?:https?://[!-~]*(?:/mcp|/sse)/?|(?:npx|uvx|docker run|[a-z]+ mcp add) [ -_a-~]+))$"
            );
            pieces.extend(after_label.captures(line).into_iter().flat_map(|found| in_block(&[&found[1]])));
            1
        };
    }
    pieces
}

fn is_prose(line: &str) -> bool {
    let line = shell::without_prompt(line);
    let first = line.split([' ', '=']).next().unwrap_or_default();
    let is_path = first.contains(['/', '\\']) && !first.contains('：');
    pattern!(r"^(?:[A-Z][a-z']*[,:.]?(?: |$)|[A-Za-z]+: |[-*+] |[0-9]+[.)、]|[*`|(\[!])").is_match(line)
        || pattern!(r"^<(?:!--|/|(?:details|summary|div|p|a|b|br|img|h[1-6])[ />])").is_match(line)
        || (has_chinese(first) && !is_path)
}

/// How many of `lines` are JSON, TOML or YAML, if the first is.
fn settings_length(lines: &[&str]) -> Option<usize> {
    let first = lines[0].trim();
    let while_matching = |pattern: &regex::Regex| {
        1 + lines[1..].iter().take_while(|line| line.trim().is_empty() || pattern.is_match(line)).count()
    };
    if pattern!(r"^\[+mcp_?[sS]ervers").is_match(first) {
        Some(while_matching(pattern!(r#"^(?:\s|[\[\]}#"'“]|[A-Za-z0-9_.-]+ *=)"#)))
    } else if pattern!(r"^(?:mcpServers|mcp_servers|servers):$").is_match(first) {
        Some(while_matching(pattern!(r"^[\s#-]")))
    } else {
        starts_json(first).then(|| json_length(lines))
    }
}

fn starts_json(line: &str) -> bool {
    pattern!(r#"^\s*(?:\{|\[\s*(?:\{|$)|["'“][^"'”]+["'”]\s*[:：]|[A-Za-z_]+: *\{)"#).is_match(line)
}

/// Up to where its brackets close, and no further member follows.
fn json_length(lines: &[&str]) -> usize {
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate() {
        let bare = pattern!(r#""(?:[^"\\]|\\.)*"|//.*"#).replace_all(line, "");
        depth += bare.matches(['{', '[']).count() as isize - bare.matches(['}', ']']).count() as isize;
        let goes_on =
            lines.get(index + 1).is_some_and(|next| next.trim_start().starts_with('"') && starts_json(next));
        if depth <= 0 && !goes_on {
            return index + 1;
        }
    }
    lines.len()
}
