//! Step 6. Pour water on finished squares, 64 at a time.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::MAX_ORDER;
use super::lanes::Lanes;
use super::orders::{Arrangement, arrangements};
use super::queue::{Bundle, LANES, copies};
use crate::square::class::Class;
use crate::square::symmetry::standardise;
use crate::water::network::{self, Height};
use crate::water::relax;

/// The water of up to 64 squares.
pub(crate) struct Scored<'a> {
    /// A bit for each lane that holds a square.
    pub present: u64,
    pub water: &'a LaneWater,
    lanes: &'a Lanes,
    arrangement: &'a [u8],
    complement: bool,
}

impl Scored<'_> {
    /// A bit for each lane that has this number in this cell.
    #[inline]
    pub fn lanes_with(&self, cell: usize, number: u8) -> u64 {
        dispatch!(Level::baseline(), simd => {
            u8x64::simd_from(simd, self.numbers(cell)).simd_eq(number).to_bitmask()
        })
    }

    /// The number in a cell of each lane's square.
    #[inline]
    pub fn numbers(&self, cell: usize) -> [u8; LANES] {
        let mut numbers = self.lanes.0[usize::from(self.arrangement[cell])];
        if self.complement {
            numbers
                .iter_mut()
                .for_each(|number| *number = self.arrangement.len() as u8 + 1 - *number);
        }
        numbers
    }

    /// One lane's square in Frénicle standard form, row by row.
    pub fn square(&self, lane: usize) -> Vec<u8> {
        let mut square: Vec<_> =
            (0..self.arrangement.len()).map(|cell| self.numbers(cell)[lane]).collect();
        standardise::<1>(square.as_chunks_mut().0);
        square
    }
}

/// What each lane's square holds.
#[repr(align(64))]
pub(crate) struct LaneWater {
    /// A bit for each wet cell of the interior, row by row.
    pub masks: [u16; LANES],
    /// A test shows that no capacity of order 6 or less outgrows its byte.
    pub capacities: [u8; LANES],
    /// Up to order 5, both in one number: `mask * KEY_STRIDE + capacity`, or [`NO_KEY`].
    pub keys: [u16; LANES],
}

/// More than any capacity up to order 5. Splits of a table of counts are then an odd number of
/// cache lines long, and do not crowd into a few cache sets.
pub(super) const KEY_STRIDE: u16 = 112;
/// The key of a lane that holds no square.
const NO_KEY: u16 = u16::MAX;
/// The length of a table that any key can index.
pub(crate) const KEYS: usize = 1 << u16::BITS;

/// The mask and capacity that a key stands for.
pub(crate) fn water_of_key(key: u16) -> Option<(u16, usize)> {
    (key != NO_KEY).then_some((key / KEY_STRIDE, (key % KEY_STRIDE).into()))
}

/// One cell of a vector of squares.
#[derive(Clone, Copy)]
struct Heights<S: Simd>(S::u8s);

