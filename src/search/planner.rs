//! What to try next: a population of shapes that is bred and refined, and filled where that could
//! beat the best square so far.

use super::moves::{crossed, fresh};
use super::shapes::{Rated, TIE};
use crate::bound::shape::Shape;
use crate::run::random::Random;
use crate::square::check::faults;
use crate::square::grid::Grid;
use crate::water::Water;

/// Shapes kept for filling.
const CANDIDATES: usize = 64;
/// Shapes kept for breeding.
const POPULATION: usize = 12;
/// After this many shapes with no new best, the population has settled, and a new one is started.
const PATIENCE: u32 = 700;
/// What a step is worth, so that steps take about the same time whatever they are spent on.
pub(super) const STEPS_PER_MOVE: u64 = 10;
pub(super) const SWAPS_PER_STEP: u64 = 20;
/// The usual lengths of trials.
const MOVES_PER_CELL: f64 = 6.0;
const SWAPS_PER_CELL: f64 = 6000.0;

/// A piece of work for one thread.
pub(super) struct Trial {
    pub kind: Kind,
    /// Its length, in steps of about a microsecond's work.
    pub steps: u64,
    pub random: Random,
}

pub(super) enum Kind {
    /// Anneals a shape. The result competes with the member that it came from, if any.
    Sculpt { start: Shape, heat: f64, parent: Option<usize> },
    /// Looks for numbers that keep a shape's promise.
    Fill(Rated),
}

pub(super) enum Finding {
    Shape { rated: Rated, parent: Option<usize> },
    Square(Option<Grid>),
}

struct Candidate {
    rated: Rated,
    /// The same in all orientations.
    identity: Vec<u64>,
    attempts: u32,
}

pub(super) struct Campaign {
    order: usize,
    seed: u64,
    trials: u64,
    members: Vec<Rated>,
    stalled: u32,
    candidates: Vec<Candidate>,
    /// Where the user's square leads, until it has been tried.
    lead: Option<Shape>,
    pub best: Grid,
    pub capacity: u128,
}

impl Campaign {
    pub fn new(seed: u64, start: Grid, follow: bool) -> Self {
        let water = Water::on(&start);
        let (capacity, lead) = (water.capacity(), follow.then(|| Shape::of(&water)));
        Self {
            order: start.columns(),
            seed,
            trials: 0,
            members: Vec::new(),
            stalled: 0,
            candidates: Vec::new(),
            lead,
            best: start,
            capacity,
        }
    }

    /// The next trial. When `closing`, there is no more time for new shapes to pay off.
    pub fn plan(&mut self, closing: bool) -> Trial {
        let mut random = Random::new(self.seed, self.trials);
        self.trials += 1;
        // Trials start short, so that a short search still finishes some.
        let effort = ((self.trials as f64 + 3.0) / 40.0).powi(2).min(1.0);
        let cells = (self.order * self.order) as f64;
        if (closing || self.trials.is_multiple_of(3))
            && let Some(candidate) = self.most_promising()
        {
            let swaps =
                SWAPS_PER_CELL * cells * effort.max(0.1) * f64::from(1 + candidate.attempts.min(8));
            candidate.attempts += 1;
            return Trial {
                kind: Kind::Fill(candidate.rated.clone()),
                steps: swaps as u64 / SWAPS_PER_STEP,
                random,
            };
        }
        let moves = MOVES_PER_CELL * cells * effort * (0.5 + random.unit());
        Trial {
            kind: self.sculpting(&mut random),
            steps: (moves as u64 + 1) * STEPS_PER_MOVE,
            random,
        }
    }

    fn sculpting(&mut self, random: &mut Random) -> Kind {
        if let Some(start) = self.lead.take() {
            return Kind::Sculpt { start, heat: 1.0, parent: None };
        }
        // A wall one cell longer lowers a body by one, so the barriers between shapes grow with the area.
        let hottest = 1.0 + 0.007 * (self.order * self.order) as f64;
        if self.members.len() < POPULATION || random.below(10) == 0 {
            return Kind::Sculpt { start: fresh(self.order, random), heat: hottest, parent: None };
        }
        let mut better_of_two = || {
            let (a, b) = (random.below(POPULATION), random.below(POPULATION));
            if self.members[a].rating >= self.members[b].rating { a } else { b }
        };
        let (parent, mate) = (better_of_two(), better_of_two());
        let own = &self.members[parent].shape;
        let start = if random.below(5) > 0 {
            crossed(own, &self.members[mate].shape, random)
        } else {
            own.clone()
        };
        Kind::Sculpt { start, heat: hottest * 0.4_f64.powf(random.unit()), parent: Some(parent) }
    }

    /// The candidate that promises most, allowing for the attempts that have failed.
    fn most_promising(&mut self) -> Option<&mut Candidate> {
        let to_beat = self.capacity as f64 + 1.0 - TIE;
        self.candidates.retain(|candidate| candidate.rated.rating > to_beat);
        let hope = |candidate: &Candidate| {
            (candidate.rated.rating - to_beat + 1.0) / f64::from(1 + candidate.attempts).powi(2)
        };
        self.candidates.iter_mut().max_by(|a, b| hope(a).total_cmp(&hope(b)))
    }

    /// Takes note of a trial's result, and says whether it is a new best square.
    pub fn record(&mut self, finding: Finding) -> bool {
        match finding {
            Finding::Shape { rated, parent } => {
                self.admit(&rated, parent);
                self.nominate(rated);
                false
            }
            Finding::Square(square) => {
                let Some(square) = square.filter(|square| faults(square).next().is_none()) else {
                    return false;
                };
                let capacity = Water::on(&square).capacity();
                let better = capacity > self.capacity;
                if better {
                    (self.best, self.capacity) = (square, capacity);
                }
                better
            }
        }
    }

    /// A child can replace only its parent, which keeps the population from becoming one family.
    fn admit(&mut self, rated: &Rated, parent: Option<usize>) {
        let is_best = self.members.iter().all(|member| rated.rating > member.rating + TIE);
        self.stalled = if is_best { 0 } else { self.stalled + 1 };
        if self.stalled > PATIENCE {
            self.members.clear();
            return;
        }
        if self.members.len() < POPULATION {
            return self.members.push(rated.clone());
        }
        let weakest = || {
            (0..self.members.len())
                .min_by(|&a, &b| self.members[a].rating.total_cmp(&self.members[b].rating))
        };
        if let Some(rival) =
            parent.or_else(weakest).filter(|&rival| rated.rating > self.members[rival].rating - TIE)
        {
            self.members[rival] = rated.clone();
        }
    }

    fn nominate(&mut self, rated: Rated) {
        let identity = rated.shape.identity();
        if self
            .candidates
            .iter()
            .any(|known| known.identity == identity && known.rated.rating > rated.rating - TIE)
        {
            return;
        }
        self.candidates.push(Candidate { rated, identity, attempts: 0 });
        self.candidates.sort_by(|a, b| b.rated.rating.total_cmp(&a.rated.rating));
        self.candidates.truncate(CANDIDATES);
    }
}
