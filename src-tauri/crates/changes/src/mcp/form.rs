//! A server as the window edits it.

use base::Result;
use base::secrets::{Field, FieldMaker, Redactor};
use fermi::mcp::server::{Server, Transport};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::command::CommandForm;

/// A server as the window edits it, without its secrets.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ServerForm {
    pub transport: Transport,
    #[serde(flatten)]
    pub program: CommandForm,
    pub url: Field,
    pub env_allowlist: Vec<String>,
    pub sensitive_tools: Vec<String>,
    pub disabled: bool,
}

impl ServerForm {
    pub fn of(server: &Server, redactor: &Redactor) -> Self {
        Self {
            transport: server.transport.clone(),
            program: CommandForm::of((&server.command, &server.args, &server.env), redactor),
            url: FieldMaker::default().field("url".into(), &server.url, redactor.text(&server.url)),
            env_allowlist: server.env_allowlist.clone(),
            sensitive_tools: server.sensitive_tools.clone(),
            disabled: server.disabled,
        }
    }

    /// What was not retyped comes from `stored`.
    pub fn filled(&self, stored: &Server) -> Result<Server> {
        let (command, args, env) = self.program.filled((&stored.command, &stored.args, &stored.env))?;
        Ok(Server {
            transport: self.transport.clone(),
            command,
            args,
            url: self.url.text(|_| Some(&stored.url))?,
            env,
            env_allowlist: self.env_allowlist.clone(),
            sensitive_tools: self.sensitive_tools.clone(),
            disabled: self.disabled,
        })
    }
}
