//! The best known capacities of magic squares. They are for comparing with, and feed no result.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::store::table::Table;

/// The greatest published capacity of a magic square of one order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The order.
    pub order: usize,
    /// The capacity.
    pub capacity: u64,
    /// Whether no square can hold more. If not, it is only the best known.
    pub proved: bool,
    /// Where the figure comes from.
    pub source: String,
}

impl Record {
    /// The record of an order from 3 to 28.
    pub fn of(order: usize) -> Option<&'static Self> {
        static ALL: LazyLock<Vec<(u64, Record)>> = LazyLock::new(|| {
            let table = Table::new("records.csv", include_str!("../../data/records.csv"));
            table.rows("order,capacity,proved,source").expect("the built-in table is sound")
        });
        ALL.iter().map(|(_, record)| record).find(|record| record.order == order)
    }
}
