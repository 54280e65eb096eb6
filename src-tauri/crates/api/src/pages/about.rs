//! This app's own settings.

use base::Result;

use super::frame::{Wording, wording};
use crate::Context;
use crate::app::preferences::Appearance;

/// Saves the language and the theme, and gives the words for them.
pub fn set_appearance(Context { app, .. }: Context, appearance: Appearance) -> Result<Wording> {
    app.preferences.change(|chosen| chosen.appearance = appearance)?;
    Ok(wording(app))
}
