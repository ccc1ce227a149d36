//! Annealing the numbers in a shape until the square is magic.
//!
//! The shape's best prices make all that it promises a matter of ties, so the numbers are free to
//! move where that is harmless. A rising penalty on each line's excess then squeezes out the rest.

use super::shapes::Rated;
use crate::bound::placing::Layout;
use crate::bound::prices::Zones;
use crate::run::random::Random;
use crate::square::grid::Grid;
use crate::square::line::magic_sum;
use crate::water::Water;

/// The place, among lines and among bodies, that stands for none.
const NONE: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Cell {
    number: i32,
    wet: bool,
    /// Its row, column and diagonals.
    lines: [u8; 4],
    /// The bodies that it walls.
    bodies: [u8; 4],
}

struct Basin {
    size: i32,
    level: i32,
    wall: Vec<usize>,
}

/// A square of the numbers 1 to n², not yet magic.
pub(super) struct Filling {
    cells: Vec<Cell>,
    /// The cell of each number.
    cell_of: Vec<u16>,
    basins: Vec<Basin>,
    /// For each line, how far it is above the magic sum, and its price.
    excess: [i32; 256],
    prices: [f64; 256],
    /// The sum of the squares of the excesses.
    error: i64,
    /// What the shape promises with these numbers, but for a constant.
    promise: i32,
}

impl Filling {
    /// The placing at the shape's best prices.
    pub fn new(zones: &Zones, Rated { shape, prices, .. }: &Rated, random: &mut Random) -> Self {
        let (order, mut layout) = (zones.order, Layout::new(zones));
        layout.set(shape);
        let cell = |cell: usize| {
            let (row, column) = (cell / order, cell % order);
            let diagonal =
                |on: bool, index: usize| if on { (2 * order + index) as u8 } else { NONE };
            let lines = [
                row as u8,
                (order + column) as u8,
                diagonal(row == column, 0),
                diagonal(row + column == order - 1, 1),
            ];
            Cell { number: 0, wet: shape.is_wet(row, column), lines, bodies: [NONE; 4] }
        };
        let mut filling = Self {
            cells: (0..order * order).map(cell).collect(),
            cell_of: vec![0; order * order + 1],
            basins: Vec::new(),
            excess: [0; 256],
            prices: [0.0; 256],
            error: 0,
            promise: 0,
        };
        zones.lines.iter().zip(prices).for_each(|(&line, &price)| filling.prices[line] = price);
        filling.excess[..2 * order + 2].fill(-(magic_sum(order) as i32));
        for (number, cell) in
            (1..=order * order).rev().zip(layout.cells_by_number(shape, prices, random))
        {
            filling.cell_of[number] = cell as u16;
            let cell = &mut filling.cells[cell];
            cell.number = number as i32;
            cell.lines.iter().for_each(|&line| filling.excess[usize::from(line)] += number as i32);
        }
        filling.error =
            filling.excess[..2 * order + 2].iter().map(|&excess| i64::from(excess).pow(2)).sum();
        for (index, body) in (0..NONE).zip(layout.bodies()) {
            let wall: Vec<_> = body.wall_cells().collect();
            for &cell in &wall {
                filling.cells[cell].bodies.rotate_right(1);
                filling.cells[cell].bodies[0] = index;
            }
            filling.basins.push(Basin {
                size: body.size() as i32,
                level: lowest(&filling.cells, &wall),
                wall,
            });
        }
        filling
    }

    /// The highest-holding magic square met in so many swaps, or until `stop`.
    pub fn anneal(
        &mut self,
        swaps: u64,
        random: &mut Random,
        stop: &dyn Fn() -> bool,
    ) -> Option<Grid> {
        const BATCH: u64 = 256;
        let (count, order) = (self.cells.len(), self.cells.len().isqrt());
        let (hot, thresholds): (_, Vec<_>) =
            (0.1 * 4_f64.powf(random.unit()), (0..4096).map(|_| random.exponential()).collect());
        let (mut best, mut best_promise) = (None, i32::MIN);
        for batch in (0..swaps / BATCH).take_while(|batch| batch % 64 != 0 || !stop()) {
            let (temperature, penalty) =
                schedule(order, hot, (batch * BATCH) as f64 / swaps as f64);
            // Prices drift against any excess that lasts.
            for (price, &excess) in self.prices.iter_mut().zip(&self.excess).take(2 * order + 2) {
                *price -= 0.003 * penalty * f64::from(excess);
            }
            for _ in 0..BATCH {
                // One random word gives the two numbers, mostly close together, and the tolerance.
                let bits = random.bits();
                let part =
                    |shift: u32, bound: usize| ((bits >> shift & 0xffff) as usize * bound) >> 16;
                let low = 1 + part(16, count);
                let high =
                    low + 1 + part(32, [1, 2, 3, 3, 6, 12, order * 2, count][bits as usize % 8]);
                let swapped = high <= count
                    && self.try_swap(low, high, penalty, temperature * thresholds[part(48, 4096)]);
                if swapped && self.error == 0 && self.promise > best_promise {
                    best_promise = self.promise;
                    let grid = Grid::square(
                        &self.cells.iter().map(|cell| cell.number).collect::<Vec<_>>(),
                    );
                    best = best.max(Some((Water::on(&grid).capacity(), grid)));
                }
            }
        }
        best.map(|(_, grid)| grid)
    }

