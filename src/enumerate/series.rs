//! Step 1. A series is a set of n numbers with the magic sum: a possible line of a square.

use crate::square::line::magic_sum;

/// A set of numbers: bit `v - 1` stands for the number `v`.
pub(super) type Set = u64;

/// The number that every walk starts from. At odd orders it is its own complement.
pub(super) const fn anchor(order: usize) -> u8 {
    (order * order).div_ceil(2) as u8
}

/// The set with each `v` replaced by `n² + 1 - v`. Even orders, where that would move the anchor,
/// make no use of complements: there every set stands for itself.
pub(super) fn twin(order: usize, set: Set) -> Set {
    // Complementing mirrors the n² bits in use. Reversing all 64 leaves them at the top.
    if order % 2 == 1 { set.reverse_bits() >> (Set::BITS as usize - order * order) } else { set }
}

/// Every series of an order, sorted by least number.
pub(crate) fn series(order: usize) -> Vec<Set> {
    /// Adds `missing` more numbers to `set`, rising within `from..=top`, that make up `sum`.
    fn extend(set: Set, from: u64, top: u64, missing: u64, sum: u64, found: &mut Vec<Set>) {
        if missing == 1 {
            found.extend((from..=top).contains(&sum).then(|| set | 1 << (sum - 1)));
            return;
        }
        for number in from..=top.min(sum / missing) {
            extend(set | 1 << (number - 1), number + 1, top, missing - 1, sum - number, found);
        }
    }
    let mut found = Vec::new();
    extend(0, 1, (order * order) as u64, order as u64, magic_sum(order), &mut found);
    found
}
