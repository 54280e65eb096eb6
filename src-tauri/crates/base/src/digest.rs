//! Short, stable names for bytes.

use sha2::{Digest, Sha256};

/// Sixteen hex digits that stand for `bytes` on every machine and in every version.
pub fn digest(bytes: &[u8]) -> String {
    let hash = Sha256::digest(bytes);
    format!("{:016x}", u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
}
