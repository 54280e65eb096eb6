//! The arguments of `docker run` and its kin.

use base::{Text, text};

use super::programs::program_name;
use crate::matching::is_among;

const TOOLS: &str = "docker podman nerdctl finch container";
/// Every other long option takes a value.
const SWITCHES: &str = "--rm --interactive --tty --detach --init --privileged --read-only --publish-all --quiet \
     --no-healthcheck --oom-kill-disable --sig-proxy --disable-content-trust --replace --rmi --env-host \
     --no-hosts --http-proxy --tls-verify --use-api-socket --no-deps --no-tty --build --service-ports --remove-orphans";
const SHORT_SWITCHES: &str = "itdPqT";

pub(super) fn is_tool(command: &str) -> bool {
    is_among(&program_name(command), TOOLS)
}

/// The `it` of `-it`, and of `-itp`.
fn switches(option: &str) -> &str {
    let letters = &option[1..];
    &letters[..letters.find(|c| !SHORT_SWITCHES.contains(c)).unwrap_or(letters.len())]
}

/// Where things are among the arguments of a command that runs a container.
pub(super) struct Run {
    /// The first argument after `run`.
    start: usize,
    /// Those after it belong to the server.
    pub image: usize,
    is_compose: bool,
    /// The tool's own options, without their values.
    options: Vec<usize>,
    /// Each `NAME` or `NAME=value` given to `-e`, as its argument and its offset there.
    pub variables: Vec<(usize, usize)>,
    publishes: bool,
}

impl Run {
    pub(super) fn of(command: &str, args: &[String]) -> Option<Self> {
        let start = args.iter().position(|arg| arg == "run").filter(|_| is_tool(command))? + 1;
        if args[..start].iter().any(|arg| ["mcp", "exec"].contains(&arg.as_str())) {
            return None;
        }
        let is_compose = args[..start].iter().any(|arg| arg == "compose");
        let (mut options, mut variables, mut publishes, mut index) = (Vec::new(), Vec::new(), false, start);
        while let Some(arg) = args.get(index).filter(|arg| arg.starts_with('-')) {
            let (option, attached) = match arg.strip_prefix("--") {
                Some(_) => arg.split_once('=').map_or((&arg[1..], ""), |(name, value)| (&name[1..], value)),
                None => {
                    let rest = &arg[1 + switches(arg).len()..];
                    let (letter, value) = rest.split_at(rest.ceil_char_boundary(1));
                    (letter, value.trim_start_matches('='))
                }
            };
            let next_is_option = args.get(index + 1).is_some_and(|next| next.starts_with("--"));
            options.push(index);
            if !(option.is_empty() || is_among(arg, SWITCHES) || (attached.is_empty() && next_is_option)) {
                let offset = if attached.is_empty() { 0 } else { arg.len() - attached.len() };
                index += usize::from(attached.is_empty());
                publishes |= ["p", "-publish"].contains(&option);
                if ["e", "-env"].contains(&option) && index < args.len() {
                    variables.push((index, offset));
                }
            }
            index += 1;
        }
        (index < args.len()).then_some(Self {
            start,
            image: index,
            is_compose,
            options,
            variables,
            publishes,
        })
    }

    fn has(&self, args: &[String], letter: char, long: &str) -> bool {
        let is_it = |arg: &String| arg.trim_end_matches("=true") == long || switches(arg).contains(letter);
        self.options.iter().any(|&index| is_it(&args[index]))
    }

    /// It was written to be reached through a port, not through its input and output.
    pub(super) fn is_a_service(&self, args: &[String]) -> bool {
        let is_interactive = self.has(args, 'i', "--interactive") && !self.has(args, 't', "--tty");
        self.has(args, 'd', "--detach") || (self.publishes && !is_interactive)
    }

    /// Keeps the container attached to Fermi, which has no terminal to give it.
    pub(super) fn attach(&self, args: &mut Vec<String>) -> Vec<Text> {
        let mut notes = Vec::new();
        notes.extend(self.has(args, 'd', "--detach").then(|| text!("paste.detached")));
        notes.extend(self.has(args, 't', "--tty").then(|| text!("paste.terminal")));
        let lacks_input = !self.is_compose && !self.has(args, 'i', "--interactive");
        for &index in self.options.iter().rev() {
            let letters = switches(&args[index]).to_owned();
            args[index].replace_range(1..1 + letters.len(), &letters.replace(['d', 't'], ""));
            if ["-", "--detach", "--tty"].contains(&args[index].trim_end_matches("=true")) {
                args.remove(index);
            }
        }
        if lacks_input {
            args.insert(self.start, "-i".into());
            notes.push(text!("paste.input"));
        }
        notes
    }
}
