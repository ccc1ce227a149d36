//! Published capacities, and the project's own best squares. They are for comparing with, and feed
//! no result.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::class::Class;
use super::grid::Grid;

/// The greatest published capacity of a square of one class and order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The class.
    #[serde(deserialize_with = "class_by_name")]
    pub class: Class,
    /// The order.
    pub order: usize,
    /// The capacity.
    pub capacity: u64,
    /// Whether no square can hold more. If not, it is only the best known.
    pub proved: bool,
    /// Where the figure comes from.
    pub source: String,
}

fn class_by_name<'de, D: Deserializer<'de>>(field: D) -> Result<Class, D::Error> {
    String::deserialize(field)?.parse().map_err(de::Error::custom)
}

impl Record {
    /// The record among magic squares of an order from 3 to 28.
    pub fn of(order: usize) -> Option<&'static Self> {
        Self::of_class(Class::Magic, order)
    }

    /// The record of a class and order, if one has been published.
    ///
    /// ```
    /// use magicwater::{Class, Record};
    ///
    /// let record = Record::of_class(Class::Associative, 7).unwrap();
    /// assert_eq!((record.capacity, &*record.source), (361, "OEIS A261798"));
    /// assert_eq!(Record::of_class(Class::Pandiagonal, 7), None);
    /// ```
    pub fn of_class(class: Class, order: usize) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<Record>> = LazyLock::new(|| {
            let table = csv::Reader::from_reader(&include_bytes!("../../data/records.csv")[..]);
            table.into_deserialize().map(|row| row.expect("the built-in table is sound")).collect()
        });
        ALL.iter().find(|record| (record.class, record.order) == (class, order))
    }
}

/// The best square of a class and order that this project has found, if it keeps one.
///
/// ```
/// use magicwater::{Class, Water, best_square};
///
/// let square = best_square(Class::Magic, 7).unwrap();
/// assert_eq!(Water::on(square).capacity(), 418);
/// ```
pub fn best_square(class: Class, order: usize) -> Option<&'static Grid> {
    /// Each file has a square on each line, in the contest's format.
    const FILES: [(Class, &str); 5] = [
        (Class::Magic, include_str!("../../data/best-squares.txt")),
        (Class::SemiMagic, include_str!("../../data/best-semi-magic.txt")),
        (Class::Associative, include_str!("../../data/best-associative.txt")),
        (Class::Pandiagonal, include_str!("../../data/best-pandiagonal.txt")),
        (Class::Number, include_str!("../../data/best-number.txt")),
    ];
    static ALL: LazyLock<Vec<(Class, Grid)>> = LazyLock::new(|| {
        let square = |line: &str| {
            let numbers = line.split(['(', ',', ')', ' ']).filter_map(|word| word.parse().ok());
            Grid::square(&numbers.collect::<Vec<u32>>())
        };
        let lines = |(class, text): (_, &'static str)| text.lines().map(move |line| (class, line));
        FILES.into_iter().flat_map(lines).map(|(class, line)| (class, square(line))).collect()
    });
    let mut squares = ALL.iter().filter(|(of, _)| *of == class).map(|(_, square)| square);
    squares.find(|square| square.columns() == order)
}