    /// Swaps two numbers unless that loses more than is `tolerated`.
    #[inline]
    fn try_swap(&mut self, low: usize, high: usize, penalty: f64, tolerated: f64) -> bool {
        let places = [self.cell_of[low], self.cell_of[high]].map(usize::from);
        let ([rising, falling], by) = (places.map(|place| self.cells[place]), (high - low) as i32);
        let (mut error, mut priced) = (0, 0.0);
        for (up, down) in
            rising.lines.into_iter().zip(falling.lines).filter(|(up, down)| up != down)
        {
            for (line, by) in [(up, by), (down, -by)].into_iter().filter(|&(line, _)| line != NONE)
            {
                error += i64::from(by) * i64::from(2 * self.excess[usize::from(line)] + by);
                priced += self.prices[usize::from(line)] * f64::from(by);
            }
        }
        let mut promise = by * (i32::from(falling.wet) - i32::from(rising.wet));
        let slack = tolerated + priced - penalty * error as f64;

        // A level falls with its wall's falling number, and can rise only with its lowest one.
        let walled =
            |cell: Cell| cell.bodies.into_iter().take_while(|&body| body != NONE).map(usize::from);
        let may_rise = walled(rising).any(|body| self.basins[body].level == rising.number);
        if !may_rise && f64::from(promise) + slack < 0.0 {
            return false;
        }
        (self.cells[places[0]].number, self.cells[places[1]].number) =
            (falling.number, rising.number);
        let (mut levels, mut changed) = ([(0, 0); 8], 0);
        let lifted = walled(rising).filter(|&body| self.basins[body].level == rising.number);
        let sunk = walled(falling).filter(|&body| self.basins[body].level > rising.number);
        let lifted = lifted.map(|body| (body, lowest(&self.cells, &self.basins[body].wall)));
        for (body, level) in lifted.chain(sunk.map(|body| (body, rising.number))) {
            promise += self.basins[body].size * (level - self.basins[body].level);
            levels[changed] = (body, level);
            changed += 1;
        }
        if f64::from(promise) + slack < 0.0 {
            (self.cells[places[0]].number, self.cells[places[1]].number) =
                (rising.number, falling.number);
            return false;
        }

        levels[..changed].iter().for_each(|&(body, level)| self.basins[body].level = level);
        for (up, down) in rising.lines.into_iter().zip(falling.lines) {
            self.excess[usize::from(up)] = self.excess[usize::from(up)].wrapping_add(by);
            self.excess[usize::from(down)] = self.excess[usize::from(down)].wrapping_sub(by);
        }
        self.cell_of.swap(low, high);
        self.error += error;
        self.promise += promise;
        true
    }
}

fn lowest(cells: &[Cell], wall: &[usize]) -> i32 {
    wall.iter().map(|&cell| cells[cell].number).min().unwrap_or(0)
}

/// The temperature and the penalty. Sums settle when the penalty is a few times the temperature, so
/// most of the time is spent there.
fn schedule(order: usize, hot: f64, progress: f64) -> (f64, f64) {
    const COLD: f64 = 0.08;
    const RAMP: f64 = 0.4;
    let between = |from: f64, to: f64, share: f64| from * (to / from).powf(share);
    let (gentle, firm, harsh) = (0.5 / (order * order) as f64, 1.3, 2.5 + order as f64 / 15.0);
    let ratio = if progress < RAMP {
        between(gentle, firm, progress / RAMP)
    } else {
        between(firm, harsh, (progress - RAMP) / (1.0 - RAMP))
    };
    let temperature = between(hot, COLD, progress);
    (temperature, temperature * ratio)
}
