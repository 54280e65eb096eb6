//! The one HTTP client. It honours the user's proxy, never follows a redirect, and always gives up in time.

use std::collections::HashMap;
use std::time::Duration;

use base::secrets::Secret;
use base::{Error, ErrorKind, Result, bail, error};
use fermi::proxy::{Proxies, ProxyAddress};
use files::TEXT_LIMIT;
use reqwest::dns::{Name, Resolve, Resolving};
use reqwest::{Client, ClientBuilder, Method, Proxy, RequestBuilder, redirect};
use serde_json::Value;

/// How long an ordinary request may take.
pub const PATIENCE: Duration = Duration::from_secs(12);

/// An HTTP client that sends each request the way that Fermi would. Its clones share connections.
#[derive(Clone)]
pub struct Net {
    direct: Client,
    /// A client for each proxy, by its address as it is written.
    proxied: HashMap<Secret, Client>,
    pub proxies: Proxies,
    /// For tests: a loopback server that stands in for every other host, as `<detour>/<host>/<path>`.
    detour: Option<String>,
}

/// A whole response, whatever its status.
pub(crate) struct Reply {
    pub status: u16,
    /// Null if the body is not JSON.
    pub json: Value,
}

fn builder() -> ClientBuilder {
    Client::builder()
        .user_agent(concat!("fermi-settings/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .connect_timeout(PATIENCE)
        .no_proxy()
}

fn client_through(proxy: &Secret) -> reqwest::Result<Client> {
    match ProxyAddress::parse(proxy.expose()) {
        Ok(address) => builder().proxy(Proxy::all(address.expose())?).build(),
        Err(error) => {
            builder().proxy(Proxy::all("http://unusable.invalid")?).dns_resolver(Unusable(error)).build()
        }
    }
}

/// Fails each request that is meant for a proxy that cannot be used, before anything is sent. Others still work.
struct Unusable(Error);

impl Resolve for Unusable {
    fn resolve(&self, _: Name) -> Resolving {
        Box::pin(std::future::ready(Err(Carried(self.0.clone()).into())))
    }
}

/// An error of ours on its way through a library.
#[derive(Debug)]
pub(crate) struct Carried(pub Error);

impl std::fmt::Display for Carried {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0.code())
    }
}

impl std::error::Error for Carried {}

impl Net {
    pub fn new(proxies: Proxies, detour: Option<String>) -> Result<Self> {
        let mut proxied = HashMap::new();
        for proxy in proxies.https.iter().chain(&proxies.http) {
            if !proxied.contains_key(proxy) {
                proxied.insert(proxy.clone(), client_through(proxy).map_err(failure)?);
            }
        }
        Ok(Self { direct: builder().build().map_err(failure)?, proxied, proxies, detour })
    }

    pub(crate) fn request(&self, method: Method, url: &str) -> RequestBuilder {
        let client =
            self.proxies.for_address(url).and_then(|proxy| self.proxied.get(proxy)).unwrap_or(&self.direct);
        match (&self.detour, url.split_once("://")) {
            (Some(detour), Some((_, rest))) if !rest.starts_with("127.0.0.1") => {
                client.request(method, format!("{detour}/{rest}"))
            }
            _ => client.request(method, url),
        }
    }

    pub(crate) fn get(&self, url: &str) -> RequestBuilder {
        self.request(Method::GET, url).header("accept", "application/json")
    }

    pub(crate) fn post(&self, url: &str) -> RequestBuilder {
        self.request(Method::POST, url).header("accept", "application/json")
    }
}

/// Names the cause but not the address, which may hold a secret.
fn failure(error: reqwest::Error) -> Error {
    let error = error.without_url();
    let mut cause: &dyn std::error::Error = &error;
    // The errors of a proxy's tunnel are of a private type, so only their words tell them apart.
    let mut of_tunnel = None;
    while let Some(deeper) = cause.source() {
        cause = deeper;
        of_tunnel = of_tunnel.or(cause.to_string().strip_prefix("tunnel error: ").map(str::to_owned));
    }
    if let Some(Carried(error)) = cause.downcast_ref() {
        return error.clone();
    }
    match of_tunnel.as_deref() {
        _ if error.is_timeout() => error!("error.timeout"),
        Some("proxy authorization required") => error!("error.proxy_login"),
        Some("failed to create underlying connection") => {
            error!("error.proxy_unreachable", cause = cause.to_string())
        }
        Some(_) => error!("error.proxy_refused"),
        None => error!("error.unreachable", cause = cause.to_string()),
    }
}

/// Waits for one step of a long exchange, such as the next piece of a download.
pub(crate) async fn in_time<T>(step: impl Future<Output = reqwest::Result<T>>) -> Result<T> {
    tokio::time::timeout(PATIENCE, step).await.map_err(|_| error!("error.timeout"))?.map_err(failure)
}

/// The status and the body of a response, whatever they are.
pub(crate) async fn fetch(
    request: RequestBuilder,
    patience: Duration,
    most_bytes: u64,
) -> Result<(u16, Vec<u8>)> {
    let mut response = request.timeout(patience).send().await.map_err(failure)?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failure)? {
        bytes.extend(chunk);
        if bytes.len() as u64 > most_bytes {
            bail!("error.bad_reply");
        }
    }
    Ok((response.status().as_u16(), bytes))
}

/// Fails only if no whole response arrives; an error status is a reply.
pub(crate) async fn send(request: RequestBuilder) -> Result<Reply> {
    send_within(request, PATIENCE).await
}

/// As [`send`], for a request that should be quicker, or may be slower.
pub(crate) async fn send_within(request: RequestBuilder, patience: Duration) -> Result<Reply> {
    let (status, body) = fetch(request, patience, TEXT_LIMIT).await?;
    Ok(Reply { status, json: serde_json::from_slice(&body).unwrap_or_default() })
}

impl Reply {
    /// The JSON of a successful reply.
    pub(crate) fn success(self) -> Result<Value> {
        match self.status {
            200 if self.json.is_null() => bail!("error.bad_reply"),
            200 => Ok(self.json),
            _ if self.is_region_block() => bail!("error.region_blocked"),
            status => Err(refusal(status)),
        }
    }

    /// The service's own words for its error.
    pub(crate) fn complaint(&self) -> Option<&str> {
        self.json["error"]["message"].as_str().or(self.json["message"].as_str())
    }

    /// The service does not serve the place that the request came from, whatever the key.
    pub(crate) fn is_region_block(&self) -> bool {
        const SIGNS: [&str; 4] =
            ["request not allowed", "country, region", "in your region", "location is not supported"];
        let words = self.complaint().unwrap_or_default().to_lowercase();
        self.status == 451
            || self.json["error"]["code"] == "unsupported_country_region_territory"
            || ([400, 403].contains(&self.status) && SIGNS.iter().any(|sign| words.contains(sign)))
    }
}

/// The error for an HTTP status that is not a success.
pub(crate) fn refusal(status: u16) -> Error {
    match status {
        401 | 403 => error!("error.status_refused", status = status).of_kind(ErrorKind::Unauthorized),
        404 => error!("error.status_not_found", status = status),
        407 => error!("error.proxy_login"),
        429 => error!("error.status_busy", status = status),
        500.. => error!("error.status_down", status = status),
        _ => error!("error.status", status = status),
    }
}
