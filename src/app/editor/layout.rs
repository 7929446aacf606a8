//! Where the editor's panels lie in its window, in pixels.

use crate::view::Rect;

pub const WIDTH: i32 = 1000;
pub const HEIGHT: i32 = 680;

pub const HEADER: Rect = Rect { x: 0, y: 0, width: WIDTH, height: 40 };
pub const TOOLS: Rect = Rect { x: 8, y: 46, width: WIDTH - 16, height: 26 };
pub const PALETTE: Rect = Rect { x: 8, y: 78, width: 164, height: 576 };
pub const BOARD: Rect = Rect { x: 188, width: 576, ..PALETTE };
pub const SIDE: Rect = Rect { x: 774, width: 218, ..PALETTE };
pub const FOOTER: Rect = Rect { x: 0, y: HEIGHT - 20, width: WIDTH, height: 20 };

pub const SIZE_SECTION: Rect = Rect { height: 56, ..SIDE };
pub const LEVELS_SECTION: Rect = Rect { y: SIDE.y + SIDE.height - 226, height: 226, ..SIDE };
pub const LEVEL_ROW_HEIGHT: i32 = 16;
pub const LEVEL_LIST: Rect =
    Rect { x: SIDE.x, y: LEVELS_SECTION.y + 16, width: SIDE.width - 12, height: 10 * LEVEL_ROW_HEIGHT };
pub const BOT_SECTION: Rect = Rect { y: SIDE.y + 64, height: 68, ..SIDE };

/// Where the verdict and the level's problems are listed. Without a list of levels, it takes that space too.
pub fn review_section(is_collection: bool) -> Rect {
    let top = BOT_SECTION.y + BOT_SECTION.height;
    let bottom = if is_collection { LEVELS_SECTION.y - 8 } else { SIDE.y + SIDE.height };
    Rect { y: top, height: bottom - top, ..SIDE }
}
