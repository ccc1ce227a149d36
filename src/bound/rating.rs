//! A shape's rating: the least, over all prices, of its best priced placing.
//!
//! That is a linear programme, and no magic square can keep a greater promise in this shape. Each
//! placing gives a plane below the priced value; the simplex method finds the lowest point above all
//! planes so far, and the next placing is tried on the way there from the best prices yet.

use super::placing::Layout;

/// How far from their start the prices may go. A shape that wants more is hopeless.
const REACH: f64 = 3.0;
const TOLERANCE: f64 = 0.01;

/// The simplex method's working memory.
#[derive(Default)]
pub(crate) struct Rater {
    /// The constraints, `size + 1` numbers each: with `x` the prices and then the height, they ask
    /// that `coefficients · x >= constant`, and the constant comes last.
    planes: Vec<f64>,
    size: usize,
    /// The inverse of the basis, row by row.
    inverse: Vec<f64>,
    /// The lowest point, and the weights of the basic constraints that hold it up.
    point: Vec<f64>,
    weights: Vec<f64>,
    column: Vec<f64>,
}

impl Rater {
    /// Moves `prices` to their best and returns the rating, or gives up once it is under `floor`.
    pub fn rate(
        &mut self,
        layout: &mut Layout,
        prices: &mut [f64],
        floor: f64,
        stop: &dyn Fn() -> bool,
    ) -> f64 {
        let lines = prices.len();
        let (mut excess, mut trial) = ([0.0; 256], [0.0; 256]);
        let (excess, trial) = (&mut excess[..lines], &mut trial[..lines]);
        let promise = layout.price(prices, excess);
        let mut best = promise + dot(prices, excess);
        if best < floor {
            return best;
        }
        self.start(prices, excess, promise);
        let mut stride: f64 = 0.02;
        for round in 1..40 * lines {
            for (trial, (best, lowest)) in trial.iter_mut().zip(prices.iter().zip(&self.point)) {
                *trial = best + stride * (lowest - best);
            }
            let promise = layout.price(trial, excess);
            let value = promise + dot(trial, excess);
            stride = if value < best { (stride * 2.0).min(1.0) } else { (stride * 0.8).max(0.02) };
            if value < best {
                best = value;
                prices.copy_from_slice(trial);
            }
            if best < floor || (round % 64 == 0 && stop()) {
                break;
            }
            self.planes.extend(excess.iter().map(|excess| -excess).chain([1.0, promise]));
            self.descend();
            if best - self.point[lines] < TOLERANCE {
                break;
            }
        }
        best
    }

    /// Starts at the corner of the box of prices where the first plane is lowest.
    fn start(&mut self, prices: &[f64], excess: &[f64], promise: f64) {
        let (lines, size) = (prices.len(), prices.len() + 1);
        self.size = size;
        for numbers in [&mut self.planes, &mut self.inverse, &mut self.point, &mut self.weights] {
            numbers.clear();
        }
        self.inverse.resize(size * size, 0.0);
        self.column.resize(size, 0.0);
        for line in 0..lines {
            for sign in [1.0, -1.0] {
                self.planes.extend(
                    (0..size)
                        .map(|i| if i == line { sign } else { 0.0 })
                        .chain([sign * prices[line] - REACH]),
                );
            }
            let sign = excess[line].signum();
            self.inverse[line * size + line] = sign;
            self.inverse[line * size + lines] = excess[line].abs();
            self.weights.push(excess[line].abs());
            self.point.push(prices[line] - sign * REACH);
        }
        self.inverse[size * size - 1] = 1.0;
        self.weights.push(1.0);
        self.point.push(promise + dot(&self.point, excess));
        self.planes.extend(excess.iter().map(|excess| -excess).chain([1.0, promise]));
    }

    /// Pivots until the point is under no plane.
    fn descend(&mut self) {
        let size = self.size;
        for _ in 0..size {
            let (mut worst, mut entering) = (1e-6, None);
            for plane in self.planes.chunks_exact(size + 1) {
                let shortfall = plane[size] - dot(&plane[..size], &self.point);
                if shortfall > worst {
                    (worst, entering) = (shortfall, Some(plane));
                }
            }
            let Some(plane) = entering else { return };
            for (entry, row) in self.column.iter_mut().zip(self.inverse.chunks_exact(size)) {
                *entry = dot(row, &plane[..size]);
            }
            let ratio = |&row: &usize| self.weights[row] / self.column[row];
            let leaving = (0..size)
                .filter(|&row| self.column[row] > 1e-9)
                .min_by(|a, b| ratio(a).total_cmp(&ratio(b)));
            let Some(leaving) = leaving else { return };
            let mut pivot_row = [0.0; 256];
            let (pivot, pivot_row) = (self.column[leaving], &mut pivot_row[..size]);
            pivot_row
                .iter_mut()
                .zip(&self.inverse[leaving * size..])
                .for_each(|(to, from)| *to = from / pivot);
            let weight = self.weights[leaving] / pivot;
            self.column[leaving] -= 1.0;
            for ((row, own), factor) in
                self.inverse.chunks_exact_mut(size).zip(&mut self.weights).zip(&self.column)
            {
                row.iter_mut().zip(&*pivot_row).for_each(|(entry, by)| *entry -= factor * by);
                *own -= factor * weight;
            }
            self.point
                .iter_mut()
                .zip(&*pivot_row)
                .for_each(|(coordinate, by)| *coordinate += worst * by);
        }
    }
}

#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
