//! Weighted grids, and choosing among them.

use crate::run::random::Random;

/// Unfinished squares of one order, each row by row, with a weight.
pub(super) struct Population {
    cells: usize,
    numbers: Vec<i16>,
    weights: Vec<f64>,
}

impl Population {
    pub fn new(order: usize) -> Self {
        Self { cells: order * order, numbers: Vec::new(), weights: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
        self.weights.clear();
    }

    /// Adds a copy of a grid, and returns the copy and its weight to be changed.
    #[inline(always)]
    pub fn push(&mut self, grid: &[i16], weight: f64) -> (&mut [i16], &mut f64) {
        let (start, index) = (self.numbers.len(), self.weights.len());
        self.numbers.extend_from_slice(grid);
        self.weights.push(weight);
        (&mut self.numbers[start..], &mut self.weights[index])
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&[i16], f64)> {
        self.numbers.chunks_exact(self.cells).zip(self.weights.iter().copied())
    }

    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    /// The total weight.
    pub fn weight(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// Chooses `count` grids in proportion to their weights, by systematic resampling: the weights
    /// are laid end to end, and read at even steps from a random start. There must be a grid.
    pub fn resample(
        &self,
        count: usize,
        random: &mut Random,
    ) -> impl Iterator<Item = &[i16]> + use<'_> {
        let (step, start) = (self.weight() / count as f64, random.unit());
        let (mut index, mut reached) = (0, self.weights[0]);
        (0..count).map(move |nth| {
            // Rounding could carry the last point just past the end.
            while reached <= (start + nth as f64) * step && index + 1 < self.weights.len() {
                index += 1;
                reached += self.weights[index];
            }
            &self.numbers[index * self.cells..][..self.cells]
        })
    }
}
