//! Water by relaxation: start with the interior full, and lower it until nothing changes.

use super::network::Height;
use crate::square::grid::Grid;

pub(super) fn levels(grid: &Grid) -> Vec<i64> {
    let mut levels = grid.heights().to_vec();
    grid.interior().for_each(|cell| levels[cell] = i64::MAX);
    let (mut changed, mut backwards) = (true, false);
    while std::mem::take(&mut changed) {
        sweep(grid.heights(), &mut levels, grid.columns(), backwards, |old, new| {
            changed |= old != new
        });
        backwards = !backwards;
    }
    levels
}

/// Lowers each interior cell once, to its own height or its lowest neighbour's level, whichever is
/// higher. Sweeps alternate in direction, so that a change can cross the grid either way.
#[inline(always)]
pub(crate) fn sweep<H: Height>(
    heights: &[H],
    levels: &mut [H],
    columns: usize,
    backwards: bool,
    mut lowered: impl FnMut(H, H),
) {
    let last = levels.len() - 1;
    for row in 1..levels.len() / columns - 1 {
        for column in 1..columns - 1 {
            let cell = row * columns + column;
            let cell = if backwards { last - cell } else { cell };
            let vertical = levels[cell - columns].lower(levels[cell + columns]);
            let level =
                heights[cell].higher(vertical.lower(levels[cell - 1]).lower(levels[cell + 1]));
            lowered(levels[cell], level);
            levels[cell] = level;
        }
    }
}
