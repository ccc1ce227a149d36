//! The squares behind the counts.

use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::LazyLock;
use std::sync::mpsc::{self, SyncSender};

use super::Job;
use crate::enumerate::{KEYS, Plan, Scored, Task, Walk, water_of_key};
use crate::error::{Result, refuse};
use crate::pattern::Pattern;
use crate::run::engine::Engine;
use crate::run::shard::Shard;
use crate::square::bits::ones;
use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::square::symmetry::standardise;

/// Which squares to list or count. The default lets every square through.
///
/// ```
/// use magicwater::{Class, Engine, Filter, Job};
///
/// let records = Filter { capacity: Some(15..=15), ..Filter::default() };
/// assert_eq!(Job::new(4, Class::Magic)?.count(&Engine::default(), &records)?, 12);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The capacities wanted.
    pub capacity: Option<RangeInclusive<usize>>,
    /// The pattern wanted.
    pub pattern: Option<Pattern>,
    /// The number in the centre, at odd orders.
    pub centre: Option<usize>,
}

/// A filter, ready for one order.
pub(super) struct Matcher {
    /// Whether each key is wanted, unless all are.
    keys: Option<Box<[bool; KEYS]>>,
    /// The centre cell and its number.
    centre: Option<(usize, u8)>,
}

impl Matcher {
    fn new(order: usize, Filter { capacity, pattern, centre }: &Filter) -> Result<Self> {
        let cells = order * order;
        if let Some(range) = capacity.as_ref().filter(|range| range.is_empty()) {
            refuse!(
                "the range {}..{} is empty: the lower capacity comes first",
                range.start(),
                range.end()
            );
        }
        if let Some(pattern) = pattern.filter(|pattern| pattern.order() != order) {
            refuse!("pattern {pattern} is of order {}, not {order}", pattern.order());
        }
        match centre {
            Some(_) if order.is_multiple_of(2) => {
                refuse!("a square of order {order} has no centre cell")
            }
            Some(number) if !(1..=cells).contains(number) => {
                refuse!("the centre must be from 1 to {cells}, not {number}")
            }
            _ => {}
        }
        let wanted = |found: Pattern, held: usize| {
            capacity.as_ref().is_none_or(|range| range.contains(&held))
                && pattern.is_none_or(|pattern| pattern == found)
        };
        let keys = (capacity.is_some() || pattern.is_some())
            .then(|| Self::by_water(order, wanted).keys)
            .flatten();
        Ok(Self { keys, centre: centre.map(|number| (cells / 2, number as u8)) })
    }

    /// Matches the squares whose pattern and capacity are `wanted`.
    pub fn by_water(order: usize, wanted: impl Fn(Pattern, usize) -> bool) -> Self {
        let patterns: Vec<_> =
            (0..1 << (order - 2).pow(2)).map(|mask| Pattern::of_mask(order, mask)).collect();
        let mut keys: Box<[bool; KEYS]> = bytemuck::zeroed_box();
        for (slot, key) in keys.iter_mut().zip(0..=u16::MAX) {
            *slot = water_of_key(key).is_some_and(|(mask, capacity)| {
                patterns.get(usize::from(mask)).is_some_and(|&pattern| wanted(pattern, capacity))
            });
        }
        Self { keys: Some(keys), centre: None }
    }

    /// A bit for each lane that matches.
    #[inline]
    pub fn lanes(&self, scored: &Scored) -> u64 {
        let mut lanes = scored.present;
        if let Some((cell, number)) = self.centre {
            lanes &= scored.lanes_with(cell, number);
        }
        if let Some(wanted) = self.keys.as_deref().filter(|_| lanes != 0) {
            lanes &= scored
                .water
                .keys
                .iter()
                .rev()
                .fold(0, |lanes, &key| 2 * lanes + u64::from(wanted[usize::from(key)]));
        }
        lanes
    }
}

/// Part of one task's output.
struct Chunk {
    bytes: Vec<u8>,
    ends_task: bool,
}

impl Chunk {
    const BYTES: usize = 1 << 17;
    /// How far a thread may run ahead of the reader.
    const WAITING: usize = 48;
}

impl Job {
    /// The number of squares that pass the filter.
    pub fn count(self, engine: &Engine, filter: &Filter) -> Result<u64> {
        let matcher = Matcher::new(self.order, filter)?;
        let add = |count: &mut u64, scored: &Scored| {
            *count += u64::from(matcher.lanes(scored).count_ones())
        };
        Ok(self.walk(engine, Shard::WHOLE, || 0, add)?.iter().sum())
    }

