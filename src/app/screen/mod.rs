//! The framework for screens. Start with `screen.rs`, which defines the `Screen` and `PopUp` traits, and then
//! `context.rs`, the state that all screens share.
//!
//! The other files are reusable parts. A menu page is a `menu_frame.rs` around a body, which is usually a
//! `list_page.rs`; `menu_layout.rs` sizes both for the screen. There are also a page of text, dialogs and a file
//! watcher.

mod context;
mod dialog_box;
mod dialogs;
mod game_watcher;
mod list_page;
mod menu_frame;
mod menu_header;
mod menu_hints;
mod menu_layout;
mod overview;
mod prompt_box;
mod screen;
mod text_page;

pub use context::{AppContext, ClosedGame};
pub use dialogs::{ChoiceDialog, TextPrompt};
pub use game_watcher::GameWatcher;
pub use list_page::{ListPage, OverviewPlace, PageContent};
pub use menu_frame::{MenuFrame, MenuInput};
pub use menu_header::MenuHeader;
pub use menu_hints::{MenuHint, MenuKey};
pub use menu_layout::MenuLayout;
pub use overview::{BoardPicture, Overview, Picture};
pub use prompt_box::{PromptAnswer, PromptBox};
pub use screen::{PopUp, PopUpResponse, Response, Screen, WindowRequest};
pub use text_page::{TextPage, TextSection};
