//! The sizes, dates and prices that a service's own list leaves out, from models.dev. Fermi asks it too.

use base::Result;
use fermi::catalog::Catalog;
use fermi::today::{Barrier, LiveModel};
use serde_json::Value;

use super::shapes::{has, size, words};
use crate::net::{self, Net};

/// The models of the provider that goes by `name` there, by id. Limits differ from one provider to the next.
pub(super) async fn of(net: &Net, name: &str) -> Result<Value> {
    let all = net::send(net.get("https://models.dev/api.json")).await?.success()?;
    Ok(all[name]["models"].clone())
}

/// The service's own word comes first.
pub(super) fn fill_in(models: &mut [LiveModel], all_facts: &Value) {
    for model in models {
        let facts = &all_facts[&model.id];
        let limit = &facts["limit"];
        model.label = model.label.take().or(words(&facts["name"]));
        model.context = model.context.or(size(&limit["input"])).or(size(&limit["context"]));
        model.max_output = model.max_output.or(size(&limit["output"]));
        model.images |= has(&facts["modalities"]["input"], "image");
        model.thinks |= facts["reasoning"] == true;
        model.is_passing = facts["status"].is_string();
        model.released = words(&facts["release_date"]);
        model.price = facts["cost"]["output"].as_f64().map(|dollars| (dollars * 100.0).round() as u64);
        model.barrier = (facts["tool_call"] == false).then_some(Barrier::NoTools);
        // These lists also hold models for speech, pictures and embeddings.
        let is_unknown = model.context.is_none() && Catalog::built_in().model(&model.id).is_none();
        model.is_hidden = is_unknown || model.barrier.is_some();
    }
}
