//! What the steps after the rows share: each tests a bundle of squares in lanes, and queues a
//! rearranged square for every test passed.

use fearless_simd::Level;

use super::hits::{Hits, Plane};
use super::lanes::Lanes;
use super::queue::{BUNDLE, Bundle, LANES, Queue};
use super::sieve::Sieve;

/// One step of the walk.
pub(super) trait Step: Send + Sync {
    /// Puts the children of the bundle's squares that pass the sieve on the next queue.
    fn run(
        &self,
        level: Level,
        bundle: &Bundle,
        scratch: &mut Scratch,
        sieve: &mut Sieve,
        next: &mut Queue,
    );
}

/// A thread's working memory, shared by its steps.
pub(super) struct Scratch {
    pub lanes: Lanes,
    pub planes: Planes,
    pub hits: Hits,
    /// For the steps that need a second set.
    pub spare_planes: Planes,
    pub spare_hits: Hits,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            lanes: Lanes::new(),
            planes: Planes::new(),
            hits: Hits::default(),
            spare_planes: Planes::new(),
            spare_hits: Hits::default(),
        }
    }
}

/// The bytes that a plane at any 16-bit offset can cover.
const REACH: usize = (1 << u16::BITS) + size_of::<Plane>();

/// Room for planes.
pub(super) struct Planes(Vec<Plane>);

impl Planes {
    fn new() -> Self {
        Self(vec![Plane::EMPTY; REACH / size_of::<Plane>()])
    }

    /// The bytes of the first planes: enough that a 16-bit offset into them needs no bounds check.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8; REACH] {
        bytemuck::cast_slice(&self.0).first_chunk().expect("planes start this long")
    }

    /// `count` planes, of which the caller will fill in `groups` groups. The rest are empty.
    #[inline(always)]
    pub fn take(&mut self, count: usize, groups: usize) -> &mut [Plane] {
        if self.0.len() < count {
            self.0.resize(count, Plane::EMPTY);
        }
        if groups < BUNDLE / LANES {
            self.0[..count].fill(Plane::EMPTY);
        }
        &mut self.0[..count]
    }
}
