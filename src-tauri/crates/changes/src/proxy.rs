//! Setting the proxy.

use base::platform::OS;
use base::secrets::{MARK, Secret};
use base::{Result, Text, bail, error, text};
use fermi::Layer;
use fermi::mcp::LOADED;
use fermi::proxy::{Assignments, Proxies, ProxyAddress, ProxyChoice};
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;

/// A proxy as the user typed it.
#[derive(Deserialize, TS)]
pub struct CustomProxy {
    /// It may have a user name and a password in it.
    #[ts(type = "string")]
    address: Secret,
    user: String,
    /// If empty, the stored one is kept, as long as the proxy and the user name are the same.
    #[ts(type = "string")]
    password: Secret,
    exceptions: String,
}

impl CustomProxy {
    pub fn filled(&self, stored: &Proxies) -> Result<Proxies> {
        // A Chinese input method types these in place of the plain signs.
        let mut address = ProxyAddress::parse(&self.address.expose().replace('：', ":").replace('。', "."))?;
        let stored = (stored.main().and_then(|stored| ProxyAddress::parse(stored.expose()).ok()))
            .filter(|stored| stored.shown() == address.shown());
        let user = match self.user.trim() {
            _ if !address.user().is_empty() => address.user(),
            // A user name that is itself a token was shown as dots.
            user if user.contains(MARK) => stored.as_ref().ok_or_else(|| error!("error.hidden_part"))?.user(),
            user => user.to_owned(),
        };
        let kept = stored.filter(|stored| stored.user() == user);
        let typed = Some(self.password.expose().to_owned()).filter(|typed| !typed.is_empty());
        let password = typed.or(address.password()).or_else(|| kept?.password());
        if user.is_empty() && password.is_some() {
            bail!("error.proxy_user_needed");
        }
        address = address.with_login(&user, &password.unwrap_or_default());

        let hosts = self.exceptions.split(|c: char| c.is_whitespace() || ",;，；、".contains(c));
        let hosts: Vec<String> = hosts.filter(|host| !host.is_empty()).map(str::to_owned).collect();
        let is_host = |host: &str| {
            host != "*"
                && !host.contains("//")
                && host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:[]*/".contains(c))
        };
        match hosts.iter().find(|host| !is_host(host)) {
            Some(host) => bail!("error.proxy_exception", name = host),
            None => Ok(Proxies::through(&address, &hosts)),
        }
    }
}

/// A choice, and the proxies that it comes to. The system's must be asked for first, so `apply` does not take it.
pub struct ProxyChange {
    pub choice: ProxyChoice,
    pub proxies: Proxies,
}

impl ProxyChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        assign(draft, &self.choice.assignments(&self.proxies, OS))?;
        // A project's own bridges get a problem with a repair instead.
        let report = draft.report.clone();
        for found in
            report.servers.all.iter().filter(|found| found.layer == Layer::Global && found.details.is_read)
        {
            if let Some(args) = found.details.server.args_for_proxy(&self.proxies) {
                draft.set_json(found.file.as_path(), &[LOADED, &found.name, "args"], args)?;
                draft.notes.push(text!("proxy.bridge_follows", name = found.name));
            }
        }
        Ok(match (self.choice, self.proxies.main()) {
            (ProxyChoice::System, _) => text!("did.proxy_system"),
            (_, Some(main)) => text!("did.proxy_set", address = ProxyAddress::parse(main.expose())?.shown()),
            (_, None) => text!("did.proxy_off"),
        })
    }
}

pub(crate) fn assign(draft: &mut Draft, assignments: &Assignments) -> Result<()> {
    assignments.iter().try_for_each(|(name, value)| match value {
        Some(value) => draft.set_variable(name, value.expose()),
        None => draft.remove_variable(name),
    })
}
