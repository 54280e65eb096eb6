//! The proxy that carries Fermi's requests, and ours.
//!
//! Fermi prefers each variable's lower-case form unless that is empty, but hands its MCP servers only the
//! upper-case one. It speaks no SOCKS, runs no PAC file and does not read `ALL_PROXY`.

mod address;
pub(crate) mod problems;

use std::net::IpAddr;

use base::address::web_address;
use base::platform::{Os, SystemProxy};
use base::secrets::Secret;
use base::{Result, bail};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::Shell;
use crate::variables::Variables;
pub use address::ProxyAddress;

const HTTPS: &str = "HTTPS_PROXY";
const HTTP: &str = "HTTP_PROXY";
const EXCEPTIONS: &str = "NO_PROXY";
const ALL: &str = "ALL_PROXY";
/// Set beside a copy of the system's proxy, to tell it from one that was typed. Fermi does not read it.
const SOURCE: &str = "FERMI_SETTINGS_PROXY";
/// Fermi matches the last address only in brackets, and other programs only without.
const LOOPBACK: [&str; 4] = ["localhost", "127.0.0.1", "::1", "[::1]"];
const EVERY_HOST: &str = "*";

/// Values for variables of `.env`. One with none is removed.
pub type Assignments = Vec<(String, Option<Secret>)>;

/// The three ways to set the proxy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProxyChoice {
    None,
    System,
    Custom,
}

impl ProxyChoice {
    /// Nothing if `.env` leaves the matter to the shell.
    pub fn stored(variables: &Variables) -> Option<Self> {
        let own = Proxies::read(|name| variables.file.get(name));
        match variables.file.get(SOURCE) {
            _ if own.is_switched_off() => Some(Self::None),
            Some("system") => Some(Self::System),
            _ => own.main().map(|_| Self::Custom),
        }
    }

    /// What `.env` must say so that Fermi and its servers use `proxies`, whatever the shell and the project set.
    pub fn assignments(self, proxies: &Proxies, os: Os) -> Assignments {
        // With nothing to copy from the system, the shell has its say again.
        let is_set = self != Self::System || proxies.main().is_some();
        let values = [
            (HTTPS, proxies.https.clone().unwrap_or_default()),
            (HTTP, proxies.http.clone().unwrap_or_default()),
            (EXCEPTIONS, proxies.exceptions.join(",").into()),
        ];
        let mut all = Assignments::new();
        for (name, value) in values {
            all.extend(in_both_cases(name, is_set.then_some(value), os));
        }
        all.push((SOURCE.to_owned(), (self == Self::System).then(|| "system".into())));
        all
    }
}

/// Where the two are one variable, a lower-case line would only overrule the other.
fn in_both_cases(name: &str, value: Option<Secret>, os: Os) -> Assignments {
    let lower = name.to_lowercase();
    let lower_value = value.clone().filter(|_| os.variable_key(&lower) != name);
    vec![(name.to_owned(), value), (lower, lower_value)]
}

/// Whether the proxy setting looks after this variable.
pub fn is_its_variable(name: &str) -> bool {
    name == SOURCE || [HTTPS, HTTP, EXCEPTIONS].iter().any(|own| name == *own || name == own.to_lowercase())
}

/// The proxies for https and http addresses as they are written, and the hosts that go without.
#[derive(Clone, Default, PartialEq)]
pub struct Proxies {
    pub https: Option<Secret>,
    pub http: Option<Secret>,
    pub exceptions: Vec<String>,
}

impl Proxies {
    /// Those that the user set, never a project's.
    pub fn of(variables: &Variables) -> Self {
        Self::read(|name| variables.trusted(name))
    }

