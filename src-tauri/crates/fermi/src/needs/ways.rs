//! The way forward from each problem, in whichever layer it is.

use std::collections::HashMap;

use base::text::Arg;

use super::{Need, Supply, tokens};
use crate::problem::{Area, Problem, Way};
use crate::{Report, command};

const MOST_RECEIVERS: usize = 4;
/// The codes of mistakes that no form shows, so that only the file's text can mend them.
const IN_THE_TEXT: &str = "misspelt_key duplicate_key unknown_key unknown_key_at_risk field_ignored syntax unreadable \
    server_field_unsupported sensitive_tools skill_frontmatter hook_skipped provider_unusable unknown_provider \
    editor_first_malformed editor_lists_nothing";

/// Gives each problem its way forward. Most of those with a repair need no other.
pub fn add_ways(report: &Report, problems: &mut [Problem]) {
    let mut fields = HashMap::new();
    for problem in problems {
        let field = unset_variable(problem).and_then(|name| {
            let is_asked = fields.len() < tokens::MOST_LISTED || fields.contains_key(name);
            is_asked
                .then(|| fields.entry(name.to_owned()).or_insert_with(|| field_for(report, name)).clone())?
        });
        problem.way = field.or_else(|| by_code(report, problem)).or_else(|| by_place(problem));
    }
}

/// Whether a problem is shown with a field for this variable.
pub fn is_asked_for(report: &Report, name: &str) -> bool {
    report.problems.iter().any(|problem| unset_variable(problem) == Some(name))
        && field_for(report, name).is_some()
}

fn argument<'a>(problem: &'a Problem, name: &str) -> Option<&'a str> {
    match problem.message.args.get(name)? {
        Arg::Plain(value) => Some(value),
        Arg::Nested(_) => None,
    }
}

fn unset_variable(problem: &Problem) -> Option<&str> {
    argument(problem, "variable").filter(|_| problem.code() == "unset_reference")
}

fn field_for(report: &Report, name: &str) -> Option<Way> {
    let Need { name, title, details, supply, .. } = tokens::named(report, name)?;
    let receivers = details.iter().take(MOST_RECEIVERS).map(|words| report.redactor.message(words)).collect();
    matches!(supply, Supply::Variable { has_field: true }).then_some(Way::Variable {
        name,
        title,
        receivers,
        count: details.len(),
    })
}

fn by_code(report: &Report, problem: &Problem) -> Option<Way> {
    let page = |area, setting: Option<&str>| Way::Page { area, setting: setting.map(str::to_owned) };
    Some(match problem.code() {
        "command_needs" => command::installer(argument(problem, "command")?)?,
        "no_key" | "key_as_variable" | "slot_only" | "signed_out" | "editor_cannot_start" => {
            Way::Connect { provider: report.providers.get(problem.subject.as_ref()?)?.id.clone() }
        }
        // A project must not talk the user into setting a variable that has no field.
        "unset_reference" if !report.snapshot.layout.is_projects(problem.file.as_path()) => {
            page(Area::Providers, None)
        }
        "auth_token_sent" | "env_reference" => page(Area::Providers, None),
        "denials_skipped" => page(Area::Permissions, Some("permission_mode")),
        "project_gone" | "project_not_reopened" | "editor_through_link" => Way::OtherProject,
        code if code.starts_with("proxy_") && problem.repair.is_none() => Way::Proxy,
        _ => return None,
    })
}

fn by_place(problem: &Problem) -> Option<Way> {
    // Only a newer version of this app can do anything about its preferences.
    if problem.repair.is_some() || problem.code() == "preferences_newer" {
        return None;
    }
    let has_form = !IN_THE_TEXT.split_whitespace().any(|code| code == problem.code());
    Some(match problem.subject.as_ref().filter(|_| has_form) {
        Some(subject) => Way::Page { area: problem.area, setting: Some(subject.clone()) },
        None if problem.editable => Way::File,
        None => Way::Folder,
    })
}
