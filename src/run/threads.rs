//! Spreading work over threads. Without the `threads` feature, the caller's thread does it all.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::engine::Engine;
use crate::error::Result;

impl Engine {
    /// The most threads that a job gets.
    pub(crate) fn threads(&self) -> usize {
        /// Jobs never wait for anything but each other, so more threads would only cost time.
        const MOST_PER_CORE: usize = 8;
        if !cfg!(feature = "threads") {
            return 1;
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or(cores, |threads| threads.get().min(MOST_PER_CORE * cores))
    }

    /// Runs `work` once on each thread, all at the same time, and gives it the thread's number.
    /// There is at least one thread, and at most `most`.
    pub(crate) fn on_threads<R: Send>(
        &self,
        most: usize,
        work: impl Fn(usize) -> R + Sync,
    ) -> Result<Vec<R>> {
        match self.threads().min(most) {
            #[cfg(feature = "threads")]
            threads @ 2.. => Ok(pool(threads)?.broadcast(|thread| work(thread.index()))),
            _ => Ok(vec![work(0)]),
        }
    }

    /// Runs `work` once on each thread. Between them, their iterators yield `0..count` once, or
    /// end early if the job is cancelled. The numbers that were yielded are then `0..k`.
    pub(crate) fn share<R: Send>(
        &self,
        count: u64,
        work: impl Fn(&mut dyn Iterator<Item = u64>) -> R + Sync,
    ) -> Result<Vec<R>> {
        let next = AtomicU64::new(0);
        self.on_threads(usize::try_from(count).unwrap_or(usize::MAX), |_| {
            work(&mut std::iter::from_fn(|| {
                let index = (!self.is_cancelled()).then(|| next.fetch_add(1, Ordering::Relaxed));
                index.filter(|&index| index < count)
            }))
        })
    }

    /// The result of `work` for every item, in the items' order. A free thread takes the next
    /// item. No item is left out, so work that is long should watch [`Engine::is_cancelled`].
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let (count, items) = (items.len(), Mutex::new(items.into_iter().enumerate()));
        let next = || items.lock().expect("taking an item does not panic").next();
        let done = self.on_threads(count, |_| {
            std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>()
        })?;
        let mut done: Vec<_> = done.into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }
}

#[cfg(feature = "threads")]
pub(super) fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| crate::error::Error::Threads(cause.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_threads_start_than_there_is_work_for() {
        let engine = Engine::default().with_threads(1000).unwrap();
        let shares = engine.share(3, |numbers| numbers.sum::<u64>()).unwrap();
        assert!(shares.len() <= 3);
        assert_eq!(shares.iter().sum::<u64>(), 3);
        assert_eq!(engine.share(0, |numbers| numbers.count()).unwrap(), [0]);
    }

    #[test]
    fn a_map_keeps_the_order_of_its_items() {
        let engine = Engine::default().with_threads(3).unwrap();
        let squares = engine.map((0..500).collect(), |number: u32| number * number).unwrap();
        assert!(squares.into_iter().eq((0..500).map(|number| number * number)));
    }
}
