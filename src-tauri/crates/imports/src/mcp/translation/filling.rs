//! What takes the place of each placeholder in a value: what it stands for here, or a question.

use std::path::Path;

use base::secrets::is_secret_name;
use base::spelling::{free_name, variable_name};
use base::text;

use super::Translation;
use crate::matching::pattern;
use crate::mcp::placeholders::{self, Placeholder, Question, Sample};
use crate::mcp::programs::is_shell;
use crate::mcp::samples;

impl Translation<'_> {
    /// Fills what can be known in the value of `field`, and asks for the rest. That includes variables, which
    /// Fermi would pass on as they are written.
    pub(super) fn fill(&mut self, text: &str, field: &str) -> String {
        self.filled(text, field, false)
    }

    /// The same for a value in which the program itself expands variables.
    pub(super) fn fill_but_for_variables(&mut self, text: &str, field: &str) -> String {
        self.filled(text, field, true)
    }

    fn filled(&mut self, text: &str, field: &str, expands: bool) -> String {
        let layout = &self.report.snapshot.layout;
        let is_script = expands && is_shell(&self.server.command);
        let secure = match text.strip_prefix("http(s)://").filter(|_| self.is_from_instructions) {
            Some(rest) => {
                self.note(text!("paste.secure_scheme"));
                format!("https://{rest}")
            }
            None => text.to_owned(),
        };
        let text = pattern!(r"^((?:--[a-z-]+=)?)~/").replace(&secure, "$1$${userHome}/");
        placeholders::replace(&text, field, self.is_from_instructions, |placeholder| {
            // A mount needs a whole path.
            let placeholder = match placeholder {
                Placeholder::Here if self.is_container => Placeholder::Workspace,
                other => other,
            };
            let mut real = |path: &Path| {
                self.note(text!("import.real_path", folder = path));
                path.display().to_string()
            };
            match (placeholder, &layout.project) {
                (Placeholder::Home, _) => real(&layout.home),
                (Placeholder::Workspace, Some(project)) => real(project),
                (Placeholder::WorkspaceName, Some(project)) => {
                    real(project.file_name().unwrap_or_default().as_ref())
                }
                (Placeholder::Workspace | Placeholder::WorkspaceName, None) => {
                    self.ask(Question::required("workspaceFolder"))
                }
                (Placeholder::Here, _) if is_script => "$(pwd)".into(),
                (Placeholder::Here, _) => {
                    self.note(text!("paste.working_folder"));
                    ".".into()
                }
                (Placeholder::Output(command), _) if is_script => command.to_owned(),
                (Placeholder::Output(command), _) => {
                    self.note(text!("paste.needs_shell", command = command));
                    self.ask_for_sample(Sample { text: command, is_only: true, ..Sample::default() }, field)
                }
                (Placeholder::Sample(sample), _) => self.ask_for_sample(sample, field),
                (Placeholder::Separator, _) => std::path::MAIN_SEPARATOR.to_string(),
                (Placeholder::Variable(name), _) if expands => {
                    if !is_script
                        && !self.server.env.contains_key(name)
                        && self.report.variables.get(name).is_none()
                    {
                        self.note(text!("import.unset", name = name));
                    }
                    self.server.env.entry(name.to_owned()).or_insert_with(|| format!("${{{name}}}"));
                    format!("${{{name}}}")
                }
                (Placeholder::Variable(name), _) => {
                    self.note(text!("import.variable_inside", name = name));
                    self.ask(Question::required(name))
                }
                (Placeholder::WithDefault(name, default), _) => self.ask(Question {
                    default: default.to_owned(),
                    required: !default.is_empty(),
                    ..Question::required(name)
                }),
                (Placeholder::Input(id), _) => {
                    let described = self.inputs.iter().find(|input| input.id == id).cloned();
                    self.ask(described.unwrap_or_else(|| Question::required(id)))
                }
                (Placeholder::Other(words), _) if field.is_empty() => {
                    self.ask(Question { id: variable_name(words), ..Question::required(words) })
                }
                (Placeholder::Other(words), _) => {
                    self.ask(Question { description: words.to_owned(), ..Question::required(field) })
                }
            }
        })
    }

    /// A question for a sample in the value of `field`, named after whatever says most about it.
    fn ask_for_sample(&mut self, Sample { text, before, after, is_only }: Sample, field: &str) -> String {
        let own_name = samples::name_at_end(before).filter(|name| !["src", "source"].contains(name));
        let label = match own_name {
            _ if is_only && !field.is_empty() => field,
            Some(name) => name,
            None => pattern!(r"^/?[<{\[]+([^<>]+?)[>}\]]+$")
                .captures(text)
                .map_or(text, |found| found.extract::<1>().1[0]),
        };
        let is_password = pattern!(r"://[^/@]*:$").is_match(before) && !text.to_lowercase().contains("port");
        let names_a_secret = [label, own_name.unwrap_or_default(), text].into_iter().any(is_secret_name)
            || pattern!("密钥|秘钥|令牌|密码|金鑰|密碼").is_match(text);
        let id = if label == field { field.to_owned() } else { variable_name(label) };
        let (label, redactor) = (&self.report.redactor.text(label), &self.report.redactor);
        // A field's name alone would invite its whole value.
        let description = match label == field && (!before.is_empty() || !after.is_empty()) {
            true => redactor.text(&format!("{before}‹{text}›{after}")),
            false if label == text => String::new(),
            false => redactor.text(text),
        };
        let is_anothers = |id: &str| {
            self.questions
                .iter()
                .any(|asked| asked.id == id && (asked.label != *label || asked.description != description))
        };
        self.ask(Question {
            id: free_name(&id, '_', is_anothers),
            hidden: is_password || (names_a_secret && !text.contains(['/', '\\'])),
            description,
            ..Question::required(label)
        })
    }
}
