//! Which transversals can be the two diagonals of a square.
//!
//! A transversal takes one cell from each row and each column, and is written as the column that it
//! takes in each row. Two can become the diagonals when the rows pair up so that each pair's four
//! cells form a rectangle. At odd orders the row left over holds their shared centre.
//!
//! ```text
//! m a . . .     main = [0, 3, 1, 4, 2]
//! . . . m a     anti = [1, 4, 0, 3, 2]
//! a m . . .     Rows 0 and 2 form a rectangle, and so do 1 and 3. Row 4 holds the centre (x).
//! . . . a m     Nested, the rows come in the order 0, 1, 4, 3, 2.
//! . . x . .
//! ```

use hashbrown::HashSet;

/// If the two can be diagonals, an order of the rows that centres each pair on the middle.
pub(super) fn nested_rows(main: &[usize], anti: &[usize]) -> Option<Vec<usize>> {
    let order = main.len();
    let mut nested = vec![0; order];
    let mut pairs = 0;
    for row in 0..order {
        let partner = main.iter().position(|&column| column == anti[row])?;
        if partner == row {
            nested[order / 2] = row;
        } else if row < partner && anti[partner] == main[row] {
            (nested[pairs], nested[order - 1 - pairs]) = (row, partner);
            pairs += 1;
        }
    }
    (pairs == order / 2).then_some(nested)
}

/// Sets of `SIZE` transversals, any two of which can be diagonals, that hold every such pair once.
/// `SIZE` is 4 at orders 4 and 5, where a pair has two more that fit both, and 2 at orders 3 and 6.
pub(super) fn cliques<const SIZE: usize>(transversals: &[Vec<usize>]) -> Vec<[usize; SIZE]> {
    let fits = |a: usize, b: usize| nested_rows(&transversals[a], &transversals[b]).is_some();
    let mut seen = HashSet::new();
    let mut cliques = Vec::new();
    for main in 0..transversals.len() {
        let partners: Vec<_> = (0..transversals.len()).filter(|&anti| fits(main, anti)).collect();
        for &anti in &partners {
            let mut clique = vec![main, anti];
            clique.extend(partners.iter().filter(|&&other| fits(anti, other)));
            clique.sort_unstable();
            if seen.insert(clique.clone()) {
                cliques.push(clique.try_into().expect("cliques of the stated size"));
            }
        }
    }
    cliques
}
