//! Finds room in a picture for a box that must not hide certain things.

use crate::view::draw::Rect;

/// In pixels, the side of the squares that it counts in.
const BLOCK: i32 = 4;
/// A box looks better above or below its usual place than beside it.
const COST_OF_SIDEWAYS: i32 = 4;

pub struct OccupancyGrid {
    columns: usize,
    /// For each corner of a block, how many taken blocks lie above it and to its left.
    sums: Vec<u32>,
}

impl OccupancyGrid {
    pub fn new(bounds: Rect, taken: impl IntoIterator<Item = Rect>) -> OccupancyGrid {
        let columns = blocks_up_to(bounds.width) + 1;
        let mut sums = vec![0; columns * (blocks_up_to(bounds.height) + 1)];
        let visible = taken.into_iter().map(|rect| rect.overlap(bounds));
        for rect in visible.filter(|rect| rect.width > 0 && rect.height > 0) {
            let (left, top, right, bottom) = blocks_of(rect);
            for row in top..bottom {
                sums[(row + 1) * columns..][left + 1..=right].fill(1);
            }
        }
        for at in (columns..sums.len()).filter(|at| at % columns > 0) {
            sums[at] += sums[at - 1] + sums[at - columns] - sums[at - columns - 1];
        }
        OccupancyGrid { columns, sums }
    }

    /// The place in `room` nearest to `wish` where a box of that size covers nothing.
    pub fn clear_place(&self, wish: Rect, room: Rect) -> Option<Rect> {
        self.clearest_place(wish, room).filter(|&place| self.blocks_under(place) == 0)
    }

    /// The same for where it covers least. `None` if it does not fit at all.
    pub fn clearest_place(&self, wish: Rect, room: Rect) -> Option<Rect> {
        let starts = |wished: i32, length: i32, first: i32, room_length: i32| {
            let range = first..=first + room_length - length;
            range.clone().filter(move |&at| (at - wished) % BLOCK == 0 || at == first || at == *range.end())
        };
        let tops = starts(wish.y, wish.height, room.y, room.height);
        let lefts: Vec<i32> = starts(wish.x, wish.width, room.x, room.width).collect();
        if wish.overlap(room) == wish && self.blocks_under(wish) == 0 {
            return Some(wish);
        }
        let places = tops.flat_map(|y| lefts.iter().map(move |&x| Rect { x, y, ..wish }));
        let distance = |place: Rect| COST_OF_SIDEWAYS * (place.x - wish.x).abs() + (place.y - wish.y).abs();
        places.min_by_key(|&place| (self.blocks_under(place), distance(place)))
    }

    fn blocks_under(&self, rect: Rect) -> u32 {
        let (left, top, right, bottom) = blocks_of(rect);
        let sum = |column: usize, row: usize| self.sums[row * self.columns + column];
        sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top)
    }
}

fn blocks_up_to(pixels: i32) -> usize {
    (pixels as usize).div_ceil(BLOCK as usize)
}

/// The corners at its left, top, right and bottom. It lies within the picture.
fn blocks_of(Rect { x, y, width, height }: Rect) -> (usize, usize, usize, usize) {
    ((x / BLOCK) as usize, (y / BLOCK) as usize, blocks_up_to(x + width), blocks_up_to(y + height))
}
