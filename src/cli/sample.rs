use clap::Args;
use magicwater::{Class, RandomSquares};

use super::options::{self, Machine};
use super::{Answer, Out, Outcome};

#[derive(Args)]
#[command(after_help = "Example: magicwater sample 8 --count 100 | magicwater score --format csv")]
pub struct Sample {
    /// The order, from 3 to 32
    order: usize,
    /// The class of square
    #[arg(long, default_value_t, value_parser = options::one_of::<Class>(DRAWN_CLASSES))]
    class: Class,
    /// How many squares to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed. The same seed gives the same squares
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    machine: Machine,
}

/// The classes that can be sampled or estimated.
pub const DRAWN_CLASSES: [&str; 3] = ["magic", "semi-magic", "number"];

impl Sample {
    pub fn run(self, out: Out) -> Outcome {
        let squares = RandomSquares::new(self.class, self.order, self.seed)?;
        squares.write(&self.machine.engine()?, self.count, out)?;
        Ok(Answer::Yes)
    }
}
