//! Telling a program that waits on a port from one that speaks on its input and output.

use super::container::Run;
use super::programs::assignment;
use crate::matching::pattern;

pub(super) fn asks_to_listen((name, value): (&str, &str)) -> bool {
    pattern!(
        r"(?i-u)(?:transport|mode|type)=(?:sse|http|streamable)|(?:http|sse)[a-z_]*(?:server|local)=true|^(?:use_|enable_|mcp_)?(?:sse|http|streamable_http)(?:_enabled)?=true"
    )
    .is_match(&format!("{name}={value}"))
}

/// It waits for connections on a port, so it would never answer on its input and output.
pub(super) fn listens(program: &str, args: &[String]) -> bool {
    let line = args.join(" ");
    let is_bridge = pattern!("mcp-remote|mcp-proxy|supergateway").is_match(&format!("{program} {line}"));
    let says_so = pattern!(
        r"(?i-u)(?:(?:transport|mode|^-t| -t)[ =]|(?:^| )--)(?:sse|http|streamable[-_]?http)(?: |$)| (?:sse|http|streamable[-_]?http)$"
    );
    let is_service = match Run::of(program, args) {
        Some(run) => {
            let mut variables =
                run.variables.iter().filter_map(|&(index, offset)| assignment(&args[index][offset..]));
            run.is_a_service(args) || (!is_bridge && variables.any(asks_to_listen))
        }
        None => {
            pattern!(r"(?:^| )--port[ =]").is_match(&line)
                && !pattern!("stdio|--(?:host|password|user)").is_match(&line)
        }
    };
    // A bridge's transport is the one that it connects with.
    is_service || (!is_bridge && says_so.is_match(&line))
}
