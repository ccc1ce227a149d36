//! Water by priority flood: the sea rises from outside, always over the lowest cell of the shore.
//!
//! A cell's level is the height of the sea when it first gets there. Cells below the sea are
//! flooded at once; only higher ones wait.
//!
//! A flood jumps all over the grid, and would mostly wait for memory. So the heights are cut into
//! bands, and it works on one byte per cell, the band. Only in the sea's own band is a height read.
//! With bands of ten heights and the sea at 34, a newly reached cell of height
//!
//! - 12 is in a lower band, and is flooded unread;
//! - 57 is in a higher band, and waits unread in that band's list;
//! - 31 or 38 is read: the first is flooded, and the second joins the shore, which is sorted.

use super::queue::RisingQueue;
use crate::square::grid::{Grid, neighbours};

/// Flooded cells whose neighbours are looked at together, so that their loads overlap.
const BATCH: usize = 64;
const MOST_REACHED: usize = 4 * BATCH;
/// In place of a band, for a cell that the sea has touched.
const REACHED: u8 = 0;
/// There are at most 2⁷ bands, so that they fit in a byte beside [`REACHED`].
const BAND_BITS: u32 = 7;

pub(super) fn levels(grid: &Grid) -> Vec<i64> {
    levels_unless(grid, || false).expect("nothing stops it")
}

/// The levels, unless `stop` says so first.
pub(super) fn levels_unless(grid: &Grid, stop: impl Fn() -> bool) -> Option<Vec<i64>> {
    if grid.rows() < 3 || grid.columns() < 3 {
        return Some(grid.heights().to_vec());
    }
    let mut flood = Flood::new(grid);
    for band in 1..flood.waiting.len() {
        flood.enter(band);
        while let Some((spillway, sea)) = flood.shore.pop(&flood.levels) {
            if stop() {
                return None;
            }
            flood.spread(spillway, sea, band);
        }
    }
    Some(flood.levels)
}

struct Flood {
    /// Heights, until they are flooded.
    levels: Vec<i64>,
    columns: usize,
    /// Each cell's band, from 1. With a spare row above and below, border cells have four
    /// neighbours too. Those across the left and right edges are border cells, and so reached.
    bands: Vec<u8>,
    /// The shore cells of each higher band, and those of the sea's band in order of height.
    waiting: Vec<Vec<u32>>,
    shore: RisingQueue,
    /// Cells under the sea whose neighbours are yet to be looked at.
    flooded: Vec<u32>,
    /// The cells that a batch has newly reached, with their bands, and those of them that flood.
    reached: [(u32, u8); MOST_REACHED],
    low: [u32; MOST_REACHED],
}

impl Flood {
    fn new(grid: &Grid) -> Self {
        let (heights, rows, columns) = (grid.heights(), grid.rows(), grid.columns());
        let (lowest, highest) =
            heights.iter().fold((i64::MAX, i64::MIN), |(low, high), &h| (low.min(h), high.max(h)));
        let range = highest.abs_diff(lowest);
        // A small grid gets about as many bands as it has rows, since more would be nearly empty.
        let band_bits = (heights.len().ilog2() / 2).min(BAND_BITS);
        let shift = (u64::BITS - range.leading_zeros()).saturating_sub(band_bits);
        let band = |height: i64| (height.wrapping_sub(lowest) as u64 >> shift) as u8 + 1;
        let mut bands = vec![REACHED; heights.len() + 2 * columns];
        bands[columns..].iter_mut().zip(heights).for_each(|(slot, &height)| *slot = band(height));

        let mut waiting = vec![Vec::new(); usize::from(band(highest)) + 1];
        // The first shore is the border: half of it, and each cell's opposite through the centre.
        let top_and_left = (0..columns - 1).chain((1..rows).map(|row| row * columns));
        for cell in top_and_left.flat_map(|cell| [cell, heights.len() - 1 - cell]) {
            waiting[usize::from(std::mem::replace(&mut bands[columns + cell], REACHED))]
                .push(cell as u32);
        }
        let (levels, shore) = (heights.to_vec(), RisingQueue::new(lowest, range));
        Self {
            levels,
            columns,
            bands,
            waiting,
            shore,
            flooded: Vec::new(),
            reached: [(0, 0); _],
            low: [0; _],
        }
    }

    /// Sorts a band's waiting cells into the shore. Most have nothing left to let the sea into.
    fn enter(&mut self, band: usize) {
        let (mut cells, mut kept) = (std::mem::take(&mut self.waiting[band]), 0);
        for index in 0..cells.len() {
            // Every cell is copied, but the list grows only if a neighbour's band is not 0.
            cells[kept] = cells[index];
            let beside = neighbours(cells[kept] as usize + self.columns, self.columns);
            kept += usize::from(
                beside.iter().fold(REACHED, |any, &next| any | self.bands[next]) != REACHED,
            );
        }
        self.shore.extend(&cells[..kept], &self.levels);
    }

    /// Lets the sea, in this band, over a spillway and into all that lies below it there.
    fn spread(&mut self, spillway: u32, sea: i64, band: usize) {
        self.flooded.push(spillway);
        while !self.flooded.is_empty() {
            let batch = self.flooded.len().saturating_sub(BATCH);
            // Whether a neighbour is new, and then whether it is low, are tosses of a coin, on
            // which a branch would stall. So each is written to every list, and only the right list
            // grows. No list overflows: `% MOST_REACHED` only shows that to the compiler, to spare
            // a check.
            let mut count = 0;
            for cell in self.flooded.drain(batch..) {
                for next in neighbours(cell as usize + self.columns, self.columns) {
                    let its_band = std::mem::replace(&mut self.bands[next], REACHED);
                    self.reached[count % MOST_REACHED] =
                        (next.wrapping_sub(self.columns) as u32, its_band);
                    count += usize::from(its_band != REACHED);
                }
            }
            debug_assert!(count <= MOST_REACHED);
            let (mut lows, mut others) = (0, 0);
            for index in 0..count {
                let (cell, its_band) = self.reached[index];
                (self.low[lows % MOST_REACHED], self.reached[others % MOST_REACHED]) =
                    (cell, (cell, its_band));
                lows += usize::from(usize::from(its_band) < band);
                others += usize::from(usize::from(its_band) >= band);
            }
            for &(cell, its_band) in &self.reached[..others] {
                if usize::from(its_band) > band {
                    self.waiting[usize::from(its_band)].push(cell);
                } else if self.levels[cell as usize] > sea {
                    self.shore.push(cell, self.levels[cell as usize]);
                } else {
                    self.low[lows] = cell;
                    lows += 1;
                }
            }
            self.low[..lows].iter().for_each(|&cell| self.levels[cell as usize] = sea);
            self.flooded.extend_from_slice(&self.low[..lows]);
        }
    }
}
