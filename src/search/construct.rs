//! A square of any class and order by the classical rules, so that a search always has one to give.

use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::water::Water;

/// The class must be one that can be searched, and have squares of this order.
pub(super) fn square_of(class: Class, order: usize) -> Grid {
    let by = |rule: &dyn Fn(usize, usize, usize) -> usize| {
        let number = |cell: usize| rule(order, cell / order, cell % order) as u32 + 1;
        Grid::square(&(0..order * order).map(number).collect::<Vec<_>>())
    };
    // The odd and doubly even magic squares are associative as well.
    match (class, order % 4) {
        (Class::Pandiagonal, 0) => by(&doubly_even_pandiagonal),
        // At large orders annealing may never better this square, so it is the best of a family.
        (Class::Pandiagonal, _) => (1..order)
            .filter(|stride| (1..order).all(|times| stride * times % order != 0))
            .map(|stride| by(&|order, row, column| odd_pandiagonal(order, row, column, stride)))
            .max_by_key(|square| Water::on(square).capacity())
            .expect("a stride of 1 shares no factor with the order"),
        (_, 0) => by(&doubly_even),
        (_, 2) => by(&singly_even),
        _ => by(&odd),
    }
}

/// De la Loubère's staircase, in closed form. Numbers count from 0 here and below.
fn odd(order: usize, row: usize, column: usize) -> usize {
    order * ((row + column + 1 + order / 2) % order) + (row + 2 * column + 1) % order
}

/// Counts forwards, but backwards on the diagonals of each 4 x 4 tile.
fn doubly_even(order: usize, row: usize, column: usize) -> usize {
    let outer = |i: usize| matches!(i % 4, 0 | 3);
    let forwards = row * order + column;
    if outer(row) == outer(column) { order * order - 1 - forwards } else { forwards }
}

/// Conway's LUX method: each cell of an odd square becomes a 2 x 2 tile.
fn singly_even(order: usize, row: usize, column: usize) -> usize {
    const L: [usize; 4] = [3, 0, 1, 2];
    const U: [usize; 4] = [0, 3, 1, 2];
    const X: [usize; 4] = [0, 3, 2, 1];
    let middle = order / 4;
    let tile = match (row / 2).checked_sub(middle) {
        Some(below @ (0 | 1)) if (below == 0) == (column / 2 == middle) => U,
        None | Some(0 | 1) => L,
        _ => X,
    };
    4 * odd(order / 2, row / 2, column / 2) + tile[row % 2 * 2 + column % 2]
}

/// Planck's rule: reverse the lower half and the right half of an associative square. Each number's
/// complement is then halfway along both its broken diagonals.
fn doubly_even_pandiagonal(order: usize, row: usize, column: usize) -> usize {
    let folded = |i: usize| if i < order / 2 { i } else { order + order / 2 - 1 - i };
    doubly_even(order, folded(row), folded(column))
}

/// Two digits in base n, which go by knight's moves. Along each line a digit takes every value
/// once, unless 3 divides the order: then it may take every third value three times. So the values
/// are renamed, within each three, until those thirds have equal sums. The higher digit goes in
/// strides of any length that shares no factor with the order.
fn odd_pandiagonal(order: usize, row: usize, column: usize, stride: usize) -> usize {
    let renamed = |digit: usize| match (digit / 3, digit % 3) {
        _ if !order.is_multiple_of(3) => digit,
        (three @ 0..3, place) => 3 * three + (three + place) % 3,
        (three, place) if three % 2 == 1 => 3 * three + 2 - place,
        _ => digit,
    };
    order * renamed(stride * (row + 2 * column) % order)
        + renamed((row + 2 * (order - column)) % order)
}
