//! Long lists, of which the window gets only the rows in view.

use serde_json::{Map, Value, json};

use crate::support::*;

fn view(search: &str, count: usize) -> Value {
    json!({ "view": { "search": search, "count": count } })
}

fn each<'a>(rows: &'a Value, pointer: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row.pointer(pointer).unwrap().as_str().unwrap()).collect()
}

fn with_servers() -> Sandbox {
    let server = |index: usize| {
        let program = if index.is_multiple_of(2) { "even-tool" } else { "odd-tool" };
        (format!("s{index:02}"), json!({ "command": program, "env": { "API_TOKEN": "marker-hidden" } }))
    };
    Sandbox::ready(json!({ "mcp_servers": (0..30).map(server).collect::<Map<_, _>>() }))
}

#[test]
fn a_search_finds_servers_beyond_the_first_rows_and_never_by_a_secret() {
    let home = with_servers();
    let window = home.window();
    let first = window.call("servers_in_view", view("", 2));
    assert_eq!((each(&first["rows"], "/name"), &first["matching"]), (vec!["s00", "s01"], &json!(30)));

    let found = window.call("servers_in_view", view(" ODD-tool  s2", 2));
    assert_eq!((each(&found["rows"], "/name"), &found["matching"]), (vec!["s21", "s23"], &json!(5)));
    assert_eq!(found["names"].as_array().unwrap().len(), 30);
    assert_eq!(window.call("servers_in_view", view("marker", 2))["matching"], 0);
}

#[test]
fn the_table_of_layers_is_searched_whole() {
    let home = with_servers();
    let found = home.window().call("comparison", view("mcp_servers.s2", 2));
    assert_eq!(each(&found["rows"], "/key"), ["mcp_servers.s20", "mcp_servers.s21"]);
    assert_eq!(found["matching"], 10);
    let mut differing = view("mcp_servers", 2);
    differing["only_differences"] = true.into();
    assert_eq!(home.window().call("comparison", differing)["matching"], 0);
}

#[test]
fn a_denial_in_view_knows_of_its_twin_beyond_it() {
    let home = Sandbox::ready(json!({}));
    let rules = [
        ("allow", "bash", "ls"),
        ("deny", "bash", "scp"),
        ("deny", "bash", "ssh"),
        ("deny", "bash_background", "scp"),
    ];
    let rules = rules.map(|(action, tool, pattern)| {
        json!({ "id": format!("{tool}-{pattern}"), "type": "tool_pattern", "action": action, "tool": tool, "pattern": pattern })
    });
    home.write("~/.fermi/permissions.json", json!({ "version": 1, "rules": rules }).to_string());
    let window = home.window();
    let first = window.call("rules", view("", 2));
    assert_eq!(each(&first["rules"], "/rule/pattern"), ["ls", "scp"]);
    assert_eq!((&first["matching"], &first["rules"][1]["misses_background"]), (&json!(3), &json!(false)));
    let found = window.call("rules", view("SSH", 2));
    assert_eq!(
        (&found["total"], &found["first_ids"]),
        (&json!(3), &json!(["bash-ls", "bash-scp", "bash-ssh"]))
    );
    assert_eq!((&found["matching"], &found["rules"][0]["misses_background"]), (&json!(1), &json!(true)));
}
