//! The older HTTP+SSE transport, which Fermi uses and rmcp has no client for: replies arrive on
//! one event stream, whose first event says where to post requests.

use base::{Result, bail, error};
use eventsource_stream::Eventsource;
use files::TEXT_LIMIT;
use futures::stream::BoxStream;
use futures::{Sink, StreamExt, TryStreamExt};
use reqwest::{Method, RequestBuilder, Response};
use url::Url;

use crate::net::{self, Net};

const MOST_REDIRECTS: usize = 20;

/// Follows the redirects of these statuses, as Fermi does. Gives the address first asked too.
async fn following(
    url: &str,
    statuses: &[u16],
    request: impl Fn(&str) -> RequestBuilder,
) -> Result<(Url, Response)> {
    let mut response = net::in_time(request(url).send()).await?;
    let first = response.url().clone();
    for _ in 0..MOST_REDIRECTS {
        let location =
            response.headers().get("location").filter(|_| statuses.contains(&response.status().as_u16()));
        let Some(next) = location.and_then(|location| response.url().join(location.to_str().ok()?).ok())
        else {
            break;
        };
        response = net::in_time(request(next.as_str()).send()).await?;
    }
    Ok((first, response))
}

/// Where to send messages, and the messages that come back.
pub(super) async fn connect(
    net: &Net,
    url: &str,
) -> Result<(impl Sink<String, Error = std::io::Error> + Send + use<>, BoxStream<'static, String>)> {
    let open = |url: &str| net.request(Method::GET, url).header("accept", "text/event-stream");
    let (base, response) = following(url, &[301, 302, 303, 307, 308], open).await?;
    let is_events = response
        .headers()
        .get("content-type")
        .is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"));
    match response.status().as_u16() {
        200 if is_events => {}
        200 | 400 | 405 | 406 => bail!("error.not_sse"),
        status => return Err(net::refusal(status)),
    }
    let mut received = 0;
    let bytes = response.bytes_stream().try_take_while(move |chunk| {
        received += chunk.len() as u64;
        std::future::ready(Ok(received < 2 * TEXT_LIMIT))
    });
    let mut events = bytes
        .eventsource()
        .take_while(|event| std::future::ready(event.is_ok()))
        .filter_map(|event| std::future::ready(event.ok()))
        .boxed();
    let first = tokio::time::timeout(net::PATIENCE, events.next()).await.ok().flatten();
    let endpoint =
        first.filter(|event| event.event == "endpoint").and_then(|event| base.join(&event.data).ok());
    // Requests go nowhere but to the server that the user named.
    let endpoint = endpoint
        .filter(|endpoint| endpoint.origin() == base.origin())
        .ok_or_else(|| error!("error.not_sse"))?;

    let post = |(net, endpoint): (Net, Url), message: String| async move {
        let request =
            |url: &str| net.post(url).header("content-type", "application/json").body(message.clone());
        match following(endpoint.as_str(), &[307, 308], request).await {
            Ok((_, reply)) if reply.status().is_success() => Ok((net, endpoint)),
            _ => Err(std::io::ErrorKind::ConnectionAborted.into()),
        }
    };
    Ok((futures::sink::unfold((net.clone(), endpoint), post), events.map(|event| event.data).boxed()))
}
