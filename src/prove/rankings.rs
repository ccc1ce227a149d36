//! The branching of step 2: the orders that a pattern's levels can have.

use super::exact::outline::Outline;
use super::exact::ranking::Ranking;
use super::hints::descent;

/// Steps of the descent for a ranking that can still be refined, and for one that cannot.
const STEPS_WHILE_PARTIAL: usize = 25;
const STEPS_WHEN_COMPLETE: usize = 200;

/// False only if no square with the pattern holds `least`.
pub(super) fn might_hold(outline: &Outline, least: u16) -> bool {
    survives(outline, &mut Vec::new(), least, descent::first_prices(outline))
}

/// Bounds a ranking, and then tries the next largest body at every place in it.
fn survives(outline: &Outline, ranked: &mut Vec<usize>, least: u16, mut prices: Vec<f64>) -> bool {
    let (next, mut ranking) = (ranked.len(), Ranking::new(outline, ranked));
    let complete = next == outline.bodies.len();
    let steps = if complete { STEPS_WHEN_COMPLETE } else { STEPS_WHILE_PARTIAL };
    if descent::rules_out(outline.rules, &mut ranking, least, &mut prices, steps) {
        return false;
    }
    complete
        || (0..=next).rev().any(|place| {
            ranked.insert(place, next);
            let survives = survives(outline, ranked, least, prices.clone());
            ranked.remove(place);
            survives
        })
}
