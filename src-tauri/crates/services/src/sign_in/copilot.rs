//! GitHub Copilot: the standard device flow, then proof of a subscription.

use std::cell::Cell;
use std::time::Duration;

use base::{Result, bail, error};
use fermi::providers::sign_in::{Service, Tokens};
use oauth2::basic::BasicClient;
use oauth2::{
    ClientId, DeviceAuthorizationUrl, Scope, StandardDeviceAuthorizationResponse, TokenResponse, TokenUrl,
};
use reqwest::RequestBuilder;
use tokio::time::sleep;

use super::{SHORTEST_POLL, oauth_failure, relay};
use crate::net::{self, Net, Reply};
use crate::progress::{Progress, Reporter};

/// The id that Fermi itself uses.
const CLIENT_ID: &str = "Iv1.b507a08c87ecfe98";

/// GitHub's device flow: reports a code, and waits for the user to enter it.
pub async fn sign_in(net: &Net, report: Reporter<'_>) -> Result<Tokens> {
    let client = BasicClient::new(ClientId::new(CLIENT_ID.into()))
        .set_device_authorization_url(
            DeviceAuthorizationUrl::new("https://github.com/login/device/code".into())
                .expect("a valid address"),
        )
        .set_token_uri(
            TokenUrl::new("https://github.com/login/oauth/access_token".into()).expect("a valid address"),
        );
    let least_wait = Cell::new(SHORTEST_POLL);
    // GitHub sends its errors with status 200, and may name a longer interval with them.
    let standardise = |reply: &mut Reply| {
        if reply.json["error"].is_string() {
            reply.status = 400;
        }
        least_wait
            .set(least_wait.get().max(Duration::from_secs(reply.json["interval"].as_u64().unwrap_or(0))));
    };
    let details: StandardDeviceAuthorizationResponse = (client.exchange_device_code())
        .add_scope(Scope::new("read:user".into()))
        .request_async(&|request| relay(net, request, standardise))
        .await
        .map_err(oauth_failure)?;
    report(Progress::Code {
        code: details.user_code().secret().clone(),
        url: details.verification_uri().to_string(),
    });

    // The crate polls at once and retries failures until the code expires; GitHub wants a wait first,
    // and the user wants to hear of a failure now.
    let (failed, mut failures) = tokio::sync::mpsc::unbounded_channel();
    let poll = |request| async {
        relay(net, request, standardise).await.inspect_err(|failure| drop(failed.send(failure.0.clone())))
    };
    let wait = |interval: Duration| sleep(interval.max(least_wait.get()));
    wait(details.interval()).await;
    let granted = tokio::select! {
        granted = client.exchange_device_access_token(&details).request_async(&poll, wait, None) => granted.map_err(oauth_failure)?,
        Some(failure) = failures.recv() => return Err(failure),
    };

    let access = granted.access_token().secret().clone();
    match net::send(api(net, "copilot_internal/v2/token", &access)).await? {
        reply if [401, 403, 404].contains(&reply.status) => bail!("error.no_subscription"),
        reply => reply.success()?["token"].as_str().ok_or_else(|| error!("error.no_subscription"))?,
    };
    Ok(Tokens { service: Service::Copilot, access: access.into(), refresh: None })
}

fn as_editor(request: RequestBuilder) -> RequestBuilder {
    (request.header("editor-version", "vscode/1.104.3"))
        .header("editor-plugin-version", "copilot-chat/0.26.7")
        .header("user-agent", "GitHubCopilotChat/0.26.7")
}

/// A request to GitHub's API. Its Copilot part answers only those that name an editor, as Fermi's do, and has
/// a version that the public part refuses.
pub(super) fn api(net: &Net, path: &str, token: &str) -> RequestBuilder {
    let request = net.get(&format!("https://api.github.com/{path}"));
    let request = request.header("authorization", format!("token {token}"));
    if path.starts_with("copilot_internal/") {
        as_editor(request).header("x-github-api-version", "2025-04-01")
    } else {
        request
    }
}

/// A request to the account's own gateway, with the short-lived token that GitHub gives for it.
pub(crate) async fn gateway(net: &Net, path: &str, token: &str) -> Result<RequestBuilder> {
    let grant = net::send(api(net, "copilot_internal/v2/token", token)).await?.success()?;
    let address = grant["endpoints"]["api"].as_str().filter(|address| address.starts_with("https://"));
    let (address, token) = address.zip(grant["token"].as_str()).ok_or_else(|| error!("error.bad_reply"))?;
    Ok(as_editor(net.get(&format!("{}/{path}", address.trim_end_matches('/'))))
        .bearer_auth(token)
        .header("x-github-api-version", "2026-06-01")
        .header("copilot-integration-id", "vscode-chat"))
}
