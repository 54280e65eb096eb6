//! What every other crate needs: messages, errors, secrets and the operating system.

pub mod address;
mod catalogue;
pub mod clock;
pub mod command_line;
pub mod digest;
pub mod error;
pub mod log;
pub mod platform;
pub mod secrets;
pub mod spelling;
pub mod text;

pub use catalogue::{Language, MessageKey};
pub use error::{Error, ErrorKind, Result};
pub use text::Text;
