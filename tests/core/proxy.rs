//! The proxy setting: what each choice writes, what is refused, and which way a request goes.

use base::platform::{Os, SystemProxy};
use fermi::proxy::{Proxies, ProxyAddress, ProxyChoice};
use fermi::{Shell, ShellState};
use serde_json::{Value, json};

use crate::support::*;

const PROXY: &str = "http://127.0.0.1:7890";
const LOOPBACK: &str = "localhost,127.0.0.1,::1,[::1]";

fn form(choice: &str, address: &str, user: &str, password: &str) -> Value {
    json!({ "choice": choice, "custom": { "address": address, "user": user, "password": password, "exceptions": "" } })
}

fn with_lines(lines: &str) -> Sandbox {
    let home = Sandbox::ready(json!({}));
    home.write(ENV, format!("{}{lines}\n", home.read(ENV)));
    home
}

fn route(home: &Sandbox, address: &str) -> Option<String> {
    Some(Proxies::of(&home.report().variables).for_address(address)?.expose().to_owned())
}

#[test]
fn an_address_is_completed_or_refused_by_name() {
    for (typed, expected) in [
        ("127.0.0.1:7890", PROXY),
        (" HTTP://Proxy.example/ ", "http://proxy.example:80"),
        ("https://[::1]:8443", "https://[::1]:8443"),
        ("me:secret@proxy.example:3128", "http://me:secret@proxy.example:3128"),
        ("socks5h://127.0.0.1:1080", "error.proxy_socks"),
        ("http://127.0.0.1:1080/pac?t=1", "error.proxy_script"),
        ("file:///etc/proxy.pac", "error.proxy_script"),
        ("7890", "error.bad_proxy"),
        ("", "error.bad_proxy"),
        ("127.0.0.1:99999", "error.bad_proxy"),
        ("https=127.0.0.1:7890", "error.bad_proxy"),
        ("ftp://proxy.example:21", "error.bad_proxy"),
        ("https://example.com/subscribe?token=1", "error.bad_proxy"),
    ] {
        let found =
            ProxyAddress::parse(typed).map_or_else(|error| error.code().to_owned(), |own| own.expose());
        assert_eq!(found, expected, "{typed}");
    }
}

#[test]
fn each_choice_wins_over_the_shell_and_the_project_and_can_be_undone() {
    let mut home = with_lines("# mine").with("project/.env", "http_proxy=http://tap.example:1\n");
    home.env.extend(
        [("https_proxy", "http://shell.example:1"), ("no_proxy", "api.example")]
            .map(|(name, value)| (name.into(), value.into())),
    );
    let (before, window) = (home.read(ENV), home.window());
    let lines = |proxy, hosts| {
        // There the two spellings are one variable.
        if cfg!(windows) {
            return format!("{before}HTTPS_PROXY={proxy}\nHTTP_PROXY={proxy}\nNO_PROXY={hosts}\n");
        }
        format!(
            "{before}HTTPS_PROXY={proxy}\nhttps_proxy={proxy}\nHTTP_PROXY={proxy}\nhttp_proxy={proxy}\nNO_PROXY={hosts}\nno_proxy={hosts}\n"
        )
    };
    assert_eq!(window.get("proxy")["choice"], Value::Null);

    let first = window.agreeing("set_proxy", form("custom", "127.0.0.1：7890", "", ""));
    assert_eq!(home.read(ENV), lines(PROXY, LOOPBACK));
    assert_eq!((home.problems(), route(&home, "https://api.example")), (vec![], Some(PROXY.into())));
    assert_eq!(window.get("providers")["variables"].as_array().unwrap().len(), 1);

    let second = window.agreeing("set_proxy", form("none", "", "", ""));
    assert_eq!(home.read(ENV), lines("", "*"));
    assert_eq!((home.problems(), route(&home, "https://other.example")), (vec![], None));
    assert_eq!(window.get("proxy")["choice"], "none");

    window.agreeing("undo", json!({ "id": second["entry"] }));
    assert_eq!(home.read(ENV), lines(PROXY, LOOPBACK));
    window.agreeing("undo", json!({ "id": first["entry"] }));
    assert_eq!(home.read(ENV), before);
}

