//! ChatGPT: PKCE through the browser, or OpenAI's own device code where no callback port is free.

use std::time::Duration;

use base::{Language, Result, bail, error, text};
use fermi::providers::sign_in::{Service, Tokens};
use files::jsonc::plain;
use oauth2::basic::BasicClient;
use oauth2::{
    AuthUrl, AuthorizationCode, ClientId, CsrfToken, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope,
    TokenResponse, TokenUrl,
};
use serde_json::json;

use super::{SHORTEST_POLL, callback, oauth_failure, relay};
use crate::net::{self, Net};
use crate::progress::{Progress, Reporter};

const ISSUER: &str = "https://auth.openai.com";
/// The id that Fermi itself uses.
const CLIENT_ID: &str = "app_EMoamEEZ73f0CkXaXp7hrann";

fn client() -> BasicClient {
    BasicClient::new(ClientId::new(CLIENT_ID.into()))
}

fn redirect(url: String) -> RedirectUrl {
    RedirectUrl::new(url).expect("a fixed, valid address")
}

/// `save` runs before the browser hears of success.
pub async fn sign_in<T>(
    net: &Net,
    by_code: bool,
    language: Language,
    report: Reporter<'_>,
    save: impl AsyncFn(Tokens) -> Result<T>,
) -> Result<T> {
    let Some((port, listener)) = (!by_code).then(callback::listen).flatten() else {
        return save(with_device_code(net, report).await?).await;
    };
    let redirect = redirect(format!("http://localhost:{port}{}", callback::PATH));
    let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
    let (url, state) = client()
        .set_auth_uri(AuthUrl::new(format!("{ISSUER}/oauth/authorize")).expect("a fixed, valid address"))
        .set_redirect_uri(redirect.clone())
        .authorize_url(CsrfToken::new_random)
        .add_scopes(["openid", "profile", "email", "offline_access"].map(|scope| Scope::new(scope.into())))
        .set_pkce_challenge(challenge)
        .add_extra_param("id_token_add_organizations", "true")
        .add_extra_param("codex_cli_simplified_flow", "true")
        .add_extra_param("originator", "fermi")
        .url();
    report(Progress::Browser { url: url.into() });

    let (visitor, code) = callback::wait(listener, state.secret(), language).await;
    let saved = async { save(exchange(net, code?, verifier, redirect).await?).await }.await;
    let message = saved
        .as_ref()
        .map_or_else(|error| text!("browser.failed", cause = error.message), |_| text!("browser.done"));
    visitor.answer("200 OK", &message, language).await;
    saved
}

async fn exchange(
    net: &Net,
    code: String,
    verifier: PkceCodeVerifier,
    redirect: RedirectUrl,
) -> Result<Tokens> {
    let reply = client()
        .set_token_uri(TokenUrl::new(format!("{ISSUER}/oauth/token")).expect("a fixed, valid address"))
        .set_redirect_uri(redirect)
        .exchange_code(AuthorizationCode::new(code))
        .set_pkce_verifier(verifier)
        .request_async(&|request| relay(net, request, |_| ()))
        .await
        .map_err(oauth_failure)?;
    // Without a refresh token, Fermi would count the user as signed out.
    let refresh = reply.refresh_token().map(|token| token.secret().clone()).filter(|token| !token.is_empty());
    let refresh = Some(refresh.ok_or_else(|| error!("error.bad_reply"))?.into());
    Ok(Tokens { service: Service::ChatGpt, access: reply.access_token().secret().into(), refresh })
}

/// Not RFC 8628: the server makes the PKCE pair, and 403 or 404 means "not yet".
async fn with_device_code(net: &Net, report: Reporter<'_>) -> Result<Tokens> {
    let post = |step: &str, body| {
        net::send(net.post(&format!("{ISSUER}/api/accounts/deviceauth/{step}")).json(&body))
    };
    let started = match post("usercode", json!({ "client_id": CLIENT_ID })).await? {
        reply if reply.status == 404 => bail!("error.device_code_off"),
        reply => reply.success()?,
    };
    let code = started["user_code"]
        .as_str()
        .or(started["usercode"].as_str())
        .ok_or_else(|| error!("error.bad_reply"))?;
    let interval =
        Duration::from_secs(plain(&started["interval"]).trim().parse().unwrap_or(5)).max(SHORTEST_POLL);
    report(Progress::Code { code: code.to_owned(), url: format!("{ISSUER}/codex/device") });
    let granted = loop {
        tokio::time::sleep(interval).await;
        match post("token", json!({ "device_auth_id": started["device_auth_id"], "user_code": code })).await?
        {
            reply if [403, 404].contains(&reply.status) && !reply.json.is_null() => {}
            reply => break reply.success()?,
        }
    };
    let verifier = PkceCodeVerifier::new(plain(&granted["code_verifier"]));
    exchange(
        net,
        plain(&granted["authorization_code"]),
        verifier,
        redirect(format!("{ISSUER}/deviceauth/callback")),
    )
    .await
}
