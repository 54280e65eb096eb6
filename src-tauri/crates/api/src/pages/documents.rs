//! The text editor.

use base::Result;
use changes::clashes::Contest;
use fermi::documents::{self, Document};
use fermi::problem::Problem;

use crate::Context;
use crate::markdown::{self, Rendered};

/// A file's real text, to be edited.
pub fn document(Context { app, .. }: Context, id: String, follow_link: bool) -> Result<Document> {
    documents::open(&app.report(), &id, follow_link)
}

/// Where `text` and the file on disk clash, since both were `base`.
pub fn contest_document(
    Context { app, .. }: Context,
    id: String,
    follow_link: bool,
    base: String,
    text: String,
) -> Result<Contest> {
    let report = app.report();
    let theirs = documents::open(&report, &id, follow_link)?.text;
    Ok(Contest::of(&documents::editable_path(&report, &id)?, [&base, &text, &theirs]))
}

/// The problems that a file would have with this text.
pub fn check_document(Context { app, .. }: Context, id: String, text: String) -> Result<Vec<Problem>> {
    documents::check(&app.report(), &id, &text)
}

/// HTML that can neither run nor load anything.
pub fn render_markdown(_: Context, text: String) -> Result<Rendered> {
    Ok(markdown::render(&text))
}
