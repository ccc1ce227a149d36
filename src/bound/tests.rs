use std::sync::Arc;

use microlp::{ComparisonOp, OptimizationDirection};

use super::constraints::Constraints;
use super::placing::Placing;
use super::prices::Zones;
use super::rating::{REACH, Rater};
use super::shape::{Basin, BasinFinder, Shape};
use super::simplex::dot;
use crate::run::random::Random;
use crate::square::class::Class;
use crate::square::records::best_square;
use crate::water::Water;

/// A shape and an order of walls, with every line priced.
struct PricedShape {
    constraints: Constraints,
    zones: Arc<Zones>,
    shape: Shape,
    /// From the highest down.
    basins: Vec<Basin>,
    placing: Placing,
}

impl PricedShape {
    fn new<K: Ord>(class: Class, shape: Shape, rank: impl FnMut(&Basin) -> K) -> Self {
        let constraints = Constraints::new(class, shape.order());
        let zones = Arc::new(Zones::new(&constraints, shape.order()));
        let mut basins = BasinFinder::default().find(&shape).to_vec();
        basins.sort_by_cached_key(rank);
        let mut placing = Placing::new(zones.clone());
        placing.set(&shape, &basins, &(0..basins.len()).collect::<Vec<_>>());
        Self { constraints, zones, shape, basins, placing }
    }

    fn random(classes: &[Class], random: &mut Random) -> Self {
        let (class, order) = (classes[random.below(classes.len())], [4, 5, 7][random.below(3)]);
        let wet: Vec<_> = (0..order * order).map(|_| random.below(5) < 2).collect();
        let shape = Shape::new(order, |row, column| wet[row * order + column]);
        Self::new(class, shape, |_| random.bits())
    }

    /// The promise and the priced lines' excesses. With `in_order`, no level passes an earlier one.
    fn recount(&self, numbers: &[u16], in_order: bool) -> (f64, Vec<f64>) {
        let (order, number) = (self.shape.order(), |cell: usize| f64::from(numbers[cell]));
        let (mut promise, mut level) = (0.0, f64::MAX);
        for basin in &self.basins {
            let wall = basin.wall.iter().map(|&cell| number(cell.into()));
            level = wall.fold(if in_order { level } else { f64::MAX }, f64::min);
            promise += basin.cells().map(|cell| level - number(cell)).sum::<f64>();
        }
        let lines = self.zones.lines.iter().map(|&place| self.constraints.lines[place]);
        let excess =
            lines.map(|line| line.cells(order).map(number).sum::<f64>() - line.total(order) as f64);
        (promise, excess.collect())
    }

    fn price(&mut self, prices: &[f64]) -> (f64, Vec<f64>) {
        let mut excess = vec![0.0; prices.len()];
        (self.placing.price(prices, &mut excess), excess)
    }

    fn rating(&mut self) -> f64 {
        let mut prices = self.zones.first_prices.clone();
        Rater::default().rate(&mut self.placing, &mut prices, f64::MIN, 1e-3)
    }
}

const UNPAIRED: [Class; 4] = [Class::Magic, Class::SemiMagic, Class::Pandiagonal, Class::Number];

#[test]
fn a_placing_earns_what_it_says_and_no_swap_earns_more() {
    for case in 0..100 {
        let mut random = Random::new(1, case);
        let mut case = PricedShape::random(&UNPAIRED, &mut random);
        let prices: Vec<_> = case.zones.lines.iter().map(|_| 2.0 * random.unit() - 1.0).collect();
        let mut numbers = case.placing.numbers(&case.shape, &prices, &mut random);
        let (promise, excess) = case.price(&prices);
        assert_eq!(case.recount(&numbers, true), (promise, excess.clone()));
        for (a, b) in (0..numbers.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            numbers.swap(a, b);
            let other = case.recount(&numbers, true);
            assert!(other.0 + dot(&prices, &other.1) < promise + dot(&prices, &excess) + 1e-4);
            numbers.swap(a, b);
        }
    }
}

#[test]
fn a_paired_placing_keeps_its_pairs_and_earns_what_it_says_unless_a_basin_is_sunk() {
    let mut standing = 0;
    for case in 0..300 {
        let mut random = Random::new(2, case);
        let mut case = PricedShape::random(&[Class::Associative, Class::Ultramagic], &mut random);
        let prices: Vec<_> = case.zones.lines.iter().map(|_| 2.0 * random.unit() - 1.0).collect();
        let numbers = case.placing.numbers(&case.shape, &prices, &mut random);
        assert!(case.constraints.has_pairing(&numbers));
        let (said, counted) = (case.price(&prices), case.recount(&numbers, true));
        assert_eq!(said.1, counted.1);
        let walls: Vec<_> = case.basins.iter().flat_map(|basin| basin.wall.clone()).collect();
        if walls.iter().all(|cell| !walls.contains(&(numbers.len() as u16 - 1 - cell))) {
            assert_eq!(said.0, counted.0);
            standing += usize::from(!walls.is_empty());
        }
    }
    assert!(standing >= 10, "{standing}");
}

/// Plain cutting planes, each time solved from nothing by another's simplex method.
#[test]
fn the_rating_is_what_an_independent_solver_finds() {
    for case in 0..30 {
        let classes = [Class::Magic, Class::SemiMagic, Class::Associative];
        let mut case = PricedShape::random(&classes, &mut Random::new(3, case));
        let mut programme = microlp::Problem::new(OptimizationDirection::Minimize);
        let height = programme.add_var(1.0, (-1e6, 1e6));
        let mut prices = case.zones.first_prices.clone();
        let boxed = |price: &f64| programme.add_var(0.0, (price - REACH, price + REACH));
        let variables: Vec<_> = prices.iter().map(boxed).collect();
        let mut lowest = f64::MIN;
        loop {
            let (promise, excess) = case.price(&prices);
            if promise + dot(&prices, &excess) < lowest + 1e-3 {
                break;
            }
            let terms = variables.iter().zip(excess).map(|(&price, excess)| (price, -excess));
            programme.add_constraint(terms.chain([(height, 1.0)]), ComparisonOp::Ge, promise);
            let solution = programme.solve().unwrap().into_solution().unwrap();
            prices = variables.iter().map(|&price| solution[price]).collect();
            lowest = solution.objective();
        }
        let rating = case.rating();
        assert!((rating - lowest).abs() < 0.01, "{rating} against {lowest}");
    }
}

#[test]
fn no_square_holds_more_than_the_rating_of_its_own_shape_and_order_of_walls() {
    for order in 4..=12 {
        let square = best_square(Class::Magic, order).unwrap();
        let water = Water::on(square);
        let level = |basin: &Basin| -water.levels()[basin.cells().next().unwrap()];
        let mut case = PricedShape::new(Class::Magic, Shape::of(&water), level);
        let numbers: Vec<_> = square.heights().iter().map(|&number| number as u16).collect();
        let capacity = water.capacity() as f64;
        assert_eq!(case.recount(&numbers, false).0, capacity);
        let rating = case.rating();
        assert!((capacity - 1e-3..capacity + 3.0).contains(&rating), "{order}: {rating}");
    }
}

#[test]
fn the_example_of_the_manual_is_rated_four_and_a_half() {
    let mut case = PricedShape::new(Class::SemiMagic, Shape::new(3, |_, _| true), |_| ());
    assert_eq!(case.price(&[0.0; 4]).0, 5.0);
    let (promise, excess) = case.price(&[0.25; 4]);
    assert_eq!(promise + dot(&[0.25; 4], &excess), 4.5);
    assert!((case.rating() - 4.5).abs() < 0.01);
}
