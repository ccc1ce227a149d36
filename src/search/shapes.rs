//! Annealing over shapes, by their ratings.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::HashMap;

use super::moves::nudge;
use crate::bound::placing::Layout;
use crate::bound::prices::Zones;
use crate::bound::rating::Rater;
use crate::bound::shape::{Body, Shape};
use crate::run::random::Random;

/// Ratings closer than this are taken as equal: they are found to a tolerance.
pub(super) const TIE: f64 = 0.05;

/// A shape with its rating, and the prices that give it.
#[derive(Clone)]
pub(super) struct Rated {
    pub shape: Shape,
    pub rating: f64,
    pub prices: Vec<f64>,
}

/// Rates shapes with prices on some lines, each time starting from the prices that last served.
struct Judge<'a> {
    layout: Layout<'a>,
    rater: Rater,
    prices: Vec<f64>,
    trial_prices: Vec<f64>,
    /// What each shape is known not to exceed, and whether that is its rating. A cool walk proposes
    /// the same shapes again and again.
    known: HashMap<u64, (f64, bool)>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Judge<'a> {
    fn new(zones: &'a Zones, stop: &'a dyn Fn() -> bool) -> Self {
        let (layout, prices) = (Layout::new(zones), zones.first_prices());
        Self {
            layout,
            rater: Rater::default(),
            trial_prices: prices.clone(),
            prices,
            known: HashMap::new(),
            stop,
        }
    }

    /// The shape's rating, unless it is under `floor`.
    fn rate(&mut self, shape: &Shape, floor: f64) -> Option<f64> {
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(shape);
        let (ceiling, exact) = self.known.entry(key).or_insert((f64::MAX, false));
        if *ceiling >= floor && !*exact {
            self.layout.set(shape);
            self.trial_prices.copy_from_slice(&self.prices);
            *ceiling = self.rater.rate(&mut self.layout, &mut self.trial_prices, floor, self.stop);
            *exact = *ceiling >= floor;
            if *exact {
                self.prices.copy_from_slice(&self.trial_prices);
            }
        }
        Some(*ceiling).filter(|&rating| rating >= floor)
    }
}

pub(super) struct Sculptor<'a> {
    quick: Judge<'a>,
    thorough: Judge<'a>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Sculptor<'a> {
    pub fn new(quick: &'a Zones, thorough: &'a Zones, stop: &'a dyn Fn() -> bool) -> Self {
        Self { quick: Judge::new(quick, stop), thorough: Judge::new(thorough, stop), stop }
    }

    /// The best shape met in so many moves, cooling from `heat`.
    pub fn anneal(mut self, mut now: Shape, heat: f64, moves: u64, random: &mut Random) -> Rated {
        let order = now.order();
        let cold = (0.4 * heat).clamp(0.3, 2.0);
        let (mut next, mut best, mut body) = (now.clone(), now.clone(), Body::default());
        let (mut rating, mut best_rating, mut temperature) = (f64::MIN, f64::MIN, heat);
        for made in 0..moves {
            if made % 64 == 0 {
                temperature = heat * (cold / heat).powf(made as f64 / moves as f64);
                if (self.stop)() {
                    break;
                }
            }
            if made > 0 {
                next.rows.clone_from(&now.rows);
                next.favours.clone_from(&now.favours);
                nudge(&mut next, &mut body, random);
            }
            let floor = rating - temperature * random.exponential();
            let mut verdict = self.quick.rate(&next, floor);
            // The smaller the square, the more often an inner line is the one that binds.
            if verdict.is_some_and(|quick| order <= 9 || (order <= 14 && quick > best_rating + TIE))
            {
                verdict = self.thorough.rate(&next, floor);
            }
            let Some(verdict) = verdict else { continue };
            rating = verdict;
            std::mem::swap(&mut now, &mut next);
            if rating > best_rating {
                (best, best_rating) = (now.clone(), rating);
            }
        }
        // Rated afresh, so that the prices are its own.
        self.thorough.known.clear();
        let rating = self.thorough.rate(&best, f64::MIN).unwrap_or(f64::MIN);
        Rated { shape: best, rating, prices: self.thorough.prices }
    }
}
