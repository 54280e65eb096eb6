//! The `mcp-remote` bridge, which goes around the proxy unless it is told otherwise.

use base::text;
use files::jsonc::JsonFile;

use super::server::Server;
use super::{FoundServer, LOADED};
use crate::problem::{Problems, Remedy, keys_of};
use crate::proxy::Proxies;

const FLAG: &str = "--enable-proxy";

/// Whether the word is its package, its program, or a path into its package.
fn names_bridge(word: &str) -> bool {
    word.split(['/', '\\', ' ', '=']).any(|name| name.split(['@', '.']).next() == Some("mcp-remote"))
}

impl Server {
    /// It runs the bridge, which fills in `${NAME}` in its headers.
    pub(super) fn is_bridge(&self) -> bool {
        names_bridge(&self.command) || self.args.iter().any(|arg| names_bridge(arg))
    }

    /// The arguments that it needs, if it is a bridge that would go around one of `proxies`.
    pub fn args_for_proxy(&self, proxies: &Proxies) -> Option<Vec<String>> {
        let mut words = std::iter::once(&self.command).chain(&self.args);
        words.find(|word| names_bridge(word))?;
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
