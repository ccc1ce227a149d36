//! Sets of cells, or of numbers, as the bits of a word.

pub(in crate::prove) type Set = u128;

#[inline]
pub(in crate::prove) fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| lowest(set))?;
        set &= set - 1;
        Some(member)
    })
}

/// The least member, or 128 if there is none.
#[inline]
pub(in crate::prove) fn lowest(set: Set) -> usize {
    set.trailing_zeros() as usize
}

/// The greatest member, or 0 if there is none.
#[inline]
pub(in crate::prove) fn highest(set: Set) -> usize {
    (set | 1).ilog2() as usize
}

#[inline]
pub(in crate::prove) fn is_single(set: Set) -> bool {
    set != 0 && set & (set - 1) == 0
}

/// Every number from `low` on. No square has a number as great as 127.
#[inline]
pub(in crate::prove) fn at_least(low: isize) -> Set {
    Set::MAX << low.clamp(0, 127)
}

/// Every number up to `high`.
#[inline]
pub(in crate::prove) fn at_most(high: isize) -> Set {
    !at_least(high + 1)
}
