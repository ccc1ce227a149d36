//! Priced placings: what a shape of wet cells can hold when line sums are priced, not required.

pub(crate) mod constraints;
pub(crate) mod horn;
pub(crate) mod placing;
pub(crate) mod prices;
pub(crate) mod rating;
pub(crate) mod shape;
mod simplex;
#[cfg(test)]
mod tests;
