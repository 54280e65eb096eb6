//! Mutated shell text and Markdown never panic, and every question has a place to fill.

use imports::mcp::convert::Converter;
use imports::mcp::pick::Pick;
use imports::mcp::{Verdict, paste};

use crate::fuzz::{Judged, fuzz};

#[test]
fn fuzz_pasted_shell_text() {
    let seeds = [
        "export A=$(cat `which x`) B=\"${C:-d}\"\n$ docker run -dit --rm -e A -eT=<your token> \\\n -v \"$(pwd)\":/x:ro a/b 2>&1 | tee log",
        "PS C:\\a> $env:K = '你的密钥'; & \"C:\\My Tools\\x.exe\" `\n --k=%KEY% ^\n $((1+2)) $'a\\n' ~/x",
        "Run `npx x` or:\n> ```sh\n> cd /path/to/a/dist/b.js && node x <<EOF\n> EOF\n> ```\n填写：{\"a\": {\"command\": \"x\", \"env\": {\"S\": True|False}}}",
        "q mcp add --name a --command \"/a b/c -d\" --args x,y -e A --novel z -H \"K=Bearer sk-***\" -- b://user:password@your-host.a.com/db",
        "code --add-mcp '{\"\"\"url\"\"\":\"\"\"https://h/{{KEY}}?a=[YOUR_X]&b=…\"\"\"}'\nmcpServers:\n  - command: x\n[mcp_servers.a]\nurl = “h”",
    ];
    let judged = Judged::default();
    fuzz(&seeds, |report, text| {
        for candidate in paste::pasted(Converter::new(report), text).unwrap_or_default() {
            assert!(candidate.questions.is_empty() || candidate.verdict >= Verdict::NeedsInput);
            let answers =
                candidate.questions.iter().map(|question| (question.id.clone(), "answer".into())).collect();
            if let Ok(answered) = candidate.answered(&Pick { answers, ..Pick::default() }) {
                judged.count();
                let saved = answered.server.to_entry().to_string();
                assert!(candidate.questions.iter().all(|question| !saved.contains(&question.slot())));
            }
        }
    });
    judged.assert_enough();
}
