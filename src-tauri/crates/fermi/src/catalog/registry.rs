//! Fermi's signed registry. Fermi trusts its cache without a second look, so only what is verified may go there.

use std::path::PathBuf;

use base::{Result, bail, error};
use base64::prelude::*;
use ed25519_compact::{PublicKey, Signature};
use serde_json::{Value, json};

use super::{Catalog, cache_files};
use crate::version::MODELLED_VERSION;
use crate::{Layout, Snapshot};

/// The folder that holds the files, each with a `.sig` beside it.
pub const SOURCE: &str = "https://raw.githubusercontent.com/felixruigao/fermi/main/assets/model-registry";
/// The models, and then the providers.
pub const FILES: [&str; 2] = ["models.json", "providers.json"];
/// Fermi's Ed25519 key, as base64 of its SPKI form.
pub const PUBLIC_KEY: &str = "MCowBQYDK2VwAyEApdQv3GlgMKD7y7DDdejGK3sxDMWHCJFvOO/PvaqitKY=";
/// The variable that turns off both the fetch and the cache.
pub const OFF_SWITCH: &str = "FERMI_REGISTRY_NO_REMOTE";
/// Fermi fetches no sooner than this many milliseconds after the last time.
const FRESH_FOR: u64 = 6 * 60 * 60 * 1000;

/// A file as it was fetched, with the text of its `.sig`.
pub struct Signed {
    pub bytes: Vec<u8>,
    pub signature: Vec<u8>,
}

/// Both files, signed by the key and valid. There is no other way to make one than [`Registry::verify`].
pub struct Registry([String; 2]);

impl Signed {
    fn text_signed_by(self, public_key: &str) -> Option<String> {
        let key = PublicKey::new(*BASE64_STANDARD.decode(public_key).ok()?.last_chunk()?);
        let signature =
            Signature::from_slice(&BASE64_STANDARD.decode(self.signature.trim_ascii()).ok()?).ok()?;
        key.verify(&self.bytes, &signature).ok()?;
        String::from_utf8(self.bytes).ok()
    }
}

impl Registry {
    /// Takes the [`FILES`] in their order.
    pub fn verify(files: [Signed; 2], public_key: &str) -> Result<Self> {
        let [Some(models), Some(providers)] = files.map(|file| file.text_signed_by(public_key)) else {
            bail!("error.registry_unsigned");
        };
        let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap_or_default();
        Catalog::from_registry(&parsed(&models), &parsed(&providers))
            .ok_or_else(|| error!("error.registry_unreadable"))?;
        Ok(Self([models, providers]))
    }

    /// The files of the cache, as Fermi would write them at `now`.
    pub fn cache(&self, layout: &Layout, now: u64) -> Vec<(PathBuf, String)> {
        let meta = json!({ "fetchedAt": now, "sourceUrl": SOURCE, "appVersion": MODELLED_VERSION });
        let tables = cache_files(layout).into_iter().zip(self.0.clone());
        tables.chain([(meta_file(layout), format!("{meta:#}"))]).collect()
    }
}

fn meta_file(layout: &Layout) -> PathBuf {
    cache_files(layout)[0].with_file_name("meta.json")
}

/// Whether Fermi would fetch the registry again at `now`.
pub fn is_due(Snapshot { disk, layout, .. }: &Snapshot, now: u64) -> bool {
    let fetched = disk.json(&meta_file(layout)).value["fetchedAt"].as_u64();
    fetched.is_none_or(|fetched| now.saturating_sub(fetched) >= FRESH_FOR)
}
