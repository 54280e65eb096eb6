//! Starting a server exactly as Fermi would, shaking hands, and listing its tools.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::{Duration, Instant};

use base::log::OrLog;
use base::text::ToArg;
use base::{Error, Result, Text, bail, error, text};
use fermi::Report;
use fermi::command::missing_program;
use fermi::mcp::server::{Server, Transport};
use files::TEXT_LIMIT;
use futures::stream::BoxStream;
use futures::{Sink, SinkExt, StreamExt};
use parking_lot::Mutex;
use rmcp::model::{
    ClientConfig, ClientJsonRpcMessage, Implementation, ProtocolVersion, ServerJsonRpcMessage,
};
use rmcp::service::ClientInitializeError;
use rmcp::{ServiceError, ServiceExt};
use serde::Serialize;
use tokio::io::AsyncWriteExt;
use tokio_util::codec::{FramedRead, LinesCodec};
use ts_rs::TS;

use super::sse;
use crate::net::{self, Net};
use crate::process::{Process, Program};
use crate::progress::{Progress, Reporter};

/// Fermi's own limit, which a first `npx` download must also fit in.
pub const PATIENCE: Duration = Duration::from_secs(60);
const LINES_SHOWN: usize = 30;

/// A tool that a server listed.
#[derive(Serialize, TS)]
pub struct Tool {
    pub name: String,
    pub description: String,
}

/// How a test of a server went.
#[derive(Default, Serialize, TS)]
pub struct Probe {
    pub tools: Vec<Tool>,
    pub failure: Option<Text>,
    pub remarks: Vec<Text>,
    /// The end of what a failed server said.
    pub errors: String,
    pub milliseconds: u64,
}

/// Output that is not the protocol. Fermi skips such lines, and so do we.
#[derive(Default)]
struct Junk {
    first_line: Option<String>,
    is_flood: bool,
    /// Of all that it has said, sound or not.
    bytes: u64,
}

/// `answers` are secrets that the user has just typed for it.
pub async fn test(
    report: &Report,
    net: &Net,
    (server, answers): (&Server, &[String]),
    patience: Duration,
    progress: Reporter<'_>,
) -> Probe {
    let (began, mut probe) = (Instant::now(), Probe::default());
    let redactor = report.redactor.with_program(&server.target(), &server.resolved_env(&report.variables));
    let redactor = redactor.with(answers.iter().map(String::as_str));
    let progress = &|step| match step {
        Progress::Output { line } => progress(Progress::Output { line: redactor.text(&line) }),
        other => progress(other),
    };
    let outcome = match server.fault() {
        Some(fault) => Err(Error::from(fault)),
        None if server.transport == Transport::Sse => over_sse(net, server, &mut probe).await,
        None => over_stdio(report, server, patience, progress, &mut probe).await,
    };
    for tool in &mut probe.tools {
        tool.name = redactor.text(&tool.name);
        tool.description = redactor.prose(&tool.description);
    }
    Probe {
        failure: outcome.err().map(|error| redactor.message(&error.message)),
        errors: redactor.text(&probe.errors),
        milliseconds: began.elapsed().as_millis() as u64,
        ..probe
    }
}

async fn over_sse(net: &Net, server: &Server, probe: &mut Probe) -> Result<()> {
    let (requests, replies) = sse::connect(net, &server.url).await?;
    let handshake = list_tools(requests, replies, Arc::default(), probe);
    tokio::time::timeout(net::PATIENCE, handshake).await.map_err(|_| error!("error.timeout"))?
}