impl<S: Simd> Height for Heights<S> {
    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn higher(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

/// Scores the squares of one class that base squares stand for.
pub(super) struct Scorer {
    order: usize,
    arrangements: Vec<Arrangement>,
    /// The cells and the total of each line that the class adds to a magic square's.
    extra_sums: Vec<(Vec<usize>, u64)>,
}

impl Scorer {
    pub fn new(order: usize, class: Class) -> Self {
        Self {
            order,
            arrangements: arrangements(order, class),
            extra_sums: (class.lines_beyond_magic(order))
                .map(|line| (line.cells(order).collect(), line.total(order)))
                .collect(),
        }
    }

    pub fn run(
        &self,
        level: Level,
        bundle: &Bundle,
        lanes: &mut Lanes,
        visit: &mut dyn FnMut(&Scored),
    ) {
        dispatch!(level, simd => match self.order {
            3 => self.score::<_, 3>(simd, bundle, lanes, visit),
            4 => self.score::<_, 4>(simd, bundle, lanes, visit),
            5 => self.score::<_, 5>(simd, bundle, lanes, visit),
            6 => self.score::<_, 6>(simd, bundle, lanes, visit),
            _ => unreachable!("no plan has another order"),
        });
    }

    #[simd]
    fn score<S: Simd, const N: usize>(
        &self,
        simd: S,
        bundle: &Bundle,
        lanes: &mut Lanes,
        visit: &mut dyn FnMut(&Scored),
    ) {
        // The water of the squares, and of their complements.
        let mut waters =
            [const { LaneWater { masks: [0; LANES], capacities: [0; LANES], keys: [0; LANES] } };
                2];
        for group in 0..bundle.groups {
            lanes.load::<S, N>(simd, bundle, group, copies(N) + 1);
            let copies = lanes.at(simd, copies(N));
            let (squares, twins) = (copies.simd_gt(0).to_bitmask(), copies.simd_gt(1).to_bitmask());
            for arrangement in &self.arrangements {
                let arrangement = &arrangement[..N * N];
                // A class holds the complement of each of its squares.
                let in_class = self.in_class(simd, lanes, arrangement);
                let present = [squares & in_class, twins & in_class];
                if present[0] == 0 {
                    continue;
                }
                for first in (0..LANES).step_by(S::u8s::LEN) {
                    let mut heights = [[Heights::<S>(S::u8s::splat(simd, 0)); N]; N];
                    let heights = heights.as_flattened_mut();
                    for (height, &place) in heights.iter_mut().zip(arrangement) {
                        height.0 = S::u8s::from_slice(
                            simd,
                            &lanes.0[usize::from(place)][first..][..S::u8s::LEN],
                        );
                    }
                    waters[0].pour::<S, N>(simd, heights, first, present[0]);
                    if N % 2 == 1 {
                        // Water cares only for differences, so 255 - v does for n² + 1 - v.
                        for height in &mut *heights {
                            height.0 = !height.0;
                        }
                        waters[1].pour::<S, N>(simd, heights, first, present[1]);
                    }
                }
                for (index, (water, present)) in
                    waters.iter().zip(present).enumerate().filter(|(_, (_, present))| *present != 0)
                {
                    visit(&Scored { present, water, lanes, arrangement, complement: index == 1 });
                }
            }
        }
    }

    /// A bit for each lane whose square has the class's extra sums.
    #[inline(always)]
    fn in_class<S: Simd>(&self, simd: S, lanes: &Lanes, arrangement: &[u8]) -> u64 {
        let mut passed = u64::MAX;
        for (cells, total) in &self.extra_sums {
            let mut sum = u8x64::splat(simd, 0);
            for &cell in cells {
                sum += lanes.at(simd, arrangement[cell].into());
            }
            passed &= sum.simd_eq(*total as u8).to_bitmask();
            if passed == 0 {
                break;
            }
        }
        passed
    }
}

impl LaneWater {
    /// Finds the water of one vector of squares, whose lanes start at `first`.
    #[inline(always)]
    fn pour<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        heights: &[Heights<S>],
        first: usize,
        present: u64,
    ) {
        let (width, side, zero) = (S::u8s::LEN, N - 2, S::u8s::splat(simd, 0));
        let levels = interior_levels::<S, N>(simd, heights);
        let (mut capacities, mut mask_bytes) = (zero, [zero; 2]);
        for (bit, level) in levels[..side * side].iter().enumerate() {
            let floor = heights[(bit / side + 1) * N + bit % side + 1].0;
            capacities += level.0 - floor;
            let byte = &mut mask_bytes[bit / 8];
            *byte = level.0.simd_eq(floor).select(*byte, *byte + (1 << (bit % 8)));
        }
        capacities.store_slice(&mut self.capacities[first..][..width]);
        // Interleaving the low and high bytes makes 16-bit masks, which fill two vectors.
        let (masks, capacities) = (mask_bytes[0].interleave(mask_bytes[1]), capacities.widen());
        for (first, masks, capacities) in
            [(first, masks.0, capacities.0), (first + width / 2, masks.1, capacities.1)]
        {
            let masks: S::u16s = masks.bitcast();
            masks.store_slice(&mut self.masks[first..][..width / 2]);
            let present = S::mask16s::from_bitmask(simd, present >> first);
            let keys =
                present.select(masks * KEY_STRIDE + capacities, S::u16s::splat(simd, NO_KEY));
            keys.store_slice(&mut self.keys[first..][..width / 2]);
        }
    }
}

/// The interior cells of the highest order.
const MAX_INTERIOR: usize = (MAX_ORDER - 2).pow(2);

/// The levels of the interior cells, row by row: by the network at order 5, else by relaxing.
#[inline(always)]
fn interior_levels<S: Simd, const N: usize>(
    simd: S,
    heights: &[Heights<S>],
) -> [Heights<S>; MAX_INTERIOR] {
    let full = Heights(S::u8s::splat(simd, u8::MAX));
    let mut interior = [full; MAX_INTERIOR];
    if N == 5 {
        interior[..9].copy_from_slice(&network::levels(heights));
        return interior;
    }
    let mut levels = [[full; N]; N];
    let levels = levels.as_flattened_mut();
    // The border holds no water, and the interior starts full.
    for i in 0..N {
        for cell in [i, N * i, N * i + N - 1, N * (N - 1) + i] {
            levels[cell] = heights[cell];
        }
    }
    loop {
        relax::sweep(heights, levels, N, false, |_, _| {});
        let mut change = S::u8s::splat(simd, 0);
        relax::sweep(
            heights,
            levels,
            N,
            true,
            #[inline(always)]
            |old, new| change |= old.0 ^ new.0,
        );
        if change.simd_eq(0).all_true() {
            break;
        }
    }
    for (bit, level) in interior[..(N - 2) * (N - 2)].iter_mut().enumerate() {
        *level = levels[(bit / (N - 2) + 1) * N + bit % (N - 2) + 1];
    }
    interior
}