    fn read<'a>(variable: impl Fn(&str) -> Option<&'a str>) -> Self {
        let value = |name| either_case(name, &variable);
        let hosts = value(EXCEPTIONS).unwrap_or_default().split(',').map(str::trim);
        Self {
            https: value(HTTPS).map(Secret::from),
            http: value(HTTP).map(Secret::from),
            exceptions: hosts.filter(|host| !host.is_empty()).map(str::to_owned).collect(),
        }
    }

    /// No proxy, for any host.
    pub fn switched_off() -> Self {
        Self { exceptions: vec![EVERY_HOST.to_owned()], ..Self::default() }
    }

    /// One proxy for everything but this computer and `exceptions`.
    pub fn through(address: &ProxyAddress, exceptions: &[String]) -> Self {
        let address = Some(Secret::from(address.expose()));
        Self { https: address.clone(), http: address, exceptions: with_loopback(exceptions) }
    }

    /// The system's, in the form that Fermi needs. Where its settings have none, the shell's stand for them.
    pub fn of_system(system: &SystemProxy, shell: &Shell) -> Result<Self> {
        let found = match system {
            SystemProxy::Script => bail!("error.proxy_script"),
            SystemProxy::SocksOnly => bail!("error.proxy_socks"),
            SystemProxy::Manual { https, http, exceptions } => Self {
                https: https.as_deref().map(Secret::from),
                http: http.as_deref().map(Secret::from),
                exceptions: exceptions.clone(),
            },
            SystemProxy::Off => {
                let own = Self::read(|name| shell.get(name));
                let for_all = either_case(ALL, |name| shell.get(name)).map(Secret::from);
                Self { https: own.main().cloned().or(for_all), ..own }
            }
        };
        let Some(main) = found.main().filter(|_| !found.is_switched_off()) else {
            return Ok(Self::default());
        };
        let mut proxies = Self::through(&ProxyAddress::parse(main.expose())?, &found.exceptions);
        if let Some(http) = &found.http {
            proxies.http = Some(ProxyAddress::parse(http.expose())?.expose().into());
        }
        Ok(proxies)
    }

    /// The one to name, if only one is named.
    pub fn main(&self) -> Option<&Secret> {
        self.https.as_ref().or(self.http.as_ref())
    }

    pub fn is_switched_off(&self) -> bool {
        self.exceptions.iter().any(|host| host == EVERY_HOST)
    }

    /// The exceptions other than those that are always made.
    pub fn own_exceptions(&self) -> impl Iterator<Item = &str> {
        self.exceptions
            .iter()
            .map(String::as_str)
            .filter(|host| *host != EVERY_HOST && !LOOPBACK.contains(host))
    }

    /// The first exception that Fermi does not understand, and that matters: a range or a pattern.
    pub fn ignored_exception(&self) -> Option<&str> {
        self.own_exceptions().find(|host| host.contains(['/', '*']) && !host.starts_with("127."))
    }

    /// The proxy for an address, by Fermi's rules. Requests to this computer never take one.
    pub fn for_address(&self, address: &str) -> Option<&Secret> {
        let url = web_address(address)?;
        let host = url.host_str()?;
        let with_port = format!("{host}:{}", url.port_or_known_default()?);
        let proxy = if url.scheme() == "https" { &self.https } else { &self.http };
        proxy.as_ref().filter(|_| !is_this_computer(&url) && !self.exempts(host) && !self.exempts(&with_port))
    }

    /// An exception covers a host and all under it.
    fn exempts(&self, host: &str) -> bool {
        self.exceptions.iter().any(|exception| {
            let rest = host.strip_suffix(&exception.trim_start_matches('.').to_lowercase());
            exception == EVERY_HOST || rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        })
    }
}

/// Whether the address is a loopback one.
pub fn is_this_computer(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}

fn either_case<'a>(name: &str, variable: impl Fn(&str) -> Option<&'a str>) -> Option<&'a str> {
    let filled = |name: &str| variable(name).filter(|value| !value.is_empty());
    filled(&name.to_lowercase()).or_else(|| filled(name))
}

/// Also writes `*.example.com` as Fermi understands it.
fn with_loopback(exceptions: &[String]) -> Vec<String> {
    let hosts = exceptions.iter().map(|host| if host.starts_with("*.") { &host[1..] } else { host.as_str() });
    let all: indexmap::IndexSet<&str> = LOOPBACK.into_iter().chain(hosts).collect();
    all.into_iter().map(str::to_owned).collect()
}
