//! Reading files, editing their text, and the one place where they are written. It knows no setting of Fermi's.

pub mod commit;
pub mod content;
mod disk;
pub mod env;
pub mod jsonc;
mod lines;
mod memo;
pub mod merge;
mod names;
mod node;
mod overlay;
pub mod parallel;
mod read;
pub mod step;
pub mod tree;
pub mod upgrade;
pub mod yaml;

pub use content::Content;
pub use disk::Disk;
pub use lines::{Position, js_trim, line_ending};
pub use memo::Memo;
pub use names::{child, holds_credentials, is_editable, is_json, is_named};
pub use node::Kind;
pub use read::{MEGABYTE, TEXT_LIMIT, read_limited, utf8};
pub use step::{Edit, Move, Step};
