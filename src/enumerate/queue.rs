//! Unfinished squares waiting between steps.
//!
//! A square is a string of bytes, column after column, so one shuffle instruction rearranges it.

/// Squares that are tested side by side.
pub(super) const LANES: usize = 64;
/// Squares that a step takes at a time.
pub(super) const BUNDLE: usize = 512;
/// The bytes of a piece.
pub(super) const PIECE: usize = 32;

/// A whole square up to order 5, or half a square of order 6.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Piece(pub [u8; PIECE]);

/// Where a square keeps a cell.
pub(super) const fn place(order: usize, row: usize, column: usize) -> usize {
    column * order + row
}

/// Where a square keeps how many it stands for: 0 for padding, 1 for itself, 2 with its complement.
pub(super) const fn copies(order: usize) -> usize {
    order * order
}

/// The pieces of one square.
pub(super) const fn pieces(order: usize) -> usize {
    (copies(order) + 1).div_ceil(PIECE)
}

/// A stack of squares.
pub(super) struct Queue {
    room: Vec<Piece>,
    pieces: usize,
    len: usize,
}

impl Queue {
    pub fn new(order: usize) -> Self {
        let pieces = pieces(order);
        Self { room: vec![Piece::default(); BUNDLE * pieces], pieces, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds `count` squares, and returns their pieces to be filled in.
    #[inline]
    pub fn grow(&mut self, count: usize) -> &mut [Piece] {
        let added = self.len * self.pieces..(self.len + count) * self.pieces;
        if self.room.len() < added.end {
            self.room.resize(added.end, Piece::default());
        }
        self.len += count;
        &mut self.room[added]
    }

    /// Of the one-piece squares from `first` on, keeps those that `keep` accepts, and its changes.
    #[inline]
    pub fn retain(&mut self, first: usize, keep: impl Fn(&mut Piece) -> bool) {
        let squares = &mut self.room[first..self.len];
        let mut kept = 0;
        for square in 0..squares.len() {
            // Copying every square costs less than a branch that cannot be predicted.
            let passed = keep(&mut squares[square]);
            squares[kept] = squares[square];
            kept += usize::from(passed);
        }
        self.len = first + kept;
    }

    /// Removes the newest bundle of squares, or all of them if there are fewer.
    pub fn take(&mut self) -> Bundle<'_> {
        let count = self.len.min(BUNDLE);
        self.len -= count;
        let groups = count.div_ceil(LANES);
        let pieces = &mut self.room[self.len * self.pieces..][..BUNDLE * self.pieces];
        // Zeros pass no test, so the padding drops out by itself.
        pieces[count * self.pieces..groups * LANES * self.pieces].fill(Piece::default());
        Bundle { pieces, groups }
    }
}

/// Room for [`BUNDLE`] squares, of which the first `groups` of [`LANES`] are in use.
pub(super) struct Bundle<'a> {
    pub pieces: &'a [Piece],
    pub groups: usize,
}
