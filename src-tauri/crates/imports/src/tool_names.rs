//! What Fermi calls Claude Code's built-in tools.

/// Fermi's tools that do the job of one of Claude Code's, and none if it has no such tool.
pub(crate) fn in_fermi(claude: &str) -> &'static [&'static str] {
    match claude {
        "Read" => &["read_file"],
        "Glob" => &["glob"],
        "Grep" => &["grep"],
        "LS" => &["list_dir"],
        "Write" => &["write_file"],
        "Edit" | "MultiEdit" => &["edit_file"],
        "Bash" => &["bash", "bash_background"],
        "BashOutput" => &["bash_output"],
        "KillShell" | "KillBash" => &["kill_shell"],
        "WebFetch" => &["web_fetch"],
        "WebSearch" => &["web_search"],
        _ => &[],
    }
}
