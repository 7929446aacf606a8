//! The pop-ups that several screens share: the dialogs in `dialogs.rs`, and the help page in `help_layout.rs`.

mod dialog_box;
mod dialogs;
mod help_contents;
mod help_layout;
mod initials_prompt;
mod prompt_box;

pub use dialog_box::{DIALOG_GAP, DialogBox};
pub use dialogs::{ChoiceDialog, TextPrompt};
pub use help_contents::{HelpContents, HelpRow, HelpTable};
pub use help_layout::HelpLayout;
pub use initials_prompt::InitialsPrompt;
pub use prompt_box::{PromptAnswer, PromptBox};
