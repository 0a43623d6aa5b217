//! A contest bot's process, which cannot outlive its game.

use std::io;
use std::net::SocketAddr;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::{self, ChildStdin, Command};
use tokio_util::task::AbortOnDropHandle;

use crate::formats::text::printable;

const KEPT_BYTES: usize = 1024;
const SHOWN_CHARS: usize = 200;

pub(super) struct Child {
    process: process::Child,
    /// Of its process group, which holds whatever it starts.
    id: Option<u32>,
    /// When this closes, all that it has started is killed, even if this program was killed first.
    lifeline: Option<ChildStdin>,
    /// The end of its standard error.
    complaints: Arc<Mutex<Vec<u8>>>,
    listener: Option<AbortOnDropHandle<()>>,
}

impl Child {
    pub(super) fn start(command: &str, server: SocketAddr, reservation: &str) -> io::Result<Self> {
        let mut process = shell(command)
            .args([
                "--host",
                &server.ip().to_string(),
                "--port",
                &server.port().to_string(),
                "--reservation",
                reservation,
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let complaints = Arc::<Mutex<_>>::default();
        let listener = process
            .stderr
            .take()
            .map(|stderr| AbortOnDropHandle::new(tokio::spawn(keep_end(stderr, complaints.clone()))));
        Ok(Self { id: process.id(), lifeline: process.stdin.take(), process, complaints, listener })
    }

    /// It is cancel-safe.
    pub(super) async fn exit(&mut self) -> Option<ExitStatus> {
        self.process.wait().await.ok()
    }

    /// Gives it `grace` to exit by itself. Says how it ended, and the last thing that it complained of.
    pub(super) async fn end(mut self, grace: Duration) -> String {
        let status = tokio::time::timeout(grace, self.exit()).await.ok().flatten();
        self.lifeline = None;
        if let Some(listener) = self.listener.take() {
            let _ = tokio::time::timeout(grace, listener).await;
        }
        // In case the bot has killed its watchdog.
        self.kill();
        self.exit().await;
        let complaints = String::from_utf8_lossy(&self.complaints.lock()).into_owned();
        let last_line = complaints.lines().map(str::trim).rfind(|line| !line.is_empty());
        let last_words = last_line.map(|line| {
            format!("it last wrote: {}", printable(&line.chars().take(SHOWN_CHARS).collect::<String>()))
        });
        let ending =
            status.filter(|status| !status.success()).map(|status| format!("it ended with {status}"));
        ending.into_iter().chain(last_words).collect::<Vec<_>>().join("; ")
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.id.take().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?))
        {
            // It fails only if the group is gone already.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = self.process.start_kill();
    }
}

/// Waits for standard input to close, and then kills the process group. A process that has left the group, as
/// under `timeout` or `setsid`, is found by a variable that it has inherited, where `/proc` shows that.
/// It holds standard error open, whose end therefore tells that it is done.
#[cfg(unix)]
const WATCHDOG: &str = r#"
    exec 3<&0 </dev/null
    (
        read -r _ <&3
        for file in $(grep -lzxF "SIMULATED_SEAT=$6" /proc/[0-9]*/environ); do
            folder=${file%/environ}
            kill -KILL "${folder#/proc/}"
        done
        kill -KILL 0
    ) 4>&2 2>/dev/null &
    exec 3<&-
    export SIMULATED_SEAT="$6"
"#;

/// The command is the user's own, so it gets what a shell offers. The flags are appended to it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{WATCHDOG}{command} \"$@\""), "sh"]).process_group(0);
    shell
}

#[cfg(not(unix))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.arg("/C").args(command.split_whitespace());
    shell
}

async fn keep_end(mut output: impl AsyncRead + Unpin, kept: Arc<Mutex<Vec<u8>>>) {
    let mut buffer = [0; KEPT_BYTES];
    while let Ok(count @ 1..) = output.read(&mut buffer).await {
        let mut kept = kept.lock();
        kept.extend_from_slice(&buffer[..count]);
        let excess = kept.len().saturating_sub(KEPT_BYTES);
        kept.drain(..excess);
    }
}
