//! What a hook's command relies on, as far as reading it and its scripts can tell. Nothing is run.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use base::command_line::split_command;
use base::secrets::is_secret;
use base::{Text, platform, text};
use brush_parser::{Token, tokenize_str};
use fermi::command::missing_program;
use fermi::hooks::events::HookEvent;
use files::jsonc::string_map;
use indexmap::IndexMap;
use regex::Regex;

use crate::claude_settings::SettingsFile;
use crate::homes::Scope;
use crate::item::Item;

const SCRIPT_ENDINGS: [&str; 11] = ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "ps1"];
/// Programs that only run what they are given.
const INTERPRETERS: [&str; 11] =
    ["sh", "bash", "zsh", "python", "python3", "node", "bun", "uv", "ruby", "pwsh", "powershell"];
/// Commands that never read the event.
const IGNORING_INPUT: [&str; 17] = [
    "afplay",
    "aplay",
    "paplay",
    "say",
    "osascript",
    "notify-send",
    "terminal-notifier",
    "echo",
    "printf",
    "date",
    "touch",
    "true",
    "exit",
    "cd",
    "mkdir",
    "curl",
    "tput",
];
/// Programs without which a script commonly exits as if all were well.
const HELPERS: [&str; 4] = ["jq", "python3", "node", "uv"];
/// The tokenizer recurses at each bracket.
const MOST_BRACKETS: usize = 60;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern")
}

/// What Fermi does not tell a hook once a tool has run, a helper has finished or the session is over.
static UNTOLD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(tool_input|tool_response|(agent_)?transcript_path|agent_type|last_assistant_message)\b")
});
static VERDICT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\bexit[ (]+2\b|["']block["']|\badditionalContext\b"#));
/// Variables that guides mention, and that no hook from a settings file gets.
static UNSET: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\$\{?((CLAUDE_)?TOOL_(INPUT|NAME|OUTPUT|ARG)\w*|CLAUDE_(FILE|PLUGIN|BASH)_\w+)")
});

/// A command, and the scripts that it names.
pub(super) struct Needs<'a> {
    scope: Scope<'a>,
    line: String,
    /// The words of each simple command.
    commands: Vec<Vec<String>>,
    /// Each script's path, and its text if it could be read.
    scripts: Vec<(PathBuf, Option<String>)>,
    /// The text of every script that it names in any way, such as through a variable.
    mentioned: Vec<String>,
}

impl<'a> Needs<'a> {
    pub(super) fn of(scope: Scope<'a>, words: &[String], is_direct: bool) -> Self {
        let line = words.join(" ");
        let commands = if is_direct { vec![words.to_vec()] } else { simple_commands(&line) };
        let paths = commands.iter().filter_map(|command| script_of(scope, command));
        let scripts = paths.map(|path| (path.clone(), scope.text(&path).ok().flatten())).collect();
        let is_break = |c: char| c.is_whitespace() || "=;|&()".contains(c);
        let words =
            line.split(is_break).map(|word| word.replace(['"', '\''], "")).filter(|word| is_script(word));
        let mentioned = words.filter_map(|word| scope.text(&place_of(scope, &word)?).ok()?).collect();
        Self { scope, line, commands, scripts, mentioned }
    }

    /// The name of its script, or else of its first program.
    pub(super) fn subject(&self) -> Option<&str> {
        let mut words = self.commands.iter().flatten();
        let word = words.clone().find(|word| is_script(word)).or_else(|| words.find(|word| *word != "if"))?;
        word.rsplit(['/', '\\']).next()?.split('.').next()
    }

    /// Its lines and those of its scripts, without comments.
    fn lines(&self) -> impl Iterator<Item = &str> {
        let started = self.scripts.iter().filter_map(|(_, text)| text.as_ref());
        let scripts = started.chain(&self.mentioned).flat_map(|text| text.lines());
        let is_code = |line: &&str| line.starts_with("#!") || !line.trim_start().starts_with('#');
        self.line.lines().chain(scripts.filter(is_code))
    }

