//! Slow and obvious versions of the fast code, for tests. They share nothing with it.

use crate::square::class::Class;

/// Raises the sea one height at a time, and spreads it from the border until it stops.
pub fn levels(heights: &[i64], columns: usize) -> Vec<i64> {
    let rows = heights.len() / columns;
    let mut seas = heights.to_vec();
    seas.sort_unstable();
    seas.dedup();
    let mut levels: Vec<Option<i64>> = vec![None; heights.len()];
    for sea in seas {
        let mut spreading = true;
        while std::mem::take(&mut spreading) {
            for cell in 0..heights.len() {
                let (row, column) = (cell / columns, cell % columns);
                let on_border = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
                let by_sea = || {
                    [cell - 1, cell + 1, cell - columns, cell + columns]
                        .iter()
                        .any(|&next| levels[next].is_some())
                };
                if levels[cell].is_none() && heights[cell] <= sea && (on_border || by_sea()) {
                    (levels[cell], spreading) = (Some(sea), true);
                }
            }
        }
    }
    levels.into_iter().flatten().collect()
}

/// The 8 rotations and reflections of a square.
pub fn images<T: Copy>(square: &[T]) -> Vec<Vec<T>> {
    let n = square.len().isqrt();
    let mut images = vec![square.to_vec()];
    for turn in 0..3 {
        images
            .push((0..n * n).map(|cell| images[turn][(n - 1 - cell % n) * n + cell / n]).collect());
    }
    for turn in 0..4 {
        images.push((0..n * n).map(|cell| images[turn][cell % n * n + cell / n]).collect());
    }
    images
}

/// The least mask of an interior's images.
pub fn pattern(wet: &[bool]) -> u128 {
    images(wet)
        .iter()
        .map(|image| image.iter().rev().fold(0, |mask, &wet| 2 * mask + u128::from(wet)))
        .min()
        .unwrap()
}

/// A square's pattern and capacity.
pub fn water(square: &[u8]) -> (u128, usize) {
    let (n, heights): (_, Vec<_>) =
        (square.len().isqrt(), square.iter().map(|&number| i64::from(number)).collect());
    let depths: Vec<_> =
        levels(&heights, n).iter().zip(&heights).map(|(level, height)| level - height).collect();
    let interior = (1..n - 1).flat_map(|row| (1..n - 1).map(move |column| row * n + column));
    (
        pattern(&interior.map(|cell| depths[cell] > 0).collect::<Vec<_>>()),
        depths.iter().sum::<i64>() as usize,
    )
}

/// Whether these numbers, row by row, are a square of the class, by the textbook definitions.
pub fn is_of_class<T: Copy + Into<i64>>(square: &[T], class: Class) -> bool {
    let (n, square): (_, Vec<i64>) =
        (square.len().isqrt(), square.iter().map(|&number| number.into()).collect());
    let at = |row: usize, column: usize| square[row * n + column % n];
    // The line sums of the square that is left when `rim` borders are peeled off.
    let sums = |rim: usize, diagonals: bool| {
        let sum = |cell: &dyn Fn(usize) -> i64| (rim..n - rim).map(cell).sum::<i64>();
        let mut sums = Vec::new();
        for k in rim..n - rim {
            sums.extend([sum(&|i| at(k, i)), sum(&|i| at(i, k))]);
        }
        if diagonals {
            sums.extend([sum(&|i| at(i, i)), sum(&|i| at(i, n - 1 - i))]);
        }
        sums
    };
    let equal = |sums: Vec<i64>| sums.iter().all(|&sum| sum == sums[0]);
    let magic = || equal(sums(0, true));
    let associative = || equal((0..n * n).map(|i| square[i] + square[n * n - 1 - i]).collect());
    let pandiagonal = || {
        let down = (0..n).map(|top| (0..n).map(|i| at(i, top + i)).sum());
        let up = (0..n).map(|top| (0..n).map(|i| at(i, top + n - i)).sum());
        equal(down.chain(up).collect())
    };
    // At least one border comes off, and the last square left has order 3 or 4. Each keeps the
    // mean of the whole.
    let concentric = || {
        (1..=((n - 3) / 2).max(1)).all(|rim| {
            let twice_the_sum = ((n - 2 * rim) * (n * n + 1)) as i64;
            sums(rim, true).iter().all(|sum| 2 * sum == twice_the_sum)
        })
    };
    (1..=(n * n) as i64).all(|number| square.contains(&number))
        && match class {
            Class::Number => true,
            Class::SemiMagic => equal(sums(0, false)),
            Class::Magic => magic(),
            Class::Associative => magic() && associative(),
            Class::Pandiagonal => magic() && pandiagonal(),
            Class::Ultramagic => magic() && associative() && pandiagonal(),
            Class::Concentric => magic() && concentric(),
        }
}

/// Visits every square, in all orientations, that has only `allowed(cell, number)`.
pub fn squares(
    n: usize,
    diagonals: bool,
    allowed: &dyn Fn(usize, u8) -> bool,
    visit: &mut dyn FnMut(&[u8]),
) {
    let line = |cell: &dyn Fn(usize) -> usize| (0..n).map(cell).collect::<Vec<_>>();
    let mut lines = if diagonals {
        vec![line(&|i| i * n + i), line(&|i| i * n + n - 1 - i)]
    } else {
        Vec::new()
    };
    for k in 0..n {
        lines.extend([line(&|i| k * n + i), line(&|i| i * n + k)]);
    }
    // Finish the fullest line first, so that sums prune early. A step has the lines that it ends.
    let mut steps: Vec<(usize, Vec<Vec<usize>>)> = Vec::new();
    while steps.len() < n * n {
        let open = |line: &Vec<usize>| -> Vec<usize> {
            line.iter().copied().filter(|&cell| steps.iter().all(|step| step.0 != cell)).collect()
        };
        let cell =
            lines.iter().map(open).filter(|open| !open.is_empty()).min_by_key(Vec::len).unwrap()[0];
        let ended = lines.iter().filter(|line| open(line) == [cell]).cloned().collect();
        steps.push((cell, ended));
    }
    fill(&steps, &mut vec![0; n * n], 0, allowed, visit);
}

/// Tries every number in the next step's cell that gives the lines it ends their sum.
fn fill(
    steps: &[(usize, Vec<Vec<usize>>)],
    square: &mut [u8],
    used: u64,
    allowed: &dyn Fn(usize, u8) -> bool,
    visit: &mut dyn FnMut(&[u8]),
) {
    let [(cell, ended), later @ ..] = steps else { return visit(square) };
    let (mut low, mut high) = (1, square.len() as i32);
    for line in ended {
        let missing = (line.len() * (square.len() + 1) / 2) as i32
            - line.iter().map(|&cell| i32::from(square[cell])).sum::<i32>();
        (low, high) = (low.max(missing), high.min(missing));
    }
    for number in
        (low..=high).filter(|&number| used >> number & 1 == 0 && allowed(*cell, number as u8))
    {
        square[*cell] = number as u8;
        fill(later, square, used | 1 << number, allowed, visit);
    }
    square[*cell] = 0;
}
