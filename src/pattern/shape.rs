//! The bodies of a mask, found by shifting whole masks.

use std::sync::LazyLock;

use super::Pattern;

/// The edges of a square's interior, as masks.
#[derive(Default)]
pub(super) struct Interior {
    side: usize,
    top: u128,
    bottom: u128,
    left: u128,
    right: u128,
}

impl Interior {
    pub fn of(order: usize) -> &'static Self {
        static ALL: LazyLock<Vec<Interior>> = LazyLock::new(|| {
            let edges = |side: usize| {
                let (top, left) =
                    ((1 << side) - 1, (0..side).fold(0, |left, row| left | 1 << (row * side)));
                Interior {
                    side,
                    top,
                    left,
                    bottom: top << (side * (side - 1)),
                    right: left << (side - 1),
                }
            };
            Pattern::ORDERS.map(|order| edges(order - 2)).collect()
        });
        &ALL[order - 3]
    }

    /// Whether the cells touch all four edges.
    pub fn spans(&self, cells: u128) -> bool {
        [self.top, self.bottom, self.left, self.right]
            .iter()
            .fold(true, |all, edge| all & (cells & edge != 0))
    }

    /// The connected parts of a mask.
    pub fn bodies(&self, mut wet: u128) -> impl Iterator<Item = u128> {
        let side = self.side % 64;
        std::iter::from_fn(move || {
            let (mut body, mut grown) = (0, wet & wet.wrapping_neg());
            while grown != body {
                body = grown;
                let across = (body & !self.right) << 1 | (body & !self.left) >> 1;
                grown = (body | across | body << side | body >> side) & wet;
            }
            wet ^= body;
            (body != 0).then_some(body)
        })
    }
}