    fn first(&self, pattern: &Regex) -> Option<&str> {
        self.lines().find_map(|line| pattern.find(line)).map(|found| found.as_str())
    }

    fn mentions(&self, word: &str) -> bool {
        let is_break = |c: char| !c.is_alphanumeric() && c != '_';
        self.lines().any(|line| line.split(is_break).any(|own| own == word))
    }

    /// Says why the hook would not do its job, or adds to `item` why it may not.
    pub(super) fn check(&self, guards: bool, event: &HookEvent, item: &mut Item) -> Result<(), Text> {
        if let Some(found) = UNSET.captures(&self.line) {
            return Err(text!("guard.hook_unset", name = found[1]));
        }
        match self.scripts.iter().find(|(path, _)| !path.exists()) {
            Some((path, _)) if self.commands.len() == 1 => {
                return Err(text!("guard.hook_no_script", file = path));
            }
            Some((path, _)) => item.doubts.push(text!("guard.hook_no_script", file = path)),
            None => {}
        }
        if let Some(path) = self.unrunnable_script() {
            return Err(text!("guard.hook_not_runnable", file = path));
        }
        if let Some(program) = self.missing_program() {
            item.doubts.push(text!("guard.hook_idle_without", cause = missing_program(program)));
        }
        if !event.can_deny {
            return self.check_notifier(item);
        }
        if let Some(name) = self.first(&UNSET) {
            item.doubts.push(text!("guard.hook_unset", name = name.trim_start_matches(['$', '{'])));
        }
        if guards && self.mentions("transcript_path") {
            item.doubts.push(text!("guard.hook_transcript"));
        }
        Ok(())
    }

    fn check_notifier(&self, item: &mut Item) -> Result<(), Text> {
        if let Some(field) = self.first(&UNTOLD).or_else(|| self.first(&UNSET)) {
            return Err(text!("guard.hook_untold", field = field));
        }
        if self.first(&VERDICT).is_some() {
            return Err(text!("guard.hook_verdict_ignored"));
        }
        let is_known = |command: &Vec<String>| {
            let script = script_of(self.scope, command);
            let text = self.scripts.iter().find(|(path, _)| Some(path) == script.as_ref());
            let ignores_input =
                |text: &str| !["stdin", "$(cat", "jq ", "read "].iter().any(|sign| text.contains(sign));
            IGNORING_INPUT.contains(&command[0].as_str())
                || text.and_then(|(_, text)| text.as_deref()).is_some_and(ignores_input)
        };
        if self.commands.is_empty() || !self.commands.iter().all(is_known) {
            item.doubts.push(text!("guard.hook_may_read"));
        }
        Ok(())
    }

    /// A script that is started by its own name, though the system would refuse.
    fn unrunnable_script(&self) -> Option<&Path> {
        let ([command], [(path, _)]) = (&self.commands[..], &self.scripts[..]) else { return None };
        let mode = self.scope.report.snapshot.disk.mode(path)?;
        (command[0].contains('/')
            && script_of(self.scope, &command[..1]).is_some()
            && !platform::can_run(mode))
        .then_some(path)
    }

    fn missing_program(&self) -> Option<&str> {
        let started = self.commands.iter().map(|command| command[0].as_str());
        let is_alone = self.commands.len() == 1;
        let is_name = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        // In a longer line, an unknown word may be the shell's own.
        let started = started.filter(|word| is_alone && is_name(word) && !IGNORING_INPUT.contains(word));
        let is_used = |helper: &&str| {
            let starts = |line: &str| line.split([' ', '\t', '|', '(', '/']).any(|word| word == *helper);
            self.lines().any(|line| starts(line) && (*helper == "jq" || line.starts_with("#!")))
                || self.commands.iter().any(|command| command[0] == *helper)
        };
        let variables = &self.scope.report.variables;
        let mut programs = started.filter(|word| !["sh", "bash", "source", "eval", "exec"].contains(word));
        let is_missing = |program: &&str| variables.find_program(program, None).is_none();
        programs.find(is_missing).or_else(|| HELPERS.into_iter().filter(is_used).find(is_missing))
    }

