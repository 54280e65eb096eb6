//! Asking providers about keys and models, and keeping spare keys.

pub mod check;
pub mod discover;
pub mod lists;
pub mod local;
pub mod relay;
pub mod spares;
