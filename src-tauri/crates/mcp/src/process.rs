//! A server's program, as lines in and lines out.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use passlight_trace::McpLineKind;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::Child;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::keeper;
use crate::tap::Tap;

/// What any program needs. The rest, with the keys of model servers in it, is kept from a server.
const PASSED_ON: [&str; 18] = [
    "PATH",
    "HOME",
    "USER",
    "LOGNAME",
    "SHELL",
    "LANG",
    "LC_ALL",
    "TZ",
    "TMPDIR",
    "TEMP",
    "APPDATA",
    "LOCALAPPDATA",
    "USERPROFILE",
    "USERNAME",
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "PATHEXT",
    "PROGRAMFILES",
];
/// A longer line is cut in pieces, and so becomes junk.
const LONGEST_MESSAGE: usize = 16 << 20;

/// Dropping it ends the program.
pub struct Process {
    keeper: Child,
    writing: JoinHandle<io::Result<()>>,
    logging: JoinHandle<()>,
}

pub struct Pipes {
    pub to_server: mpsc::UnboundedSender<String>,
    pub from_server: mpsc::Receiver<String>,
}

impl Process {
    pub fn start(
        words: &[&String],
        env: &BTreeMap<String, String>,
        cwd: &str,
        tap: Tap,
    ) -> io::Result<(Self, Pipes)> {
        let passed_on =
            PASSED_ON.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        let mut command = passlight_worker::command(keeper::ROLE)?;
        let mut keeper =
            command.args(words).env_clear().envs(passed_on).envs(env).current_dir(cwd).spawn()?;
        let pipes = (keeper.stdin.take(), keeper.stdout.take(), keeper.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (to_server, to_write) = mpsc::unbounded_channel();
        let writing = tokio::spawn(passlight_worker::write_lines(to_write, input));
        let mut log = lines_of(errors);
        let logging = tokio::spawn(async move {
            while let Some(line) = log.recv().await {
                tap.add(McpLineKind::Log, &line);
            }
        });
        Ok((Self { keeper, writing, logging }, Pipes { to_server, from_server: lines_of(output) }))
    }

    /// Waits until it is gone, and its last words are in the tap.
    pub async fn stop(mut self) {
        self.writing.abort();
        self.keeper.wait().await.ok();
        tokio::time::timeout(Duration::from_millis(200), &mut self.logging).await.ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // That closes the keeper's stdin.
        self.writing.abort();
    }
}

fn lines_of(pipe: impl AsyncRead + Unpin + Send + 'static) -> mpsc::Receiver<String> {
    let (lines, received) = mpsc::channel(1);
    tokio::spawn(async move {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) =
            (&mut pipe).take(LONGEST_MESSAGE as u64).read_until(b'\n', &mut line).await
        {
            let text = String::from_utf8_lossy(&line).trim_end().to_owned();
            if !text.is_empty() && lines.send(text).await.is_err() {
                break;
            }
            line.clear();
        }
    });
    received
}
