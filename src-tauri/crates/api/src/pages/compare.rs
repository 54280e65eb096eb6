//! The Compare page.

use base::{Result, Text};
use fermi::compare::{self, Row};
use fermi::found::Standing;
use fermi::{Launch, Layer, Report, Snapshot};
use serde::Serialize;
use services::installed;
use ts_rs::TS;

use crate::Context;

/// Each setting across the layers.
#[derive(Serialize, TS)]
pub struct Comparison {
    pub rows: Vec<Row>,
    /// The command that starts Fermi with the trial flags.
    pub command: String,
    /// The agents that a trial templates folder adds.
    pub launch_agents: Vec<String>,
    pub launch_obstacle: Option<Text>,
}

/// `budget` and `templates` are flags to try for one launch.
pub fn comparison(
    Context { app, .. }: Context,
    budget: Option<u8>,
    templates: Option<String>,
) -> Result<Comparison> {
    let mut report = app.report();
    let launch = Launch {
        budget: budget.map(|budget| budget.clamp(1, 100)),
        templates: templates.map(|id| app.picked(&id)).transpose()?,
    };
    let command = installed::launch_command(&report, &launch);
    let is_trial = launch.budget.is_some() || launch.templates.is_some();
    if is_trial {
        report = Report::resolve(Snapshot { launch, ..report.snapshot.clone() }).into();
    }
    let added = report
        .agents
        .all
        .iter()
        .filter(|agent| agent.layer == Layer::Launch && agent.standing == Standing::Loaded);
    Ok(Comparison {
        rows: compare::rows(&report, false),
        command,
        launch_agents: added.map(|agent| agent.name.clone()).collect(),
        launch_obstacle: report.obstacle().filter(|_| is_trial).map(|problem| problem.message.clone()),
    })
}
