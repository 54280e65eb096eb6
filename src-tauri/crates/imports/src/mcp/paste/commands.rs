//! Which of a README's commands start or add a server, and what the others mean for it.

use base::command_line::shown_command;
use base::{Error, ErrorKind, Result, Text, error, text};
use fermi::Report;
use indexmap::IndexMap;
use regex::Captures;
use serde_json::json;

use super::Described;
use super::add_command;
use super::shell::Command;
use crate::matching::{is_among, pattern};
use crate::mcp::container;
use crate::mcp::listening::{asks_to_listen, listens};
use crate::mcp::programs::{assignment, is_launcher, launched, program_name};

/// Everyday tools and the clients themselves.
pub(super) const NEVER_SERVERS: &str = "git gh curl wget irm iwr iex brew apt apt-get dnf yum winget scoop choco pip pip3 conda make \
     mvn gradle gradlew mkdir cp mv rm ln ls cat echo printf tee tail head grep jq chmod touch tar unzip source . \
     which where open nano vim test true yes sleep kill unset setx nvm helm kubectl docker-compose systemctl eof \
     if then else fi for do done claude codex gemini code code-insiders cursor opencode amp droid copilot qwen smithery";
/// As a first argument, these do a job and end.
const CHORES: &str = "install i ci add uninstall remove update upgrade sync venv pip link build test lint clone pull \
     init setup configure config login logout auth list doctor help clean cache publish version";
/// Packages that a server's developer runs on its source code.
const DEVELOPERS_TOOLS: &str = "tsc eslint prettier jest vitest husky pytest ruff mypy black pre-commit";
const MOST_NAMED: usize = 5;

/// A web address, which may lack its scheme.
pub(super) fn address(word: &str) -> Option<String> {
    if pattern!(r"^(?i-u:https?|wss?)://").is_match(word) {
        Some(word.to_owned())
    } else if pattern!(r"^(?:localhost|[0-9]+(?:\.[0-9]+){3})(?::[0-9]+|/)").is_match(word) {
        Some(format!("http://{word}"))
    } else {
        let host = pattern!(r"^(?:[a-z0-9-]+\.)+[a-z]{2,}(?::[0-9]+)?/|^mcp\.[a-z0-9-]+\.[a-z]{2,}$");
        host.is_match(word).then(|| format!("https://{word}"))
    }
}

/// Follows commands in order, as the shell that they were written for would.
pub(super) struct Session<'a> {
    report: &'a Report,
    variables: IndexMap<String, String>,
    /// The variables that were set for the server to come. A README's next example sets its own.
    exported: Vec<String>,
    exports_are_spent: bool,
    folder: Option<String>,
    servers: Vec<Described>,
    /// Servers that were only asked for their help. They count if the text has no other.
    asked_for_help: Vec<Described>,
    /// The commands that were passed over, as they may be shown.
    installs: Vec<String>,
    others: Vec<String>,
}

