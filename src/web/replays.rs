//! Replays out of a page, and into it.

use std::path::Path;
use std::sync::Arc;

use crate::app::{App, AppContext, GameScreen};
use crate::game::FrameBudget;
use crate::play::{Bundle, LoadOptions, Playback, Replay};
use crate::source::{Diagnostic, Report, TextFile};

pub fn download(app: &mut App) {
    let Some(replay) = app.game().map(GameScreen::replay) else {
        return app.context.tell("A replay is of the game on screen. Go on with one first.");
    };
    let written = app.context.host.write_replay(Path::new(&format!("{}-replay.json", replay.ruleset)), &replay);
    app.context.warn_if_err(written);
}

/// Gives the screen to watch it on, and a second run to hold against its hashes.
pub fn open(
    file: &Arc<TextFile>,
    bundle: &Bundle,
    context: &mut AppContext,
) -> Result<(GameScreen, Playback), Diagnostic> {
    let name = &file.name;
    let replay = Replay::from_text(file)?;
    if replay.ruleset != bundle.label.name {
        return Err(Diagnostic::error(format!("{name} is a replay of another game, `{}`", replay.ruleset)));
    }
    let load_options = LoadOptions { choices: replay.choices(), ..bundle.load_options.clone() };
    let compiled = Report::first_error_of(|report| load_options.load(report))?;
    let trial = replay.play_back(&compiled).result?;
    let screen =
        Report::first_error_of(|report| GameScreen::of_replay(&replay, load_options, &compiled, context, report))?;
    Ok((screen, trial))
}

/// Plays a frame's worth, and gives the verdict once there is one.
pub fn go_on_checking(trial: &mut Playback, context: &AppContext) -> Option<String> {
    let deadline = FrameBudget::deadline(&*context.platform.metrics);
    while !deadline.has_passed() {
        let has_stepped = trial.step().result;
        let tick = trial.game.state().tick;
        match (trial.first_difference, has_stepped) {
            (Some(tick), _) => return Some(format!("This replay goes differently here, by tick {tick}.")),
            (None, Err(_)) => return Some(format!("This replay meets a script error here, after tick {tick}.")),
            (None, Ok(false)) => return Some(format!("This replay plays as recorded, to tick {tick}.")),
            (None, Ok(true)) => {}
        }
    }
    None
}
