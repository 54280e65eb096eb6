//! Ollama's own API. Fermi's requests cannot set a context there, so a larger one needs a model of another name.

use base::log::OrLog;
use base::spelling::free_name;
use base::{Result, error, text};
use futures::{StreamExt, stream};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::{LocalModel, Running, Server};
use crate::providers::discover::is_for_chat;

const ASKED_AT_ONCE: usize = 8;

pub(super) async fn look(server: &Server<'_>) -> Result<Option<Vec<LocalModel>>> {
    let Some(installed) = names(server).await? else { return Ok(None) };
    let deadline = Instant::now() + server.patience;
    let loaded = server.models_at("/api/ps").await.ok().flatten().unwrap_or_default();
    let loaded = &loaded;
    let describe = async |id: String| {
        // One model that Ollama cannot describe should not hide the others.
        let shown = timeout_at(deadline, show(server, &id)).await.ok().and_then(Result::ok);
        described(&id, &shown.unwrap_or_default(), loaded.iter().find(|own| own["name"] == *id))
    };
    let models: Vec<_> = stream::iter(installed).map(describe).buffered(ASKED_AT_ONCE).collect().await;
    Ok(Some(models.into_iter().flatten().collect()))
}

async fn names(server: &Server<'_>) -> Result<Option<Vec<String>>> {
    let name = |model: &Value| model["name"].as_str().map(str::to_owned);
    Ok(server.models_at("/api/tags").await?.map(|models| models.iter().filter_map(name).collect()))
}

async fn show(server: &Server<'_>, id: &str) -> Result<Value> {
    server.post("/api/show", json!({ "model": id })).await
}

/// The context that a model asks for itself. Without one, the server decides when it loads the model.
fn own_context(shown: &Value) -> Option<u64> {
    shown["parameters"].as_str()?.lines().find_map(|line| line.strip_prefix("num_ctx")?.trim().parse().ok())
}

/// None for a model that does not chat.
fn described(id: &str, shown: &Value, loaded: Option<&Value>) -> Option<LocalModel> {
    let can = |what: &str| Some(shown["capabilities"].as_array()?.iter().any(|own| own == what));
    let facts = &shown["model_info"];
    let architecture = facts["general.architecture"].as_str().unwrap_or_default();
    let ceiling = facts[format!("{architecture}.context_length")].as_u64();
    let own = own_context(shown).map(|own| own.min(ceiling.unwrap_or(own)));
    // A cloud model is only listed here, and runs elsewhere with all of its context.
    let is_remote = shown["remote_host"].is_string();
    can("completion").unwrap_or_else(|| is_for_chat(id)).then(|| LocalModel {
        id: id.to_owned(),
        has_tools: can("tools"),
        sees_images: can("vision") == Some(true),
        context: if is_remote {
            ceiling
        } else {
            own.or(loaded.and_then(|own| own["context_length"].as_u64()))
        },
        ceiling,
        is_loaded: loaded.is_some(),
        is_adjustable: !is_remote,
    })
}

/// Loads it even if it is in memory, where it may have the size that another program asked for.
pub(super) async fn measure(server: &Server<'_>, model: &LocalModel) -> Result<Running> {
    let shown = show(server, &model.id).await?;
    server.post("/api/generate", json!({ "model": model.id, "stream": false })).await?;
    let loaded = server.models_at("/api/ps").await?.unwrap_or_default();
    // Models with the same weights and options run as one, under the name that was loaded first.
    let has_same_weights = |other: &&Value| {
        let is_same =
            |field| shown["details"][field].is_string() && other["details"][field] == shown["details"][field];
        ["family", "parameter_size", "quantization_level"].into_iter().all(is_same)
    };
    let running = loaded.iter().find(|own| own["name"] == *model.id).or(loaded.iter().find(has_same_weights));
    let number = |field: &str| running.and_then(|running| running[field].as_u64());
    let context = number("context_length").or(described(&model.id, &shown, None).and_then(|own| own.context));
    let spills = number("size_vram").is_some_and(|on_card| on_card > 0 && Some(on_card) < number("size"));
    Ok(Running {
        model: LocalModel { context, is_loaded: true, ..model.clone() },
        notes: Vec::from_iter(spills.then(|| text!("effect.model_spills", model = model.id))),
    })
}

/// Makes a copy that shares the weights, or uses the one made before. No model of the user's is overwritten.
pub(super) async fn resize(server: &Server<'_>, model: &LocalModel, size: u64) -> Result<Running> {
    let installed = names(server).await?.ok_or_else(|| error!("error.bad_reply"))?;
    let wanted = match model.id.strip_suffix(":latest") {
        Some(name) => format!("{name}:{}k", size / 1024),
        None => format!("{}-{}k", model.id, size / 1024),
    };
    let is_installed = |name: &str| installed.iter().any(|own| own.eq_ignore_ascii_case(name));
    for id in installed.iter().filter(|id| id.starts_with(&wanted)) {
        let shown = show(server, id).await?;
        if own_context(&shown) == Some(size) && shown["details"]["parent_model"] == *model.id {
            return measure(server, &LocalModel { id: id.clone(), ..model.clone() }).await;
        }
    }
    let copy = LocalModel { id: free_name(&wanted, '-', is_installed), ..model.clone() };
    let recipe =
        json!({ "model": copy.id, "from": model.id, "parameters": { "num_ctx": size }, "stream": false });
    server.post("/api/create", recipe).await?;
    let mut running = measure(server, &copy).await;
    match &mut running {
        Ok(running) => running.notes.push(text!("effect.ollama_copy", model = model.id)),
        Err(_) => {
            drop(server.send(Method::DELETE, "/api/delete", Some(json!({ "model": copy.id }))).await.or_log())
        }
    }
    running
}
