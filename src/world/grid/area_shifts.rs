//! Shifts and grows areas a machine word at a time, for `GridSize::shifted`, `grown` and `grown_around`.

use super::area::Area;
use super::geometry::GridSize;

const WORD_BITS: usize = usize::BITS as usize;

pub fn shifted(size: GridSize, area: &Area, (dx, dy): (i32, i32)) -> Area {
    let mut shifted = Area::with_capacity(size.cell_count());
    match dx {
        0 => add_moved_down(size, &mut shifted, area, dy),
        -1 | 1 => add_moved_down(size, &mut shifted, &moved_one_column(size, area, dx), dy),
        _ => shifted.extend(area.ones().filter_map(|index| size.index_of(size.cell_at(index).offset((dx, dy))))),
    }
    shifted
}

/// The area together with the cells to the left and right of each of its cells.
pub fn widened(size: GridSize, area: &Area) -> Area {
    let mut widened = area.clone();
    let width = size.width as usize;
    let touches_a_side = (0..size.height as usize).any(|y| area[y * width] || area[y * width + width - 1]);
    for dx in [-1, 1] {
        if touches_a_side {
            widened.union_with(&moved_one_column(size, area, dx));
        } else {
            add_shifted(&mut widened, area, dx as isize);
        }
    }
    widened
}

/// Returns `target` with the cells above and below each cell of `area` added.
pub fn with_rows_around(size: GridSize, mut target: Area, area: &Area) -> Area {
    add_moved_down(size, &mut target, area, -1);
    add_moved_down(size, &mut target, area, 1);
    target
}

/// The area moved one column to the left if `dx` is -1, or to the right if it is 1.
fn moved_one_column(size: GridSize, area: &Area, dx: i32) -> Area {
    let mut moved = Area::with_capacity(size.cell_count());
    add_shifted(&mut moved, area, dx as isize);
    // The shift has carried each row's end into the neighbouring row, so the column where cells enter is set again.
    let width = size.width as usize;
    let (entry, exit) = if dx > 0 { (0, width - 1) } else { (width - 1, 0) };
    let words = moved.as_mut_slice();
    for row in (0..size.height as usize).map(|y| y * width) {
        let (word, bit) = (&mut words[(row + entry) / WORD_BITS], (row + entry) % WORD_BITS);
        *word = *word & !(1 << bit) | usize::from(size.wrap_x && area[row + exit]) << bit;
    }
    moved
}

fn add_moved_down(size: GridSize, target: &mut Area, area: &Area, rows: i32) {
    let cells = |rows: i32| rows as isize * size.width as isize;
    if size.wrap_y {
        let rows = rows.rem_euclid(size.height);
        add_shifted(target, area, cells(rows));
        add_shifted(target, area, cells(rows - size.height));
    } else {
        add_shifted(target, area, cells(rows.clamp(-size.height, size.height)));
    }
}

/// Adds to `target` each cell of `area` with `distance` added to its index. Indices outside the board are dropped.
fn add_shifted(target: &mut Area, area: &Area, distance: isize) {
    let length = target.len();
    let words = distance.div_euclid(WORD_BITS as isize);
    let bits = distance.rem_euclid(WORD_BITS as isize) as u32;
    add_words(target.as_mut_slice(), area.as_slice(), words, |word| word << bits);
    add_words(target.as_mut_slice(), area.as_slice(), words + 1, |word| word.unbounded_shr(usize::BITS - bits));
    if let Some(last) = target.as_mut_slice().last_mut() {
        *last &= usize::MAX >> (length.next_multiple_of(WORD_BITS) - length);
    }
}

/// ORs `part` of each source word into the target word that lies `distance` words further on.
fn add_words(target: &mut [usize], source: &[usize], distance: isize, part: impl Fn(usize) -> usize) {
    let skipped = |distance: isize| distance.clamp(0, source.len() as isize) as usize;
    for (to, &from) in target[skipped(distance)..].iter_mut().zip(&source[skipped(-distance)..]) {
        *to |= part(from);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{prop_assert_eq, proptest};

    use super::*;
    use crate::testing::seeded;
    use crate::world::grid::area::{AROUND, BESIDE};
    use crate::world::state::Random;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn word_operations_agree_with_working_cell_by_cell(
            width in 1..80_i64, height in 1..12_i64, wraps: (bool, bool), dx in -2..3, dy in -14..14, seed: u64,
        ) {
            let size = GridSize::new(width, height, wraps).unwrap();
            let mut random = Random::new(seed);
            let mut area = Area::with_capacity(size.cell_count());
            area.extend((0..size.cell_count()).filter(|_| random.below(3 + seed % 2 * 40) == 0));
            let count = |cell, offsets: &[_]| size.indices_near(cell, offsets).filter(|&near| area[near]).count();
            let grown = |offsets| size.area_where(|cell| count(cell, offsets) + count(cell, &[(0, 0)]) > 0);

            prop_assert_eq!(size.shifted(&area, (dx, dy)), size.area_where(|cell| count(cell, &[(-dx, -dy)]) > 0));
            prop_assert_eq!(size.grown(&area), grown(BESIDE));
            prop_assert_eq!(size.grown_around(&area), grown(AROUND));
            let is_wanted = |count: usize| seed >> count & 1 == 1;
            for offsets in [BESIDE, AROUND] {
                let expected = size.area_where(|cell| is_wanted(count(cell, offsets)));
                prop_assert_eq!(size.with_count_near(&area, offsets, is_wanted), expected);
            }
        }
    }
}
