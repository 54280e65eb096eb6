//! Running other programs so that none outlives the job that started it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base::{Result, error, platform};
use parking_lot::Mutex;
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

const ERRORS_KEPT: usize = 8 * 1024;
const OUTPUT_KEPT: usize = 4 * 1024 * 1024;

pub(crate) struct Program {
    pub file: PathBuf,
    pub args: Vec<String>,
    /// All that it gets.
    pub env: BTreeMap<String, String>,
    pub folder: PathBuf,
}

/// The end of a stream that is read as fast as it is written.
pub(crate) struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
    reader: JoinHandle<()>,
}

impl Tail {
    fn of(mut stream: impl AsyncRead + Unpin + Send + 'static, limit: usize) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let kept = bytes.clone();
        let reader = tokio::spawn(async move {
            let mut buffer = vec![0; 16 * 1024];
            while let Ok(length @ 1..) = stream.read(&mut buffer).await {
                let mut kept = kept.lock();
                kept.extend(&buffer[..length]);
                if kept.len() > 2 * limit {
                    let excess = kept.len() - limit;
                    kept.drain(..excess);
                }
            }
        });
        Self { bytes, limit, reader }
    }

    /// Begins at a whole line if it was cut, so that no secret is cut past recognition.
    pub(crate) fn text(&self) -> String {
        let bytes = self.bytes.lock();
        let text = String::from_utf8_lossy(&bytes);
        let whole =
            if bytes.len() < self.limit { &text } else { text.split_once('\n').map_or("", |(_, rest)| rest) };
        whole.trim().to_owned()
    }

    /// Waits briefly for the rest: a process left behind may hold the stream open for ever.
    pub(crate) async fn finish(&mut self) -> String {
        if !self.reader.is_finished() {
            timeout(Duration::from_millis(200), &mut self.reader).await.ok();
        }
        self.text()
    }
}

impl Drop for Tail {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

/// A running program. Dropping it ends the program and all that it started.
pub(crate) struct Process {
    child: Box<dyn ChildWrapper>,
    pub errors: Tail,
}

pub(crate) struct Finished {
    /// `None` if it ran out of time, and -1 if a signal ended it.
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
    pub elapsed: Duration,
}

impl Process {
    pub(crate) fn start(program: &Program) -> Result<Self> {
        let mut command = CommandWrap::with_new(&program.file, |command| {
            command.args(&program.args).env_clear().envs(&program.env).current_dir(&program.folder);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        platform::contain(&mut command);
        let failed = |cause: std::io::Error| {
            error!("error.cannot_start", command = program.file, cause = cause.to_string())
        };
        let mut child = command.spawn().map_err(failed)?;
        let errors = Tail::of(child.stderr().take().expect("piped"), ERRORS_KEPT);
        Ok(Self { child, errors })
    }

    pub(crate) fn stdin(&mut self) -> ChildStdin {
        self.child.stdin().take().expect("piped, and taken once")
    }

    pub(crate) fn stdout(&mut self) -> ChildStdout {
        self.child.stdout().take().expect("piped, and taken once")
    }

    /// The program's own exit code, without waiting for what it started.
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        Some(self.child.inner_mut().try_wait().ok()??.code().unwrap_or(-1))
    }

    pub(crate) async fn run(program: &Program, input: &str, patience: Duration) -> Result<Finished> {
        let began = Instant::now();
        let mut process = Self::start(program)?;
        let mut output = Tail::of(process.stdout(), OUTPUT_KEPT);
        let (mut stdin, input) = (process.stdin(), input.to_owned());
        tokio::spawn(async move { stdin.write_all(input.as_bytes()).await });
        let mut code = None;
        while code.is_none() && began.elapsed() < patience {
            sleep(Duration::from_millis(4)).await;
            code = process.exit_code();
        }
        let elapsed = began.elapsed();
        Ok(Finished { code, elapsed, output: output.finish().await, errors: process.errors.finish().await })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It fails only where everything has ended already.
        self.child.start_kill().ok();
    }
}
