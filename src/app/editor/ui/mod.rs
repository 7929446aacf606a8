//! Lays the editor out for the real window, and draws it.
//!
//! Start at `layout.rs`. It divides the window into the board and several panes, and has `header.rs`, `sections.rs` and
//! `review_section.rs` fill each pane with items. `painter.rs` draws the result, and clicks are looked up in it too.
//! `pane_states.rs` remembers the open tab and the scroll positions from one layout to the next.

mod board_painter;
mod header;
mod key_help;
mod layout;
mod metrics;
mod painter;
mod pane;
mod pane_builder;
mod pane_states;
mod review_section;
mod sections;
mod status_line;
mod tool_icons;

pub use key_help::KeyHelp;
pub use layout::EditorLayout;
pub use painter::draw_editor;
pub use pane_states::PaneStates;
pub use tool_icons::ToolIcons;
