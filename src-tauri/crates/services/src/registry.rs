//! Fetching Fermi's signed registry.

use base::{Result, bail};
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
    let mut response = net::in_time(net.get(&format!("{SOURCE}/{name}{ending}")).send()).await?;
    if response.status() != 200 {
        return Err(net::refusal(response.status().as_u16()));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = net::in_time(response.chunk()).await? {
        bytes.extend(chunk);
        if bytes.len() as u64 > MEGABYTE {
            bail!("error.bad_reply");
        }
    }
    Ok(bytes)
}
