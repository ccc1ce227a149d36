//! Long calls, which release the interpreter's lock and stop on Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So a job runs on
//! another thread, while the caller's wakes now and then to ask.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use magicwater::Engine;
use pyo3::prelude::*;

use crate::error::Result;

/// How long a signal may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(20);

/// A job's engine, which is cancelled when this is dropped.
pub struct Running {
    pub engine: Engine,
    cancel: Arc<AtomicBool>,
}

impl Running {
    pub fn new(threads: Option<usize>) -> Result<Self> {
        let cancel = Arc::new(AtomicBool::new(false));
        let mut engine = Engine::default().with_cancel(cancel.clone());
        if let Some(threads) = threads {
            engine = engine.with_threads(threads)?;
        }
        Ok(Self { engine, cancel })
    }

    /// The job's next message, or `None` at its end. If a signal's handler raises an exception
    /// first, the job is cancelled. The caller must not hold the interpreter's lock.
    pub fn receive<T>(&self, messages: &Receiver<T>) -> PyResult<Option<T>> {
        loop {
            match messages.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => {}
                message => return Ok(message.ok()),
            }
            // A daemon thread may still be waiting while the interpreter shuts down.
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                self.cancel.store(true, Ordering::Relaxed);
                return Err(raised);
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

/// The job's result, unless it is interrupted.
pub fn run<T: Send>(
    py: Python,
    threads: Option<usize>,
    job: impl FnOnce(&Engine) -> magicwater::Result<T> + Send,
) -> Result<T> {
    match outcome(py, threads, job)? {
        (_, Some(interrupt)) => Err(interrupt.into()),
        (result, None) => Ok(result?),
    }
}

/// For a job that has something to show when it is cancelled: its result, and the exception that
/// interrupted it, if one did. The Python half raises that, with the result attached.
pub fn run_keeping<T: Send>(
    py: Python,
    threads: Option<usize>,
    job: impl FnOnce(&Engine) -> magicwater::Result<T> + Send,
) -> Result<(T, Option<PyErr>)> {
    match outcome(py, threads, job)? {
        (Err(_), Some(interrupt)) => Err(interrupt.into()),
        (result, interrupt) => Ok((result?, interrupt)),
    }
}

fn outcome<T: Send>(
    py: Python,
    threads: Option<usize>,
    job: impl FnOnce(&Engine) -> T + Send,
) -> Result<(T, Option<PyErr>)> {
    let running = &Running::new(threads)?;
    py.detach(|| {
        std::thread::scope(|scope| {
            // Nothing is sent: the channel closes when the job ends, even by a panic.
            let (alive, ended) = mpsc::channel::<()>();
            let work = move || {
                let _alive = alive;
                job(&running.engine)
            };
            let thread = std::thread::Builder::new().spawn_scoped(scope, work);
            let thread = thread.map_err(PyErr::from)?;
            let interrupt = running.receive(&ended).err();
            let result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok((result, interrupt))
        })
    })
}
