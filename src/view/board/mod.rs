//! Draws the board. The `Camera` fits it into a `BoardRoom` as a `PlacedBoard`, a `BoardView` says what is in
//! view, and `BoardPainter` draws each tile and entity through `LookPainter`. Start at `board_painter.rs`.

mod board_layout;
mod board_painter;
mod board_room;
mod board_view;
mod camera;
mod drawing_scripts;
mod guide_lines;
mod look;
mod placed_board;
mod render_assets;
mod trail;

pub use board_layout::BoardLayout;
pub use board_painter::{BoardEffects, BoardPainter};
pub use board_room::{BoardRoom, between_hud_strips, is_phone, max_cell_size};
pub use board_view::{BoardView, CellVisibility, FogOfWar};
pub use camera::{Camera, followed_entity, gliding_position};
pub use drawing_scripts::DrawingScripts;
#[cfg(test)]
pub use look::drawn_sides;
pub use look::{Distortion, LookOwner, LookPainter, Pose, angle_of};
pub use placed_board::PlacedBoard;
pub use render_assets::RenderAssets;
