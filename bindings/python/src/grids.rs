//! Water on the caller's arrays. They come aligned, in C order and in the machine's byte order.

use magicwater::{Drawing, Engine, Grid, Integer, Record, Stack, Water, classes};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyArrayDyn, PyReadonlyArray2, PyUntypedArray};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::class;
use crate::error::Result;
use crate::waiting::{self, Running};

/// Up to this many cells take less time than getting the interpreter's lock back may.
const KEEPS_LOCK: usize = 1 << 12;
/// Up to this many cells end before anyone could press Ctrl-C, and so need no thread to watch.
const UNWATCHED: usize = 1 << 21;

/// Calls a generic function with the array as the integer type that it has.
macro_rules! typed {
    ($call:ident($array:ident, $threads:ident)) => {{
        let dtype = $array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'i', 1) => $call::<i8>($array, $threads),
            (b'i', 2) => $call::<i16>($array, $threads),
            (b'i', 4) => $call::<i32>($array, $threads),
            (b'i', 8) => $call::<i64>($array, $threads),
            (b'u', 1) => $call::<u8>($array, $threads),
            (b'u', 2) => $call::<u16>($array, $threads),
            (b'u', 4) => $call::<u32>($array, $threads),
            (b'u', 8) => $call::<u64>($array, $threads),
            _ => Err(PyTypeError::new_err(format!("heights cannot be {dtype}")).into()),
        }
    }};
}

type Array<'py> = Bound<'py, PyUntypedArray>;

#[pyfunction]
pub fn capacity<'py>(heights: &Array<'py>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
    fn of<'py, T: Integer + Element>(
        heights: &Array<'py>,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        let py = heights.py();
        if heights.ndim() == 2 {
            let capacity = pour::<T, _>(heights, threads, |one, on| one.total_capacity(on))?;
            return Ok(capacity.into_bound_py_any(py)?);
        }
        let capacities = pour::<T, _>(heights, threads, |stack, on| stack.capacities(on))?;
        Ok(PyArray1::from_vec(py, capacities).into_any())
    }
    typed!(of(heights, threads))
}

/// The levels, as a flat array.
#[pyfunction]
pub fn levels<'py>(heights: &Array<'py>, threads: Option<usize>) -> Result<Bound<'py, PyAny>> {
    fn of<'py, T: Integer + Element>(
        heights: &Array<'py>,
        threads: Option<usize>,
    ) -> Result<Bound<'py, PyAny>> {
        let levels = pour::<T, _>(heights, threads, |stack, on| stack.levels(on))?;
        Ok(PyArray1::from_vec(heights.py(), levels).into_any())
    }
    typed!(of(heights, threads))
}

/// Runs a job on a grid or a stack, with as much ceremony as its size is worth.
fn pour<T: Integer + Element, R: Send>(
    heights: &Array,
    threads: Option<usize>,
    job: fn(Stack<T>, &Engine) -> magicwater::Result<R>,
) -> Result<R> {
    let (py, &[.., rows, columns]) = (heights.py(), heights.shape()) else {
        return Err(PyTypeError::new_err("a grid has rows and columns").into());
    };
    let heights = heights.cast::<PyArrayDyn<T>>().map_err(PyErr::from)?.readonly();
    let heights = heights.as_slice().map_err(PyErr::from)?;
    let stack = Stack::new(rows, columns, heights)?;
    if heights.len() > UNWATCHED {
        return waiting::run(py, threads, |engine| job(stack, engine));
    }
    let engine = &Running::new(threads)?.engine;
    Ok(match heights.len() {
        ..=KEEPS_LOCK => job(stack, engine),
        _ => py.detach(|| job(stack, engine)),
    }?)
}

pub fn to_grid(heights: &PyReadonlyArray2<i64>) -> Result<Grid> {
    let heights = heights.as_array();
    Ok(Grid::new(heights.ncols(), heights.iter().copied().collect())?)
}

/// A grid that Python gets as an array.
pub struct AsArray(pub Grid);

impl<'py> IntoPyObject<'py> for AsArray {
    type Target = PyArray2<i64>;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let shape = (self.0.rows(), self.0.columns());
        let view = numpy::ndarray::ArrayView2::from_shape(shape, self.0.heights());
        Ok(PyArray2::from_array(py, &view.expect("a grid has its shape")))
    }
}

/// A grid's capacity, and the number and picture of its pattern.
#[pyfunction]
pub fn water(
    py: Python,
    heights: PyReadonlyArray2<i64>,
) -> Result<(u128, Option<u128>, Option<String>)> {
    let grid = to_grid(&heights)?;
    Ok(py.detach(|| {
        let water = Water::on(&grid);
        (water.capacity(), water.pattern().map(|pattern| pattern.number()), water.picture())
    }))
}

/// A grid's faults as a square of one class, and all the classes that it is of.
#[pyfunction]
pub fn check(
    py: Python,
    heights: PyReadonlyArray2<i64>,
    kind: &str,
) -> Result<(Vec<String>, Vec<&'static str>)> {
    let (grid, class) = (to_grid(&heights)?, class(kind)?);
    Ok(py.detach(|| {
        let faults = class.faults(&grid).map(|fault| fault.to_string()).collect();
        (faults, classes(&grid).into_iter().map(|class| class.name()).collect())
    }))
}

/// The published record, whether it is proved, and its source.
#[pyfunction]
pub fn record(order: usize, kind: &str) -> Result<Option<(u64, bool, &'static str)>> {
    let record = Record::of_class(class(kind)?, order);
    Ok(record.map(|record| (record.capacity, record.proved, &*record.source)))
}

/// Some grids with their captions, as SVG.
#[pyfunction]
pub fn draw(grids: Vec<(String, PyReadonlyArray2<i64>)>) -> Result<String> {
    let mut drawing = Drawing::default();
    for (name, heights) in &grids {
        drawing.add(name, &Water::on(&to_grid(heights)?))?;
    }
    Ok(drawing.finish())
}
