//! `import-mcp` reads whatever can be pasted.

use serde_json::json;

use crate::sandbox::*;

#[test]
fn a_readme_is_imported_without_its_samples_and_only_once() {
    let readme = "# Notes\r\n\r\nIt's easy:\r\n\r\n```sh\r\nclaude mcp add one -e A_TOKEN=marker-0123456789 -- sh one\r\n\
                  claude mcp add two -e A_TOKEN=你的密钥 -- sh two\r\nsh web-mcp --transport http\r\n```\r\n";
    let sandbox = Sandbox::ready(json!({})).with("~/README.md", readme);
    let import = ["import-mcp", "home/README.md"];
    let printed = sandbox.run(&import);
    assert!(printed.contains("two: skipped") && printed.contains("web: skipped"), "{printed}");
    assert_eq!(
        sandbox.json(SETTINGS)["mcp_servers"],
        json!({ "one": { "command": "sh", "args": ["one"], "env": { "A_TOKEN": "${MCP_ONE_A_TOKEN}" } } })
    );
    sandbox.assert_no_leak("marker");
    let once = sandbox.everything();
    assert!(sandbox.run(&import).contains("one: already there") && sandbox.everything() == once);
}
