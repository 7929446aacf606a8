//! The framework for screens. Start with `screen.rs`, which defines the `Screen` and `PopUp` traits, and then
//! `context.rs`, the state that all screens share.
//!
//! The other files are reusable parts: the frame of a menu page, a page of text, dialogs and a file watcher.

mod context;
mod dialogs;
mod game_watcher;
mod menu_frame;
mod screen;
mod text_page;

pub use context::{AppContext, ClosedGame};
pub use dialogs::{ChoiceDialog, MessageDialog, TextPrompt};
pub use game_watcher::GameWatcher;
pub use menu_frame::{BESIDE_LIST, BODY, DETAILS, LIST, MenuFrame, MenuInput, PREVIEW, error_lines};
pub use screen::{PopUp, PopUpResponse, Response, Screen, WindowRequest};
pub use text_page::TextPage;
