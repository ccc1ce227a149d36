//! The best placing of the numbers in a shape, when line sums are priced instead of required.
//!
//! A shape promises the sum, over its bodies, of size times lowest wall number, less the numbers
//! under water. The true capacity is never less. With prices added, each cell has a worth per unit of
//! its number, and each body a worth that is earned once its wall is complete. Handing out the
//! numbers from the top is then a scheduling problem on a tree, which Horn's rule solves exactly.

use std::ops::Range;

use super::prices::Zones;
use super::shape::{Body, Shape};
use crate::run::random::Random;
use crate::square::bits::ones;
use crate::square::line::magic_sum;

/// Cells of one zone that play the same part, and so get consecutive numbers.
#[derive(Clone, Copy)]
struct Lot {
    zone: u16,
    count: u32,
    wet: bool,
}

/// Lots and bodies that follow each other, as a list linked through `Layout::next`.
#[derive(Clone, Copy)]
struct Run {
    /// The worth per cell.
    rate: f64,
    cells: f64,
    first: u16,
    last: u16,
}

/// A shape, prepared for pricing. It is reused from shape to shape.
pub(crate) struct Layout<'a> {
    zones: &'a Zones,
    /// The bodies in the order that they get their walls; there may be spare ones after them.
    bodies: Vec<Body>,
    /// For each body, its size and the lots of the wall cells that no earlier body needs.
    walls: Vec<(f64, Range<usize>)>,
    /// The lots of the walls, and then all the others.
    lots: Vec<Lot>,
    /// For each lot and then each body, what comes next in its run.
    next: Vec<u16>,
    runs: Vec<Run>,
    counts: Vec<u32>,
    unplaced: Vec<u32>,
    prices: Vec<f64>,
    sums: Vec<f64>,
}

impl<'a> Layout<'a> {
    pub fn new(zones: &'a Zones) -> Self {
        let per_line = vec![0.0; 256];
        Self {
            zones,
            bodies: Vec::new(),
            walls: Vec::new(),
            lots: Vec::new(),
            next: Vec::new(),
            runs: Vec::new(),
            counts: vec![0; zones.sizes.len()],
            unplaced: Vec::new(),
            prices: per_line.clone(),
            sums: per_line,
        }
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies[..self.walls.len()]
    }

    pub fn set(&mut self, shape: &Shape) {
        let order = shape.order();
        let mut standings = self.find_bodies(shape);
        self.walls.clear();
        self.lots.clear();
        self.unplaced.clone_from(&self.zones.sizes);
        let mut taken = [0; 64];
        for turn in 0..standings.len() {
            let best = (turn..standings.len())
                .max_by(|&a, &b| standings[a].rate.total_cmp(&standings[b].rate))
                .unwrap_or(turn);
            standings.swap(turn, best);
            self.bodies.swap(turn, best);
            let (first, body) = (self.lots.len(), std::mem::take(&mut self.bodies[turn]));
            self.add_lots(body.wall().map(|(row, bits)| (row, bits & !taken[row])));
            body.wall().for_each(|(row, bits)| taken[row] |= bits);
            self.walls.push((standings[turn].size, first..self.lots.len()));
            for (standing, other) in standings.iter_mut().zip(&self.bodies).skip(turn + 1) {
                if other.span.start <= body.span.end + 1 && body.span.start <= other.span.end + 1 {
                    standing.update(other, &taken);
                }
            }
            self.bodies[turn] = body;
        }
        let all = u64::MAX >> (64 - order);
        self.add_lots((0..order).map(|row| (row, all & !(shape.rows[row] | taken[row]))));
        let wet = (0..).zip(&self.unplaced).filter(|&(_, &count)| count > 0);
        self.lots.extend(wet.map(|(zone, &count)| Lot { zone, count, wet: true }));
        self.next.resize(self.lots.len() + self.walls.len(), 0);
    }

    fn find_bodies(&mut self, shape: &Shape) -> Vec<Standing> {
        let (mut left, mut standings) = ([0; 64], Vec::with_capacity(32));
        left[..shape.order()].copy_from_slice(&shape.rows);
        for row in 0..shape.order() {
            while left[row] != 0 {
                if self.bodies.len() == standings.len() {
                    self.bodies.push(Body::default());
                }
                let body = &mut self.bodies[standings.len()];
                body.flood(&shape.rows, row, left[row] & left[row].wrapping_neg());
                body.span.clone().for_each(|row| left[row] ^= body.rows[row]);
                standings.push(Standing::new(body, shape));
            }
        }
        standings
    }

    /// Makes lots of some dry cells, given row by row.
    fn add_lots(&mut self, rows: impl Iterator<Item = (usize, u64)>) {
        let first = self.lots.len();
        for (row, bits) in rows {
            for column in ones(bits) {
                let zone = self.zones.of_cell[row * self.zones.order + column];
                if self.counts[usize::from(zone)] == 0 {
                    self.lots.push(Lot { zone, count: 0, wet: false });
                }
                self.counts[usize::from(zone)] += 1;
            }
        }
        for lot in &mut self.lots[first..] {
            lot.count = std::mem::take(&mut self.counts[usize::from(lot.zone)]);
            self.unplaced[usize::from(lot.zone)] -= lot.count;
        }
    }

