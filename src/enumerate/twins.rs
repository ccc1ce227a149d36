//! Meeting each square once, though the steps would find it transposed and complemented too.
//!
//! Rank the series through the anchor, giving a series and its complement the same rank. Asking
//! that the anchor's column rank no lower than its row leaves out transposes. Of a split into rows
//! and its complement only the lesser is walked, and its squares stand for their complements too,
//! except where the walk finds those by itself: when the split is its own complement, or when the
//! column is the complement of the row.
//!
//! Sets compare as numbers, so by their greatest members first. At order 5, say that the anchor's
//! row is {1, 7, 13, 20, 24}. Its twin {2, 6, 13, 19, 25} is greater, so the split is walked, with
//! 2 copies, and the row is its own rank. Then, by the anchor's column:
//!
//! ```text
//! column               its twin             rank
//! {2, 9, 13, 18, 23}   {3, 8, 13, 17, 24}   lower: dropped, and met where this is the row
//! {2, 4, 13, 21, 25}   {1, 5, 13, 22, 24}   higher: kept, with 2 copies
//! {2, 6, 13, 19, 25}   the row              equal: kept, with 1 copy
//! ```

use std::cmp::Ordering;

use super::queue::{Piece, Queue, copies, place};
use super::series::{Set, twin};
use super::{MAX_CENSUS_ORDER, MAX_ORDER};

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

/// The bits in half a word. They hold a set of any order that has a census.
const HALF: usize = u32::BITS as usize;
const _: () = assert!(MAX_CENSUS_ORDER * MAX_CENSUS_ORDER <= HALF);

/// Tells squares from their transposes, once the anchor's column is settled. Only for the orders
/// that have a census.
pub(super) struct Transposes {
    order: usize,
    /// Each number as a set in the low half, and that set's twin in the high half, so that one OR
    /// builds a column's set and its twin together. Any byte indexes it with no bounds check.
    sets: [u64; 1 << u8::BITS],
}

impl Transposes {
    pub fn new(order: usize) -> Self {
        let sets = std::array::from_fn(|number| {
            let set = if (1..=HALF).contains(&number) { 1 << (number - 1) } else { 0 };
            set | twin(order, set) << HALF
        });
        Self { order, sets }
    }

    /// Drops the transposes among the queue's squares from `first` on, whose first row is `row`.
    pub fn drop(&self, queue: &mut Queue, first: usize, row: Set) {
        match self.order {
            3 => queue.retain(first, |square| self.keep::<3>(square, row)),
            4 => queue.retain(first, |square| self.keep::<4>(square, row)),
            5 => queue.retain(first, |square| self.keep::<5>(square, row)),
            _ => unreachable!("only orders up to {MAX_CENSUS_ORDER} have a census"),
        }
    }

    /// Whether the anchor's column ranks no lower than its row. On a tie the walk finds the
    /// complement too, transposed, so the square then stands only for itself.
    #[inline(always)]
    fn keep<const N: usize>(&self, square: &mut Piece, row: Set) -> bool {
        let column = &square.0[place(N, 0, N - 1)..][..N];
        let both = column.iter().fold(0, |both, &number| both | self.sets[usize::from(number)]);
        let rank = Set::from(u32::min(both as u32, (both >> HALF) as u32));
        if rank == row {
            square.0[copies(N)] = 1;
        }
        rank >= row
    }
}
