//! The field in which the command of a server or a hook is typed.

use base::Result;
use base::command_line::command_line;
use base::secrets::Field;
use changes::command::split_edited;

use crate::Context;

/// The words of a typed line. Those of `was` that were not retyped stay kept.
pub fn split_command(_: Context, line: String, was: Vec<Field>) -> Result<Vec<Field>> {
    split_edited(&line, &was)
}

/// The line that a person would type for these words.
pub fn join_command(_: Context, command: Field, args: Vec<Field>) -> Result<String> {
    let args: Vec<String> = args.iter().map(|arg| arg.shown().to_owned()).collect();
    Ok(command_line(command.shown(), &args))
}
