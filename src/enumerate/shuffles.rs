//! Rearranging the squares that passed a test, each by one shuffle from a table.

use fearless_simd::{prelude::*, u8x32};

use super::lanes::SLAB;
use super::queue::{BUNDLE, Bundle, PIECE, Piece, Queue, pieces};

/// For each test of a step, where every byte of the new square comes from. The table is
/// padded to a power of two, so that a mask can stand in for the bounds check.
pub(super) struct Shuffles(Vec<Piece>);

impl Shuffles {
    /// From, for each test, the source of each of the leading places. The others stay put.
    pub fn new(order: usize, tests: impl Iterator<Item = Vec<usize>>) -> Self {
        let shuffles = tests.flat_map(|sources| {
            // Where one slab holds all that moves, `apply` counts places from each slab's start.
            let span = if sources.len() <= SLAB { SLAB } else { 2 * PIECE };
            let source = move |place: usize| *sources.get(place).unwrap_or(&(place % span)) as u8;
            (0..pieces(order))
                .map(move |piece| Piece(std::array::from_fn(|i| source(piece * PIECE + i))))
        });
        let mut shuffles: Vec<_> = shuffles.collect();
        shuffles.resize(shuffles.len().next_power_of_two(), Piece::default());
        Self(shuffles)
    }

    /// Queues a square for each hit. Shuffles change only the first `moved` places.
    #[inline(always)]
    pub fn apply<S: Simd, const N: usize>(
        &self,
        simd: S,
        moved: usize,
        bundle: &Bundle,
        hits: &[u32],
        next: &mut Queue,
    ) {
        let squares = &bundle.pieces[..BUNDLE * pieces(N)];
        let last = self.0.len() - 1;
        let shuffles = &self.0[..=last];
        for (&hit, child) in hits.iter().zip(next.grow(hits.len()).chunks_exact_mut(pieces(N))) {
            let (test, square) = (hit as usize / BUNDLE, hit as usize % BUNDLE);
            for (piece, child) in child.iter_mut().enumerate() {
                let from = u8x32::simd_from(simd, shuffles[(test * pieces(N) + piece) & last].0);
                let own = u8x32::simd_from(simd, squares[square * pieces(N) + piece].0);
                // The cheapest shuffle that reaches all that moves. `moved` is a constant in each
                // step, so only one of these is compiled.
                child.0 = *if moved <= piece * PIECE {
                    own
                } else if moved <= SLAB {
                    own.swizzle_dyn_within_blocks(from)
                } else if moved <= PIECE {
                    own.swizzle_dyn(from)
                } else {
                    let first = u8x32::simd_from(simd, squares[square * pieces(N)].0);
                    first.concat_swizzle_dyn(squares[square * pieces(N) + 1].0, from)
                };
            }
        }
    }
}
