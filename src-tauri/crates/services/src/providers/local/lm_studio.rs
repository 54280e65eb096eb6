//! LM Studio's own API, from version 0.4. A context there belongs to a loaded instance of a model.

use base::log::OrLog;
use base::{Result, error, text};
use fermi::providers::room;
use serde_json::{Value, json};

use super::{LocalModel, Running, Server};

const MODELS: &str = "/api/v1/models";

pub(super) async fn look(server: &Server<'_>) -> Result<Option<Vec<LocalModel>>> {
    let listed = server.models_at(MODELS).await?;
    Ok(listed
        .map(|listed| listed.iter().filter(|model| model["type"] == "llm").filter_map(described).collect()))
}

/// The instance that answers to the model's key. The user may have loaded others under other names.
fn instance(listed: &Value) -> Option<&Value> {
    let instances = listed["loaded_instances"].as_array()?;
    instances.iter().find(|instance| instance["id"] == listed["key"]).or(instances.first())
}

fn described(listed: &Value) -> Option<LocalModel> {
    Some(LocalModel {
        id: listed["key"].as_str()?.to_owned(),
        has_tools: listed["capabilities"]["trained_for_tool_use"].as_bool(),
        sees_images: listed["capabilities"]["vision"] == true,
        context: instance(listed).and_then(|instance| instance["config"]["context_length"].as_u64()),
        ceiling: listed["max_context_length"].as_u64(),
        is_loaded: instance(listed).is_some(),
        is_adjustable: true,
    })
}

async fn listing(server: &Server<'_>, id: &str) -> Result<Value> {
    let mut listed = server.models_at(MODELS).await?.into_iter().flatten();
    listed.find(|model| model["key"] == id).ok_or_else(|| error!("error.local_model_gone", model = id))
}

/// With no `size`, it gets the one that the user set for it in LM Studio.
async fn load(server: &Server<'_>, id: &str, size: Option<u64>) -> Result<LocalModel> {
    let mut request = json!({ "model": id });
    if let Some(size) = size {
        request["context_length"] = size.into();
    }
    server.post(&format!("{MODELS}/load"), request).await?;
    described(&listing(server, id).await?).ok_or_else(|| error!("error.bad_reply"))
}

pub(super) async fn measure(server: &Server<'_>, model: &LocalModel) -> Result<Running> {
    let model = if model.is_loaded { model.clone() } else { load(server, &model.id, None).await? };
    Ok(Running { model, notes: Vec::new() })
}

pub(super) async fn resize(server: &Server<'_>, model: &LocalModel, size: u64) -> Result<Running> {
    if let Some(instance) = instance(&listing(server, &model.id).await?) {
        server.post(&format!("{MODELS}/unload"), json!({ "instance_id": instance["id"] })).await?;
    }
    let loaded = load(server, &model.id, Some(size)).await;
    if loaded.is_err() && model.is_loaded {
        // Another program may be using it.
        load(server, &model.id, model.context).await.or_log();
    }
    let model = loaded?;
    let size = room::in_words(model.context.unwrap_or(size));
    Ok(Running { notes: vec![text!("effect.lm_studio_forgets", model = model.id, size = size)], model })
}
