//! Meeting each square once, though the steps would find it transposed and complemented too.
//!
//! Rank the series through the anchor, giving a series and its complement the same rank. Asking
//! that the anchor's column rank no lower than its row leaves out transposes. Of a split into rows
//! and its complement only the lesser is walked, and its squares stand for their complements too,
//! except where the walk finds those by itself: when the split is its own complement, or when the
//! column is the complement of the row.

use std::cmp::Ordering;

use super::MAX_ORDER;
use super::queue::{PIECE, Piece, Queue, copies, place};
use super::series::{Set, twin};

/// How many squares each square with these rows stands for; 0 if the complement is walked instead.
pub(super) fn copies_of_split(order: usize, rows: &[Set]) -> u8 {
    if order.is_multiple_of(2) {
        return 1;
    }
    let by_all_rows = || {
        let (mut own, mut twins) = ([0; MAX_ORDER], [0; MAX_ORDER]);
        for (row, &set) in rows.iter().enumerate() {
            (own[row], twins[row]) = (set, twin(order, set));
        }
        own.sort_unstable();
        twins.sort_unstable();
        own.cmp(&twins)
    };
    // The anchor's row is compared first, so that it is always the lesser of its twins. Where it
    // ties, the second row has the least number left, so its twin has the greatest.
    let by_greatest_row = || rows[1..].iter().max().cmp(&Some(&twin(order, rows[1])));
    match rows[0].cmp(&twin(order, rows[0])).then_with(by_greatest_row).then_with(by_all_rows) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

/// Tells squares from their transposes, once the anchor's column is settled.
pub(super) struct Transposes {
    order: usize,
    /// Each number as a set in the low half, and that set's twin in the high half.
    sets: [u64; 256],
}

impl Transposes {
    pub fn new(order: usize) -> Self {
        let sets = std::array::from_fn(|number| {
            let set = if (1..=PIECE).contains(&number) { 1 << (number - 1) } else { 0 };
            set | twin(order, set) << 32
        });
        Self { order, sets }
    }

    /// Drops the transposes among the queue's squares from `first` on, whose first row is `row`.
    pub fn drop(&self, queue: &mut Queue, first: usize, row: Set) {
        match self.order {
            3 => queue.retain(first, |square| self.keep::<3>(square, row)),
            4 => queue.retain(first, |square| self.keep::<4>(square, row)),
            _ => queue.retain(first, |square| self.keep::<5>(square, row)),
        }
    }

    #[inline(always)]
    fn keep<const N: usize>(&self, square: &mut Piece, row: Set) -> bool {
        let column = &square.0[place(N, 0, N - 1)..][..N];
        let both = column.iter().fold(0, |both, &number| both | self.sets[usize::from(number)]);
        let rank = Set::from(u32::min(both as u32, (both >> 32) as u32));
        if rank == row {
            square.0[copies(N)] = 1;
        }
        rank >= row
    }
}
