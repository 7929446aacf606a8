//! Finds room in a picture for a box that must not hide certain things.

use std::cell::OnceCell;

use crate::view::raster::Rect;

/// The least side, in pixels, of the square blocks into which the picture is divided.
const MIN_BLOCK_SIDE: i32 = 4;
/// A picture that would be longer than this many blocks gets larger blocks, because a search may run in every frame.
const MAX_BLOCKS: i32 = 192;
/// How much more a sideways move counts than a vertical one, since a box looks better above or below than beside.
const SIDEWAYS_COST: i32 = 4;

/// The parts of a picture that must stay in view.
pub struct OccupancyGrid {
    picture: Rect,
    block_side: i32,
    /// The occupied areas, counted in blocks.
    occupied: Vec<Rect>,
    /// A summed-area table: for each corner of a block, how many occupied blocks lie above it and to its left. It is
    /// built only if a box cannot stay where it is preferred.
    sums: OnceCell<Vec<u32>>,
}

impl OccupancyGrid {
    pub fn new(picture: Rect, occupied: impl IntoIterator<Item = Rect>) -> OccupancyGrid {
        let block_side = ((picture.width.max(picture.height) + MAX_BLOCKS - 1) / MAX_BLOCKS).max(MIN_BLOCK_SIDE);
        let mut grid = OccupancyGrid { picture, block_side, occupied: Vec::new(), sums: OnceCell::new() };
        let visible = occupied.into_iter().map(|rect| rect.overlap(picture)).filter(|rect| !rect.is_empty());
        grid.occupied = visible.map(|rect| grid.blocks_under(rect)).collect();
        grid
    }

    /// The rectangle in `bounds` that is nearest to `preferred`, has its size, and covers nothing that is occupied.
    pub fn find_free(&self, preferred: Rect, bounds: Rect) -> Option<Rect> {
        self.find_least_occupied(preferred, bounds).filter(|&area| self.is_free(area))
    }

    /// Like `find_free`, but settles for the rectangle that covers least. Returns `None` if none fits `bounds`.
    pub fn find_least_occupied(&self, preferred: Rect, bounds: Rect) -> Option<Rect> {
        let bounds = bounds.overlap(self.picture);
        if preferred.overlap(bounds) == preferred && self.is_free(preferred) {
            return Some(preferred);
        }
        let lefts = self.starts(preferred.x, bounds.x, bounds.right() - preferred.width);
        let mut tops = self.starts(preferred.y, bounds.y, bounds.bottom() - preferred.height);
        tops.sort_by_key(|top| (top - preferred.y).abs());
        let mut best: Option<((u32, i32), Rect)> = None;
        for y in tops {
            let rise = (y - preferred.y).abs();
            if best.is_some_and(|(cost, _)| cost <= (0, rise)) {
                break;
            }
            for &x in &lefts {
                let area = Rect { x, y, ..preferred };
                let cost = (self.occupied_blocks(area), SIDEWAYS_COST * (x - preferred.x).abs() + rise);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, area));
                }
            }
        }
        best.map(|(_, area)| area)
    }

    /// The positions to try from `first` to `last`: those two, and all that are whole blocks away from `wanted`.
    fn starts(&self, wanted: i32, first: i32, last: i32) -> Vec<i32> {
        let is_tried = |&start: &i32| (start - wanted) % self.block_side == 0 || start == first || start == last;
        (first..=last).filter(is_tried).collect()
    }

    fn is_free(&self, area: Rect) -> bool {
        let blocks = self.blocks_under(area);
        self.occupied.iter().all(|occupied| occupied.overlap(blocks).is_empty())
    }

    fn occupied_blocks(&self, area: Rect) -> u32 {
        let (sums, columns) = (self.sums.get_or_init(|| self.summed_areas()), self.columns());
        let sum = |column: i32, row: i32| sums[row as usize * columns + column as usize];
        let blocks = self.blocks_under(area);
        let (left, top, right, bottom) = (blocks.x, blocks.y, blocks.right(), blocks.bottom());
        sum(right, bottom) + sum(left, top) - sum(left, bottom) - sum(right, top)
    }

    fn summed_areas(&self) -> Vec<u32> {
        let (columns, rows) = (self.columns(), self.blocks_under(self.picture).height as usize + 1);
        let mut sums = vec![0; columns * rows];
        for blocks in &self.occupied {
            for row in blocks.y..blocks.bottom() {
                sums[(row as usize + 1) * columns..][blocks.x as usize + 1..=blocks.right() as usize].fill(1);
            }
        }
        for row in 1..rows {
            let mut in_row = 0;
            for index in row * columns..(row + 1) * columns {
                in_row += sums[index];
                sums[index] = in_row + sums[index - columns];
            }
        }
        sums
    }

    /// The number of entries in each row of the summed-area table.
    fn columns(&self) -> usize {
        self.blocks_under(self.picture).width as usize + 1
    }

    /// The blocks that a rectangle within the picture touches.
    fn blocks_under(&self, area: Rect) -> Rect {
        let (area, side) = (area.moved((-self.picture.x, -self.picture.y)), self.block_side);
        let (x, y) = (area.x / side, area.y / side);
        Rect::new(x, y, (area.right() + side - 1) / side - x, (area.bottom() + side - 1) / side - y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PICTURE: Rect = Rect::new(0, 0, 400, 400);
    const BOX: Rect = Rect::new(160, 180, 80, 40);

    #[test]
    fn a_box_moves_as_little_as_it_must_and_rather_up_or_down_than_sideways() {
        let find = |occupied: Rect| OccupancyGrid::new(PICTURE, [occupied]).find_free(BOX, PICTURE);
        assert_eq!(find(Rect::new(0, 0, 400, 180)), Some(BOX));
        assert_eq!(find(Rect::new(160, 172, 12, 32)), Some(BOX.moved((0, 24))));
        assert_eq!(find(Rect::new(160, 0, 12, 400)), Some(BOX.moved((12, 0))));
        assert_eq!(find(PICTURE.grown(-20)), None);
    }

    #[test]
    fn without_room_a_box_covers_as_little_as_it_can() {
        let grid = OccupancyGrid::new(PICTURE, [Rect::new(0, 20, 400, 380)]);
        assert_eq!(grid.find_least_occupied(BOX, PICTURE), Some(Rect { y: 0, ..BOX }));
        assert_eq!(grid.find_least_occupied(PICTURE.grown(1), PICTURE.grown(9)), None);
    }

    #[test]
    fn the_table_stays_small_for_a_large_picture_and_is_not_built_for_a_box_that_need_not_move() {
        let picture = Rect::new(0, 0, 4000, 3000);
        let grid = OccupancyGrid::new(picture, [Rect::new(1000, 1000, 50, 50)]);
        assert_eq!((grid.find_free(BOX, picture), grid.sums.get()), (Some(BOX), None));
        let found = grid.find_free(Rect { x: 1000, y: 1000, ..BOX }, picture).unwrap();
        assert!(found.overlap(Rect::new(1000, 1000, 50, 50)).is_empty());
        assert!(grid.sums.get().unwrap().len() < 30_000);
    }
}
