//! What a provider's answer is taken to say about a key, and how a proxy's failures are named.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use base::Language;
use fermi::providers::endpoint::Endpoint;
use fermi::proxy::Proxies;
use serde_json::{Value, json};
use services::net::Net;
use services::providers::check::{KeyCheck, KeyVerdict, check};
use services::providers::local::{LocalModel, Server};
use services::providers::relay;

use crate::support::*;

const PASTED: &str = "marker0123456789abcdef";

/// A loopback server that answers by the head of each request.
pub fn serve(answer: impl Fn(&str) -> (u16, Value) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let (status, body) =
                answer(&lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"));
            write!(stream, "HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}").ok();
        }
    });
    address
}

fn checked(provider: &str, detour: String, proxy: Option<&str>) -> KeyCheck {
    let net = Net::new(Proxies { https: proxy.map(Into::into), ..Proxies::default() }, Some(detour)).unwrap();
    tokio::runtime::Runtime::new().unwrap().block_on(check(&net, provider, None, PASTED))
}

#[test]
fn a_region_block_is_not_blamed_on_the_key() {
    for (provider, error) in [
        ("anthropic", json!({ "type": "forbidden", "message": "Request not allowed" })),
        ("openai", json!({ "code": "unsupported_country_region_territory" })),
    ] {
        let found = checked(provider, serve(move |_| (403, json!({ "error": error }))), None);
        assert_eq!(
            (found.verdict, &*found.detail.unwrap().key),
            (KeyVerdict::Unreachable, "error.region_blocked")
        );
    }
}

#[test]
fn another_refusal_is_quoted_without_the_key() {
    let refuse = |_: &str| (403, json!({ "error": { "message": format!("{PASTED} lacks api.model.read") } }));
    let words = checked("openai", serve(refuse), None).detail.unwrap().render(Language::English);
    assert!(words.ends_with("lacks api.model.read") && !words.contains("marker"), "{words}");
}

#[tokio::test]
async fn a_local_servers_refusal_is_quoted_without_the_key() {
    let address = serve(|_| (401, json!({ "error": format!("{PASTED} is not a token of ours") })));
    let (net, endpoint) = (Net::new(Proxies::default(), None).unwrap(), Endpoint::at(&address));
    let patience = services::net::PATIENCE;
    let server = Server { net: &net, id: "lmstudio", endpoint: &endpoint, key: Some(PASTED), patience };
    let model = LocalModel { is_adjustable: true, ..LocalModel::default() };
    let words = server.measure(&model).await.err().unwrap().message.render(Language::English);
    assert!(words.contains("is not a token of ours") && !words.contains("marker"), "{words}");
}

#[tokio::test]
async fn a_key_in_the_address_field_is_not_looked_up_as_a_host() {
    let net = Net::new(Proxies::default(), Some(serve(|_| (401, json!({}))))).unwrap();
    let report = Sandbox::empty().report();
    for (typed, code) in [
        (PASTED, "error.relay_address"),
        ("0123456789abcdef0123456789abcdef.marker0123456789", "error.relay_address"),
        ("eyJhbGciOiJSUzI1NiJ9.eyJtYXJrZXIiOjF9.marker0123456789abcdef", "error.relay_address"),
        ("0123456789abcdef0123456789abcdef.relay.example", "error.relay_needs_key"),
    ] {
        let error = relay::find(&net, typed, None, &report.providers).await.err().unwrap();
        assert_eq!(error.code(), code, "{typed}");
    }
}

#[test]
fn minimax_gets_its_header_and_plain_glm_a_word_about_coding_plans() {
    let wanting =
        |header: &'static str| serve(move |head| (if head.contains(header) { 200 } else { 401 }, json!({})));
    assert_eq!(checked("minimax", wanting("x-api-key: marker"), None).verdict, KeyVerdict::Works);
    assert_eq!(checked("glm", wanting("Bearer marker"), None).detail.unwrap().key, "check.coding_plan");
    assert_eq!(checked("glm-code", wanting("Bearer marker"), None).detail, None);
}

