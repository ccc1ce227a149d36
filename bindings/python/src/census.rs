//! The census, and the squares behind it.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use magicwater::{Batch, Filter, Job, Prover};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arguments::{Choice, class};
use crate::error::Result;
use crate::waiting::{self, Running};

/// Each pattern and capacity that occur together, with the number of squares.
#[pyfunction]
pub fn census(
    py: Python,
    order: usize,
    kind: &str,
    threads: Option<usize>,
) -> Result<Vec<(u128, usize, u64)>> {
    let job = Job::new(order, class(kind)?)?;
    let census = waiting::run(py, threads, |engine| job.census(engine))?;
    let row = |(pattern, capacity, squares): (magicwater::Pattern, _, _)| {
        (pattern.number(), capacity, squares)
    };
    Ok(census.joint().map(row).collect())
}

#[pyfunction]
pub fn squares(
    py: Python,
    order: usize,
    kind: &str,
    capacity: Option<(usize, usize)>,
    choice: Option<Choice>,
    centre: Option<usize>,
    threads: Option<usize>,
) -> Result<Batches> {
    let (class, running) = (class(kind)?, Running::new(threads)?);
    let pattern = choice.map(|choice| choice.pattern(order)).transpose()?;
    let filter = Filter { capacity: capacity.map(|(least, most)| least..=most), pattern, centre };
    let (sender, receiver) = mpsc::sync_channel(1);
    let thread = if order > Job::MAX_ORDER {
        let prover = Prover::new(order, class)?;
        let all = waiting::run(py, threads, |engine| prover.squares(engine, &filter))?;
        sender.send(Ok(all)).expect("the receiver is here");
        None
    } else {
        // A rare square can keep the iterator waiting for minutes. A channel can time out.
        let mut batches = Job::new(order, class)?.batches(&running.engine, &filter)?;
        let forward = move || batches.try_for_each(|batch| sender.send(batch).ok());
        Some(std::thread::Builder::new().spawn(forward).map_err(PyErr::from)?)
    };
    Ok(Batches { running, receiver: Mutex::new(receiver), thread: Mutex::new(thread) })
}

/// An iterator of numbers, capacities and patterns. Dropping it ends the walk.
#[pyclass(frozen, module = "magicwater._native")]
pub struct Batches {
    running: Running,
    receiver: Mutex<Receiver<magicwater::Result<Batch>>>,
    thread: Mutex<Option<JoinHandle<Option<()>>>>,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Columns<'py> = (Column<'py, u8>, Column<'py, u16>, Column<'py, u32>);

#[pymethods]
impl Batches {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> Result<Option<Columns<'py>>> {
        let receive = || self.running.receive(&self.receiver.lock().expect("nothing here panics"));
        let batch = py.detach(receive)?.transpose()?;
        // A panic must not pass for the end of the squares.
        let ended = self.thread.lock().expect("nothing here panics").take_if(|_| batch.is_none());
        if let Some(Err(panic)) = ended.map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
        Ok(batch.map(|Batch { numbers, capacities, patterns, .. }| {
            let numbers = PyArray1::from_vec(py, numbers);
            (numbers, PyArray1::from_vec(py, capacities), PyArray1::from_vec(py, patterns))
        }))
    }
}
