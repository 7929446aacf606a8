//! `replay`: a recording played again, without a window.

use super::args::ReplayArgs;
use super::console::{Console, Done};
use super::loading::open_recording;
use super::outputs::check_outputs;
use super::show::Show;
use crate::source::{Diagnostic, show_path};
use crate::system::terminal;

pub fn replay(args: &ReplayArgs, console: &mut Console) -> Done {
    let (replay, load_options, compiled) = open_recording(&args.recording, console)?;
    if args.window.fullscreen || args.window.stats {
        console.report.add(Diagnostic::warning("--fullscreen and --stats do nothing without --watch"));
    }
    check_outputs(
        &[&args.show.png, &args.show.gif, &args.show.series],
        Some(&args.recording.file),
        &load_options,
        &compiled,
    )?;
    let (mut playback, events) = replay.play_back(&compiled).with_events(terminal::lines)?;
    let mut show = Show::begin(&args.show, &mut playback.game, &events, console)?;
    let mut play_out = || -> Done {
        while args.show.ticks.is_none_or(|last| playback.game.state().tick < last)
            && let (true, events) = playback.step().with_events(terminal::lines)?
        {
            show.tick(&playback.game, &events, console)?;
        }
        Ok(())
    };
    let result = play_out().and_then(|()| show.end(&playback.game, console));
    if (result.is_err() || playback.first_difference.is_some())
        && replay.differs_only_in_bundled_files(&compiled.setup)
        && let Some(warning) = replay.changed_rules(&compiled.setup)
    {
        console.report.add(warning);
    }
    if let Some(tick) = playback.first_difference {
        let message = format!(
            "the game no longer goes as {} recorded it: the first checked tick that differs is {tick}",
            show_path(&args.recording.file)
        );
        console.report.add(Diagnostic::error(message));
    }
    result.and_then(|()| Ok(console.report.check()?))
}
