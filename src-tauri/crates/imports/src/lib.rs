//! Other tools' files, pasted text and archives, turned into offers that the user can take. It only reads.

// What every source is read through, and what it yields.
pub mod homes;
pub mod item;
mod matching;
mod tool_file;

// What commands, agents and memory are written in.
mod markdown;

// A converter for each kind of thing.
pub mod agents;
mod claude_settings;
pub mod commands;
pub mod hooks;
pub mod mcp;
pub mod memory;
pub mod permissions;
pub mod providers;
pub mod skills;
mod tool_names;

// The sources.
pub mod setup;
pub mod tools;