    /// The variables of Claude Code's settings that it reads. Secrets and those of other files stay behind.
    pub(super) fn variables(
        &self,
        own: &SettingsFile,
        in_force: &[SettingsFile],
        item: &mut Item,
    ) -> IndexMap<String, String> {
        let all: IndexMap<String, String> =
            in_force.iter().flat_map(|file| string_map(&file.value["env"])).collect();
        let mut given = IndexMap::new();
        for (name, value) in all.into_iter().filter(|(name, _)| self.mentions(name)) {
            let is_own = string_map(&own.value["env"]).get(&name) == Some(&value);
            if is_own && files::env::is_name(&name) && !is_secret(&name, &value) {
                given.insert(name, value);
            } else if self.scope.report.variables.value(&name).is_none() {
                item.doubts.push(text!("guard.hook_variable", name = name));
            }
        }
        given
    }
}

/// The words of each command in a line, unquoted. There are none if the line is beyond reading.
fn simple_commands(line: &str) -> Vec<Vec<String>> {
    // An unfinished here-document can keep the tokenizer busy for ever.
    let is_readable = line.matches(['(', '{', '[']).count() <= MOST_BRACKETS && !line.contains("<<");
    let tokens = is_readable.then(|| tokenize_str(line).ok()).flatten().unwrap_or_default();
    let mut commands: Vec<Vec<String>> = vec![Vec::new()];
    for token in tokens {
        match (token, commands.last_mut()) {
            (Token::Operator(operator, _), _) if operator.contains(['<', '>']) => {}
            (Token::Word(word, _), Some(command)) => {
                let is_assignment = word.split_once('=').is_some_and(|(name, _)| files::env::is_name(name));
                if !command.is_empty() || !is_assignment {
                    command.push(split_command(&word).map_or(word, |parts| parts.concat()));
                }
            }
            _ => commands.push(Vec::new()),
        }
    }
    commands.retain(|command| !command.is_empty());
    commands
}

/// The script that a command starts, if its place is known.
fn script_of(scope: Scope, command: &[String]) -> Option<PathBuf> {
    let program = command.first()?;
    let word = match program.rsplit(['/', '\\']).next() {
        Some(name) if INTERPRETERS.contains(&name) || name == "npx" => {
            let is_code = |word: &String| ["-c", "-e", "-Command"].contains(&word.as_str());
            command[1..].iter().take_while(|word| !is_code(word)).find(|word| is_script(word))?
        }
        _ => Some(program).filter(|program| program.contains(['/', '\\']))?,
    };
    place_of(scope, word)
}

fn is_script(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&ending))
}

/// Where a path in a command leads, unless only a shell could tell.
fn place_of(scope: Scope, word: &str) -> Option<PathBuf> {
    let (home, project) = (Some(scope.report.snapshot.layout.home.as_path()), scope.project());
    // The user's own hooks run in every project, not only in the one that is open.
    let project = project.filter(|_| scope.layer != fermi::Layer::Global);
    let roots = [
        ("~/", home),
        ("$HOME/", home),
        ("${HOME}/", home),
        ("$CLAUDE_PROJECT_DIR/", project),
        ("${CLAUDE_PROJECT_DIR}/", project),
        ("${CLAUDE_PROJECT_DIR:-.}/", project),
    ];
    let rooted = roots.into_iter().find_map(|(prefix, root)| Some((root, word.strip_prefix(prefix)?)));
    let (root, rest) = rooted.unwrap_or((project, word));
    match Path::new(rest) {
        _ if rest.contains(['$', '`', '*', '%', '~']) => None,
        path if path.is_absolute() => Some(path.to_owned()),
        path => Some(root?.join(path).components().collect()),
    }
}
