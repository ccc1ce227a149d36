//! Squares turned sideways, a vector per cell, so that one instruction serves 64 of them.

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::queue::{Bundle, LANES, PIECE, pieces};

/// Bytes move fastest within parts of a vector this long, on every instruction set.
pub(super) const SLAB: usize = 16;

/// Far more places than a square has, so that one given as a byte needs no bounds check.
const PLACES: usize = 256 + 8;

/// For each place in a square, that byte of a group of squares.
#[repr(align(64))]
pub(super) struct Lanes(pub [[u8; LANES]; PLACES]);

impl Lanes {
    pub fn new() -> Self {
        Self([[0; LANES]; PLACES])
    }

    /// One place of all the squares.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, place: usize) -> u8x64<S> {
        u8x64::simd_from(simd, self.0[place])
    }

    /// Takes at least the first `places` bytes of a group of squares of order `N`.
    #[inline(always)]
    pub fn load<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        bundle: &Bundle,
        group: usize,
        places: usize,
    ) {
        let width = S::u8s::LEN;
        for first in (0..LANES).step_by(width) {
            let squares =
                &bundle.pieces[(group * LANES + first) * pieces(N)..][..width * pieces(N)];
            for start in (0..places).step_by(SLAB) {
                let mut vectors = [S::u8s::splat(simd, 0); SLAB];
                for (i, vector) in vectors.iter_mut().enumerate() {
                    *vector = join(
                        simd,
                        #[inline(always)]
                        |part| {
                            let piece = &squares[(part * SLAB + i) * pieces(N) + start / PIECE];
                            u8x16::from_slice(simd, &piece.0[start % PIECE..][..SLAB])
                        },
                    );
                }
                // Four perfect shuffles transpose the 16 x 16 matrix in each part.
                let vectors = riffle(simd, riffle(simd, riffle(simd, riffle(simd, vectors))));
                for (place, vector) in self.0[start..].iter_mut().zip(vectors) {
                    vector.store_slice(&mut place[first..][..width]);
                }
            }
        }
    }
}

/// A vector from its 16-byte parts.
#[inline(always)]
fn join<S: Simd>(simd: S, part: impl Fn(usize) -> u8x16<S>) -> S::u8s {
    match S::u8s::LEN / SLAB {
        1 => S::u8s::from_slice(simd, part(0).as_slice()),
        2 => S::u8s::from_slice(simd, part(0).combine(part(1)).as_slice()),
        _ => S::u8s::from_slice(
            simd,
            part(0).combine(part(1)).combine(part(2).combine(part(3))).as_slice(),
        ),
    }
}

/// Interleaves each of the first eight vectors with its partner among the last eight, part by part.
#[inline(always)]
fn riffle<S: Simd>(simd: S, vectors: [S::u8s; SLAB]) -> [S::u8s; SLAB] {
    let mut riffled = vectors;
    for i in 0..SLAB / 2 {
        let (a, b) = (vectors[i], vectors[i + SLAB / 2]);
        (riffled[2 * i], riffled[2 * i + 1]) = if S::u8s::LEN == SLAB {
            a.interleave(b)
        } else {
            (
                a.concat_swizzle_dyn(b, zip_from(simd, 0)),
                a.concat_swizzle_dyn(b, zip_from(simd, SLAB / 2)),
            )
        };
    }
    riffled
}

/// The shuffle that interleaves two vectors from byte `start` of each part. Being constant, it
/// compiles to one unpack instruction.
#[inline(always)]
fn zip_from<S: Simd>(simd: S, start: usize) -> S::u8s {
    S::u8s::from_fn(
        simd,
        #[inline(always)]
        |i| (i % 2 * S::u8s::LEN + i / SLAB * SLAB + start + i % SLAB / 2) as u8,
    )
}
