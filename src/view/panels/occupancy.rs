//! Finds room in a picture for a box that must not hide certain things.

use crate::view::raster::Rect;

/// The side, in pixels, of the square blocks into which the picture is divided.
const BLOCK_SIDE: i32 = 4;
/// How much more a sideways move counts than a vertical one, since a box looks better above or below than beside.
const SIDEWAYS_COST: i32 = 4;

/// The parts of a picture that must stay in view.
pub struct OccupancyGrid {
    columns: usize,
    /// A summed-area table: for each corner of a block, how many occupied blocks lie above it and to its left.
    sums: Vec<u32>,
}

impl OccupancyGrid {
    pub fn new(bounds: Rect, occupied: impl IntoIterator<Item = Rect>) -> OccupancyGrid {
        let columns = blocks_up_to(bounds.width) + 1;
        let mut sums = vec![0; columns * (blocks_up_to(bounds.height) + 1)];
        let visible = occupied.into_iter().map(|rect| rect.overlap(bounds));
        for rect in visible.filter(|rect| rect.width > 0 && rect.height > 0) {
            let (left, top, right, bottom) = block_edges(rect);
            for row in top..bottom {
                sums[(row + 1) * columns..][left + 1..=right].fill(1);
            }
        }
        for index in (columns..sums.len()).filter(|index| index % columns > 0) {
            sums[index] += sums[index - 1] + sums[index - columns] - sums[index - columns - 1];
        }
        OccupancyGrid { columns, sums }
    }

    /// The rectangle in `bounds` that is nearest to `preferred`, has its size, and covers nothing that is occupied.
    pub fn find_free(&self, preferred: Rect, bounds: Rect) -> Option<Rect> {
        self.find_least_occupied(preferred, bounds).filter(|&area| self.occupied_blocks(area) == 0)
    }

    /// Like `find_free`, but settles for the rectangle that covers least. Returns `None` if none fits `bounds`.
    pub fn find_least_occupied(&self, preferred: Rect, bounds: Rect) -> Option<Rect> {
        let starts = |wanted: i32, length: i32, first: i32, bounds_length: i32| {
            let last = first + bounds_length - length;
            (first..=last).filter(move |&start| (start - wanted) % BLOCK_SIDE == 0 || start == first || start == last)
        };
        let tops = starts(preferred.y, preferred.height, bounds.y, bounds.height);
        let lefts: Vec<i32> = starts(preferred.x, preferred.width, bounds.x, bounds.width).collect();
        if preferred.overlap(bounds) == preferred && self.occupied_blocks(preferred) == 0 {
            return Some(preferred);
        }
        let candidates = tops.flat_map(|y| lefts.iter().map(move |&x| Rect { x, y, ..preferred }));
        let distance = |area: Rect| SIDEWAYS_COST * (area.x - preferred.x).abs() + (area.y - preferred.y).abs();
        candidates.min_by_key(|&area| (self.occupied_blocks(area), distance(area)))
    }

    fn occupied_blocks(&self, rect: Rect) -> u32 {
        let (left, top, right, bottom) = block_edges(rect);
        let sum = |column: usize, row: usize| self.sums[row * self.columns + column];
        sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top)
    }
}

fn blocks_up_to(pixels: i32) -> usize {
    (pixels as usize).div_ceil(BLOCK_SIDE as usize)
}

/// The left, top, right and bottom edges, counted in blocks, of a rectangle that lies within the picture.
fn block_edges(Rect { x, y, width, height }: Rect) -> (usize, usize, usize, usize) {
    ((x / BLOCK_SIDE) as usize, (y / BLOCK_SIDE) as usize, blocks_up_to(x + width), blocks_up_to(y + height))
}
