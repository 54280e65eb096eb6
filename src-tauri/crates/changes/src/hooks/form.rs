//! A hook as the window edits it.

use base::Result;
use base::secrets::Redactor;
use fermi::hooks::Hook;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::command::CommandForm;

/// A hook as the window edits it, without its secrets.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct HookForm {
    pub name: String,
    pub event: String,
    #[serde(flatten)]
    pub program: CommandForm,
    pub tool_names: Vec<String>,
    pub agent_ids: Vec<String>,
    pub timeout_ms: Option<u64>,
    pub fail_closed: bool,
    pub disabled: bool,
}

impl HookForm {
    pub fn of(hook: &Hook, redactor: &Redactor) -> Self {
        let Hook {
            name,
            event,
            command,
            args,
            env,
            tool_names,
            agent_ids,
            timeout_ms,
            fail_closed,
            disabled,
        } = hook.clone();
        let program = CommandForm::of((&command, &args, &env), redactor);
        Self { name, event, program, tool_names, agent_ids, timeout_ms, fail_closed, disabled }
    }

    /// What was not retyped comes from `stored`.
    pub fn filled(&self, stored: &Hook) -> Result<Hook> {
        let Self { name, event, program, tool_names, agent_ids, timeout_ms, fail_closed, disabled } =
            self.clone();
        let (command, args, env) = program.filled((&stored.command, &stored.args, &stored.env))?;
        Ok(Hook { name, event, command, args, env, tool_names, agent_ids, timeout_ms, fail_closed, disabled })
    }
}
