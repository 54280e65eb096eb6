//! The `mcp-remote` bridge, which goes around the proxy unless it is told otherwise.

use base::text;
use files::jsonc::JsonFile;

use super::server::Server;
use super::{FoundServer, LOADED};
use crate::problem::{Problems, Remedy, keys_of};
use crate::proxy::Proxies;

const FLAG: &str = "--enable-proxy";

impl Server {
    /// The arguments that it needs, if it is a bridge that would go around one of `proxies`.
    pub fn args_for_proxy(&self, proxies: &Proxies) -> Option<Vec<String>> {
        let is_bridge = |word: &&String| {
            let name = word.rsplit(['/', '\\']).next().unwrap_or_default();
            name.split(['@', '.']).next() == Some("mcp-remote")
        };
        let mut words = std::iter::once(&self.command).chain(&self.args);
        words.find(is_bridge)?;
        proxies.for_address(words.find(|word| word.starts_with("http"))?)?;
        (!self.args.iter().any(|arg| arg == FLAG))
            .then(|| [self.args.as_slice(), &[FLAG.to_owned()]].concat())
    }
}

pub(super) fn check(found: &FoundServer, file: &JsonFile, proxies: &Proxies, problems: &mut Problems) {
    if let Some(args) = found.details.server.args_for_proxy(proxies) {
        let keys = [LOADED, &found.name, "args"];
        problems
            .warn_at(file, &keys, text!("problem.proxy_bridge", name = found.name))
            .offer(text!("fix.proxy_bridge"), Remedy::SetValues(vec![(keys_of(&keys), Some(args.into()))]));
    }
}
