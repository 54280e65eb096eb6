//! The loopback listener that the browser comes back to.

use std::collections::HashMap;
use std::io;
use std::net::Ipv4Addr;
use std::time::Duration;

use base::log::OrLog;
use base::{Language, Result, Text, text};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

/// The only ports that the issuer will redirect to.
const PORTS: [u16; 2] = [1455, 1457];
/// Where the browser is sent back to, on our loopback server.
pub(super) const PATH: &str = "/auth/callback";
const REQUEST_LIMIT: usize = 32 * 1024;

/// The first registered port that can be had. A port may be busy, or reserved by the system.
pub fn first_free<T>(bind: impl Fn(u16) -> io::Result<T>) -> Option<(u16, T)> {
    PORTS.into_iter().find_map(|port| Some((port, bind(port).ok()?)))
}

pub(super) fn listen() -> Option<(u16, TcpListener)> {
    first_free(|port| {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        TcpListener::from_std(listener)
    })
}

/// A browser that is waiting to hear how the sign-in ended.
pub(super) struct WaitingBrowser(TcpStream);

/// Waits for the visit that carries our `state`. Any other gets an error and changes nothing.
pub(super) async fn wait(
    listener: TcpListener,
    state: &str,
    language: Language,
) -> (WaitingBrowser, Result<String>) {
    // Browsers open connections that they never use, so none may hold up the others.
    let mut reading = FuturesUnordered::new();
    loop {
        let (visitor, url) = tokio::select! {
            Ok((stream, _)) = listener.accept() => {
                reading.push(tokio::time::timeout(Duration::from_secs(30), read_request(stream)));
                continue;
            }
            Some(read) = reading.next() => match read {
                Ok(Some(visit)) => visit,
                _ => continue,
            },
            else => continue,
        };
        let query: HashMap<_, _> = url.query_pairs().collect();
        // The issuer may append to the state after a dot.
        let is_ours = query.get("state").is_some_and(|given| given.split('.').next() == Some(state));
        match (query.get("error"), query.get("code")) {
            _ if url.path() != PATH => {
                visitor.answer("404 Not Found", &text!("browser.stray"), language).await
            }
            (Some(code), _) if is_ours => {
                return (
                    visitor,
                    Err(super::refused(code, query.get("error_description").map(|words| &**words))),
                );
            }
            (_, Some(code)) if is_ours => return (visitor, Ok(code.to_string())),
            _ => visitor.answer("400 Bad Request", &text!("browser.stray"), language).await,
        }
    }
}

async fn read_request(mut stream: TcpStream) -> Option<(WaitingBrowser, url::Url)> {
    let mut bytes = Vec::new();
    while bytes.len() < REQUEST_LIMIT && stream.read_buf(&mut bytes).await.ok()? > 0 {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        if request.parse(&bytes).ok()?.is_complete() {
            return Some((
                WaitingBrowser(stream),
                url::Url::parse("http://localhost").ok()?.join(request.path?).ok()?,
            ));
        }
    }
    None
}

impl WaitingBrowser {
    pub(super) async fn answer(mut self, status: &str, message: &Text, language: Language) {
        let mut words = String::new();
        pulldown_cmark::html::push_html(
            &mut words,
            [pulldown_cmark::Event::Text(message.render(language).into())].into_iter(),
        );
        let page = include_str!("result.html").replace("{message}", &words);
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\n\
             Content-Security-Policy: default-src 'none'; style-src 'unsafe-inline'\r\n\
             Cache-Control: no-store\r\nConnection: close\r\n\r\n",
            page.len()
        );
        self.0.write_all((head + &page).as_bytes()).await.or_log();
    }
}
