//! Statistics of a distribution of capacities.

/// How many squares hold each capacity, counted or estimated. There is at least one square.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    squares: Vec<f64>,
    total: f64,
}

impl Distribution {
    /// From the squares of each capacity, from 0 to the greatest. Exact counts stay exact: the
    /// largest census is far below 2^53.
    pub(crate) fn new(squares: impl IntoIterator<Item = f64>) -> Option<Self> {
        let squares: Vec<_> = squares.into_iter().collect();
        let total = squares.iter().sum();
        (total > 0.0).then_some(Self { squares, total })
    }

    /// The number of squares of each capacity, from 0 to the maximum.
    pub fn squares(&self) -> &[f64] {
        &self.squares
    }

    /// The number of squares in all.
    pub fn total(&self) -> f64 {
        self.total
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.squares
            .iter()
            .zip(0..)
            .map(|(squares, capacity)| squares * of(capacity.into()))
            .sum::<f64>()
            / self.total
    }

    /// The mean capacity.
    pub fn mean(&self) -> f64 {
        self.average(|capacity| capacity)
    }

    /// The standard deviation of the whole population.
    pub fn standard_deviation(&self) -> f64 {
        let mean = self.mean();
        self.average(|capacity| (capacity - mean) * (capacity - mean)).sqrt()
    }

    /// The least capacity that at least half of the squares do not exceed.
    pub fn median(&self) -> usize {
        let mut so_far = 0.0;
        let below_half = |&squares: &&f64| {
            so_far += squares;
            2.0 * so_far < self.total
        };
        self.squares.iter().take_while(below_half).count()
    }

    /// The commonest capacity; among equals, the least.
    pub fn mode(&self) -> usize {
        (0..self.squares.len())
            .fold(0, |mode, next| if self.squares[next] > self.squares[mode] { next } else { mode })
    }

    /// The least capacity.
    pub fn minimum(&self) -> usize {
        self.squares.iter().take_while(|&&squares| squares == 0.0).count()
    }

    /// The greatest capacity.
    pub fn maximum(&self) -> usize {
        self.squares.len() - 1
    }

    /// The share of squares that hold nothing.
    pub fn dry_share(&self) -> f64 {
        self.squares[0] / self.total
    }
}
