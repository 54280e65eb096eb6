//! What the words of a command say about the server that it starts.

use std::path::Path;

use base::address::web_address;
use base::spelling::kebab;
use fermi::mcp::server::{Server, Transport};
use files::env;

use super::container::{self, Run};
use crate::matching::{is_among, pattern};

const LAUNCHERS: &str = "npx pnpx bunx uvx dnx jbang node deno bun npm pnpm yarn uv pipx poetry python python3 \
     py java dotnet go cargo ruby php tsx fastmcp env cmd wsl sh bash zsh pwsh powershell";
const OPTIONS_WITH_VALUES: &str = "--from --with --python --directory --project --package -p --index --index-url --registry --env-file --spec \
     --with-editable --with-requirements --extra --group --extra-index-url --default-index --prefix --cwd";

/// `npx`, for `C:\Tools\NPX.cmd`.
pub(super) fn program_name(command: &str) -> String {
    let name = command.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    name.trim_end_matches(".exe").trim_end_matches(".cmd").to_owned()
}

/// A program whose job is to start another.
pub(super) fn is_launcher(command: &str) -> bool {
    is_among(&program_name(command), LAUNCHERS) || container::is_tool(command)
}

pub(super) fn is_shell(command: &str) -> bool {
    is_among(&program_name(command), "sh bash zsh")
}

pub(super) fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| env::is_name(name))
}

/// Which of a launcher's arguments is the package, script or image.
pub(super) fn launched(command: &str, args: &[String]) -> Option<usize> {
    if container::is_tool(command) {
        return Run::of(command, args).map(|run| run.image);
    }
    let is_it = |&index: &usize| {
        let is_a_value = index > 0 && is_among(&args[index - 1], OPTIONS_WITH_VALUES);
        let is_a_verb = is_among(&args[index], "run x dlx exec tool /c");
        !(args[index].starts_with('-') || is_a_value || is_a_verb || is_among(&args[index], LAUNCHERS))
    };
    (0..args.len()).find(is_it).filter(|_| is_launcher(command))
}

/// The package that a plain `npx` or `uvx` starts, without its version. Other options or an alias
/// (`--registry`, `name@npm:other`) could start anything under that name.
pub(super) fn published_package(server: &Server) -> Option<&str> {
    if server.transport != Transport::Stdio || !is_among(&server.command, "npx uvx") {
        return None;
    }
    let word = server.args.iter().find(|word| !is_among(word, "-y --yes"))?;
    let parts = pattern!(r"^(@?\w[\w./-]*)(?:(?:@|==)(?:latest|\d[\d.]*))?$").captures(word)?;
    Some(parts.get(1)?.as_str())
}

/// Divides `/opt/My Tools/notes --stdio` after its program. `None` if it may all be one path.
pub(super) fn divide_after_path(line: &str) -> Option<(&str, &str)> {
    let ends_here = |(program, rest): &(&str, &str)| {
        is_launcher(program)
            || program.ends_with(".exe")
            || pattern!(r"^--?[A-Za-z]").is_match(rest)
            || Path::new(program).is_file()
    };
    let mut divisions = line.match_indices(' ').map(|(at, _)| (&line[..at], line[at..].trim_start()));
    divisions.find(ends_here).filter(|_| !Path::new(line).is_file())
}

/// A server that came with no name is named after its package or its host.
pub(super) fn name_for(server: &Server) -> String {
    let launched =
        launched(&server.command, &server.args).map_or(&server.command, |index| &server.args[index]);
    let is_remote = launched.is_empty() || launched.starts_with("mcp-remote");
    let host = || {
        let address = std::iter::once(&server.url).chain(&server.args).find_map(|word| web_address(word))?;
        let is_telling = |label: &&str| !is_among(label, "com co org net");
        address.domain()?.rsplit('.').skip(1).find(is_telling).map(str::to_owned)
    };
    let package = || {
        let is_telling = |word: &&str| {
            !is_among(word, "mcp server js mjs ts py jar exe git index main cli dist build src bin")
        };
        let written = pattern!(r"\$\{[^}]*\}").replace_all(launched, "");
        let parts = written
            .rsplit(['/', '\\'])
            .filter_map(|part| part.trim_start_matches('@').split(['@', ':', '=']).next());
        parts
            .map(|part| kebab(part).split('-').filter(is_telling).collect::<Vec<_>>().join("-"))
            .find(|name| !name.is_empty())
    };
    (if is_remote { host() } else { package() }).unwrap_or_else(|| "server".into())
}
