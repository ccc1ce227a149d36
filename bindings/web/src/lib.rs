//! The core as WebAssembly. Each of the lab's workers makes one [`Lab`], and asks it questions in
//! JSON. `src/report/lab/types.d.ts` has the same requests and replies for the scripts.

mod catalogue;
mod code;
mod reading;
mod view;

use magicwater::{Budget, Class, Drawing, Engine, Job, Mask, Search, Searching, Shard, Water};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::code::Code;
use self::view::View;

/// A reply, or a message for the user.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    /// The records and the project's best squares.
    Catalogue,
    /// The grids in the attached bytes.
    Read {
        name: String,
        shape: String,
    },
    /// The contest entries in the attached bytes.
    Import {
        name: String,
    },
    /// All that is shown of a grid, after an edit if there is one.
    View {
        square: Code,
        class: String,
        edit: Option<Edit>,
    },
    Draw {
        square: Code,
    },
    /// Starts a search, in place of any other.
    Begin {
        order: usize,
        class: String,
        seed: u32,
        from: Option<Code>,
        pattern: Option<String>,
    },
    Advance {
        steps: u32,
    },
    /// One shard of a census.
    Tally {
        order: usize,
        class: String,
        shard: u64,
        shards: u64,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Edit {
    Swap(usize, usize),
    Rotate,
    Transpose,
    Complement,
}

/// One worker's state: its search, if it has begun one.
#[wasm_bindgen]
#[derive(Default)]
pub struct Lab {
    searching: Option<Searching>,
    /// The capacity of the square that was last reported.
    reported: Option<u128>,
}

#[wasm_bindgen]
impl Lab {
    /// A lab with no search under way.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request, or throws a message for the user. `bytes` are the file to read, if any.
    pub fn answer(&mut self, request: &str, bytes: &[u8]) -> std::result::Result<String, String> {
        let request = serde_json::from_str(request).map_err(|why| why.to_string())?;
        self.reply(request, bytes).map(|reply| reply.to_string()).map_err(|why| why.to_string())
    }
}

impl Lab {
    fn reply(&mut self, request: Request, bytes: &[u8]) -> Result<Value> {
        Ok(match request {
            Request::Catalogue => json!(catalogue::shelves()),
            Request::Read { name, shape } => json!(reading::grids(&name, &shape, bytes)?),
            Request::Import { name } => json!(reading::entries(&name, bytes)),
            Request::View { square, class, edit } => {
                let grid = square.grid()?;
                let grid = match edit {
                    None => grid,
                    Some(Edit::Swap(one, other)) => swapped(&grid, one, other)?,
                    Some(Edit::Rotate) => grid.rotated(),
                    Some(Edit::Transpose) => grid.transposed(),
                    Some(Edit::Complement) => grid.complement(),
                };
                json!(View::new(&grid, class.parse()?))
            }
            Request::Draw { square } => {
                let mut drawing = Drawing::default();
                drawing.add_bare(&Water::on(&square.grid()?))?;
                json!(drawing.finish())
            }
            Request::Begin { order, class, seed, from, pattern } => {
                let endless = Budget::Count(u64::MAX);
                let mut search =
                    Search::new(order, endless, seed.into())?.of_class(class.parse()?)?;
                if let Some(picture) = pattern {
                    search = search.with_pattern(Mask::parse(order, &picture)?)?;
                }
                if let Some(square) = from {
                    search = search.starting_from(square.grid()?)?;
                }
                *self = Self { searching: Some(search.begin()), reported: None };
                self.advance(0)?
            }
            Request::Advance { steps } => self.advance(steps)?,
            Request::Tally { order, class, shard, shards } => {
                tally(order, class.parse()?, Shard::new(shard, shards)?)?
            }
        })
    }

    /// Searches on, and reports the best square if it is new.
    fn advance(&mut self, steps: u32) -> Result<Value> {
        let searching = self.searching.as_mut().ok_or("no search has begun")?;
        searching.advance(steps.into());
        let is_new = searching.capacity() > self.reported;
        self.reported = searching.capacity();
        let better = searching.best().filter(|_| is_new).and_then(catalogue::Scored::new);
        Ok(json!({ "better": better, "finished": searching.is_finished() }))
    }
}

fn swapped(grid: &magicwater::Grid, one: usize, other: usize) -> Result<magicwater::Grid> {
    let mut heights = grid.heights().to_vec();
    if one.max(other) >= heights.len() {
        return Err("that cell is off the grid".into());
    }
    heights.swap(one, other);
    Ok(magicwater::Grid::new(grid.columns(), heights)?)
}

fn tally(order: usize, class: Class, shard: Shard) -> Result<Value> {
    let census = Job::new(order, class)?.tally(&Engine::default(), shard)?;
    let found = census.patterns().filter(|(_, capacities)| capacities.is_some());
    let patterns: Vec<_> = found.map(|(pattern, _)| pattern.picture()).collect();
    Ok(json!({ "capacities": census.capacities(), "patterns": patterns }))
}
