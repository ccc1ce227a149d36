//! Horn's rule: the best way to hand out the numbers, from the greatest down.
//!
//! Each cell has a *worth*, and earns its worth times its number. Each body of water has a worth
//! too, which it earns times its level: the last number handed out once its own wall, and those of
//! all higher bodies, are complete. That is scheduling with tree-like precedence, which W. A. Horn
//! solved:
//!
//! 1. Left free, cells go in order of falling worth: exchanging two neighbours shows it.
//! 2. A level is richer than the poorest cell that it waits for, so it follows that cell at once.
//!    The two become one *run*, whose rate is their total worth per cell.
//! 3. A run that is as rich as the poorest run that it waits for swallows that one too.
//!
//! Take five cells. A body of worth 4 has the wall a, b, c, of worths 3, 0 and -1. The cells d and
//! e, of worths 2 and 1, are free.
//!
//! ```text
//! the level waits for c:   [c level]    rate (-1 + 4) / 1 = 3, no poorer than b
//! so it swallows b:        [b c level]  rate (0 - 1 + 4) / 2 = 1.5, poorer than a
//! by falling rate:         a, d, [b c level], e
//! numbers:                 5  4   3 2  (2)    1      15 + 8 + 0 - 2 + 8 + 1 = 30
//! ```
//!
//! Worths are whole numbers and rates are compared by cross-multiplying, so the rule is exact. A
//! run's worth times another's cells must fit in 63 bits.

/// Items that follow each other, as a list linked through [`Schedule::next`].
#[derive(Clone, Copy)]
struct Run {
    worth: i64,
    cells: i64,
    first: u16,
    last: u16,
}

impl Run {
    #[inline]
    fn is_richer_than(&self, other: &Self) -> bool {
        self.worth * other.cells > other.worth * self.cells
    }
}

/// The order in which numbers are handed out to *items*: lots of like cells, and levels. The caller
/// numbers them. Add each body's new wall cells and then its level, from the highest body down, and
/// last the cells that wall nothing.
#[derive(Default)]
pub(crate) struct Schedule {
    /// By falling rate.
    runs: Vec<Run>,
    /// For each item, the next of its run.
    next: Vec<u16>,
}

impl Schedule {
    /// Starts again, for items numbered below `items`.
    #[inline]
    pub fn reset(&mut self, items: usize) {
        assert!(items <= usize::from(u16::MAX));
        self.runs.clear();
        self.next.resize(items, 0);
    }

    /// Adds a lot of `count` cells, each of this worth. Every level added later waits for it.
    #[inline]
    pub fn add_cells(&mut self, item: usize, count: u16, worth: i64) {
        let run = Self::lot(item, count, worth);
        let mut place = self.runs.len();
        self.runs.push(run);
        while place > 0 && run.is_richer_than(&self.runs[place - 1]) {
            self.runs[place] = self.runs[place - 1];
            place -= 1;
        }
        self.runs[place] = run;
    }

    /// Adds a level of positive worth, which waits for all that was added before it.
    #[inline]
    pub fn add_level(&mut self, item: usize, worth: i64) {
        debug_assert!(worth > 0 && !self.runs.is_empty(), "a body has cells and a wall");
        let mut run = Run { worth, cells: 0, first: item as u16, last: item as u16 };
        while let Some(before) = self.runs.pop_if(|before| !before.is_richer_than(&run)) {
            self.next[usize::from(before.last)] = run.first;
            run.worth += before.worth;
            run.cells += before.cells;
            run.first = before.first;
        }
        self.runs.push(run);
    }

    /// Does as [`Schedule::add_cells`] for each item, count and worth; faster when they are many.
    #[inline]
    pub fn add_all_cells(&mut self, lots: impl IntoIterator<Item = (usize, u16, i64)>) {
        self.runs
            .extend(lots.into_iter().map(|(item, count, worth)| Self::lot(item, count, worth)));
        self.runs.sort_by(|a, b| (b.worth * a.cells).cmp(&(a.worth * b.cells)));
    }

    #[inline]
    fn lot(item: usize, count: u16, worth: i64) -> Run {
        debug_assert!(count > 0, "an empty lot has no rate");
        let cells = i64::from(count);
        Run { worth: worth * cells, cells, first: item as u16, last: item as u16 }
    }

    /// The items in their best order, from the greatest number down.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = usize> {
        let of_run = move |run: &Run| {
            let last = run.last;
            let after = move |&item: &u16| (item != last).then(|| self.next[usize::from(item)]);
            std::iter::successors(Some(run.first), after)
        };
        self.runs.iter().flat_map(of_run).map(usize::from)
    }
}

#[cfg(test)]
mod tests {
    use super::Schedule;
    use crate::run::random::Random;

    /// What the numbers earn. Each body has its worth, and waits for the first so many cells.
    fn earnings(numbers: &[i64], worths: &[i64], bodies: &[(usize, i64)]) -> i64 {
        let level = |cells: usize| numbers[..cells].iter().min().unwrap();
        let cells: i64 = numbers.iter().zip(worths).map(|(number, worth)| number * worth).sum();
        cells + bodies.iter().map(|&(cells, worth)| worth * level(cells)).sum::<i64>()
    }

    fn by_horn(worths: &[i64], bodies: &[(usize, i64)]) -> Vec<i64> {
        let (mut schedule, count, mut added) = (Schedule::default(), worths.len(), 0);
        schedule.reset(count + bodies.len());
        for (body, &(cells, worth)) in bodies.iter().enumerate() {
            (added..cells).for_each(|cell| schedule.add_cells(cell, 1, worths[cell]));
            schedule.add_level(count + body, worth);
            added = cells;
        }
        schedule.add_all_cells((added..count).map(|cell| (cell, 1, worths[cell])));
        let mut numbers = vec![0; count];
        let cells = schedule.items().filter(|&item| item < count);
        cells.zip((1..=count as i64).rev()).for_each(|(cell, number)| numbers[cell] = number);
        numbers
    }

    fn by_trying_all(numbers: &mut [i64], from: usize, earn: &dyn Fn(&[i64]) -> i64) -> i64 {
        let mut best = earn(numbers);
        for other in from..numbers.len() {
            numbers.swap(from, other);
            best = best.max(by_trying_all(numbers, from + 1, earn));
            numbers.swap(from, other);
        }
        best
    }

    #[test]
    fn the_example_of_the_module_earns_30() {
        let (worths, bodies) = ([3, 0, -1, 2, 1], [(3, 4)]);
        assert_eq!(by_horn(&worths, &bodies), [5, 3, 2, 4, 1]);
        assert_eq!(earnings(&[5, 3, 2, 4, 1], &worths, &bodies), 30);
    }

    #[test]
    fn no_permutation_earns_more() {
        for case in 0..600 {
            let mut random = Random::new(1, case);
            let count = 2 + random.below(6);
            let worths: Vec<_> = (0..count).map(|_| random.below(9) as i64 - 4).collect();
            let mut bodies: Vec<_> = (0..random.below(4))
                .map(|_| (1 + random.below(count), 1 + random.below(8) as i64))
                .collect();
            bodies.sort_by_key(|&(cells, _)| cells);
            let earn = |numbers: &[i64]| earnings(numbers, &worths, &bodies);
            let mut numbers = by_horn(&worths, &bodies);
            assert_eq!(earn(&numbers), by_trying_all(&mut numbers, 0, &earn), "case {case}");
        }
    }
}
