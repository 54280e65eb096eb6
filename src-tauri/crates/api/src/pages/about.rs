//! This app's own settings and words.

use base::{Language, Result};

use super::frame::{Wording, wording};
use crate::Context;
use crate::app::preferences::Appearance;

/// Saves the language and the theme, and gives the words for them.
pub fn set_appearance(Context { app, .. }: Context, appearance: Appearance) -> Result<Wording> {
    app.preferences.change(|chosen| chosen.appearance = appearance)?;
    Ok(wording(app))
}

/// The names of pages, settings and their values in both languages, by their keys.
pub fn search_words(_: Context) -> Result<Vec<(&'static str, [&'static str; 2])>> {
    let both = Language::English.messages().into_iter().zip(Language::Chinese.messages().into_values());
    let searched = both
        .filter(|((key, _), _)| ["page.", "setting.", "value."].iter().any(|start| key.starts_with(start)));
    Ok(searched.map(|((key, english), chinese)| (key, [english, chinese])).collect())
}