    /// Places the numbers at these prices. Returns what the shape then promises, and sets how far
    /// each priced line is above the magic sum.
    pub fn price(&mut self, prices: &[f64], excess: &mut [f64]) -> f64 {
        self.schedule(prices);
        let order = self.zones.order;
        self.sums[..prices.len()].fill(-(magic_sum(order) as f64));
        let (mut promise, mut lowest_used) = (0.0, (order * order + 1) as f64);
        for item in items(&self.runs, &self.next) {
            let Some(lot) = self.lots.get(item) else {
                promise += self.walls[item - self.lots.len()].0 * lowest_used;
                continue;
            };
            let count = f64::from(lot.count);
            lowest_used -= count;
            let sum = count * (lowest_used + (count - 1.0) / 2.0);
            promise -= f64::from(lot.wet) * sum;
            self.zones.crossings[usize::from(lot.zone)]
                .iter()
                .for_each(|&line| self.sums[usize::from(line)] += sum);
        }
        excess.copy_from_slice(&self.sums[..prices.len()]);
        promise
    }

    /// The cells of the shape that was set, from the greatest number down, as placed at these prices.
    pub fn cells_by_number(
        &mut self,
        shape: &Shape,
        prices: &[f64],
        random: &mut Random,
    ) -> Vec<usize> {
        self.schedule(prices);
        let order = self.zones.order;
        // A cell's part is the first body that it walls, if any.
        let mut parts = vec![self.walls.len(); order * order];
        for (part, body) in self.bodies().iter().enumerate().rev() {
            body.wall_cells().for_each(|cell| parts[cell] = part);
        }
        let mut cells = Vec::new();
        for index in items(&self.runs, &self.next).filter(|&item| item < self.lots.len()) {
            let (lot, part) =
                (self.lots[index], self.walls.partition_point(|(_, lots)| lots.end <= index));
            let is_in = |&cell: &usize| {
                (self.zones.of_cell[cell], parts[cell], shape.is_wet(cell / order, cell % order))
                    == (lot.zone, part, lot.wet)
            };
            let first = cells.len();
            for cell in (0..order * order).filter(is_in) {
                cells.push(cell);
                let (last, other) = (cells.len() - 1, first + random.below(cells.len() - first));
                cells.swap(last, other);
            }
        }
        cells
    }

    /// Sorts the lots by worth, after tying to each body the wall cells that would delay it.
    fn schedule(&mut self, prices: &[f64]) {
        self.prices[..prices.len()].copy_from_slice(prices);
        let run = |index: usize| {
            let Lot { zone, count, wet } = self.lots[index];
            let price: f64 = self.zones.crossings[usize::from(zone)]
                .iter()
                .map(|&line| self.prices[usize::from(line)])
                .sum();
            Run {
                rate: price - f64::from(wet),
                cells: count.into(),
                first: index as u16,
                last: index as u16,
            }
        };
        self.runs.clear();
        let mut others = 0;
        for (body, (size, lots)) in self.walls.iter().enumerate() {
            lots.clone().for_each(|lot| insert(&mut self.runs, run(lot)));
            let marker = (self.lots.len() + body) as u16;
            let (mut worth, mut cells, mut first) = (*size, 0.0, marker);
            while let Some(before) = self.runs.pop_if(|before| before.rate * cells <= worth) {
                self.next[usize::from(before.last)] = first;
                (worth, cells, first) =
                    (worth + before.rate * before.cells, cells + before.cells, before.first);
            }
            self.runs.push(Run { rate: worth / cells, cells, first, last: marker });
            others = lots.end;
        }
        self.runs.extend((others..self.lots.len()).map(run));
        self.runs.sort_by(|a, b| b.rate.total_cmp(&a.rate));
    }
}

/// Inserts a run among others sorted by falling rate.
fn insert(runs: &mut Vec<Run>, run: Run) {
    let mut place = runs.len();
    runs.push(run);
    while place > 0 && runs[place - 1].rate < run.rate {
        runs[place] = runs[place - 1];
        place -= 1;
    }
    runs[place] = run;
}

/// The lots and bodies of the runs, in turn.
fn items<'a>(runs: &'a [Run], next: &'a [u16]) -> impl Iterator<Item = usize> {
    let of = move |run: &'a Run| {
        std::iter::successors(Some(run.first), move |&item| {
            (item != run.last).then(|| next[usize::from(item)])
        })
    };
    runs.iter().flat_map(of).map(usize::from)
}

/// A body's claim to the next band of large numbers.
struct Standing {
    size: f64,
    favour: f64,
    /// What the band would earn per number, at the first prices.
    rate: f64,
}

impl Standing {
    fn new(body: &Body, shape: &Shape) -> Self {
        let own = shape
            .favours
            .iter()
            .filter(|&&(row, column, _)| body.rows[usize::from(row)] >> column & 1 == 1);
        let favour = own.map(|&(.., favour)| f64::from(favour) / 128.0).sum();
        let mut standing = Self { size: body.size().into(), favour, rate: 0.0 };
        standing.update(body, &[0; 64]);
        standing
    }

    fn update(&mut self, body: &Body, taken: &[u64; 64]) {
        let last = body.rows.len() - 1;
        let (mut cells, mut on_border) = (0, 0);
        for (row, bits) in body.wall() {
            let (bits, count) = (bits & !taken[row], (bits & !taken[row]).count_ones());
            cells += count;
            on_border += if row == 0 || row == last {
                count
            } else {
                (bits & 1) as u32 + (bits >> last) as u32
            };
        }
        self.rate = (self.size - f64::from(on_border)) / f64::from(cells) + self.favour;
    }
}
