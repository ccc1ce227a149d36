//! The records, and the squares that can be set beside them.

use magicwater::{Class, Grid, Record, Search, Water, best_square};
use serde::Serialize;

use crate::code::Code;

/// A square of the numbers 1 to n², with what is needed to rank it.
#[derive(Serialize)]
pub struct Scored {
    square: Code,
    /// In the contest's format.
    text: String,
    order: usize,
    capacity: u64,
    /// Those of its classes that can be searched.
    classes: Vec<&'static str>,
}

impl Scored {
    /// Nothing, unless the grid is such a square.
    pub fn new(grid: &Grid) -> Option<Self> {
        let has = |class: &Class| class.faults(grid).next().is_none();
        has(&Class::Number).then(|| Self {
            square: Code::new(grid),
            text: grid.to_string(),
            order: grid.columns(),
            capacity: Water::on(grid).capacity() as u64,
            classes: Search::CLASSES.into_iter().filter(has).map(Class::name).collect(),
        })
    }
}

#[derive(Serialize)]
pub struct Published {
    capacity: u64,
    proved: bool,
    source: &'static str,
}

/// What is known of one class and order.
#[derive(Serialize)]
pub struct Shelf {
    class: &'static str,
    order: usize,
    record: Option<Published>,
    /// The project's best square.
    best: Option<Scored>,
}

/// Every class and order that can be searched.
pub fn shelves() -> Vec<Shelf> {
    let of_class = |class: Class| {
        let orders = Search::ORDERS.filter(move |&order| class.check_order(order).is_ok());
        orders.map(move |order| Shelf {
            class: class.name(),
            order,
            record: Record::of_class(class, order).map(|record| Published {
                capacity: record.capacity,
                proved: record.proved,
                source: &record.source,
            }),
            best: best_square(class, order).and_then(Scored::new),
        })
    };
    Search::CLASSES.into_iter().flat_map(of_class).collect()
}
