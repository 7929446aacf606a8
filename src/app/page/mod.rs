//! The parts that the pages of the menu and the level picker are built from.
//!
//! A page is a `menu_frame.rs` around a body, which is usually a `list_page.rs`. `menu_layout.rs` sizes both for the
//! screen. `text_page.rs` is a whole page of text.

mod board_picture;
mod list_page;
mod menu_frame;
mod menu_header;
mod menu_hints;
mod menu_layout;
mod overview;
mod text_page;

pub use board_picture::{BoardPicture, BoardView};
pub use list_page::{ListPage, OverviewPlace, PageContent};
pub use menu_frame::{MenuFrame, MenuInput};
pub use menu_header::MenuHeader;
pub use menu_hints::{MenuHint, MenuKey};
pub use menu_layout::MenuLayout;
pub use overview::{Overview, Picture};
pub use text_page::{TextPage, TextSection};