#[test]
fn a_check_counts_only_for_the_proxy_and_the_protocol_that_it_was_made_with() {
    let proxy = serve(|head| (if head.contains(PASTED) { 200 } else { 401 }, json!({ "data": [] })));
    let settings = |protocol: &str| {
        let models = json!([{ "id": "m", "context_length": 200_000 }]);
        let relay = json!({ "base_url": "http://relay.invalid/v1", "protocol": protocol, "api_key": PASTED, "models": models });
        json!({ "providers": { "relay": relay } }).to_string()
    };
    let through = format!("HTTP_PROXY={proxy}\n");
    let home = Sandbox::empty().with(SETTINGS, settings("openai-chat")).with(ENV, &through);
    home.window().call("check_key", json!({ "id": "relay", "pasted": "" }));
    let verdict = || home.window().get("providers")["checks"]["relay"]["verdict"].take();
    assert_eq!(verdict(), "works");
    home.write(ENV, "");
    assert_eq!(verdict(), Value::Null);
    home.write(ENV, &through);
    assert_eq!(verdict(), "works");
    home.write(SETTINGS, settings("anthropic"));
    assert_eq!(verdict(), Value::Null);
}

#[test]
fn in_chinese_the_providers_of_the_mainland_come_first() {
    let names = |language| {
        let mut providers = Sandbox::empty().report().providers.all.clone();
        fermi::providers::order::arrange(&mut providers, language);
        providers.into_iter().map(|provider| provider.name).collect::<Vec<_>>()
    };
    assert_eq!(names(Language::Chinese)[..3], ["DeepSeek", "通义千问（中国大陆）", "智谱 GLM（中国大陆）"]);
    assert!(names(Language::English).iter().all(|name| name.is_ascii()));
}

#[cfg(target_os = "linux")]
mod real_proxies {
    use std::net::TcpStream;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;

    /// A real proxy, which ends with the test.
    struct Running(Child, u16);

    impl Running {
        fn start(command: impl FnOnce(u16) -> Command) -> Self {
            let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            let running =
                Self(command(port).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), port);
            let is_up = |_| {
                std::thread::sleep(Duration::from_millis(20));
                TcpStream::connect(("127.0.0.1", port)).is_ok()
            };
            assert!((0..500).any(is_up));
            running
        }
    }

    impl Drop for Running {
        fn drop(&mut self) {
            self.0.kill().and_then(|()| self.0.wait()).ok();
        }
    }

    #[test]
    fn each_way_in_which_a_real_proxy_fails_has_its_own_words() {
        let home = Sandbox::empty();
        let http = Running::start(|port| {
            home.write(
                "~/proxy.conf",
                format!("Port {port}\nListen 127.0.0.1\nConnectPort 1\nBasicAuth me secret\n"),
            );
            let mut command = Command::new("tinyproxy");
            command.arg("-dc").arg(home.path("~/proxy.conf"));
            command
        });
        let socks = Running::start(|port| {
            let mut command = Command::new("microsocks");
            command.args(["-i", "127.0.0.1", "-p", &port.to_string()]);
            command
        });
        let service = serve(|_| (200, json!({})));
        let through = |proxy: &str| {
            checked("openai", service.replace("http:", "https:"), Some(proxy)).detail.unwrap().key
        };
        let with_login = format!("me:secret@127.0.0.1:{}", http.1);
        assert_eq!(checked("openai", service.clone(), Some(&with_login)).verdict, KeyVerdict::Works);
        assert_eq!(through(&format!("127.0.0.1:{}", http.1)), "error.proxy_login");
        assert_eq!(through(&with_login), "error.proxy_refused");
        assert_eq!(through(&format!("127.0.0.1:{}", socks.1)), "error.proxy_refused");
        assert_eq!(through(&format!("socks5://127.0.0.1:{}", socks.1)), "error.proxy_socks");
        drop(http);
        assert_eq!(through(&with_login), "error.proxy_unreachable");
    }
}
