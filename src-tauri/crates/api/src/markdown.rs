//! Markdown that may be a stranger's, as HTML that can neither run nor load anything.

use base::address::is_web_address;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// HTML that is safe to put in the page.
#[derive(serde::Serialize, ts_rs::TS)]
pub struct Rendered {
    pub html: String,
}

/// A preview of text that may be a stranger's.
pub fn render(markdown: &str) -> Rendered {
    let mut kept_links = Vec::new();
    let mut shallowest = None;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    // The page around the preview has the first two levels of heading.
    let mut demoted = |level: HeadingLevel| {
        let top = *shallowest.get_or_insert(level as usize);
        HeadingLevel::try_from((level as usize + 3).saturating_sub(top).clamp(3, 6)).unwrap_or(level)
    };
    let inert = events.filter_map(|event| match event {
        Event::Html(source) | Event::InlineHtml(source) => Some(Event::Text(source)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::CodeBlock)),
        // A table's alignment would need a style attribute, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => {
            Some(Event::Start(Tag::Table(vec![pulldown_cmark::Alignment::None; columns.len()])))
        }
        Event::Start(Tag::Heading { level, .. }) => Some(Event::Start(Tag::Heading {
            level: demoted(level),
            id: None,
            classes: Vec::new(),
            attrs: Vec::new(),
        })),
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(demoted(level)))),
        Event::Start(Tag::Image { .. }) => Some(Event::Text("[".into())),
        Event::End(TagEnd::Image) => Some(Event::Text("]".into())),
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            kept_links.push_mut(is_web_address(dest_url)).then_some(event)
        }
        Event::End(TagEnd::Link) => kept_links.pop()?.then_some(event),
        other => Some(other),
    });
    let mut rendered = String::new();
    html::push_html(&mut rendered, inert);
    Rendered { html: rendered }
}
