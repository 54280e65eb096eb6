//! How much context Fermi needs. Its first request alone is about 15,200 tokens.

use base::Text;

/// With less, Fermi compacts before nearly every message, or its own instructions are cut off.
pub const FLOOR: u64 = 32_000;
/// Leaves about 26,000 tokens for the conversation.
pub const WORKABLE: u64 = 65_536;

/// A context size as its maker would write it: 65,536 is 64K, and 128,000 is 128K.
pub fn in_words(tokens: u64) -> Text {
    Text::verbatim(&match tokens {
        ..1000 => tokens.to_string(),
        _ if tokens.is_multiple_of(1024) && !tokens.is_multiple_of(1000) => format!("{}K", tokens / 1024),
        _ => format!("{}K", tokens / 1000),
    })
}