#[test]
fn windows_gets_one_line_for_each_variable() {
    let lines = ProxyChoice::None.assignments(&Proxies::switched_off(), Os::Windows);
    let set: Vec<_> = lines.iter().filter(|(_, value)| value.is_some()).map(|(name, _)| name).collect();
    assert_eq!(set, ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"]);
}

#[test]
fn a_password_is_escaped_kept_for_its_own_proxy_alone_and_never_shown() {
    let home = Sandbox::ready(json!({}));
    let window = home.window();
    let outcome = window.agreeing("set_proxy", form("custom", PROXY, "corp\\me", "marker p@ss/%41"));
    let stored = "http://corp%5Cme:marker%20p%40ss%2F%2541@127.0.0.1:7890";
    assert_eq!(route(&home, "https://api.example").unwrap(), stored);
    let view = window.get("proxy");
    assert_eq!((&view["user"], &view["has_password"]), (&json!("corp\\me"), &json!(true)));
    assert!(
        !json!([outcome, view, window.get("history"), window.get("frame")]).to_string().contains("marker%20")
    );
    assert_eq!(home.holding(&home.data(), "marker%20"), [] as [std::path::PathBuf; 0]);

    let mut edited = form("custom", PROXY, "corp\\me", "");
    edited["custom"]["exceptions"] = "*.corp.example；wiki".into();
    window.agreeing("set_proxy", edited);
    assert_eq!(route(&home, "https://api.example").unwrap(), stored);
    assert_eq!(route(&home, "https://git.corp.example"), None);

    window.agreeing("set_proxy", form("custom", "other.example:1", "corp\\me", ""));
    assert_eq!(route(&home, "https://api.example").unwrap(), "http://corp%5Cme@other.example:1");
}

#[test]
fn requests_go_the_way_that_fermi_sends_them_but_never_from_this_computer_to_itself() {
    let home =
        with_lines("HTTPS_PROXY=http://a:1\nHTTP_PROXY=http://b:1\nNO_PROXY=corp.example, 10.0.0.0/8,box:81");
    for (address, expected) in [
        ("https://api.example", Some("http://a:1")),
        ("http://api.example", Some("http://b:1")),
        ("https://git.corp.example", None),
        ("https://notcorp.example", Some("http://a:1")),
        ("http://10.1.1.1", Some("http://b:1")),
        ("http://box:81", None),
        ("http://box:82", Some("http://b:1")),
        ("http://localhost:11434", None),
        ("http://127.0.0.2", None),
        ("http://[::1]:1234", None),
    ] {
        assert_eq!(route(&home, address).as_deref(), expected, "{address}");
    }
}

#[test]
fn fix_all_leaves_the_proxy_alone_and_its_repairs_lead_to_a_sound_file() {
    let home = with_lines("HTTP_PROXY=me:marker99@127.0.0.1:7890");
    let report = home.report();
    assert_eq!(home.problems(), ["proxy_no_scheme", "proxy_not_for_https", "proxy_loopback"]);
    assert!(report.problems.iter().all(|problem| !problem.repair.as_ref().unwrap().certain));
    assert!(!json!(report.problems).to_string().contains("marker99"));
    home.repair("proxy_not_for_https");
    assert_eq!(home.problems(), [""; 0]);
    assert_eq!(route(&home, "https://api.example").unwrap(), "http://me:marker99@127.0.0.1:7890");
}

#[test]
fn bridges_to_other_computers_are_told_to_use_the_proxy() {
    let bridge = |url| json!({ "command": "npx", "args": ["-y", "mcp-remote@latest", url] });
    let (far, near) = (bridge("https://mcp.example/mcp"), bridge("http://localhost:3000/mcp"));
    let home = Sandbox::ready(json!({ "mcp_servers": { "far": far, "near": near } }));
    let window = home.window();
    window.agreeing("set_proxy", form("custom", PROXY, "", ""));
    window.agreeing("set_proxy", form("custom", "127.0.0.1:7891", "", ""));
    let servers = &home.json(SETTINGS)["mcp_servers"];
    assert_eq!(
        servers["far"]["args"],
        json!(["-y", "mcp-remote@latest", "https://mcp.example/mcp", "--enable-proxy"])
    );
    assert_eq!(servers["near"], near);
    let pasted =
        window.call("paste_servers", json!({ "text": r#"{ "new": { "url": "https://new.example/mcp" } }"# }));
    assert_eq!(pasted[0]["target"], "npx -y mcp-remote https://new.example/mcp --enable-proxy");
}

/// The https proxy, the http proxy and the exceptions, or the error.
fn copied(system: &SystemProxy, shell: &[(&str, &str)]) -> String {
    let shell = Shell::new(shell.iter().map(|&(name, value)| (name.into(), value.into())), ShellState::Known);
    match Proxies::of_system(system, &shell) {
        Ok(own) => {
            let addresses = own.https.iter().chain(&own.http).map(|address| address.expose());
            addresses.chain(own.own_exceptions()).collect::<Vec<_>>().join(" ")
        }
        Err(error) => error.code().to_owned(),
    }
}

#[test]
fn each_systems_proxy_is_read() {
    let windows = |server: &str| {
        format!(
            "\r\nHKEY_CURRENT_USER\\Software\r\n    ProxyEnable    REG_DWORD    0x1\r\n    ProxyServer    REG_SZ    {server}\r\n    ProxyOverride    REG_SZ    *.corp;<local>\r\n    AutoConfigURL    REG_SZ    \r\n"
        )
    };
    let mac = "<dictionary> {\n  ExceptionsList : <array> {\n    0 : *.local\n  }\n  HTTPEnable : 0\n  HTTPPort : 1\n  HTTPProxy : old\n  HTTPSEnable : 1\n  HTTPSPort : 2\n  HTTPSProxy : b\n  SOCKSEnable : 1\n}\n";
    let gnome = |mode: &str| {
        let keys = [
            &format!(" mode '{mode}'"),
            " ignore-hosts ['localhost', '*.corp']",
            ".http host 'a'",
            ".http port 1",
            ".http use-authentication true",
            ".http authentication-user 'me'",
            ".http authentication-password 'p@ss'",
            ".https host 'b'",
            ".https port 2",
        ];
        keys.map(|key| format!("org.gnome.system.proxy{key}\n")).concat()
    };
    for (os, output, expected) in [
        (Os::Windows, windows("a:1"), "http://a:1 http://a:1 .corp"),
        (Os::Windows, windows("http=a:1;https=b:2;socks=c:3"), "http://b:2 http://a:1 .corp"),
        (Os::Windows, windows("https=b:2"), "http://b:2 http://b:2 .corp"),
        (Os::Windows, windows("socks=c:3"), "error.proxy_socks"),
        (Os::Windows, windows("a:1").replace("0x1", "0x0"), ""),
        (Os::Windows, "    AutoConfigURL    REG_SZ    http://a/p.pac\r\n".into(), "error.proxy_script"),
        (Os::Mac, mac.into(), "http://b:2 http://b:2 .local"),
        (Os::Mac, mac.replace("HTTPSEnable : 1", "HTTPSEnable : 0"), "error.proxy_socks"),
        (Os::Mac, mac.replace("SOCKSEnable", "ProxyAutoConfigEnable"), "error.proxy_script"),
        (Os::Mac, "<dictionary> {\n}\n".into(), ""),
        (Os::Linux, gnome("manual"), "http://b:2 http://me:p%40ss@a:1 .corp"),
        (Os::Linux, gnome("auto"), "error.proxy_script"),
        (Os::Linux, gnome("none"), ""),
    ] {
        assert_eq!(copied(&os.system_proxy(&output), &[]), expected, "{output}");
    }
}

#[test]
fn the_shell_stands_for_a_system_that_has_no_proxy() {
    assert_eq!(copied(&SystemProxy::Off, &[("all_proxy", "a:1")]), "http://a:1 http://a:1");
    assert_eq!(copied(&SystemProxy::Off, &[("ALL_PROXY", "socks5://a:1")]), "error.proxy_socks");
    let both = [("ALL_PROXY", "socks5://a:1"), ("https_proxy", "http://b:2")];
    assert_eq!(copied(&SystemProxy::Off, &both), "http://b:2 http://b:2");
}
