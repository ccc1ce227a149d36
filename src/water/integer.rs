//! The types that a stack's heights can have.

use std::ops::{AddAssign, BitOr, BitXor};

/// A signed or unsigned integer type of 8, 16, 32 or 64 bits.
pub trait Integer: Sealed {}

/// What the water needs of an [`Integer`]. Other crates cannot name it, and so add no types.
pub trait Sealed:
    Copy + Default + Ord + Send + Sync + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Holds the total of 2¹⁶ depths.
    type Sum: Copy + Default + AddAssign + Into<u128>;
    /// The greatest value.
    const MAX: Self;

    /// How far this level is above a height.
    fn depth_over(self, height: Self) -> Self::Sum;
    /// As a grid's height. All values move by the same amount, which changes no depth.
    fn to_height(self) -> i64;
    /// The inverse of `to_height`.
    fn from_height(height: i64) -> Self;
}

macro_rules! integers {
    ($($type:ty: $unsigned:ty, $sum:ty, $shift:expr;)*) => {$(
        impl Integer for $type {}

        impl Sealed for $type {
            type Sum = $sum;
            const MAX: Self = <$type>::MAX;

            #[inline(always)]
            fn depth_over(self, height: Self) -> $sum {
                // A depth is never negative, so it fits the unsigned type even if it wraps here.
                (self.wrapping_sub(height) as $unsigned).into()
            }

            #[inline]
            fn to_height(self) -> i64 {
                (self as i64).wrapping_add($shift)
            }

            #[inline]
            fn from_height(height: i64) -> Self {
                height.wrapping_sub($shift) as Self
            }
        }
    )*};
}

// Each type, its unsigned twin, its sum, and the shift that brings it within an `i64`.
integers! {
    i8: u8, u32, 0;
    u8: u8, u32, 0;
    i16: u16, u32, 0;
    u16: u16, u32, 0;
    i32: u32, u64, 0;
    u32: u32, u64, 0;
    i64: u64, u128, 0;
    u64: u64, u128, i64::MIN;
}
