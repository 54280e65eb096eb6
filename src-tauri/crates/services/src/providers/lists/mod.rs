//! Asking a built-in provider which models an account can use.

mod facts;
mod shapes;

use std::time::Duration;

use base::secrets::Redactor;
use base::{Result, bail, clock, error};
use fermi::providers::endpoint::Protocol;
use fermi::today::{self, LiveModel, ModelList};
use reqwest::RequestBuilder;
use serde_json::Value;
use tokio::time::timeout;

use super::check::authenticated;
use crate::net::{self, Net};
use crate::sign_in::{account, copilot};

/// Connecting waits for the list, and goes on without it after this long.
pub const PATIENCE: Duration = Duration::from_secs(6);
const MOST_MODELS: usize = 1000;
const MOST_PAGES: usize = 10;

/// How a service is asked, and how its answer is read.
#[derive(Clone, Copy)]
enum Kind {
    ChatGpt,
    Copilot,
    Anthropic,
    OpenRouter,
    /// A list that says little, with the provider's name at models.dev, which has the rest.
    Plain(&'static str),
    /// The same, asked with Anthropic's headers.
    PlainAnthropic(&'static str),
}

struct Source {
    provider: &'static str,
    url: &'static str,
    kind: Kind,
    is_complete: bool,
}

const fn whole(provider: &'static str, url: &'static str, kind: Kind) -> Source {
    Source { provider, url, kind, is_complete: true }
}

/// For a service that is not known to list every model that it serves.
const fn partial(provider: &'static str, url: &'static str, kind: Kind) -> Source {
    Source { provider, url, kind, is_complete: false }
}

#[rustfmt::skip]
static SOURCES: [Source; 18] = [
    // A lower version hides the newer models, and none is refused.
    whole("openai-codex", "https://chatgpt.com/backend-api/codex/models?client_version=99.0.0", Kind::ChatGpt),
    whole("copilot", "models", Kind::Copilot),
    whole("anthropic", "https://api.anthropic.com/v1/models?limit=1000", Kind::Anthropic),
    whole("openai", "https://api.openai.com/v1/models", Kind::Plain("openai")),
    whole("openrouter", "https://openrouter.ai/api/v1/models?supported_parameters=tools&sort=top-weekly", Kind::OpenRouter),
    whole("deepseek", "https://api.deepseek.com/models", Kind::Plain("deepseek")),
    partial("kimi", "https://api.moonshot.ai/v1/models", Kind::Plain("moonshotai")),
    partial("kimi-cn", "https://api.moonshot.cn/v1/models", Kind::Plain("moonshotai-cn")),
    partial("minimax", "https://api.minimax.io/anthropic/v1/models", Kind::PlainAnthropic("minimax")),
    partial("minimax-cn", "https://api.minimaxi.com/anthropic/v1/models", Kind::PlainAnthropic("minimax-cn")),
    partial("glm", "https://open.bigmodel.cn/api/paas/v4/models", Kind::Plain("zhipuai")),
    partial("glm-intl", "https://api.z.ai/api/paas/v4/models", Kind::Plain("zai")),
    partial("glm-code", "https://open.bigmodel.cn/api/coding/paas/v4/models", Kind::Plain("zhipuai-coding-plan")),
    partial("glm-intl-code", "https://api.z.ai/api/coding/paas/v4/models", Kind::Plain("zai-coding-plan")),
    partial("qwen", "https://dashscope.aliyuncs.com/compatible-mode/v1/models", Kind::Plain("alibaba-cn")),
    partial("qwen-intl", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1/models", Kind::Plain("alibaba")),
    partial("qwen-us", "https://dashscope-us.aliyuncs.com/compatible-mode/v1/models", Kind::Plain("alibaba")),
    partial("xiaomi", "https://api.xiaomimimo.com/v1/models", Kind::Plain("xiaomi")),
];

fn source_of(provider: &str) -> Option<&'static Source> {
    SOURCES.iter().find(|source| source.provider == provider)
}

/// Whether there is a known way to ask this provider.
pub fn can_ask(provider: &str) -> bool {
    source_of(provider).is_some()
}

/// What the service says to `credential`, or why it said nothing. None if there is no way to ask it.
pub async fn ask(net: &Net, provider: &str, credential: &str) -> Option<ModelList> {
    let source = source_of(provider)?;
    let listed = async {
        timeout(PATIENCE, models(net, source, credential)).await.map_err(|_| error!("error.timeout"))?
    };
    let facts = async {
        let (Kind::Plain(name) | Kind::PlainAnthropic(name)) = source.kind else { return None };
        Some(timeout(PATIENCE, facts::of(net, name)).await.ok().and_then(Result::ok).unwrap_or_default())
    };
    let list = ModelList {
        provider: provider.to_owned(),
        account: today::account_of(provider, credential),
        is_complete: source.is_complete,
        ..ModelList::default()
    };
    // With no list, there is nothing to wait for facts about.
    Some(match tokio::try_join!(listed, async { Result::Ok(facts.await) }) {
        Ok((mut models, facts)) => {
            if let Some(facts) = facts {
                facts::fill_in(&mut models, &facts);
            }
            // The list is kept on disk, and a service may echo the credential.
            let redactor = Redactor::default().with([credential]);
            for label in models.iter_mut().filter_map(|model| model.label.as_mut()) {
                *label = redactor.text(label);
            }
            ModelList { models, listed_at: Some(clock::now()), ..list }
        }
        Err(error) => ModelList { failure: Some(error.message), ..list },
    })
}

async fn models(net: &Net, source: &Source, credential: &str) -> Result<Vec<LiveModel>> {
    let get = || net.get(source.url);
    let as_anthropic = || authenticated(get(), Protocol::Anthropic, Some(credential));
    let mut models = match source.kind {
        Kind::ChatGpt if account::has_expired(credential) => bail!("today.sign_in_expired"),
        Kind::ChatGpt => {
            let mut request = get().bearer_auth(credential).header("originator", "fermi");
            if let Some(account) = today::chatgpt_account(credential) {
                request = request.header("chatgpt-account-id", account);
            }
            shapes::chatgpt(&items(request, "models").await?)
        }
        Kind::Copilot => {
            shapes::copilot(&items(copilot::gateway(net, source.url, credential).await?, "data").await?)
        }
        Kind::Anthropic => shapes::anthropic(&pages(as_anthropic).await?),
        // The list is public, so the key need not travel.
        Kind::OpenRouter => shapes::openrouter(&items(get(), "data").await?),
        Kind::Plain(_) => shapes::plain(&items(get().bearer_auth(credential), "data").await?),
        Kind::PlainAnthropic(_) => shapes::plain(&pages(as_anthropic).await?),
    };
    let mut seen = std::collections::HashSet::new();
    models.retain(|model| is_id(&model.id) && model.id != credential && seen.insert(model.id.clone()));
    match models.len() {
        // Taken at its word, it would retire every model.
        0 => bail!("today.empty"),
        1..=MOST_MODELS => Ok(models),
        _ => bail!("error.bad_reply"),
    }
}

/// It may be written into the user's settings.
fn is_id(id: &str) -> bool {
    (1..=200).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:/~@+".contains(c))
}

fn take_items(reply: &mut Value, field: &str) -> Result<Vec<Value>> {
    let items = if reply.is_array() { Some(reply) } else { reply.get_mut(field) };
    items.and_then(Value::as_array_mut).map(std::mem::take).ok_or_else(|| error!("error.bad_reply"))
}

async fn items(request: RequestBuilder, field: &str) -> Result<Vec<Value>> {
    take_items(&mut net::send(request).await?.success()?, field)
}

/// All the pages of a list in Anthropic's form. Part of one would make the rest seem retired.
async fn pages(request: impl Fn() -> RequestBuilder) -> Result<Vec<Value>> {
    let (mut all, mut next) = (Vec::new(), request());
    for _ in 0..MOST_PAGES {
        let mut page = net::send(next).await?.success()?;
        all.extend(take_items(&mut page, "data")?);
        if page["has_more"] != true {
            return Ok(all);
        }
        next = request().query(&[("after_id", page["last_id"].as_str().unwrap_or_default())]);
    }
    bail!("error.bad_reply")
}
