//! The lowest point above a growing set of planes, by the dual simplex method.
//!
//! Over k prices p and a height h, with planes j = 1, 2, ... and a box round the prices p⁰:
//!
//! ```text
//! minimise h   such that   h ≥ promise_j + excess_j · p   and   |p_i - p⁰_i| ≤ reach
//! ```
//!
//! With x = (p, h), each constraint reads a · x ≥ b. A *basis* is k + 1 constraints that meet in
//! one point and hold it up: their normals a, with weights w ≥ 0, add up to (0, ..., 0, 1). That
//! point is the lowest above those constraints. A new plane leaves a basis valid, so a few pivots
//! restore the optimum.

/// A constraint that the point misses by less than this counts as met.
const MET: f64 = 1e-6;
/// Dividing by a smaller pivot would magnify rounding errors.
const LEAST_PIVOT: f64 = 1e-9;

#[derive(Default)]
pub(super) struct Simplex {
    /// k + 1.
    size: usize,
    /// The centre p⁰ of the box, and its half-width.
    centre: Vec<f64>,
    reach: f64,
    /// Each plane's a and then b.
    planes: Vec<f64>,
    /// The inverse of the matrix whose columns are the basis's normals, row by row.
    inverse: Vec<f64>,
    weights: Vec<f64>,
    /// x.
    point: Vec<f64>,
    /// The entering constraint's normal, in terms of the basis.
    column: Vec<f64>,
    pivot_row: Vec<f64>,
}

impl Simplex {
    /// Starts at the corner of the box where a first plane is lowest. The basis is that corner's
    /// sides, and the plane.
    pub fn start(&mut self, centre: &[f64], reach: f64, promise: f64, excess: &[f64]) {
        let (lines, size) = (centre.len(), centre.len() + 1);
        (self.size, self.reach) = (size, reach);
        centre.clone_into(&mut self.centre);
        for numbers in [&mut self.planes, &mut self.inverse, &mut self.point, &mut self.weights] {
            numbers.clear();
        }
        self.inverse.resize(size * size, 0.0);
        self.column.resize(size, 0.0);
        self.pivot_row.resize(size, 0.0);
        for line in 0..lines {
            let sign = excess[line].signum();
            self.inverse[line * size + line] = sign;
            self.inverse[line * size + lines] = excess[line].abs();
            self.weights.push(excess[line].abs());
            self.point.push(centre[line] - sign * reach);
        }
        self.inverse[size * size - 1] = 1.0;
        self.weights.push(1.0);
        self.point.push(promise + dot(&self.point, excess));
        self.planes.extend(excess.iter().map(|excess| -excess).chain([1.0, promise]));
    }

    /// The prices at the lowest point.
    pub fn prices(&self) -> &[f64] {
        &self.point[..self.size - 1]
    }

    /// The height of the lowest point.
    pub fn height(&self) -> f64 {
        self.point[self.size - 1]
    }

    /// Adds a plane, and moves to the new lowest point. Returns the multiplications made, roughly.
    pub fn add_plane(&mut self, promise: f64, excess: &[f64]) -> usize {
        self.planes.extend(excess.iter().map(|excess| -excess).chain([1.0, promise]));
        let mut work = 0;
        // Stopping early is safe, and rules out cycling: every basis gives a lower bound.
        for _ in 0..self.size {
            work += self.planes.len();
            let Some(shortfall) = self.choose_entering() else { break };
            let Some(leaving) = self.choose_leaving() else { break };
            self.pivot(leaving, shortfall);
            work += 2 * self.inverse.len();
        }
        work
    }

    /// Finds the constraint that the point misses by most, and sets `column` for it.
    fn choose_entering(&mut self) -> Option<f64> {
        let size = self.size;
        let rows = self.inverse.chunks_exact(size);
        let outside = |line: usize| (self.point[line] - self.centre[line]).abs() - self.reach;
        let (mut worst, mut side) = (MET, None);
        for line in 0..size - 1 {
            if outside(line) > worst {
                (worst, side) = (outside(line), Some(line));
            }
        }
        let mut entering = None;
        for plane in self.planes.chunks_exact(size + 1) {
            let shortfall = plane[size] - dot(&plane[..size], &self.point);
            if shortfall > worst {
                (worst, entering) = (shortfall, Some(&plane[..size]));
            }
        }
        if let Some(normal) = entering {
            self.column.iter_mut().zip(rows).for_each(|(entry, row)| *entry = dot(row, normal));
        } else {
            let line = side?;
            let inward = (self.centre[line] - self.point[line]).signum();
            self.column.iter_mut().zip(rows).for_each(|(entry, row)| *entry = inward * row[line]);
        }
        Some(worst)
    }

    /// The ratio test: as the entering constraint takes on weight, whose weight runs out first?
    fn choose_leaving(&self) -> Option<usize> {
        let (mut least, mut leaving) = (f64::INFINITY, None);
        for (row, (&entry, &weight)) in self.column.iter().zip(&self.weights).enumerate() {
            if entry > LEAST_PIVOT && weight < least * entry {
                (least, leaving) = (weight / entry, Some(row));
            }
        }
        leaving
    }

    /// Exchanges the two by a step of Gauss-Jordan elimination. The point slides along the edge
    /// that the other basic constraints leave, until it meets the entering one.
    fn pivot(&mut self, leaving: usize, shortfall: f64) {
        let scale = self.column[leaving].recip();
        let old_row = &self.inverse[leaving * self.size..];
        self.pivot_row.iter_mut().zip(old_row).for_each(|(new, old)| *new = old * scale);
        let weight = self.weights[leaving] * scale;
        // With this, the update below turns the leaving row into the pivot row.
        self.column[leaving] -= 1.0;
        let rows = self.inverse.chunks_exact_mut(self.size).zip(&mut self.weights);
        for ((row, own_weight), factor) in rows.zip(&self.column) {
            row.iter_mut().zip(&self.pivot_row).for_each(|(entry, by)| *entry -= factor * by);
            *own_weight -= factor * weight;
        }
        self.point.iter_mut().zip(&self.pivot_row).for_each(|(x, by)| *x += shortfall * by);
    }
}

/// Four sums are kept side by side, so that an addition need not wait for the last.
#[inline]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<4>(), b[..length].as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|i| sums[i] + a[i] * b[i]);
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}
