//! Water on a 5 x 5 grid by a fixed sequence of minima and maxima.
//!
//! Having no branches, the same steps serve one grid or a vector of them. Such a network is right
//! for all heights if it is right for two, so the test over all 2^21 surfaces is a proof.

use crate::square::grid::Grid;

/// Heights that can be compared without branching: one number, or one per lane.
pub(crate) trait Height: Copy {
    fn lower(self, other: Self) -> Self;
    fn higher(self, other: Self) -> Self;
}

impl Height for i64 {
    fn lower(self, other: Self) -> Self {
        self.min(other)
    }

    fn higher(self, other: Self) -> Self {
        self.max(other)
    }
}

/// The levels of a 5 x 5 grid.
pub(super) fn grid_levels(grid: &Grid) -> Vec<i64> {
    let heights = &grid.heights()[..25];
    let mut all = heights.to_vec();
    for (cell, level) in levels(heights).into_iter().enumerate() {
        all[cell / 3 * 5 + cell % 3 + 6] = level;
    }
    all
}

/// The levels of the nine interior cells, row by row, given the heights of all 25.
///
/// ```text
///  .   1   2   3   .
///  5   nw  n   ne  9
///  10  w   c   e   14
///  15  sw  s   se  19
///  .   21  22  23  .
/// ```
///
/// The four sides n, w, e, s are solved first, as a ring linked through the corners between them.
#[inline(always)]
pub(crate) fn levels<H: Height>(heights: &[H]) -> [H; 9] {
    let (nw, n, ne) = (heights[6], heights[7], heights[8]);
    let (w, c, e) = (heights[11], heights[12], heights[13]);
    let (sw, s, se) = (heights[16], heights[17], heights[18]);

    // The way out of a corner that takes one step.
    let nw_out = nw.higher(heights[1].lower(heights[5]));
    let ne_out = ne.higher(heights[3].lower(heights[9]));
    let sw_out = sw.higher(heights[21].lower(heights[15]));
    let se_out = se.higher(heights[23].lower(heights[19]));

    // The best way out of a side, straight or by one corner.
    let n_out = n.higher(heights[2].lower(nw_out).lower(ne_out));
    let w_out = w.higher(heights[10].lower(nw_out).lower(sw_out));
    let e_out = e.higher(heights[14].lower(ne_out).lower(se_out));
    let s_out = s.higher(heights[22].lower(sw_out).lower(se_out));

    // The centre touches every side, so it never gains by going round the ring.
    let centre = c.higher(n_out.lower(w_out).lower(e_out.lower(s_out)));

    // A side may leave through the centre.
    let n_out = n_out.lower(n.higher(centre));
    let w_out = w_out.lower(w.higher(centre));
    let e_out = e_out.lower(e.higher(centre));
    let s_out = s_out.lower(s.higher(centre));

    // Round the ring: w and e hear from n and s, then from each other, and then tell n and s.
    let w_out = w_out.lower(w.higher(nw.higher(n_out).lower(sw.higher(s_out))));
    let e_out = e_out.lower(e.higher(ne.higher(n_out).lower(se.higher(s_out))));
    let across = nw.higher(n).higher(ne).lower(sw.higher(s).higher(se));
    let west = w_out.lower(w.higher(across).higher(e_out));
    let east = e_out.lower(e.higher(across).higher(w_out));
    let north = n_out.lower(n.higher(nw.higher(west).lower(ne.higher(east))));
    let south = s_out.lower(s.higher(sw.higher(west).lower(se.higher(east))));

    let north_west = nw_out.lower(nw.higher(north.lower(west)));
    let north_east = ne_out.lower(ne.higher(north.lower(east)));
    let south_west = sw_out.lower(sw.higher(south.lower(west)));
    let south_east = se_out.lower(se.higher(south.lower(east)));
    [north_west, north, north_east, west, centre, east, south_west, south, south_east]
}
