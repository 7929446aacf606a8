//! All of a page's progress out to a file, and back in.

use std::sync::Arc;

use super::browser::{Browser, Request};
use crate::app::App;
use crate::play::{Bundle, ProgressFile, safe_file_name};
use crate::source::{Diagnostic, Report, TextFile};

pub fn download(app: &mut App, bundle: &Bundle, browser: &dyn Browser) {
    app.save_now();
    match ProgressFile::of(&*app.context.store, &bundle.label).to_text() {
        Ok(text) => {
            let name = format!("{}-progress.json", safe_file_name(&bundle.label.name));
            browser.tell(&Request::Download { name: &name, text: &text });
        }
        Err(cause) => app.context.alert(&format!("The progress cannot be saved: {cause}.")),
    }
}

/// Adds the file's progress to the page's, and opens the file's game. The game on screen becomes an earlier game.
pub fn load(file: &Arc<TextFile>, app: &mut App, bundle: &Bundle) -> Result<(), Diagnostic> {
    let progress = ProgressFile::from_text(file, &bundle.label)?;
    let (_, rules) = Report::first_error_of(|report| bundle.load_options.rules(report))?;
    let left_out = app.reopen_exported_game(|context| progress.merge_into(&context.store, &rules))?;
    let mut message = "Your progress is loaded. What this page had is kept too.".to_owned();
    if left_out > 0 {
        message += &format!(" There was no room for {left_out} of the file's earlier games, so keep the file.");
    }
    app.context.alert(&message);
    Ok(())
}
