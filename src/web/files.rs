//! Downloads and opens the two kinds of file that a page knows: replays and progress files.

use std::path::Path;
use std::sync::Arc;

use super::browser::{Browser, PageRequest};
use crate::app::{App, AppContext, GameScreen};
use crate::game::FrameBudget;
use crate::play::{Bundle, LoadOptions, Playback, ProgressFile, Replay, format_duration, safe_file_name};
use crate::source::{Diagnostic, Report, TextFile};

pub fn download_progress(app: &mut App, bundle: &Bundle, browser: &dyn Browser) {
    app.save_now();
    match ProgressFile::of(&*app.context.store, &bundle.label).to_text() {
        Ok(text) => {
            let name = format!("{}-progress.json", safe_file_name(&bundle.label.name));
            browser.send(&PageRequest::Download { name: &name, text: &text });
        }
        Err(cause) => app.context.alert(&format!("The progress cannot be saved: {cause}.")),
    }
}

/// Merges a progress file into the page's store, and opens the file's game. The game on screen becomes an earlier game.
pub fn load_progress(file: &Arc<TextFile>, app: &mut App, bundle: &Bundle) -> Result<(), Diagnostic> {
    let progress = ProgressFile::from_text(file, &bundle.label)?;
    let (_, rules) = Report::first_error_of(|report| bundle.load_options.rules(report))?;
    let left_out = app.reopen_exported_game(|context| progress.merge_into(&context.store, &rules))?;
    let mut message = "Your progress is loaded. Your progress in this browser is kept too.".to_owned();
    if left_out > 0 {
        message += &format!(" There was no room for {left_out} of the file's earlier games, so keep the file.");
    }
    app.context.alert(&message);
    Ok(())
}

pub fn download_replay(app: &mut App) {
    let Some(replay) = app.game().map(GameScreen::replay) else {
        app.context.inform("Open a game first, and then save its replay.");
        return;
    };
    let written = app.context.host.write_replay(Path::new(&format!("{}-replay.json", replay.ruleset)), &replay);
    app.context.warn_if_err(written);
}

/// Returns a screen that plays a replay file, and a second playback to pass to `check_replay`.
pub fn open_replay(
    file: &Arc<TextFile>,
    bundle: &Bundle,
    context: &mut AppContext,
) -> Result<(GameScreen, Playback), Diagnostic> {
    let name = &file.name;
    let replay = Replay::from_text(file).map_err(|error| error.of_damaged(Replay::NOUN))?;
    if replay.ruleset != bundle.label.name {
        return Err(Diagnostic::error(format!("{name} is a replay of another game, `{}`", replay.ruleset)));
    }
    let options = LoadOptions { choices: replay.choices(), ..bundle.load_options.clone() };
    let compiled = Report::first_error_of(|report| options.load(report))?;
    let playback = replay.play_back(&compiled).result?;
    let screen = Report::first_error_of(|report| GameScreen::of_replay(&replay, options, &compiled, context, report))?;
    Ok((screen, playback))
}

/// Plays a replay for one frame's time budget, checking its hashes. Returns a message once the result is known.
pub fn check_replay(playback: &mut Playback, context: &AppContext) -> Option<String> {
    let deadline = FrameBudget::deadline(&*context.platform.metrics);
    while !deadline.has_passed() {
        let has_stepped = playback.step().result;
        let after = |tick: u64| format_duration(tick, playback.game.rules().clock);
        let played = after(playback.game.state().tick);
        match (playback.first_difference, has_stepped) {
            (Some(tick), _) => return Some(format!("This replay goes differently here, within {}.", after(tick))),
            (None, Err(_)) => return Some(format!("This replay hits a script error here, after {played}.")),
            (None, Ok(false)) => return Some(format!("This replay plays as recorded, for {played}.")),
            (None, Ok(true)) => {}
        }
    }
    None
}
