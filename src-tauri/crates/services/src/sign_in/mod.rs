//! Signing in with ChatGPT or GitHub Copilot.
//!
//! Nothing here refreshes a token: a refresh token works once, and it is Fermi's to spend.

pub mod account;
pub mod callback;
pub mod chatgpt;
pub mod copilot;

use std::time::Duration;

use base::{Error, error};
use oauth2::{HttpRequest, HttpResponse};
use serde_json::{Value, json};

use crate::net::{self, Carried, Net, Reply};

/// How long the user has to finish in the browser.
pub const WHOLE_SIGN_IN: Duration = Duration::from_secs(15 * 60);
const SHORTEST_POLL: Duration = Duration::from_secs(3);

/// Lets the oauth2 crate use our client. `standardise` makes a service's reply follow the RFC.
async fn relay(
    net: &Net,
    request: HttpRequest,
    standardise: impl Fn(&mut Reply),
) -> std::result::Result<HttpResponse, Carried> {
    let (head, body) = request.into_parts();
    let request = net.request(head.method, &head.uri.to_string()).headers(head.headers).body(body);
    let mut reply = net::send(request).await.map_err(Carried)?;
    if !reply.json.is_object() || (reply.status != 200 && !reply.json["error"].is_string()) {
        return Err(Carried(reply.success().err().unwrap_or_else(|| error!("error.bad_reply"))));
    }
    if reply.json["access_token"].is_string() && reply.json["token_type"].is_null() {
        reply.json["token_type"] = "bearer".into();
    }
    standardise(&mut reply);
    let response =
        oauth2::http::Response::builder().status(reply.status).header("content-type", "application/json");
    response.body(reply.json.to_string().into_bytes()).map_err(|_| Carried(error!("error.bad_reply")))
}

/// The error for an OAuth error code.
fn refused(code: &str, description: Option<&str>) -> Error {
    match code {
        "access_denied" => error!("error.sign_in_denied"),
        "expired_token" | "token_expired" => error!("error.sign_in_expired"),
        _ => error!(
            "error.sign_in_refused",
            cause = description.unwrap_or(code).chars().take(300).collect::<String>()
        ),
    }
}

fn oauth_failure<T: oauth2::ErrorResponse>(error: oauth2::RequestTokenError<Carried, T>) -> Error {
    match error {
        oauth2::RequestTokenError::Request(Carried(error)) => error,
        oauth2::RequestTokenError::ServerResponse(response) => {
            let response: Value = json!(response);
            refused(response["error"].as_str().unwrap_or_default(), response["error_description"].as_str())
        }
        _ => error!("error.bad_reply"),
    }
}
