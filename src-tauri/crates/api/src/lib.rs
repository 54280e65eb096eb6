//! Everything that the window and the command line may ask: a table of [`calls`], and their handlers in [`pages`].

mod app;
pub mod calls;
mod host;
pub mod inspection;
pub mod markdown;
pub mod pages;
pub mod verdict;

pub use app::preferences::{Preferences, Theme};
pub use app::{App, Folders, TestOverrides};
pub use host::{Context, Desktop, NoDesktop, Notice, Pickable};