    /// Visits the squares that pass the filter, in Frénicle standard form, row by row, until `visit`
    /// breaks. Orders 3 and 4 come sorted, and order 5 in a fixed order.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use magicwater::{Class, Engine, Filter, Job};
    ///
    /// let mut squares = Vec::new();
    /// Job::new(3, Class::Magic)?.for_each(&Engine::default(), &Filter::default(), |square| {
    ///     squares.push(square.to_vec());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(squares, [[2, 7, 6, 9, 5, 1, 4, 3, 8]]);
    /// # Ok::<(), magicwater::Error>(())
    /// ```
    pub fn for_each(
        self,
        engine: &Engine,
        filter: &Filter,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<()> {
        let copy = |square: &[u8], bytes: &mut Vec<u8>| bytes.extend_from_slice(square);
        self.stream(engine, filter, &copy, &mut |bytes| {
            bytes.chunks_exact(self.order.pow(2)).try_for_each(&mut visit)
        })
    }

    /// Writes the squares of [`Job::for_each`], at most `limit` of them, one a line.
    pub fn write_list(
        self,
        engine: &Engine,
        filter: &Filter,
        limit: Option<u64>,
        out: &mut dyn Write,
    ) -> Result<()> {
        // Every line has the same numbers, and so the same length.
        let line = (1..=self.order.pow(2)).map(|number| number.ilog10() as u64 + 2).sum();
        let mut left = limit.map_or(u64::MAX, |limit| limit.saturating_mul(line));
        let mut written = Ok(());
        self.stream(engine, filter, &spell, &mut |bytes| {
            let bytes = &bytes[..left.min(bytes.len() as u64) as usize];
            left -= bytes.len() as u64;
            written = out.write_all(bytes);
            if left > 0 && written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(written?)
    }

    /// Encodes the squares on all threads, and hands the bytes to `take` in their fixed order.
    fn stream(
        self,
        engine: &Engine,
        filter: &Filter,
        encode: &(impl Fn(&[u8], &mut Vec<u8>) + Sync),
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<()> {
        let matcher = &Matcher::new(self.order, filter)?;
        let plan = &Plan::new(self.order, self.class, engine.level());
        if self.order < 5 {
            let mut bytes = Vec::new();
            sorted(plan, matcher).iter().for_each(|square| encode(square, &mut bytes));
            let _ = take(&bytes);
            return Ok(());
        }
        let (tasks, pool) = (&plan.tasks(), engine.pool()?);
        let threads = pool.current_num_threads();
        pool.in_place_scope(|scope| {
            // Tasks are dealt to the threads in turn, and their chunks are collected in the same turn.
            let start = |thread| {
                let (sender, receiver) = mpsc::sync_channel(Chunk::WAITING);
                let mine = tasks.iter().skip(thread).step_by(threads);
                scope.spawn(move |_| produce(plan, mine, matcher, encode, &sender));
                receiver
            };
            let receivers: Vec<_> = (0..threads).map(start).collect();
            let mut task = 0;
            while let Ok(chunk) = receivers[task % threads].recv() {
                if take(&chunk.bytes).is_break() {
                    break;
                }
                task += usize::from(chunk.ends_task);
                engine.report(task as f64 / tasks.len() as f64);
            }
        });
        Ok(())
    }
}

/// Walks some tasks and sends their squares, until nobody listens.
fn produce<'a>(
    plan: &Plan,
    tasks: impl Iterator<Item = &'a Task>,
    matcher: &Matcher,
    encode: impl Fn(&[u8], &mut Vec<u8>),
    sender: &SyncSender<Chunk>,
) {
    let mut walk = Walk::new(plan);
    let (mut bytes, mut heard) = (Vec::new(), true);
    for &task in tasks {
        let visit = &mut |scored: &Scored| {
            let lanes = if heard { matcher.lanes(scored) } else { 0 };
            if lanes == 0 {
                return;
            }
            let mut cells: [_; 25] = std::array::from_fn(|cell| scored.numbers(cell));
            standardise(&mut cells);
            for lane in ones(lanes) {
                encode(&std::array::from_fn::<_, 25, _>(|cell| cells[cell][lane % 64]), &mut bytes);
            }
            if bytes.len() >= Chunk::BYTES {
                let bytes = std::mem::replace(&mut bytes, Vec::with_capacity(Chunk::BYTES + 8192));
                heard = sender.send(Chunk { bytes, ends_task: false }).is_ok();
            }
        };
        walk.task(task, visit);
        walk.finish(visit);
        if sender.send(Chunk { bytes: std::mem::take(&mut bytes), ends_task: true }).is_err() {
            return;
        }
    }
}

/// All the matching squares of a small order.
fn sorted(plan: &Plan, matcher: &Matcher) -> Vec<Vec<u8>> {
    let (mut walk, mut squares) = (Walk::new(plan), Vec::new());
    let visit = &mut |scored: &Scored| {
        squares.extend(ones(matcher.lanes(scored)).map(|lane| scored.square(lane)));
    };
    plan.tasks().into_iter().for_each(|task| walk.task(task, visit));
    walk.finish(visit);
    squares.sort_unstable();
    squares
}

/// Appends a square as a line of text, with no branch on the length of a number.
#[inline(always)]
fn spell(square: &[u8], text: &mut Vec<u8>) {
    /// Each number's digits and a space, and last how many bytes that is.
    const SPELLINGS: [[u8; 4]; 256] = {
        let (mut spellings, mut number) = ([[0; 4]; 256], 0);
        while number < 100 {
            let (tens, units) = (b'0' + number / 10, b'0' + number % 10);
            spellings[number as usize] =
                if number < 10 { [units, b' ', 0, 2] } else { [tens, units, b' ', 3] };
            number += 1;
        }
        spellings
    };
    let start = text.len();
    text.extend_from_slice(&[0; 80]);
    let (line, mut end) = (&mut text[start..][..80], 0);
    for &number in square {
        let spelling = &SPELLINGS[usize::from(number)];
        line[end..][..4].copy_from_slice(spelling);
        end += usize::from(spelling[3]);
    }
    line[end - 1] = b'\n';
    text.truncate(start + end);
}

/// The place, from 1 to 880, of a magic square of order 4 in Frénicle's list.
pub fn frenicle_index(grid: &Grid) -> Option<usize> {
    static LIST: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        sorted(
            &Plan::new(4, Class::Magic, Engine::default().level()),
            &Matcher { keys: None, centre: None },
        )
    });
    grid.order().filter(|&order| order == 4)?;
    let mut numbers = grid
        .heights()
        .iter()
        .map(|&height| u8::try_from(height).ok())
        .collect::<Option<Vec<_>>>()?;
    standardise::<1>(numbers.as_chunks_mut().0);
    LIST.binary_search(&numbers).ok().map(|index| index + 1)
}
