//! Testing MCP servers, and searching for them.

pub mod probe;
pub mod registry;
mod sse;
