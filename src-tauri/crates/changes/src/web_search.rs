//! The keys of web search services. One is removed like any other variable.

use base::secrets::Secret;
use base::{Result, Text, text};
use fermi::providers::key;
use fermi::web_search::{self, SERVICES};
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;

/// A change to a search service's key.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum SearchChange {
    SetKey {
        variable: String,
        #[ts(type = "string")]
        pasted: Secret,
    },
}

impl SearchChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let Self::SetKey { variable, pasted } = self;
        let service = web_search::service(variable)?;
        draft.set_variable(variable, &key::clean(pasted.expose())?)?;
        let mut earlier = SERVICES.iter().take_while(|other| other.variable != variable);
        if let Some(first) = earlier.find(|other| draft.report.variables.value(other.variable).is_some()) {
            draft.notes.push(text!("websearch.other_first", name = first.name));
        }
        Ok(text!("did.search_key", name = service.name))
    }
}
