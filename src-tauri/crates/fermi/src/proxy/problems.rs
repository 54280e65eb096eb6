//! Proxy lines of `.env` that do not do what they seem to.

use std::path::Path;

use base::platform::OS;
use base::secrets::Secret;
use base::{Text, text};

use super::address::is_socks;
use super::{ALL, Assignments, EXCEPTIONS, HTTP, HTTPS, Proxies, ProxyAddress, ProxyChoice};
use super::{either_case, in_both_cases, with_loopback};
use crate::Snapshot;
use crate::problem::{Problems, Remedy};
use crate::variables::Variables;

/// The subject of these problems.
const SUBJECT: &str = ".proxy";

struct Check<'a> {
    variables: &'a Variables,
    path: &'a Path,
    problems: &'a mut Problems,
}

pub(crate) fn check(snapshot: &Snapshot, variables: &Variables, problems: &mut Problems) {
    let proxies = Proxies::of(variables);
    if proxies.is_switched_off() {
        return;
    }
    let mut check = Check { variables, path: &snapshot.layout.env_file(), problems };
    for name in [HTTPS, HTTP] {
        check.address(name);
        check.address(&name.to_lowercase());
        check.letter_case(name);
    }
    check.coverage(&proxies);
    check.loopback(&proxies);
}

impl<'a> Check<'a> {
    fn stored(&self, name: &str) -> Option<&'a str> {
        self.variables.file.get(name).filter(|value| !value.is_empty())
    }

    /// No repair is certain, since each changes where requests go.
    fn warn(&mut self, message: Text, label: Text, assignments: Assignments) {
        self.problems.warn(self.path, message).about(SUBJECT).offer(label, Remedy::SetVariables(assignments));
    }

    fn address(&mut self, name: &str) {
        let Some(written) = self.stored(name) else { return };
        let set =
            |address: Option<&ProxyAddress>| vec![(name.to_owned(), address.map(|own| own.expose().into()))];
        match ProxyAddress::parse(written) {
            Ok(_) if written.contains("://") => {}
            Ok(address) => self.warn(
                text!("problem.proxy_no_scheme", name = name),
                text!("fix.use_proxy", address = address.shown()),
                set(Some(&address)),
            ),
            Err(error) => {
                let meant = as_http(written);
                let label = (meant.as_ref())
                    .map_or(text!("fix.remove"), |meant| text!("fix.use_proxy", address = meant.shown()));
                let message = text!("problem.proxy_unusable", name = name, cause = error.message);
                self.warn(message, label, set(meant.as_ref()));
            }
        }
    }

    fn letter_case(&mut self, upper: &str) {
        let lower = upper.to_lowercase();
        let differs = |name: &str, own: &str| self.variables.value(name).is_some_and(|other| other != own);
        let (message, value) = match (self.stored(upper), self.stored(&lower)) {
            (Some(own), _) if differs(&lower, own) => {
                (text!("problem.proxy_overruled", name = upper, other = lower), own)
            }
            (None, Some(own)) if self.variables.value(upper) != Some(own) => {
                (text!("problem.proxy_lower_case", name = lower, other = upper), own)
            }
            _ => return,
        };
        self.warn(message, text!("fix.proxy_both_cases"), in_both_cases(upper, Some(value.into()), OS));
    }

    /// Nearly all of Fermi's requests are https, which only `HTTPS_PROXY` carries.
    fn coverage(&mut self, proxies: &Proxies) {
        let stored = |name| Some((name, either_case(name, |name| self.stored(name))?));
        let Some((name, written)) = stored(HTTP).or(stored(ALL)).filter(|_| proxies.https.is_none()) else {
            return;
        };
        let Some(address) = ProxyAddress::parse(written).ok().or_else(|| as_http(written)) else { return };
        let message = if is_socks(written) {
            text!("problem.proxy_unusable", name = name, cause = text!("error.proxy_socks"))
        } else {
            text!("problem.proxy_not_for_https", name = name)
        };
        let meant = ProxyChoice::Custom.assignments(&Proxies::through(&address, &proxies.exceptions), OS);
        if name == ALL || !is_socks(written) {
            self.warn(message, text!("fix.use_proxy", address = address.shown()), meant);
        }
    }

    /// Servers on this computer speak plain http.
    fn loopback(&mut self, proxies: &Proxies) {
        let is_exempt = proxies.exempts("localhost") && proxies.exempts("127.0.0.1");
        if !is_exempt && either_case(HTTP, |name| self.stored(name)).is_some() {
            let hosts = Secret::from(with_loopback(&proxies.exceptions).join(","));
            let meant = in_both_cases(EXCEPTIONS, Some(hosts), OS);
            self.warn(text!("problem.proxy_loopback"), text!("fix.proxy_loopback"), meant);
        }
    }
}

/// Most proxy programs for one's own computer take HTTP on their SOCKS port too.
fn as_http(socks: &str) -> Option<ProxyAddress> {
    ProxyAddress::parse(socks.split_once("://").filter(|_| is_socks(socks))?.1).ok()
}
