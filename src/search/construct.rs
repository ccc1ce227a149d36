//! A magic square of any order by the classical rules, so that a search always has one to give.

use crate::square::grid::Grid;

pub(super) fn magic_square(order: usize) -> Grid {
    let number = |cell: usize| {
        let (row, column) = (cell / order, cell % order);
        match order % 4 {
            0 => doubly_even(order, row, column),
            2 => singly_even(order, row, column),
            _ => odd(order, row, column),
        }
    };
    Grid::square(&(0..order * order).map(|cell| number(cell) as u32 + 1).collect::<Vec<_>>())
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
