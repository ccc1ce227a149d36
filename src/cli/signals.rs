//! Stopping a job, rather than the process, so that its work is kept.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use magicwater::Engine;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// One request to stop often comes as two signals: `timeout` signals its child and then its group,
/// and a closing terminal and its shell each send SIGHUP. Signals this close count as one.
const ECHO: Duration = Duration::from_millis(250);

/// The signal that came last, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The engine, cancelled by SIGINT, SIGTERM or SIGHUP. A second signal ends the process at once.
pub fn stoppable(engine: Engine) -> io::Result<Engine> {
    let (stop, impatient) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        flag::register_conditional_default(signal, impatient.clone())?;
        flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
        flag::register(signal, stop.clone())?;
    }
    let engine = engine.with_cancel(stop.clone());
    thread::Builder::new().spawn(move || {
        while !stop.load(Ordering::Relaxed) {
            thread::sleep(ECHO / 4);
        }
        thread::sleep(ECHO);
        impatient.store(true, Ordering::Relaxed);
    })?;
    Ok(engine)
}

/// Ends the process by the signal that came, if any did. A shell then knows that the command was
/// stopped, and stops its loop or script too.
pub fn obey() {
    if let signal @ 1.. = RECEIVED.load(Ordering::SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// SIGHUP, unless it is being ignored, as under `nohup`. No safe call tells which. But a child
/// inherits the ignoring, so a shell that hangs up on itself dies only if SIGHUP is not ignored.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    use std::os::unix::process::ExitStatusExt;

    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    shell.ok()?.status.signal().filter(|&signal| signal == signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}
