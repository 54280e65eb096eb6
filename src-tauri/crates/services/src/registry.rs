//! Fetching Fermi's signed registry.

use base::Result;
use fermi::catalog::registry::{FILES, Registry, SOURCE, Signed};
use files::MEGABYTE;

use crate::net::{self, Net};

/// Both files, if `public_key` has signed them and Fermi could read them.
pub async fn fetch(net: &Net, public_key: &str) -> Result<Registry> {
    let signed = async |name: &str| -> Result<Signed> {
        let (bytes, signature) = tokio::try_join!(download(net, name, ""), download(net, name, ".sig"))?;
        Ok(Signed { bytes, signature })
    };
    let (models, providers) = tokio::try_join!(signed(FILES[0]), signed(FILES[1]))?;
    Registry::verify([models, providers], public_key)
}

/// The signature is of the exact bytes, so they are not parsed on the way.
async fn download(net: &Net, name: &str, ending: &str) -> Result<Vec<u8>> {
    match net::fetch(net.get(&format!("{SOURCE}/{name}{ending}")), net::PATIENCE, MEGABYTE).await? {
        (200, bytes) => Ok(bytes),
        (status, _) => Err(net::refusal(status)),
    }
}
