//! A worker that stands between the app and a server's program, so that the program cannot outlive the app.
//!
//! However the app ends, even if it is killed, the keeper's stdin closes. The keeper then ends
//! the server, and all that the server has started.

use std::io::{BufRead, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, TryRecvError};
use std::time::{Duration, Instant};

pub const ROLE: &str = "mcp";
/// How long a server gets to end by itself, and again once it has been asked to.
const GRACE: Duration = Duration::from_millis(500);
const GLANCE: Duration = Duration::from_millis(20);

/// In a keeper it never returns.
pub fn become_worker_if_asked() {
    let Some(words) = passlight_worker::child::arguments_as(ROLE) else { return };
    let Some((program, arguments)) = words.split_first() else { std::process::exit(1) };
    system::adopt_orphans();
    match Command::new(program).args(arguments).stdin(Stdio::piped()).spawn() {
        Ok(mut server) => {
            keep(&mut server);
            system::kill_all(&server);
        }
        Err(error) => say(&format!("{} cannot be started: {error}", program.display())),
    }
    std::process::exit(1);
}

fn keep(server: &mut Child) {
    // Reading and writing have a thread each, so a server that has stopped reading cannot hide the app's end.
    let ((lines, to_write), (app_is_there, app)) = (mpsc::channel(), mpsc::channel::<()>());
    std::thread::spawn(move || {
        for line in std::io::stdin().lock().lines().map_while(Result::ok) {
            lines.send(line + "\n").ok();
        }
        drop(app_is_there);
    });
    let input = server.stdin.take();
    std::thread::spawn(move || {
        let mut input = input?;
        to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())).ok()
    });

    while app.try_recv() == Err(TryRecvError::Empty) {
        if let Ok(Some(status)) = server.try_wait() {
            return say(&format!("(Passlight: the program has ended, with {status}.)"));
        }
        std::thread::sleep(GLANCE);
    }
    if !ends_soon(server) {
        system::ask_to_end(server);
        ends_soon(server);
    }
}

fn ends_soon(server: &mut Child) -> bool {
    let deadline = Instant::now() + GRACE;
    while matches!(server.try_wait(), Ok(None)) {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(GLANCE);
    }
    true
}

/// Unlike `eprintln`, it does not panic when the app is gone.
fn say(text: &str) {
    writeln!(std::io::stderr(), "{text}").ok();
}

#[cfg(unix)]
mod system {
    use std::process::Child;

    use rustix::process::{
        Pid, Signal, WaitOptions, kill_current_process_group, kill_process, waitpid,
    };

    /// A process that leaves our group is still found, because it becomes our child once its parent is dead.
    pub fn adopt_orphans() {
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
    }

    pub fn ask_to_end(server: &Child) {
        kill_process(Pid::from_child(server), Signal::TERM).ok();
    }

    /// A worker has a process group of its own, so this ends the keeper too.
    pub fn kill_all(_: &Child) {
        while let Some(child) = a_child().filter(|child| kill_process(*child, Signal::KILL).is_ok())
        {
            waitpid(Some(child), WaitOptions::empty()).ok();
        }
        kill_current_process_group(Signal::KILL).ok();
    }

    /// Always `None` where there is no `/proc`.
    fn a_child() -> Option<Pid> {
        let own = std::process::id().to_string();
        std::fs::read_dir("/proc").ok()?.flatten().find_map(|entry| {
            let facts = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            let parent = facts.rsplit(')').next()?.split_whitespace().nth(1)?;
            Pid::from_raw(entry.file_name().to_str()?.parse().ok()?).filter(|_| parent == own)
        })
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub fn adopt_orphans() {}

    pub fn ask_to_end(_: &Child) {}

    pub fn kill_all(server: &Child) {
        Command::new("taskkill").args(["/T", "/F", "/PID", &server.id().to_string()]).output().ok();
    }
}
