//! Spare keys in the system keychain, which Fermi cannot read: one entry a provider.

use std::time::Duration;

use base::spelling::free_name;
use base::{Error, Result, bail, error, message, secrets};
use keyring::Entry;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const SERVICE: &str = "fermi-settings";
const VERSION: u32 = 1;
/// Long enough to type a password into the keychain's own prompt.
const PATIENCE: Duration = Duration::from_secs(60);

/// The named keys of one provider, kept in the system's keychain.
#[derive(Serialize, Deserialize)]
pub struct Spares {
    version: u32,
    keys: Vec<(String, String)>,
}

/// What the window may know of a spare key.
#[derive(Serialize, TS)]
pub struct Spare {
    pub name: String,
    pub ending: Option<String>,
    pub in_use: bool,
}

fn unavailable(error: keyring::Error) -> Error {
    error!(match error {
        keyring::Error::NoDefaultStore => message!("error.no_keychain"),
        keyring::Error::NoStorageAccess(_) => message!("error.keychain_locked"),
        keyring::Error::TooLong(..) => message!("error.keychain_full"),
        _ => message!("error.keychain"),
    })
}

/// Keychain calls block, at times on a prompt, so each has a thread of its own.
async fn with_entry<T: Send + 'static>(
    provider: &str,
    call: impl FnOnce(Entry) -> keyring::Result<T> + Send + 'static,
) -> Result<T> {
    let (provider, (sender, answer)) = (provider.to_owned(), tokio::sync::oneshot::channel());
    std::thread::spawn(move || sender.send(Entry::new(SERVICE, &provider).and_then(call)).is_ok());
    match tokio::time::timeout(PATIENCE, answer).await {
        Ok(Ok(result)) => result.map_err(unavailable),
        _ => bail!("error.keychain_locked"),
    }
}

impl Spares {
    pub async fn load(provider: &str) -> Result<Self> {
        let stored = with_entry(provider, |entry| match entry.get_secret() {
            Err(keyring::Error::NoEntry) => Ok(None),
            found => found.map(Some),
        });
        let Some(bytes) = stored.await? else { return Ok(Self { version: VERSION, keys: Vec::new() }) };
        let spares = serde_json::from_slice::<Self>(&bytes).ok().filter(|spares| spares.version == VERSION);
        spares.ok_or_else(|| error!("error.keychain_format"))
    }

    pub async fn save(&self, provider: &str) -> Result<()> {
        let bytes = (!self.keys.is_empty()).then(|| serde_json::to_vec(self).expect("plain data"));
        with_entry(provider, move |entry| match bytes {
            Some(bytes) => entry.set_secret(&bytes),
            None => match entry.delete_credential() {
                Err(keyring::Error::NoEntry) => Ok(()),
                deleted => deleted,
            },
        })
        .await
    }

    pub fn get(&self, name: &str) -> Result<&str> {
        let found = self.keys.iter().find(|(own, _)| own == name);
        found.map(|(_, key)| key.as_str()).ok_or_else(|| error!("error.gone", name = name))
    }

    /// Names a key. One that is here already takes the new name.
    pub fn add(&mut self, name: &str, key: &str) -> Result<()> {
        if name.is_empty() {
            bail!("error.name_needed");
        }
        if self.get(name).is_ok_and(|stored| stored != key) {
            bail!("error.name_taken", name = name);
        }
        self.keys.retain(|(_, stored)| stored != key);
        self.keys.push((name.to_owned(), key.to_owned()));
        Ok(())
    }

    /// Makes sure that a key which is about to be replaced is not lost.
    pub fn keep(&mut self, name: &str, key: &str) {
        if self.keys.iter().all(|(_, stored)| stored != key) {
            self.keys.push((free_name(name, ' ', |name| self.get(name).is_ok()), key.to_owned()));
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.keys.retain(|(own, _)| own != name);
    }

    pub fn describe(&self, in_use: Option<&str>) -> Vec<Spare> {
        let describe = |(name, key): &(String, String)| Spare {
            name: name.clone(),
            ending: secrets::ending(key),
            in_use: in_use == Some(key),
        };
        self.keys.iter().map(describe).collect()
    }
}
