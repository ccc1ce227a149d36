//! Prices on line sums, which stand in for the magic condition while shapes are compared.

use crate::square::class::Class;

/// The lines that carry a price, and the zones of cells that lie on the same such lines.
pub(crate) struct Zones {
    pub order: usize,
    /// The priced lines, by their places in [`Class::lines`].
    pub lines: Vec<usize>,
    /// The zone of each cell.
    pub of_cell: Vec<u16>,
    /// For each zone, its number of cells...
    pub sizes: Vec<u32>,
    /// ...and the places in `lines` of its row, column and diagonals; past the end where unpriced.
    pub crossings: Vec<[u8; 4]>,
}

impl Zones {
    /// Prices the rows and columns within `depth` of the border, and the diagonals if that is all of
    /// them. The middle row and column follow from the rest.
    pub fn new(order: usize, depth: usize) -> Self {
        let priced = |&index: &usize| match index % order {
            _ if index >= 2 * order => 2 * depth >= order,
            i => i != order / 2 && i.min(order - 1 - i) < depth,
        };
        let lines: Vec<_> = (0..2 * order + 2).filter(priced).collect();
        let mut by_cell = vec![[lines.len() as u8; 4]; order * order];
        for (place, &index) in lines.iter().enumerate() {
            let slot = if index < 2 * order { index / order } else { index - 2 * order + 2 };
            let line = Class::Magic.lines(order).nth(index).expect("one of the 2n + 2 lines");
            line.cells(order).for_each(|cell| by_cell[cell][slot] = place as u8);
        }
        let mut crossings = by_cell.clone();
        crossings.sort_unstable();
        crossings.dedup();
        let of_cell: Vec<_> = by_cell
            .iter()
            .map(|cell| crossings.partition_point(|zone| zone < cell) as u16)
            .collect();
        let mut sizes = vec![0; crossings.len()];
        of_cell.iter().for_each(|&zone| sizes[usize::from(zone)] += 1);
        Self { order, lines, of_cell, sizes, crossings }
    }

    /// A first guess. The border's sum is fixed, so a large number there keeps no more water out
    /// of the interior than it would under water: both cost 1.
    pub fn first_prices(&self) -> Vec<f64> {
        let border = |index: usize| {
            index < 2 * self.order && [0, self.order - 1].contains(&(index % self.order))
        };
        self.lines.iter().map(|&index| if border(index) { -1.0 } else { 0.0 }).collect()
    }
}
