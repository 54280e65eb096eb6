//! Programs that the project's servers and hooks run, and that are not installed.

use base::text;
use indexmap::IndexMap;

use super::{Known, Need, Supply};
use crate::{Report, command, shared};

pub(super) fn missing(report: &Report, known: &Known) -> Vec<Need> {
    let mut needs = IndexMap::new();
    // A wrong path is a mistake in the project, which installing something would not mend.
    for program in shared::programs(report).iter().filter(|program| !program.command.contains(['/', '\\'])) {
        let mut problems = known.about(program.file, &program.subject);
        let Some(problem) =
            problems.find(|problem| ["command_missing", "command_needs"].contains(&problem.code()))
        else {
            continue;
        };
        let source = command::source_of(program.command);
        let name = source.map_or(program.command, |(package, _)| package);
        let need = needs.entry(name).or_insert_with(|| {
            let title = match source {
                Some(_) => text!("needs.package", name = name),
                None => text!("needs.program", name = name),
            };
            Need::new(name, title, Supply::Program { url: source.map(|(_, site)| format!("https://{site}")) })
        });
        need.details.push(text!("needs.runs", owner = program.owner, command = program.command));
        need.stands_for(problem);
    }
    needs.into_values().collect()
}
