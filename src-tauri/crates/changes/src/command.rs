//! The command of a server or a hook, as the window edits it.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use base::Result;
use base::command_line::split_command;
use base::secrets::{Field, FieldMaker, Redactor};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A program, its arguments and its variables.
type Parts<'a> = (&'a String, &'a [String], &'a IndexMap<String, String>);

/// What a server or a hook runs, as the window edits it.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct CommandForm {
    pub command: Field,
    pub args: Vec<Field>,
    pub env: IndexMap<String, Field>,
}

/// Finds an argument again though others were added before it. Outside this process it says nothing.
fn tag_of(argument: &str) -> String {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    HASHER.hash_one(argument).to_string()
}

impl CommandForm {
    pub fn of((command, args, env): Parts, redactor: &Redactor) -> Self {
        let mut fields = FieldMaker::default();
        let shown = args.iter().zip(redactor.arguments(args));
        Self {
            command: fields.field("command".into(), command, redactor.text(command)),
            args: shown
                .map(|(arg, shown)| fields.field(format!("args.{}", tag_of(arg)), arg, shown))
                .collect(),
            env: (env.iter())
                .map(|(name, value)| {
                    (name.clone(), fields.field(format!("env.{name}"), value, redactor.named(name, value)))
                })
                .collect(),
        }
    }

    /// What was not retyped comes from the parts that are stored.
    pub fn filled(
        &self,
        (command, args, env): Parts,
    ) -> Result<(String, Vec<String>, IndexMap<String, String>)> {
        let text = |field: &Field| {
            field.text(|place| match place.split_once('.') {
                Some(("args", tag)) => args.iter().find(|arg| tag_of(arg) == tag),
                Some((_, name)) => env.get(name),
                None => Some(command),
            })
        };
        let env = self.env.iter().map(|(name, field)| Ok((name.clone(), text(field)?)));
        Ok((
            text(&self.command)?,
            self.args.iter().map(text).collect::<Result<_>>()?,
            env.collect::<Result<_>>()?,
        ))
    }
}

/// The words of a command as it is being edited. Those of `was` that were not retyped stay kept.
pub fn split_edited(line: &str, was: &[Field]) -> Result<Vec<Field>> {
    let field = |word: String| match was.iter().find(|own| own.shown() == word) {
        Some(own) => Ok(own.clone()),
        None => Field::Typed(word).text(|_| None).map(Field::Typed),
    };
    split_command(line)?.into_iter().map(field).collect()
}
