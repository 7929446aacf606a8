//! Opens a map or a mod that was dropped on the window.

use std::path::{Path, PathBuf};

use super::game::GameScreen;
use super::menu::game_of_mod;
use super::screen::AppContext;
use crate::pack::{Manifest, MapChoice, PackFiles, rulesets_that_read};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, Reported, is_named_like_a_zip, show_path};

/// Starts a game with the dropped file. `on_screen` is the game that is open or selected, which is tried first.
pub fn open_dropped(
    path: &Path,
    on_screen: Option<LoadOptions>,
    context: &mut AppContext,
) -> Result<GameScreen, Diagnostic> {
    if let Some(bundle) = &context.exported {
        let title = &bundle.label.title;
        Err(Diagnostic::error(format!("this program plays only {title}; use Gridling to open maps and mods")))
    } else if is_named_like_a_zip(path) || context.platform.user_files.is_folder(path) {
        open_mod(path, on_screen.as_ref(), context)
    } else {
        open_map(path, on_screen, context)
    }
}

/// Starts a game with a mod. The mod stays on until the window closes, and replaces any other mod of the same name.
fn open_mod(path: &Path, on_screen: Option<&LoadOptions>, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    let user_files = context.platform.user_files.clone();
    let dropped = Report::first_error_of(|report| Manifest::read(&*user_files, path, report).ok_or(Reported))?;
    let has_other_name = |folder: &PathBuf| {
        Manifest::read(&*user_files, folder, &mut Report::default()).is_none_or(|other| other.name != dropped.name)
    };
    let (mut mods, replaced): (Vec<_>, Vec<_>) = context.active_mods().into_iter().partition(has_other_name);
    mods.push(path.to_owned());
    let files = Report::first_error_of(|report| PackFiles::open(&*user_files, None, &mods, report))?;
    let ruleset = game_of_mod(&dropped, &files, on_screen)
        .ok_or_else(|| Diagnostic::error(format!("{} has no game, and changes no installed game", show_path(path))))?;
    let options = LoadOptions { mods, ..LoadOptions::new(context.platform.clone(), &ruleset) };
    let game = Report::first_error_of(|report| GameScreen::start(&options, context, report))?;
    context.temporary_mods.retain(|folder| !replaced.contains(folder));
    context.replaced_mods.extend(replaced);
    context.temporary_mods.push(path.to_owned());
    context.inform(&format!("The mod {} is on until you quit. To keep it, add it under Mods.", dropped.label()));
    Ok(game)
}

/// Starts a map in the game on screen if it loads there, or else in the first game in which it does load.
fn open_map(path: &Path, on_screen: Option<LoadOptions>, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    let map = context.platform.user_files.read_text(path, "map file")?;
    let defaults = LoadOptions { mods: context.active_mods(), ..LoadOptions::new(context.platform.clone(), "") };
    let files = Report::first_error_of(|report| defaults.files(report))?;
    let readers: Vec<String> = rulesets_that_read(&map, &files).map(|rules| rules.name).collect();
    let is_on_screen = |name: &&String| on_screen.as_ref().is_some_and(|options| options.ruleset == **name);
    let others = readers.iter().filter(|name| !is_on_screen(name));
    let others = others.map(|name| LoadOptions { ruleset: name.clone(), ..defaults.clone() });

    // If no game starts, prefer the error of a game whose legend has the map's characters.
    let mut errors = Vec::new();
    for options in on_screen.clone().into_iter().chain(others) {
        let options = options.with_map(MapChoice::Path(path.to_string_lossy().into_owned()));
        let mut report = Report::default();
        if let Ok(game) = GameScreen::start(&options, context, &mut report) {
            context.log_report(&report);
            return Ok(game);
        }
        errors.extend(report.errors().next().map(|error| (!readers.contains(&options.ruleset), error.clone())));
    }
    let error = errors.into_iter().min_by_key(|&(has_other_legend, _)| has_other_legend).map(|(_, error)| error);
    Err(error.unwrap_or_else(|| Diagnostic::error(format!("{} is not a map of any installed game", map.name))))
}
