//! The bodies of a mask, found by shifting whole masks.
//!
//! A mask has a bit for each interior cell, row by row. So a shift by 1 moves every cell sideways,
//! and a shift by the side moves it up or down. At order 5:
//!
//! ```text
//! 0 1 2      top    = bits 0, 1, 2      left  = bits 0, 3, 6
//! 3 4 5      bottom = bits 6, 7, 8      right = bits 2, 5, 8
//! 6 7 8
//! ```

use std::sync::LazyLock;

use super::Pattern;

/// The edges of a square's interior, as masks.
pub(super) struct Interior {
    side: usize,
    top: u128,
    bottom: u128,
    left: u128,
    right: u128,
}

impl Interior {
    pub fn of(order: usize) -> &'static Self {
        static ALL: LazyLock<Vec<Interior>> =
            LazyLock::new(|| Pattern::ORDERS.map(|order| Interior::new(order - 2)).collect());
        &ALL[order - Pattern::ORDERS.start()]
    }

    fn new(side: usize) -> Self {
        assert!(side * side <= u128::BITS as usize, "a mask has a bit for each cell");
        let top = (1 << side) - 1;
        let left = (0..side).fold(0, |left, row| left | 1 << (row * side));
        Self { side, top, left, bottom: top << (side * (side - 1)), right: left << (side - 1) }
    }

    /// Whether the cells touch all four edges.
    pub fn spans(&self, cells: u128) -> bool {
        // `&` rather than `&&`: over many masks, a branch on each edge could not be predicted.
        let edges = [self.top, self.bottom, self.left, self.right];
        edges.iter().fold(true, |all, edge| all & (cells & edge != 0))
    }

    /// The connected parts of a mask. Each grows from the lowest wet cell that is left, by taking
    /// in its wet neighbours until there are no more.
    pub fn bodies(&self, mut wet: u128) -> impl Iterator<Item = u128> {
        std::iter::from_fn(move || {
            let lowest_cell = wet & wet.wrapping_neg();
            let (mut body, mut grown) = (0, lowest_cell);
            while grown != body {
                body = grown;
                grown = self.with_neighbours(body) & wet;
            }
            wet ^= body;
            (body != 0).then_some(body)
        })
    }

    /// The cells and all those beside them. Some bits past the last cell may be set too.
    #[inline]
    fn with_neighbours(&self, cells: u128) -> u128 {
        // The side is at most 11, so `%` changes nothing. It tells the compiler that a shift moves
        // less than one of a u128's two words, which spares the code for the other case.
        let row = self.side % u64::BITS as usize;
        // A cell on an edge must not move sideways into the next row: 2 is not beside 3.
        let sideways = (cells & !self.right) << 1 | (cells & !self.left) >> 1;
        cells | sideways | cells << row | cells >> row
    }
}
