//! Model servers on this computer: what their models can do, and the context that each really gets.

mod lm_studio;
mod model;
mod ollama;

use std::time::Duration;

use base::secrets::Redactor;
use base::{Result, Text, bail, error, text};
use fermi::catalog::Catalog;
use fermi::providers::endpoint::{Endpoint, Protocol};
use fermi::providers::room::{self, FLOOR};
use reqwest::Method;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::{check, discover};
use crate::net::{self, Net};
pub use model::LocalModel;

/// A large model takes minutes to load from a slow disk.
pub const LOADING_PATIENCE: Duration = Duration::from_secs(300);
/// Tried when there is no memory for a workable context.
const MODEST: u64 = 32_768;
const LONGEST_QUOTE: usize = 300;

/// One local server, and how to reach it.
pub struct Server<'a> {
    pub net: &'a Net,
    /// The id of its provider.
    pub id: &'a str,
    pub endpoint: &'a Endpoint,
    pub key: Option<&'a str>,
    /// How long to wait for an answer.
    pub patience: Duration,
}

/// A model as it runs, with what the user should know of that.
pub struct Running {
    pub model: LocalModel,
    pub notes: Vec<Text>,
}

impl Server<'_> {
    /// Its models, those that suit Fermi best first. Loads none.
    pub async fn look(&self, catalog: &Catalog) -> Result<Vec<LocalModel>> {
        let deadline = Instant::now() + self.patience;
        let described = match self.id {
            "ollama" => ollama::look(self).await?,
            "lmstudio" => lm_studio::look(self).await?,
            _ => None,
        };
        let mut models = match described {
            Some(models) => models,
            None => {
                let listed = timeout_at(deadline, discover::list(self.net, self.endpoint, self.key)).await;
                let listed = listed.map_err(|_| error!("error.timeout"))??;
                listed.iter().map(|listed| LocalModel::of_plain_list(listed, catalog)).collect()
            }
        };
        models.sort_by_key(LocalModel::rank);
        Ok(models)
    }

    /// Loads `model` as a request of Fermi's would, and reads the context that it got.
    pub async fn measure(&self, model: &LocalModel) -> Result<Running> {
        match self.id {
            _ if !model.is_adjustable => {
                let assumed = model.context.is_none().then(|| {
                    text!("effect.context_assumed", size = room::in_words(discover::CAUTIOUS_CONTEXT))
                });
                let context = model.context.or(Some(discover::CAUTIOUS_CONTEXT));
                Ok(Running { model: LocalModel { context, ..model.clone() }, notes: Vec::from_iter(assumed) })
            }
            "ollama" => ollama::measure(self, model).await,
            _ => lm_studio::measure(self, model).await,
        }
    }

    /// Measures `model`, and enlarges it if Fermi could not work in what it has.
    pub async fn make_usable(&self, model: &LocalModel) -> Result<Running> {
        if let Some(obstacle) = model.obstacle() {
            bail!("error.local_model_unfit", model = model.id, cause = obstacle);
        }
        let running = self.measure(model).await?;
        if running.model.context >= Some(FLOOR) { Ok(running) } else { self.enlarge(&running.model).await }
    }

    /// Gives `model` a workable context, or a modest one if the server cannot load that.
    pub async fn enlarge(&self, model: &LocalModel) -> Result<Running> {
        let Some(size) = model.larger_size() else { bail!("error.cannot_enlarge", model = model.id) };
        match self.resize(model, size).await {
            Err(error)
                if error.code() == "error.server_says" && size > MODEST && model.context < Some(FLOOR) =>
            {
                self.resize(model, MODEST).await
            }
            outcome => outcome,
        }
    }

    async fn resize(&self, model: &LocalModel, size: u64) -> Result<Running> {
        match self.id {
            "ollama" => ollama::resize(self, model, size).await,
            _ => lm_studio::resize(self, model, size).await,
        }
    }

    /// Calls the server's own API, which stands beside the `/v1` that Fermi uses.
    async fn send(&self, method: Method, path: &str, body: Option<Value>) -> Result<net::Reply> {
        let base = self.endpoint.base_url.trim().trim_end_matches('/');
        let request =
            self.net.request(method, &format!("{}{path}", base.strip_suffix("/v1").unwrap_or(base)));
        let request = match body {
            Some(body) => request.json(&body),
            None => request,
        };
        net::send_within(check::authenticated(request, Protocol::OpenAiChat, self.key), self.patience).await
    }

    /// The array called `models` at `path`. None if this server has no such API.
    async fn models_at(&self, path: &str) -> Result<Option<Vec<Value>>> {
        let reply = self.send(Method::GET, path, None).await?;
        Ok(reply.json["models"].as_array().filter(|_| reply.status == 200).cloned())
    }

    /// A refusal comes back in the server's own words, which name the cause, such as too little memory.
    async fn post(&self, path: &str, body: Value) -> Result<Value> {
        let reply = self.send(Method::POST, path, Some(body)).await?;
        let complaint = &reply.json["error"];
        match complaint.as_str().or(complaint["message"].as_str()) {
            Some(words) => {
                // A key that was only typed is not yet known to whoever shows the error.
                let words = Redactor::default().with(self.key).text(words);
                bail!("error.server_says", words = words.chars().take(LONGEST_QUOTE).collect::<String>())
            }
            None => reply.success(),
        }
    }
}