impl<'a> Session<'a> {
    pub(super) fn new(report: &'a Report) -> Self {
        Self {
            report,
            variables: IndexMap::new(),
            exported: Vec::new(),
            exports_are_spent: false,
            folder: None,
            servers: Vec::new(),
            asked_for_help: Vec::new(),
            installs: Vec::new(),
            others: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, command: Command) -> Result<()> {
        let written = command.words.join(" ");
        let words: Vec<String> = command.words.iter().map(|word| self.expanded(word)).collect();
        let (own_variables, words) = without_prefixes(&words);
        // What else follows `export` is a name, never a program.
        let is_export = command.words.first().is_some_and(|first| first == "export");
        let Some((program, args)) = words.split_first().filter(|_| !is_export) else {
            own_variables.into_iter().for_each(|(name, value)| self.set(name, value));
            return Ok(());
        };
        let mut server = match (program.as_str(), add_command::read(words)) {
            ("cd" | "pushd", _) => {
                self.folder = args.first().cloned();
                return Ok(());
            }
            (option, _) if pattern!("^--?[A-Za-z]").is_match(option) => {
                if let Some(server) = self.servers.last_mut() {
                    server
                        .notes
                        .push(text!("paste.stray_option", name = option.split('=').next().unwrap_or(option)));
                    server.needs_review = true;
                }
                return Ok(());
            }
            (_, Some(added)) => added?,
            _ => match self.started(program, args, &own_variables) {
                Some(server) => server,
                None => return Ok(()),
            },
        };
        if !server.entry["command"].is_null()
            && (server.entry["env"].is_object() || server.entry["env"].is_null())
        {
            for (name, value) in own_variables {
                server.entry["env"][name] = value.into();
            }
            for name in &self.exported {
                if !written.contains(&format!("${{{name}}}")) && server.entry["env"][name].is_null() {
                    server.entry["env"][name] = self.variables[name].as_str().into();
                    server.notes.push(text!("paste.exported", name = name));
                }
            }
            if let Some(folder) = &self.folder {
                server.notes.push(text!("paste.other_folder", folder = folder));
            }
        }
        server.notes.extend(command.is_redirected.then(|| text!("paste.redirected")));
        server.needs_review |= command.is_redirected;
        self.exports_are_spent = true;
        self.servers.push(server);
        Ok(())
    }

    /// Why there is no server, where more can be said than that.
    pub(super) fn refusal(&self) -> Option<Error> {
        let command = self.installs.first()?;
        Some(error!("error.only_installs", command = command).of_kind(ErrorKind::NothingFound))
    }

    pub(super) fn servers(mut self) -> Vec<Described> {
        if self.servers.is_empty() {
            return self.asked_for_help;
        }
        let installs = self
            .installs
            .iter()
            .take(MOST_NAMED)
            .map(|command| text!("paste.install_first", command = command));
        let mut notes: Vec<Text> = installs.collect();
        self.others.truncate(MOST_NAMED);
        notes.extend(
            self.others.first().map(|_| text!("paste.passed_over", command = self.others.join("; "))),
        );
        self.servers.iter_mut().for_each(|server| server.notes.extend(notes.iter().cloned()));
        self.servers
    }

    fn set(&mut self, name: &str, value: &str) {
        if std::mem::take(&mut self.exports_are_spent) {
            self.exported.clear();
        }
        if name == "PATH" {
            return self.others.push("export PATH".into());
        }
        self.exported.push(name.to_owned());
        self.variables.insert(name.to_owned(), value.to_owned());
    }

    fn expanded(&self, word: &str) -> String {
        // A variable that doubles itself on each line must not fill the memory.
        let known = |found: &Captures| {
            self.variables
                .get(&found[1])
                .filter(|value| value.len() < 4096)
                .cloned()
                .unwrap_or_else(|| found[0].to_owned())
        };
        pattern!(r"\$\{([A-Za-z0-9_]+)\}").replace_all(word, known).into_owned()
    }

    /// The server that a plain command or an address stands for.
    fn started(
        &mut self,
        program: &str,
        args: &[String],
        own_variables: &[(&str, &str)],
    ) -> Option<Described> {
        if let Some(url) = address(program).filter(|_| args.is_empty()) {
            let notes = Vec::from_iter((url != program).then(|| text!("paste.scheme_added", name = url)));
            let is_a_page = pattern!(r"^https://(?:www\.)?(?:github\.com|gitee\.com|npmjs\.com|pypi\.org)/")
                .is_match(&url);
            return (!is_a_page).then(|| Described { notes, ..Described::new(None, json!({ "url": url })) });
        }
        let target = launched(program, args);
        if let Some(index) =
            target.filter(|&index| args[index].starts_with("@modelcontextprotocol/inspector"))
        {
            let (program, args) =
                args[index + 1..].split_first().filter(|(first, _)| !first.starts_with(['-', '@']))?;
            let mut server = self.started(program, args, own_variables)?;
            server.notes.push(text!("paste.inspector"));
            return Some(server);
        }
        if is_chore(program, args, target) {
            let installs =
                args.iter().take(4).any(|arg| is_among(arg, "install i ci sync build clone setup init"));
            // An install that follows a server is another way to get it.
            if installs && self.servers.is_empty() {
                self.installs.push(shown_command(program, args, &self.report.redactor));
            } else {
                // Its operands may be secrets that nothing marks as such.
                let verb =
                    args.first().filter(|verb| is_among(verb, CHORES) || is_among(verb, "mcp extensions"));
                self.others.push(
                    shown_command(program, verb.map_or(&[], std::slice::from_ref), &self.report.redactor)
                        + " …",
                );
            }
            if let ([bare @ .., last], Some(index)) = (args, target)
                && last == "--help"
                && !is_chore(program, bare, Some(index))
            {
                let server = Described::new(None, json!({ "command": [program], "args": bare }));
                self.asked_for_help.push(Described { notes: vec![text!("paste.help")], ..server });
            }
            return None;
        }
        if !self.is_a_program(program, args) {
            return None;
        }
        let mut server = Described::new(None, json!({ "command": [program], "args": args }));
        let variables = self.exported.iter().map(|name| (name.as_str(), self.variables[name].as_str()));
        if let Some(option) = one_off_job(program, args, target) {
            server.notes.push(text!("paste.one_off", name = option));
            server.needs_review = true;
        } else if listens(program, args) || variables.chain(own_variables.iter().copied()).any(asks_to_listen)
        {
            server.notes.push(text!("paste.listens"));
            server.needs_review = true;
        }
        Some(server)
    }

    /// As against a sentence, or what a command printed.
    fn is_a_program(&self, program: &str, args: &[String]) -> bool {
        let is_word = |arg: &String| pattern!(r"^[A-Za-z']+[,.:]?$").is_match(arg);
        let is_sentence = args.len() > 2 && args.iter().all(is_word) && !container::is_tool(program);
        let is_named_like_one = pattern!(
            r"[/\\]|^\$[({]|^<.*>$|^[A-Za-z0-9]+[-_.][A-Za-z0-9_.-]*[A-Za-z0-9]$|^[a-z0-9]*mcp[a-z0-9]*$"
        )
        .is_match(program);
        let has_options = pattern!(r"^[a-z0-9]+$").is_match(program)
            && args.iter().take(3).any(|arg| pattern!(r"^--?[a-z]|^(?:mcp|stdio|serve)$").is_match(arg));
        let is_installed = || self.report.variables.find_program(program, None).is_some();
        !is_sentence
            && !program.ends_with([',', ':'])
            && !program.contains("://")
            && (is_launcher(program) || is_named_like_one || has_options || is_installed())
    }
}

/// Without `sudo`, `env`, `export` and the like, and the variables that they set.
fn without_prefixes(mut words: &[String]) -> (Vec<(&str, &str)>, &[String]) {
    let mut variables = Vec::new();
    loop {
        words = match words {
            [first, second, rest @ ..] if first == "npx" && second == "cross-env" => rest,
            [first, rest @ ..] if is_among(first, "sudo env export set cross-env exec") => rest,
            [first, rest @ ..] if assignment(first).is_some() => {
                variables.extend(assignment(first));
                rest
            }
            _ => return (variables, words),
        };
    }
}

fn is_chore(program: &str, args: &[String], target: Option<usize>) -> bool {
    let is_job = |index: usize| {
        // A package's scripts are named like `build:watch`.
        args.get(index).and_then(|arg| arg.split(':').next()).is_some_and(|verb| is_among(verb, CHORES))
    };
    let is_installer = |index: usize| {
        pattern!(r"^(?:@smithery/cli|add-mcp|install-mcp|mcp-add|skills)(?:@|$)|^(?:@[^/]+/)?create-")
            .is_match(&args[index])
            || (is_among(&args[index], DEVELOPERS_TOOLS) && !args.iter().any(|arg| arg == "--mcp"))
    };
    let serves = args.windows(2).any(|pair| pair[0] == "mcp" && is_among(&pair[1], "serve start"))
        || args.first().is_some_and(|arg| arg == "mcp-server");
    if args.iter().any(|arg| ["--help", "--version"].contains(&arg.as_str()))
        || args.last().is_some_and(|last| last == "-h")
    {
        true
    } else if container::is_tool(program) {
        !args.iter().take(6).any(|arg| ["run", "exec"].contains(&arg.as_str()))
    } else if let Some(index) = target {
        is_job(index) || is_job(index + 1) || (is_installer(index) && !args.iter().any(|arg| arg == "run"))
    } else {
        (is_among(&program_name(program), NEVER_SERVERS) && !serves) || is_job(0) || is_launcher(program)
    }
}

/// An option such as `--login`, or a subcommand that does not say that it serves, such as `search notes`.
fn one_off_job<'a>(program: &str, args: &'a [String], target: Option<usize>) -> Option<&'a String> {
    let option = pattern!(
        "^--(?:log(?:in|out)|setup|install|uninstall|status|check|(?:import|export|list)(?:-[a-z-]+)?)$"
    );
    let own = &args[target.map_or(0, |index| index + 1)..];
    let subcommand = match own {
        _ if target.is_none() && is_launcher(program) => None,
        [verb, rest @ ..] => {
            let serves = |word: &String| {
                pattern!("mcp|serve|stdio|start|run|^(?:sse|http|streamable-?http|local)$").is_match(word)
            };
            Some(verb).filter(|verb| !serves(verb) && !rest.first().is_some_and(serves))
        }
        [] => None,
    };
    let subcommand = subcommand.filter(|verb| pattern!("^[a-z][a-z-]+$").is_match(verb));
    own.iter().find(|arg| option.is_match(arg)).or(subcommand)
}
