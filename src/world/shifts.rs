//! Moving and growing areas, a word of bits at a time.

use super::geometry::GridSize;
use super::sets::Area;

const WORD: usize = usize::BITS as usize;

impl GridSize {
    /// Cells that leave the board are dropped, unless it wraps.
    pub fn shifted(self, area: &Area, (dx, dy): (i32, i32)) -> Area {
        let mut shifted = Area::with_capacity(self.area());
        match dx {
            0 => self.add_moved_down(&mut shifted, area, dy),
            -1 | 1 => self.add_moved_down(&mut shifted, &self.stepped_sideways(area, dx), dy),
            _ => shifted.extend(area.ones().filter_map(|number| self.number(self.cell(number).offset((dx, dy))))),
        }
        shifted
    }

    /// The area with the four neighbours of each of its cells.
    pub fn grown(self, area: &Area) -> Area {
        let mut grown = self.widened(area);
        self.add_moved_down(&mut grown, area, -1);
        self.add_moved_down(&mut grown, area, 1);
        grown
    }

    /// The area with the eight cells around each of its own.
    pub fn grown_around(self, area: &Area) -> Area {
        let widened = self.widened(area);
        let mut grown = widened.clone();
        self.add_moved_down(&mut grown, &widened, -1);
        self.add_moved_down(&mut grown, &widened, 1);
        grown
    }

    /// The cells for which `is_wanted` accepts the number of those at these offsets that are in the area.
    pub fn with_count_near(self, area: &Area, offsets: &[(i32, i32)], is_wanted: impl Fn(usize) -> bool) -> Area {
        // Entry n holds the cells with a count of at least n + 1.
        let mut at_least = vec![Area::with_capacity(self.area()); offsets.len() + 1];
        for (done, &(dx, dy)) in offsets.iter().enumerate() {
            let near = self.shifted(area, (-dx, -dy));
            for count in (1..=done).rev() {
                let mut raised = at_least[count - 1].clone();
                raised.intersect_with(&near);
                at_least[count].union_with(&raised);
            }
            at_least[0].union_with(&near);
        }
        let mut wanted = Area::with_capacity(self.area());
        let mut exactly = Area::with_capacity(self.area());
        exactly.insert_range(..);
        for (count, more) in at_least.into_iter().enumerate() {
            if is_wanted(count) {
                exactly.difference_with(&more);
                wanted.union_with(&exactly);
            }
            exactly = more;
        }
        wanted
    }

    fn widened(self, area: &Area) -> Area {
        let mut widened = area.clone();
        let width = self.width as usize;
        let meets_a_side = (0..self.height as usize).any(|y| area[y * width] || area[y * width + width - 1]);
        for dx in [-1, 1] {
            if meets_a_side {
                widened.union_with(&self.stepped_sideways(area, dx));
            } else {
                add_shifted(&mut widened, area, dx as isize);
            }
        }
        widened
    }

    /// `dx` is -1 or 1.
    fn stepped_sideways(self, area: &Area, dx: i32) -> Area {
        let mut stepped = Area::with_capacity(self.area());
        add_shifted(&mut stepped, area, dx as isize);
        // That has carried each row's last cell over into the next row.
        let width = self.width as usize;
        let (entry, exit) = if dx > 0 { (0, width - 1) } else { (width - 1, 0) };
        let words = stepped.as_mut_slice();
        for row in (0..self.height as usize).map(|y| y * width) {
            let (word, bit) = (&mut words[(row + entry) / WORD], (row + entry) % WORD);
            *word = *word & !(1 << bit) | usize::from(self.wrap_x && area[row + exit]) << bit;
        }
        stepped
    }

    fn add_moved_down(self, target: &mut Area, area: &Area, rows: i32) {
        let cells = |rows: i32| rows as isize * self.width as isize;
        if self.wrap_y {
            let rows = rows.rem_euclid(self.height);
            add_shifted(target, area, cells(rows));
            add_shifted(target, area, cells(rows - self.height));
        } else {
            add_shifted(target, area, cells(rows.clamp(-self.height, self.height)));
        }
    }
}

/// Adds each cell of `area` with its number raised by `distance`, unless that is off the board.
fn add_shifted(target: &mut Area, area: &Area, distance: isize) {
    let length = target.len();
    let words = distance.div_euclid(WORD as isize);
    let bits = distance.rem_euclid(WORD as isize) as u32;
    add_words(target.as_mut_slice(), area.as_slice(), words, |word| word << bits);
    add_words(target.as_mut_slice(), area.as_slice(), words + 1, |word| word.unbounded_shr(usize::BITS - bits));
    if let Some(last) = target.as_mut_slice().last_mut() {
        *last &= usize::MAX >> (length.next_multiple_of(WORD) - length);
    }
}

/// Adds a part of each word to the one so many places on.
fn add_words(target: &mut [usize], source: &[usize], places: isize, part: impl Fn(usize) -> usize) {
    let skipped = |places: isize| places.clamp(0, source.len() as isize) as usize;
    for (to, &from) in target[skipped(places)..].iter_mut().zip(&source[skipped(-places)..]) {
        *to |= part(from);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{any, prop_assert_eq, proptest};

    use super::*;
    use crate::testing::seeded;
    use crate::world::random::Random;
    use crate::world::sets::{AROUND, BESIDE};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn whole_words_give_what_single_cells_give(
            width in 1..80_i64, height in 1..12_i64, wraps in any::<(bool, bool)>(), dx in -2..3, dy in -14..14, seed: u64,
        ) {
            let grid_size = GridSize::new(width, height, wraps).unwrap();
            let mut random = Random::new(seed);
            let mut area = Area::with_capacity(grid_size.area());
            area.extend((0..grid_size.area()).filter(|_| random.below(3 + seed % 2 * 40) == 0));
            let count = |cell, offsets: &[(i32, i32)]| grid_size.numbers_near(cell, offsets).filter(|&near| area[near]).count();
            let grown = |offsets| grid_size.area_where(|cell| count(cell, offsets) + count(cell, &[(0, 0)]) > 0);

            prop_assert_eq!(grid_size.shifted(&area, (dx, dy)), grid_size.area_where(|cell| count(cell, &[(-dx, -dy)]) > 0));
            prop_assert_eq!(grid_size.grown(&area), grown(BESIDE));
            prop_assert_eq!(grid_size.grown_around(&area), grown(AROUND));
            let is_wanted = |count: usize| seed >> count & 1 == 1;
            for offsets in [BESIDE, AROUND] {
                let expected = grid_size.area_where(|cell| is_wanted(count(cell, offsets)));
                prop_assert_eq!(grid_size.with_count_near(&area, offsets, is_wanted), expected);
            }
        }
    }
}
