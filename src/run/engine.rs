//! How work is run: threads, vector instructions and progress. None of them changes a result.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;

use crate::error::{Error, Result, refuse};

/// A set of vector instructions that this processor has.
///
/// Parse one from `auto`, `avx512`, `avx2`, `sse4.2`, `neon` or `baseline`.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    name: &'static str,
    level: Level,
}

impl Simd {
    /// Every set that this processor has, the fastest first.
    pub fn available() -> Vec<Self> {
        let mut sets: Vec<(&str, Option<Level>)> = Vec::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        sets.extend([
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
            ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
        ]);
        #[cfg(target_arch = "aarch64")]
        sets.extend([("neon", Level::new().as_neon().map(Level::Neon))]);
        sets.extend([("baseline", Some(Level::baseline()))]);
        sets.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::available()[0]
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let available = Self::available();
        match available.iter().find(|set| name == "auto" || set.name == name) {
            Some(set) => Ok(*set),
            None => {
                let names: Vec<_> = available.iter().map(|set| set.name).collect();
                refuse!("on this processor the choices are auto, {}", names.join(", "))
            }
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

/// The means for a long job. The default uses every core and the fastest vector instructions.
#[derive(Clone, Default)]
pub struct Engine {
    pub(super) threads: Option<NonZeroUsize>,
    simd: Simd,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    cancel: Arc<AtomicBool>,
}

impl Engine {
    const MAX_THREADS: usize = 4096;

    /// Uses up to this many threads, from 1 to 4,096. A job starts no more than it has work for.
    pub fn with_threads(mut self, threads: usize) -> Result<Self> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            refuse!("the number of threads must be from 1 to {}", Self::MAX_THREADS);
        }
        self.threads = NonZeroUsize::new(threads);
        Ok(self)
    }

    /// Uses these vector instructions.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Calls `progress`, from any thread, with the share of the current job that is done (0 to 1).
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Stops the current job soon after `flag` is set, from any thread or a signal handler. A job
    /// that has something to show by then returns it; any other fails with [`Error::Cancelled`].
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Whether the flag of [`Engine::with_cancel`] is set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub(crate) fn level(&self) -> Level {
        self.simd.level
    }

    pub(crate) fn report(&self, share: f64) {
        if let Some(progress) = &self.progress {
            progress(share);
        }
    }
}
