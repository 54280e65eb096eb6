//! `fermi --server`, which speaks one JSON object a line.

use std::time::Duration;

use base::Result;
use base::log::OrLog;
use files::TEXT_LIMIT;
use futures::StreamExt;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::{ChildStdin, ChildStdout};
use tokio_util::codec::{FramedRead, LinesCodec};

use crate::process::{Process, Program};

/// Fermi saves its session as it exits, which must not happen after its home is removed.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Session {
    process: Process,
    requests: ChildStdin,
    lines: FramedRead<ChildStdout, LinesCodec>,
    last_id: u64,
}

impl Session {
    pub(super) fn start(program: &Program) -> Result<Self> {
        let mut process = Process::start(program)?;
        let lines = FramedRead::new(process.stdout(), LinesCodec::new_with_max_length(TEXT_LIMIT as usize));
        Ok(Self { requests: process.stdin(), lines, process, last_id: 0 })
    }

    /// Gives the id that the reply will have. If Fermi has gone, its output ends too, and says so.
    pub(super) async fn request(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method });
        if !params.is_null() {
            request["params"] = params;
        }
        self.requests.write_all(format!("{request}\n").as_bytes()).await.or_log();
        self.last_id
    }

    pub(super) fn has_requested(&self) -> bool {
        self.last_id > 0
    }

    /// The next event or reply, or `None` at the end of its output.
    pub(super) async fn next(&mut self) -> Option<Value> {
        loop {
            if let Ok(message) = serde_json::from_str(&self.lines.next().await?.ok()?) {
                return Some(message);
            }
        }
    }

    /// The end of its standard error.
    pub(super) async fn last_words(&mut self) -> String {
        self.process.errors.finish().await
    }

    pub(super) async fn end(mut self) {
        drop(self.requests);
        tokio::time::timeout(EXIT_PATIENCE, async { while self.lines.next().await.is_some() {} }).await.ok();
    }
}
