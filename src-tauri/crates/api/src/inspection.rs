//! The report as `inspect --json` prints it.

use base::secrets::{self, Secret};
use base::{Language, Text};
use fermi::found::Standing;
use fermi::needs::{self, Need};
use fermi::settings::table::SETTINGS;
use fermi::{Report, capabilities};
use serde_json::{Value, json};

use crate::verdict::Verdict;

/// What `inspect --json` prints.
pub fn json(report: &Report, verdict: &Verdict, language: Language) -> Value {
    let say = |message: &Text| message.render(language);
    let allowed: Value =
        capabilities::of_project(report).iter().map(|capability| say(&capability.words)).collect();
    let problems = report.problems.iter().map(|problem| {
        json!({
            "code": problem.code(),
            "severity": problem.severity,
            "file": problem.file.path,
            "line": problem.position.map(|position| position.line),
            "column": problem.position.map(|position| position.column),
            "message": say(&problem.message),
            "stops_fermi": problem.stops_fermi,
            "repair": problem.repair.as_ref().map(|repair| say(&repair.label)),
        })
    });
    let need = |need: &Need| {
        let details: Value = need.details.iter().map(say).collect();
        json!({ "kind": json!(need.supply)["kind"], "name": need.name, "message": say(&need.title), "details": details })
    };
    let scalars = SETTINGS.iter().filter(|setting| setting.is_scalar());
    let sources =
        scalars.filter_map(|setting| Some((setting.key, json!(report.settings.raw_of(setting.key)?.0))));
    json!({
        "project": report.snapshot.layout.project.as_ref().map(|project| project.display().to_string()),
        "verdict": verdict.stage,
        "effective": effective(report),
        "sources": sources.collect::<Value>(),
        "project_allows": allowed,
        "project_needs": needs::of_project(report).iter().map(need).collect::<Value>(),
        "problems": problems.collect::<Value>(),
    })
}

/// What Fermi uses, without secrets.
pub fn effective(report: &Report) -> Value {
    let Report { settings, in_use, redactor, .. } = report;
    let merged = |key| {
        settings
            .entries(key)
            .into_iter()
            .map(|(name, (_, entry))| (name, redactor.json("", entry)))
            .collect::<Value>()
    };
    let providers = report.providers.all.iter().filter(|provider| provider.is_usable()).map(|provider| {
        (&provider.id, json!({ "key_ends_with": provider.secret.as_ref().and_then(Secret::ending) }))
    });
    let servers = report.servers.active().map(|found| {
        let server = &found.details.server;
        let is_set = |value: &str| secrets::reference(value).is_none_or(|name| report.variables.get(name).is_some());
        let mut env_names: Vec<&String> = server.env.iter().filter(|(_, value)| is_set(value)).map(|(name, _)| name).collect();
        env_names.sort();
        let (transport, args) = (&server.transport, redactor.arguments(&server.args));
        let [command, url] = [&server.command, &server.url].map(|text| redactor.text(text));
        (&found.name, json!({ "layer": found.layer, "transport": transport, "command": command, "args": args, "url": url, "env_names": env_names }))
    });
    let skills =
        report.skills.all.iter().filter(|skill| matches!(skill.standing, Standing::Loaded | Standing::Off));
    let skills = skills.map(|skill| {
        (&skill.name, json!({ "layer": skill.layer, "enabled": skill.standing == Standing::Loaded }))
    });
    let hooks = report
        .hooks
        .active()
        .map(|hook| (&hook.name, json!({ "layer": hook.layer, "event": hook.details.hook.event })));
    let agents = report.agents.all.iter().filter(|agent| agent.standing == Standing::Loaded);

    let mut effective = json!({
        "startup": report.startup,
        "model": in_use.model.as_ref().map(|model| format!("{}:{}", model.provider, model.id)),
        "model_tiers": merged("model_tiers"),
        "agent_models": merged("agent_models"),
        "disabled_skills": settings.value("disabled_skills"),
        "providers": providers.collect::<Value>(),
        "mcp_servers": servers.collect::<Value>(),
        "skills": skills.collect::<Value>(),
        "hooks": hooks.collect::<Value>(),
        "templates": agents.map(|agent| (&agent.name, json!(agent.layer))).collect::<Value>(),
        "permission_rules": report.rules.all.iter().map(|found| found.id.as_str()).collect::<Value>(),
    });
    for setting in SETTINGS.iter().filter(|setting| setting.is_scalar()) {
        *setting.path().into_iter().fold(&mut effective, |value, key| &mut value[key]) =
            redactor.json("", &settings.value(setting.key));
    }
    effective["thinking_level"] = json!(in_use.model.as_ref().map(|_| &in_use.level));
    if in_use.always_thinks {
        effective["thinking_sent"] = json!(in_use.level_sent());
    }
    effective
}
