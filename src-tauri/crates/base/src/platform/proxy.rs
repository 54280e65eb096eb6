//! The proxy that is set in the system's own settings.

use std::collections::HashMap;
use std::path::PathBuf;

use url::Url;

use super::Os;

/// What the system's network settings say.
#[derive(Clone, Debug, PartialEq)]
pub enum SystemProxy {
    Off,
    /// A PAC file chooses a proxy for each address.
    Script,
    SocksOnly,
    /// HTTP proxies, of which at least one is set.
    Manual {
        https: Option<String>,
        http: Option<String>,
        exceptions: Vec<String>,
    },
}

impl Os {
    /// The program that prints the settings, by its full path, and its arguments. On Linux they are GNOME's.
    pub fn proxy_query(self, system_root: Option<&str>) -> (PathBuf, &'static [&'static str]) {
        match self {
            Self::Linux => ("/usr/bin/gsettings".into(), &["list-recursively", "org.gnome.system.proxy"]),
            Self::Mac => ("/usr/sbin/scutil".into(), &["--proxy"]),
            Self::Windows => (
                format!(r"{}\System32\reg.exe", system_root.unwrap_or(r"C:\Windows")).into(),
                &["query", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings"],
            ),
        }
    }

    /// Reads what that program printed.
    pub fn system_proxy(self, output: &str) -> SystemProxy {
        match self {
            Self::Linux => of_gnome(output),
            Self::Mac => of_mac(output),
            Self::Windows => of_windows(output),
        }
    }

    /// Whether Fermi, in a terminal and with no proxy among its variables, takes the system's.
    pub fn fermi_reads_system_proxy(self) -> bool {
        self == Self::Windows
    }
}

fn manual<'a>(
    [https, http]: [Option<String>; 2],
    has_socks: bool,
    exceptions: impl Iterator<Item = &'a str>,
) -> SystemProxy {
    match (&https, &http) {
        (None, None) if has_socks => SystemProxy::SocksOnly,
        (None, None) => SystemProxy::Off,
        _ => {
            let exceptions = exceptions.map(str::trim).filter(|host| !host.is_empty()).map(str::to_owned);
            SystemProxy::Manual { https, http, exceptions: exceptions.collect() }
        }
    }
}

fn address(host: &str, port: &str) -> String {
    if host.contains(':') { format!("http://[{host}]:{port}") } else { format!("http://{host}:{port}") }
}

/// Lines such as `ProxyServer    REG_SZ    http=host:80;https=host:80`.
fn of_windows(output: &str) -> SystemProxy {
    let values: HashMap<&str, &str> = (output.lines().filter_map(|line| line.split_once("REG_")))
        .filter_map(|(name, typed)| Some((name.trim(), typed.trim().split_once(' ')?.1.trim())))
        .collect();
    let value = |name| values.get(name).copied().unwrap_or_default();
    if !value("AutoConfigURL").is_empty() {
        return SystemProxy::Script;
    }
    if value("ProxyEnable") != "0x1" {
        return SystemProxy::Off;
    }
    // `https=` names the requests that a proxy carries. The proxy itself speaks plain HTTP.
    let carrying = |protocol: &str| {
        let mut entries = value("ProxyServer").split([';', ' ']).filter(|entry| !entry.is_empty());
        let server = entries.find_map(|entry| match entry.split_once('=') {
            Some((own, server)) => own.eq_ignore_ascii_case(protocol).then_some(server),
            None => Some(entry),
        })?;
        Some(if server.contains("://") { server.to_owned() } else { format!("http://{server}") })
    };
    let exceptions = value("ProxyOverride").split(';').filter(|host| !host.trim().starts_with('<'));
    manual(["https", "http"].map(carrying), carrying("socks").is_some(), exceptions)
}

/// Lines such as `HTTPSPort : 7890`, and `0 : *.local` in the list of exceptions.
fn of_mac(output: &str) -> SystemProxy {
    // What follows is for single network interfaces.
    let general = output.split("__SCOPED__").next().unwrap_or_default();
    let pairs = || general.lines().filter_map(|line| line.trim().split_once(" : "));
    let value = |name: String| pairs().find(|(own, _)| *own == name).map(|(_, value)| value);
    let is_on = |kind: &str| value(format!("{kind}Enable")) == Some("1");
    let server = |kind: &str| {
        let host = value(format!("{kind}Proxy")).filter(|_| is_on(kind))?;
        Some(address(host, value(format!("{kind}Port"))?))
    };
    let exceptions = pairs().filter(|(name, _)| name.parse::<u32>().is_ok()).map(|(_, host)| host);
    match manual(["HTTPS", "HTTP"].map(server), is_on("SOCKS"), exceptions) {
        _ if is_on("ProxyAutoConfig") => SystemProxy::Script,
        SystemProxy::Off if is_on("ProxyAutoDiscovery") => SystemProxy::Script,
        found => found,
    }
}

/// Lines such as `org.gnome.system.proxy.http host 'example.com'`.
fn of_gnome(output: &str) -> SystemProxy {
    let value = |key: &str| {
        let start = format!("org.gnome.system.proxy{key} ");
        let written = output.lines().find_map(|line| line.strip_prefix(&start)).unwrap_or_default();
        let unquoted = ['\'', '"'].iter().find_map(|&quote| written.strip_prefix(quote)?.strip_suffix(quote));
        unquoted.unwrap_or(written)
    };
    let server = |kind: &str| {
        let (host, port) = (value(&format!(".{kind} host")), value(&format!(".{kind} port")));
        (!host.is_empty() && port != "0").then(|| address(host.trim_start_matches("http://"), port))
    };
    let with_login = |server: String| {
        let mut url = Url::parse(&server).ok()?;
        let escaped = |key| value(key).replace('%', "%25");
        url.set_username(&escaped(".http authentication-user")).ok()?;
        url.set_password(Some(&escaped(".http authentication-password"))).ok()?;
        Some(String::from(url))
    };
    match value(" mode") {
        "auto" => SystemProxy::Script,
        "manual" => {
            let (mut https, mut http) = (server("https"), server("http"));
            if value(".http use-authentication") == "true" {
                // The login is that of the HTTP proxy, and goes to no other.
                https = https.filter(|https| Some(https) != http.as_ref());
                http = http.and_then(with_login);
            }
            let exceptions = value(" ignore-hosts").split('\'').skip(1).step_by(2);
            manual([https, http], server("socks").is_some(), exceptions)
        }
        _ => SystemProxy::Off,
    }
}
