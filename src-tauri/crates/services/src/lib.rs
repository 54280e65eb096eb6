//! Whatever leaves the process: requests, other programs and the keychain. Each job is bounded, is cancelled by
//! being dropped, and writes none of Fermi's settings.

// What the jobs share.
mod download;
pub mod net;
mod process;
pub mod progress;

// The jobs of each feature.
pub mod hooks;
pub mod install;
pub mod installed;
pub mod mcp;
pub mod open;
pub mod providers;
pub mod proxy;
pub mod registry;
pub mod setup;
pub mod shell;
pub mod sign_in;
pub mod skills;
pub mod test_message;
