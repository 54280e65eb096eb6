//! Asking the system for its proxy, and trying one out.

use std::time::{Duration, Instant};

use base::address::web_address;
use base::platform::{OS, SystemProxy};
use base::{Result, Text, bail, error};
use fermi::providers::{Provider, directory};
use fermi::proxy::Proxies;
use fermi::{Report, Snapshot};
use serde::Serialize;
use ts_rs::TS;

use crate::net::{self, Net};
use crate::process::{Process, Program};

const PATIENCE: Duration = Duration::from_secs(3);
/// Where Fermi is downloaded from, and Copilot signs in.
const GITHUB: &str = "https://github.com/robots.txt";
/// Tried until the user has a provider of their own.
const OFTEN_BLOCKED: [&str; 2] = ["anthropic", "openai"];

/// What the system's settings say now.
pub async fn of_system(Snapshot { shell, layout, .. }: &Snapshot) -> Result<SystemProxy> {
    let (file, args) = OS.proxy_query(shell.get("SYSTEMROOT"));
    if !file.exists() {
        return Ok(SystemProxy::Off);
    }
    let program = Program {
        file,
        args: args.iter().map(|&arg| arg.to_owned()).collect(),
        env: shell.variables.clone().into_iter().collect(),
        folder: layout.home.clone(),
    };
    let finished = Process::run(&program, "", PATIENCE).await?;
    finished.code.ok_or_else(|| error!("error.proxy_system_silent"))?;
    Ok(OS.system_proxy(&finished.output))
}

/// The proxies that Fermi would use in a terminal, which are ours too.
pub async fn in_force(report: &Report) -> Proxies {
    let own = Proxies::of(&report.variables);
    if own.main().is_some() || own.is_switched_off() || !OS.fermi_reads_system_proxy() {
        return own;
    }
    match of_system(&report.snapshot).await {
        Ok(system @ SystemProxy::Manual { .. }) => {
            Proxies::of_system(&system, &report.snapshot.shell).unwrap_or(own)
        }
        _ => own,
    }
}

/// How one service answered.
#[derive(Serialize, TS)]
pub struct Reach {
    pub host: String,
    pub milliseconds: u32,
    pub failure: Option<Text>,
}

/// Sends a request with no key to GitHub and to each of the user's providers that is not on this computer.
pub async fn test(net: &Net, report: &Report) -> Vec<Reach> {
    let mut addresses: Vec<String> = report.providers.listed().filter_map(address_of).collect();
    if addresses.is_empty() {
        addresses.extend(OFTEN_BLOCKED.iter().filter_map(|id| Some(directory::about(id)?.check.to_owned())));
    }
    addresses.push(GITHUB.to_owned());
    let mut urls: Vec<_> = addresses.iter().filter_map(|address| web_address(address)).collect();
    urls.sort_by(|one, other| one.host_str().cmp(&other.host_str()));
    urls.dedup_by(|one, other| one.host_str() == other.host_str());
    let reach = async |url: &url::Url| {
        let began = Instant::now();
        let failure = ask(net, url.as_str()).await.err().map(|error| error.message);
        let milliseconds = began.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        Reach { host: url.host_str().unwrap_or_default().to_owned(), milliseconds, failure }
    };
    futures::future::join_all(urls.iter().map(reach)).await
}

fn address_of(provider: &Provider) -> Option<String> {
    match (provider.id.as_str(), &provider.endpoint) {
        ("openai-codex", _) => Some("https://auth.openai.com/.well-known/openid-configuration".to_owned()),
        ("copilot", _) => Some("https://api.github.com/".to_owned()),
        (_, Some(endpoint)) => {
            let url = web_address(&endpoint.base_url).filter(|url| !fermi::proxy::is_this_computer(url))?;
            // The rest of the address may hold a secret.
            Some(url.origin().ascii_serialization())
        }
        (id, None) => Some(directory::about(id)?.check.to_owned()),
    }
}

/// Being asked for a key is an answer. A proxy that cannot get through answers with a server's error.
async fn ask(net: &Net, address: &str) -> Result<()> {
    match net::send(net.get(address)).await? {
        reply if reply.is_region_block() => bail!("error.region_blocked"),
        reply if reply.status == 407 => Err(net::refusal(reply.status)),
        reply if reply.status >= 500 => bail!("error.status", status = reply.status),
        _ => Ok(()),
    }
}
