//! A server's program, its arguments and its variables.

use base::secrets::is_secret_name;
use base::text;
use fermi::mcp::server::whole_variable;
use files::env::is_name;
use files::jsonc::plain;
use serde_json::Value;

use super::Translation;
use super::fields::variables_of;
use crate::matching::{is_among, pattern};
use crate::mcp::container::Run;
use crate::mcp::placeholders::Question;
use crate::mcp::programs::{assignment, is_shell};

impl Translation<'_> {
    pub(super) fn take_env(&mut self, entry: &Value) {
        for (name, value) in variables_of(entry) {
            let converted = self.variable_value(&name, &value);
            self.server.env.insert(name, converted);
        }
        for item in entry["env_vars"].as_array().into_iter().flatten() {
            let name = plain(item.get("name").unwrap_or(item));
            let reference = self.refer_to(&name, &name);
            self.server.env.insert(name, reference);
        }
    }

    fn variable_value(&mut self, name: &str, value: &str) -> String {
        // An empty password or proxy may be meant.
        let is_left_to_fill = value.is_empty()
            && ((is_secret_name(name) && pattern!("(?i-u)key|token|secret").is_match(name))
                || pattern!("(?i-u)(?:^|_)(?:id|url|uri|host|endpoint|user|username|email|cookie)$")
                    .is_match(name));
        match whole_variable(value) {
            Some(variable) if !variable.starts_with("YOUR_") => self.refer_to(variable, value),
            _ if is_left_to_fill && self.is_from_instructions => {
                self.ask(Question { required: false, ..Question::required(name) })
            }
            _ => self.fill(value, name),
        }
    }

    fn refer_to(&mut self, variable: &str, written: &str) -> String {
        let reference = format!("${{{variable}}}");
        if reference != written {
            self.note(text!("import.reference", name = variable));
        }
        if self.report.variables.get(variable).is_none() {
            self.note(text!("import.unset", name = variable));
        }
        reference
    }

    pub(super) fn take_command(&mut self, command: &str, mut args: Vec<String>) {
        // What `env` would set is safer among the variables, whose secrets are kept apart.
        let set: Vec<_> = args.iter().map_while(|arg| assignment(arg)).collect();
        if let (1.., Some(program)) =
            (set.len(), args.get(set.len()).filter(|next| command == "env" && *next != "env"))
        {
            self.note(text!("paste.env_unwrapped"));
            for (name, value) in &set {
                let value = self.variable_value(name, value);
                self.server.env.insert((*name).to_owned(), value);
            }
            return self.take_command(program, args[set.len() + 1..].to_vec());
        }
        self.server.command = self.fill(command, "");
        for note in Run::of(command, &args).map(|run| run.attach(&mut args)).unwrap_or_default() {
            self.note(note);
        }
        let run = Run::of(command, &args);
        self.is_container = run.is_some();
        self.server.args.clone_from(&args);
        let expands = self.server.expands_arguments();
        for (index, arg) in args.iter().enumerate() {
            let flag = index.checked_sub(1).map_or("", |before| args[before].as_str());
            let passed = run.iter().flat_map(|run| &run.variables).find(|(at, _)| *at == index);
            self.server.args[index] = match passed {
                Some(&(_, offset)) => format!("{}{}", &arg[..offset], self.pass_to_container(&arg[offset..])),
                None => {
                    let names_it = pattern!("^--[A-Za-z][A-Za-z0-9_.-]*$").is_match(flag)
                        && !arg.starts_with('-')
                        && !is_among(flag, "--mount --volume --header --rm --stdio");
                    let field = if names_it { &flag[2..] } else { "" };
                    // The bridge fills in variables in its headers, and nowhere else.
                    if expands && (is_shell(command) || flag == "--header") {
                        self.fill_but_for_variables(arg, field)
                    } else {
                        self.fill(arg, field)
                    }
                }
            };
        }
    }

    /// What follows a container's `-e`. Given only a name, the tool passes on its own variable of that name.
    fn pass_to_container(&mut self, passed: &str) -> String {
        let (name, value) =
            passed.split_once('=').map_or((passed, None), |(name, value)| (name, Some(value)));
        if !is_name(name) {
            return self.fill(passed, "");
        }
        let is_the_tools = pattern!("^(?:PATH|HOME|(?:DOCKER|CONTAINER|XDG)_.*)$").is_match(name);
        let is_free = !is_the_tools && !self.server.env.contains_key(name);
        let value = match value {
            Some(value) if whole_variable(value) == Some(name) && self.server.env.contains_key(name) => {
                return name.to_owned();
            }
            Some(value) if !is_free => return format!("{name}={}", self.fill(value, name)),
            Some(value) => {
                let filled = self.variable_value(name, value);
                let is_hidden = |asked: &Question| {
                    filled.contains(&asked.slot()) && (asked.hidden || is_secret_name(name))
                };
                if whole_variable(&filled).is_none() && !self.questions.iter().any(is_hidden) {
                    return format!("{name}={filled}");
                }
                filled
            }
            None if !is_free || self.server.environment(&self.report.variables).contains_key(name) => {
                return name.to_owned();
            }
            None if self.report.variables.get(name).is_some() => {
                self.note(text!("paste.passed_on", name = name));
                format!("${{{name}}}")
            }
            None => self.ask(Question { required: is_secret_name(name), ..Question::required(name) }),
        };
        self.server.env.insert(name.to_owned(), value);
        name.to_owned()
    }
}
