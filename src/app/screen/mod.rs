//! TODO: say what this folder does, and where to start reading.

mod context;
mod dialogs;
mod game_watcher;
mod menu_frame;
mod screen;
mod text_page;

pub use context::{AppContext, LeftGame};
pub use dialogs::{ChoiceDialog, MessageDialog, TextPrompt};
pub use game_watcher::GameWatcher;
pub use menu_frame::{BESIDE_LIST, BODY, DETAILS, LIST, MenuFrame, MenuKey, PREVIEW, fault_lines};
pub use screen::{PopUp, PopUpResponse, Response, Screen};
pub use text_page::TextPage;