async fn over_stdio(
    report: &Report,
    server: &Server,
    patience: Duration,
    progress: Reporter<'_>,
    probe: &mut Probe,
) -> Result<()> {
    let env = server.environment(&report.variables);
    let file = report.variables.find_program(&server.command, env.get("PATH").map(String::as_str));
    let file = file.ok_or_else(|| Error::from(missing_program(&server.command)))?;
    let folder = report.snapshot.layout.working_folder().to_owned();
    let mut process = Process::start(&Program { file, args: server.args.clone(), env, folder })?;

    let junk = Arc::<Mutex<Junk>>::default();
    // A server that has gone cannot be written to, but its last words are still to be read.
    let requests = Box::pin(futures::sink::unfold(process.stdin(), async |mut stdin, line: String| {
        stdin.write_all(format!("{line}\n").as_bytes()).await.or_log();
        Ok(stdin)
    }));
    let overflow = junk.clone();
    let lines = FramedRead::new(process.stdout(), LinesCodec::new_with_max_length(TEXT_LIMIT as usize))
        .filter_map(move |line| {
            overflow.lock().is_flood |=
                matches!(line, Err(tokio_util::codec::LinesCodecError::MaxLineLengthExceeded));
            std::future::ready(line.ok())
        });
    let has_closed = Arc::<AtomicBool>::default();
    let closing = has_closed.clone();
    let lines = lines.chain(futures::stream::poll_fn(move |_| {
        closing.store(true, Ordering::Relaxed);
        Poll::Ready(None)
    }));
    let mut ran_out_of_time = false;
    let outcome = tokio::select! {
        outcome = list_tools(requests, lines.boxed(), junk.clone(), probe) => outcome,
        exited = watch(&mut process, patience, progress) => { ran_out_of_time = !exited; Err(error!("error.server_silent", seconds = patience.as_secs())) },
    };
    if outcome.is_ok() {
        probe.remarks.extend(junk.lock().first_line.as_ref().map(|_| text!("probe.junk")));
        return Ok(());
    }
    let was_cut_off = has_closed.load(Ordering::Relaxed);
    let errors = process.errors.finish().await;
    // Its pipes close a moment before its exit can be seen.
    let deadline = Instant::now() + Duration::from_millis(300);
    while !ran_out_of_time && was_cut_off && process.exit_code().is_none() && Instant::now() < deadline {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    let (lines, junk): (Vec<&str>, _) = (errors.lines().collect(), junk.lock());
    // A server that refuses often prints the same words too.
    let refusal = outcome.as_ref().err().and_then(|error| error.message.args.get("words")).cloned();
    let is_news = |line: &&str| refusal != Some(line.trim().to_arg());
    probe.errors = junk
        .first_line
        .as_deref()
        .into_iter()
        .chain(lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().copied())
        .filter(is_news)
        .collect::<Vec<_>>()
        .join("\n");
    match process.exit_code() {
        _ if junk.is_flood => bail!("error.server_floods"),
        // One that we gave up on exits only because its pipes were closed.
        Some(code) if !ran_out_of_time && refusal.is_none() => bail!("error.server_exited", code = code),
        _ => outcome,
    }
}

/// Reports what the server says while it starts, until its time is up. Says whether it exited before that.
async fn watch(process: &mut Process, patience: Duration, progress: Reporter<'_>) -> bool {
    let (began, mut reported, mut exited) = (Instant::now(), String::new(), false);
    while began.elapsed() < patience && !exited {
        // One more turn after an exit lets a last reply be read.
        exited = process.exit_code().is_some();
        tokio::time::sleep(Duration::from_millis(150)).await;
        let errors = process.errors.text();
        if let Some(line) = errors.lines().last().filter(|line| *line != reported) {
            line.clone_into(&mut reported);
            progress(Progress::Output { line: reported.clone() });
        }
    }
    exited
}

async fn list_tools(
    requests: impl Sink<String, Error = std::io::Error> + Send + 'static,
    replies: BoxStream<'static, String>,
    junk: Arc<Mutex<Junk>>,
    probe: &mut Probe,
) -> Result<()> {
    let requests = Box::pin(requests.with(|message: ClientJsonRpcMessage| {
        std::future::ready(serde_json::to_string(&message).map_err(std::io::Error::from))
    }));
    let replies = replies.map(move |line| {
        let (message, mut junk) = (serde_json::from_str::<ServerJsonRpcMessage>(&line).ok(), junk.lock());
        // A sound message, such as a ping, costs far more than its text while it waits to be answered.
        junk.bytes += line.len() as u64 + if message.is_some() { 2048 } else { 64 };
        junk.is_flood |= junk.bytes > TEXT_LIMIT;
        if message.is_none() {
            junk.first_line =
                junk.first_line.take().or(Some(line).filter(|line| (1..2000).contains(&line.trim().len())));
        }
        (message, junk.is_flood)
    });
    let replies = replies
        .take_while(|(_, is_flood)| std::future::ready(!is_flood))
        .filter_map(|(message, _)| std::future::ready(message));

    let mut hello = ClientConfig::default();
    hello.protocol_version = ProtocolVersion::LATEST_WITH_INITIALIZE;
    hello.client_info = Implementation::new("fermi-settings", env!("CARGO_PKG_VERSION"));
    // The library's own errors are in English, and may hold a whole reply.
    let client = hello.serve((requests, replies.boxed())).await.map_err(|cause| match cause {
        ClientInitializeError::JsonRpcError(said) => error!("probe.refused", words = said.message),
        ClientInitializeError::ConnectionClosed(_) | ClientInitializeError::TransportError { .. } => {
            error!("probe.hung_up")
        }
        _ => error!("probe.not_mcp"),
    })?;
    let listed = client.list_tools(None).await.map_err(|cause| match cause {
        ServiceError::McpError(said) => error!("probe.refused", words = said.message),
        ServiceError::TransportClosed | ServiceError::TransportSend(_) => error!("probe.hung_up"),
        _ => error!("probe.not_mcp"),
    })?;
    probe.remarks.extend(listed.next_cursor.map(|_| text!("probe.more_pages")));
    let describe = |tool: rmcp::model::Tool| Tool {
        name: tool.name.into(),
        description: tool.description.unwrap_or_default().into(),
    };
    probe.tools = listed.tools.into_iter().map(describe).collect();
    Ok(())
}
