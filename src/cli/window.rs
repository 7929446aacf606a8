//! The commands that open a window.

use std::io::Write;
use std::path::PathBuf;

use super::args::{Mods, PlayArgs, RecordingArgs, WindowArgs};
use super::outputs::spare_inputs;
use super::{Console, Done, run};
use crate::host::{self, App, Desk, Session, Terms, fresh_seed};
use crate::pack::{Diagnostic, Files};
use crate::play::{DataFolder, Play, Recipe};

pub fn menu(mods: &Mods, window: &WindowArgs, console: &mut Console) -> Done {
    let desk = Desk::new(DataFolder::find());
    if let Some(missing) = mods.folders.iter().find(|folder| !folder.is_dir()) {
        Files::open(None, std::slice::from_ref(missing), &mut console.report)?;
    }
    show(desk, mods.folders.clone(), None, window, console)
}

pub fn play(args: &PlayArgs, console: &mut Console) -> Done {
    let (mut desk, given) = (Desk::new(DataFolder::find()), &args.game.mods.folders);
    let recipe = Recipe { mods: desk.mods_with(given), ..args.game.recipe(args.bot.as_deref()) };
    let runtime = run::load(&recipe, console)?;
    spare_inputs(&[&args.record], None, &recipe, &runtime.setup)?;
    let (recipe, play) = match args.resume {
        true if !desk.data.save_path(&runtime.setup.rules).is_file() => {
            return Err(Diagnostic::error(format!(
                "there is no saved game of `{}` with these mods",
                runtime.setup.rules.name
            ))
            .into());
        }
        true => {
            desk.data.resume(&recipe, &runtime.setup).map_err(|warning| Diagnostic { is_error: true, ..warning })?
        }
        false => (recipe, Play::start(&runtime, args.game.seed.unwrap_or_else(fresh_seed))?),
    };
    if let Some(path) = args.record.as_ref().filter(|path| !path.exists()) {
        // Better to hear now than after the game that the file cannot be written.
        play.recording().write(path)?;
    }
    let terms = Terms { seed: args.game.seed, record: args.record.clone(), is_replay: false, is_saved: args.resume };
    let session = Session::new(recipe, play, terms, &mut desk, &mut console.report)?;
    show(desk, given.clone(), Some(session), &args.window, console)
}

pub fn watch(args: &RecordingArgs, window: &WindowArgs, console: &mut Console) -> Done {
    let (replay, recipe, runtime) = run::open(args, console)?;
    let mut desk = Desk::new(DataFolder::find());
    if replay.changed_rules(&runtime.setup).is_some() {
        let mut trial = replay.play_back(&runtime)?;
        while trial.first_difference.is_none() && trial.step().unwrap_or(false) {}
        runtime.take_printed();
        let verdict = trial.first_difference.map_or("it still plays the same".to_owned(), |tick| {
            format!("the first checked tick that differs is {tick}")
        });
        desk.warn(Diagnostic::warning(format!("this was recorded under other rules; {verdict}")));
    }
    let playback = replay.play_back(&runtime)?;
    let play = Play::from_game(playback.game, replay.seed, playback.inputs);
    let session =
        Session::new(recipe, play, Terms { is_replay: true, ..Terms::default() }, &mut desk, &mut console.report)?;
    show(desk, args.mods.folders.clone(), Some(session), window, console)
}

fn show(desk: Desk, mods: Vec<PathBuf>, session: Option<Session>, args: &WindowArgs, console: &mut Console) -> Done {
    console.flush_report();
    let mut app = App::new(desk, mods, session);
    app.fullscreen = args.fullscreen;
    let stats = host::open(app)?;
    Ok(if args.stats { writeln!(console.out, "{stats}") } else { Ok(()) }?)
}
