//! The one HTTP client. It honours the user's proxy, never follows a redirect, and always gives up in time.

use std::time::Duration;

use base::{Error, ErrorKind, Result, bail, error};
use fermi::variables::Variables;
use files::TEXT_LIMIT;
use reqwest::{Client, Method, NoProxy, Proxy, RequestBuilder, Response, redirect};
use serde_json::Value;

/// How long an ordinary request may take.
pub const PATIENCE: Duration = Duration::from_secs(12);

/// `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`.
#[derive(Clone, PartialEq)]
pub struct Proxies([Option<String>; 3]);

impl Proxies {
    pub fn of(variables: &Variables) -> Self {
        let either_case = |name: &str| {
            variables.trusted(name).or(variables.trusted(&name.to_lowercase())).map(str::to_owned)
        };
        Self(["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].map(either_case))
    }
}

/// An HTTP client that uses the user's proxies. Its clones share connections.
#[derive(Clone)]
pub struct Net {
    client: Client,
    pub proxies: Proxies,
    /// For tests: a loopback server that stands in for every other host, as `<detour>/<host>/<path>`.
    detour: Option<String>,
}

/// A whole response, whatever its status.
pub struct Reply {
    pub status: u16,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Net {
    pub fn new(proxies: Proxies, detour: Option<String>) -> Result<Self> {
        let mut builder = Client::builder()
            .user_agent(concat!("fermi-settings/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .connect_timeout(PATIENCE);
        let [https, http, exceptions] = &proxies.0;
        for proxy in https.iter().map(Proxy::https).chain(http.iter().map(Proxy::http)) {
            let proxy = proxy.map_err(|_| error!("error.bad_proxy"))?;
            builder = builder.proxy(proxy.no_proxy(exceptions.as_deref().and_then(NoProxy::from_string)));
        }
        let client = builder.build().map_err(|_| error!("error.bad_proxy"))?;
        Ok(Self { client, proxies, detour })
    }

    pub fn request(&self, method: Method, url: &str) -> RequestBuilder {
        match (&self.detour, url.split_once("://")) {
            (Some(detour), Some((_, rest))) if !rest.starts_with("127.0.0.1") => {
                self.client.request(method, format!("{detour}/{rest}"))
            }
            _ => self.client.request(method, url),
        }
    }

    pub fn get(&self, url: &str) -> RequestBuilder {
        self.request(Method::GET, url).header("accept", "application/json")
    }

    pub(crate) fn post(&self, url: &str) -> RequestBuilder {
        self.request(Method::POST, url).header("accept", "application/json")
    }
}

/// Names the cause but not the address, which may hold a secret.
pub fn failure(error: reqwest::Error) -> Error {
    let error = error.without_url();
    let mut cause: &dyn std::error::Error = &error;
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    if error.is_timeout() {
        error!("error.timeout")
    } else {
        error!("error.unreachable", cause = cause.to_string())
    }
}

/// Waits for one step of a long exchange, such as the next piece of a download.
pub(crate) async fn in_time<T>(step: impl Future<Output = reqwest::Result<T>>) -> Result<T> {
    tokio::time::timeout(PATIENCE, step).await.map_err(|_| error!("error.timeout"))?.map_err(failure)
}

async fn body(mut response: Response) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failure)? {
        bytes.extend(chunk);
        if bytes.len() as u64 > TEXT_LIMIT {
            bail!("error.bad_reply");
        }
    }
    Ok(bytes)
}

/// Fails only if no whole response arrives; an error status is a reply.
pub async fn send(request: RequestBuilder) -> Result<Reply> {
    send_within(request, PATIENCE).await
}

/// As [`send`], for a request that should be quicker, or may be slower.
pub(crate) async fn send_within(request: RequestBuilder, patience: Duration) -> Result<Reply> {
    let response = request.timeout(patience).send().await.map_err(failure)?;
    let status = response.status().as_u16();
    Ok(Reply { status, json: serde_json::from_slice(&body(response).await?).unwrap_or_default() })
}

impl Reply {
    /// The JSON of a successful reply.
    pub fn success(self) -> Result<Value> {
        match self.status {
            200 if self.json.is_null() => bail!("error.bad_reply"),
            200 => Ok(self.json),
            status => Err(refusal(status)),
        }
    }
}

/// The error for an HTTP status that is not a success.
pub(crate) fn refusal(status: u16) -> Error {
    match status {
        401 | 403 => error!("error.status_refused", status = status).of_kind(ErrorKind::Unauthorized),
        404 => error!("error.status_not_found", status = status),
        429 => error!("error.status_busy", status = status),
        500.. => error!("error.status_down", status = status),
        _ => error!("error.status", status = status),
    }
}
