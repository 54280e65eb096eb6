//! Opening Fermi in the system's terminal app, or its folder in VS Code. These programs are the user's from then on,
//! and outlive us.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use base::error::At;
use base::platform::{self, OS, launch};
use base::{Result, bail, error};
use fermi::Report;
use fermi::installed::on_path;
use files::{MEGABYTE, read_limited};
use serde_json::Value;
use tempfile::TempPath;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

const TERMINAL_PATIENCE: Duration = Duration::from_secs(20);
/// A program that gives no sign of life is taken to have started if it has not failed by then.
const EARLY: Duration = Duration::from_millis(1500);
const EXTENSION: &str = "fermi.fermi-code-";
/// These describe how this app or its login shell was started, and are false of any other program.
const OURS: [&str; 9] = [
    "DESKTOP_STARTUP_ID",
    "XDG_ACTIVATION_TOKEN",
    "GIO_LAUNCHED_DESKTOP_FILE",
    "GIO_LAUNCHED_DESKTOP_FILE_PID",
    "__CFBundleIdentifier",
    "PWD",
    "OLDPWD",
    "SHLVL",
    "_",
];

type Ending = oneshot::Receiver<ExitStatus>;

fn start(report: &Report, command: &mut Command, needs_console: bool) -> Result<Ending> {
    let variables = report.snapshot.shell.variables.iter();
    command.env_clear().envs(variables.filter(|(name, _)| !OURS.contains(&name.as_str())));
    platform::detach(command, needs_console);
    let mut child = command.spawn().map_err(|cause| {
        error!("error.cannot_start", command = Path::new(command.get_program()), cause = cause.to_string())
    })?;
    let (ended, ending) = oneshot::channel();
    std::thread::spawn(move || child.wait().map(|status| ended.send(status)));
    Ok(ending)
}

async fn start_and_watch(report: &Report, command: &mut Command, needs_console: bool) -> Result<()> {
    match timeout(EARLY, start(report, command, needs_console)?).await {
        Ok(Ok(status)) if !status.success() => bail!("open.ended", name = Path::new(command.get_program())),
        _ => Ok(()),
    }
}

/// Runs `words`, the first being a whole path, in `folder`. `farewell` is shown in the terminal if that fails.
pub async fn in_terminal(
    report: &Report,
    (folder, words): (&Path, &[String]),
    farewell: &str,
    data: &Path,
    patience: Option<Duration>,
) -> Result<()> {
    if OS.gives_consoles() {
        return start_and_watch(report, Command::new(&words[0]).args(&words[1..]).current_dir(folder), true)
            .await;
    }
    // Terminal apps differ in how they split and expand a command, so all that they get is the path of a script.
    let script = write_script(data, &launch::terminal_script(folder, words, farewell)).at(data)?;
    let shell = &report.snapshot.shell;
    let mut failure = error!("open.no_terminal");
    for terminal in OS.terminals(shell.get("TERMINAL"), shell.get("XDG_CURRENT_DESKTOP")) {
        let Some(program) = on_path(&report.variables, &terminal.program) else { continue };
        let mut command = Command::new(&program);
        command.args(terminal.args).arg(&script).current_dir(&report.snapshot.layout.home);
        failure = error!("open.ended", name = program);
        let Ok(mut ending) = start(report, &mut command, false) else { continue };
        let began = Instant::now();
        // Many hand the window to another process and end at once, so only a failure counts.
        while script.exists() && !ending.try_recv().is_ok_and(|status| !status.success()) {
            if began.elapsed() > patience.unwrap_or(TERMINAL_PATIENCE) {
                bail!("open.silent", name = program);
            }
            sleep(Duration::from_millis(20)).await;
        }
        if !script.exists() {
            return Ok(());
        }
    }
    Err(failure)
}

fn write_script(data: &Path, text: &str) -> std::io::Result<TempPath> {
    platform::create_private_folder(data)?;
    // macOS's Terminal runs a file with this ending.
    let mut file = tempfile::Builder::new().prefix("fermi-").suffix(".command").tempfile_in(data)?;
    std::io::Write::write_all(&mut file, text.as_bytes())?;
    platform::set_mode(file.as_file(), Some(0o700))?;
    Ok(file.into_temp_path())
}

/// VS Code's program, if Fermi's extension is installed in it.
pub fn vs_code(report: &Report) -> Option<PathBuf> {
    let (home, shell) = (&report.snapshot.layout.home, &report.snapshot.shell);
    let extensions = home.join(".vscode").join("extensions");
    // The folder of an uninstalled extension stays for a while, and is listed here.
    let obsolete = read_limited(&extensions.join(".obsolete"), MEGABYTE).unwrap_or_default();
    let obsolete: Value = serde_json::from_slice(&obsolete).unwrap_or_default();
    let mut names =
        extensions.read_dir().ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    names.find(|name| name.starts_with(EXTENSION) && obsolete[name] != true)?;
    let places = OS.vs_code(home, |name| shell.get(name).map(PathBuf::from));
    places.iter().find_map(|place| on_path(&report.variables, place.to_str()?))
}

/// Opens `folder`, which is a whole path, in VS Code.
pub async fn in_vs_code(report: &Report, folder: &Path) -> Result<()> {
    let mut command = Command::new(vs_code(report).ok_or_else(|| error!("open.no_vs_code"))?);
    start_and_watch(report, command.arg(folder).current_dir(&report.snapshot.layout.home), false).await
}
