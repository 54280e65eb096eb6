//! Other tools' files, pasted text and archives, turned into offers that the user can take. It only reads.

pub mod mcp;
pub mod skills;
