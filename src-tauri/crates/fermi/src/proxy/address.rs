//! The address of a proxy.

use base::{Result, bail, error};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::{Position, Url};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// An HTTP or HTTPS proxy. It may hold a password, so it cannot be printed or serialised.
#[derive(Clone, PartialEq)]
pub struct ProxyAddress(Url);

impl ProxyAddress {
    /// Takes `host:port` too. What Fermi cannot use is refused by name.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if is_socks(text) {
            bail!("error.proxy_socks");
        }
        let has_scheme = text.contains("://");
        let whole = if has_scheme { text.to_owned() } else { format!("http://{text}") };
        let url = Url::parse(&whole).map_err(|_| error!("error.bad_proxy"))?;
        let path = url.path().to_lowercase();
        if [".pac", "/pac", "wpad.dat"].iter().any(|sign| path.contains(sign)) {
            bail!("error.proxy_script");
        }
        // A bare number would be read as an IP address.
        let names_port =
            text.trim_end_matches('/').rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        let is_sound = ["http", "https"].contains(&url.scheme())
            && (has_scheme || names_port)
            && url.port() != Some(0)
            && !url.host_str().unwrap_or_default().contains(['=', ';', ','])
            && &url[Position::BeforePath..] == "/";
        if is_sound { Ok(Self(url)) } else { bail!("error.bad_proxy") }
    }

    /// Without its user name and password.
    pub fn shown(&self) -> String {
        format!("{}://{}", self.0.scheme(), self.host_and_port())
    }

    /// The whole address, for a file or a request and never for display.
    pub fn expose(&self) -> String {
        format!("{}{}", &self.0[..Position::BeforeHost], self.host_and_port())
    }

    /// The port is always written, since programs differ on the default.
    fn host_and_port(&self) -> String {
        format!("{}:{}", self.0.host_str().unwrap_or_default(), self.0.port_or_known_default().unwrap_or(80))
    }

    pub fn user(&self) -> String {
        percent_decode_str(self.0.username()).decode_utf8_lossy().into_owned()
    }

    pub fn password(&self) -> Option<String> {
        Some(percent_decode_str(self.0.password()?).decode_utf8_lossy().into_owned())
    }

    pub fn with_login(mut self, user: &str, password: &str) -> Self {
        let escaped = |text| utf8_percent_encode(text, ESCAPED).to_string();
        // Both fail only for an address that has no host.
        self.0.set_username(&escaped(user)).ok();
        self.0.set_password(Some(escaped(password).as_str()).filter(|text| !text.is_empty())).ok();
        self
    }
}

pub(super) fn is_socks(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, _)| scheme.to_lowercase().starts_with("socks"))
}
