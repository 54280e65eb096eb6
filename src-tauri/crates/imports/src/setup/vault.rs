//! The secrets of a saved setup, encrypted with `age` under a passphrase.

use std::path::Path;

use age::{DecryptError, scrypt};
use base::secrets::Secret;
use base::{Result, bail, error};
use base64::prelude::*;
use serde::{Deserialize, Serialize};

use super::format::{check_values, damaged};

/// scrypt takes 2 to this power in KiB, so 256 MB. It is fixed, since a slower computer must open the file.
const WORK: u8 = 18;
/// A file decides how much memory trying its passphrase takes. This allows 1 GB.
const MOST_WORK: u8 = 20;
const SHORTEST_PASSPHRASE: usize = 8;

#[derive(Serialize, Deserialize)]
struct Vault {
    /// The file's, so that nobody without the passphrase can give the keys to other servers.
    checksum: String,
    /// By their numbers. A sign-in's token has no value.
    values: Vec<Option<String>>,
}

pub(super) fn check(passphrase: &Secret) -> Result<()> {
    if passphrase.expose().trim().chars().count() < SHORTEST_PASSPHRASE {
        bail!("setup.passphrase_short", count = SHORTEST_PASSPHRASE);
    }
    Ok(())
}

pub(super) fn lock(values: Vec<Option<String>>, checksum: &str, passphrase: &Secret) -> String {
    let mut recipient = scrypt::Recipient::new(passphrase.expose().into());
    recipient.set_work_factor(WORK);
    let plain = serde_json::to_vec(&Vault { checksum: checksum.to_owned(), values }).expect("plain data");
    BASE64_STANDARD.encode(age::encrypt(&recipient, &plain).expect("one recipient, in memory"))
}

pub(super) fn open(
    keys: &str,
    checksum: &str,
    passphrase: &Secret,
    path: &Path,
) -> Result<Vec<Option<String>>> {
    let mut identity = scrypt::Identity::new(passphrase.expose().into());
    identity.set_max_work_factor(MOST_WORK);
    let locked = BASE64_STANDARD.decode(keys).map_err(|_| damaged(path))?;
    let plain = age::decrypt(&identity, &locked).map_err(|cause| match cause {
        DecryptError::DecryptionFailed => error!("setup.wrong_passphrase"),
        DecryptError::ExcessiveWork { .. } => error!("setup.too_much_work", file = path),
        _ => damaged(path),
    })?;
    check_values(&plain, path)?;
    let vault: Vault = serde_json::from_slice(&plain).map_err(|_| damaged(path))?;
    if vault.checksum == checksum { Ok(vault.values) } else { Err(damaged(path)) }
}
