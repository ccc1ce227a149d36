//! Which cells of a body's wall really drain it.
//!
//! A body's *brim* is the dry cells beside it that are level with its surface. One of them drains
//! it if water can go on from there to the border without rising and without coming back:
//!
//! ```text
//! 9 9 9 9 9 9 9
//! 5 1 5 1 5 9 9     Both ponds stand at 5, and each has two brim cells.
//! 9 9 9 9 9 9 9     Only the left one of each drains it.
//! ```
//!
//! Call a cell an *exit* if it is on the border or beside a lower level. Take the graph whose nodes
//! are the bodies and the dry cells, with an edge between neighbours of one level, and from each
//! exit to a root. A brim cell drains a body just when it reaches the root without that body's
//! node. One depth-first search answers this for all bodies, as it finds the cut nodes of a graph
//! (Hopcroft and Tarjan). It is needed only where heights tie.

use crate::square::grid::{Grid, neighbours};

/// Nodes are numbered as the search finds them, from the root.
const ROOT: u32 = 0;

pub(super) struct Drainage<'a> {
    grid: &'a Grid,
    levels: &'a [i64],
    /// Each cell's node; empty until the search is needed.
    nodes: Vec<u32>,
    /// For each node, the first node of the biconnected part that holds the edge to its parent.
    parts: Vec<u32>,
}

impl<'a> Drainage<'a> {
    pub fn new(grid: &'a Grid, levels: &'a [i64]) -> Self {
        Self { grid, levels, nodes: Vec::new(), parts: Vec::new() }
    }

    /// The first cell of a brim that drains the body with the cell `wet`.
    pub fn spillway(&mut self, wet: usize, brim: &mut [usize]) -> usize {
        brim.sort_unstable();
        if self.is_exit(brim[0]) {
            return brim[0];
        }
        if self.nodes.is_empty() {
            self.search();
        }
        // A node found before the body was reached without it. One in the same part has a way
        // round.
        let (body, part) = (self.nodes[wet], |node: u32| self.parts[node as usize]);
        let drains =
            |cell: &usize| self.nodes[*cell] < body || part(self.nodes[*cell]) == part(body);
        brim.iter().copied().find(drains).expect("every body overflows somewhere")
    }

    /// The neighbours of a cell that is not on the border.
    fn beside(&self, cell: usize) -> Option<[usize; 4]> {
        let (columns, column) = (self.grid.columns(), cell % self.grid.columns());
        let is_inside = cell > columns && cell + columns < self.levels.len();
        (is_inside && column > 0 && column < columns - 1).then(|| neighbours(cell, columns))
    }

    fn is_exit(&self, cell: usize) -> bool {
        let is_lower = |next: &usize| self.levels[*next] < self.levels[cell];
        self.beside(cell).is_none_or(|beside| beside.iter().any(is_lower))
    }

    fn search(&mut self) {
        let (levels, heights) = (self.levels, self.grid.heights());
        let is_wet = |cell: usize| levels[cell] > heights[cell];
        // An exit is as good as the root, so all exits are the root, and the search stays inland.
        const UNSEEN: u32 = u32::MAX;
        let mut nodes: Vec<_> =
            (0..levels.len()).map(|cell| if self.is_exit(cell) { ROOT } else { UNSEEN }).collect();
        // Each node's parent, and the earliest node that an edge from it or its descendants meets.
        let (mut parents, mut earliest) = (vec![ROOT], vec![ROOT]);
        let (mut edges, mut cells) = (Vec::new(), Vec::new());
        let level_with = |cell: usize| {
            let beside = neighbours(cell, self.grid.columns());
            beside.into_iter().filter(move |&next| levels[next] == levels[cell])
        };
        for start in 0..levels.len() {
            if nodes[start] == UNSEEN && level_with(start).any(|next| nodes[next] == ROOT) {
                edges.push((ROOT, start as u32));
            }
            while let Some((from, cell)) = edges.pop() {
                if nodes[cell as usize] != UNSEEN {
                    continue;
                }
                let node = parents.len() as u32;
                let mut met = from;
                nodes[cell as usize] = node;
                cells.push(cell as usize);
                // A wet cell brings its whole body into the node.
                while let Some(cell) = cells.pop() {
                    for next in level_with(cell) {
                        if nodes[next] != UNSEEN {
                            met = met.min(nodes[next]);
                        } else if is_wet(cell) && is_wet(next) {
                            nodes[next] = node;
                            cells.push(next);
                        } else {
                            edges.push((node, next as u32));
                        }
                    }
                }
                parents.push(from);
                earliest.push(met);
            }
        }
        for node in (1..parents.len()).rev() {
            let parent = parents[node] as usize;
            earliest[parent] = earliest[parent].min(earliest[node]);
        }
        // A node starts a new part unless its descendants reach above its parent.
        let mut parts = earliest;
        for (node, &parent) in parents.iter().enumerate() {
            parts[node] = if parts[node] < parent { parts[parent as usize] } else { node as u32 };
        }
        (self.nodes, self.parts) = (nodes, parts);
    }
}
