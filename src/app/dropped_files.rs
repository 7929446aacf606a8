//! Opens a map or a mod that was dropped on the window.

use std::path::{Path, PathBuf};

use super::game::GameScreen;
use super::screen::AppContext;
use crate::pack::{Manifest, MapChoice, PackFiles, Rules, rulesets_that_read};
use crate::play::{LoadOptions, MODS_FOLDER};
use crate::source::{Diagnostic, Report, Reported, is_named_like_a_zip, show_path};

pub fn open_dropped(
    path: &Path,
    on_screen: Option<LoadOptions>,
    context: &mut AppContext,
) -> Result<GameScreen, Diagnostic> {
    if let Some(bundle) = &context.exported {
        Err(Diagnostic::error(format!(
            "this program plays only {}; Gridling itself opens maps and mods",
            bundle.label.title
        )))
    } else if is_named_like_a_zip(path) || context.platform.user_files.is_folder(path) {
        open_mod(path, on_screen.as_ref(), context)
    } else {
        open_map(path, on_screen, context)
    }
}

/// It stays on until the window closes, in place of any other of its name.
fn open_mod(path: &Path, on_screen: Option<&LoadOptions>, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    let user_files = context.platform.user_files.clone();
    let dropped = Report::first_error_of(|report| Manifest::read(&*user_files, path, report).ok_or(Reported))?;
    let is_another = |folder: &PathBuf| {
        Manifest::read(&*user_files, folder, &mut Report::default()).is_none_or(|other| other.name != dropped.name)
    };
    let (mut mods, replaced): (Vec<_>, Vec<_>) = context.mods_in_force().into_iter().partition(is_another);
    mods.push(path.to_owned());
    let files = Report::first_error_of(|report| PackFiles::open(&*user_files, None, &mods, report))?;
    let ruleset = game_to_show(&dropped, &files, on_screen).ok_or_else(|| {
        Diagnostic::error(format!("{} holds no game, and changes none of those here", show_path(path)))
    })?;
    let load_options = LoadOptions { mods, ..LoadOptions::new(context.platform.clone(), &ruleset) };
    let game = Report::first_error_of(|report| GameScreen::start(&load_options, context, report))?;
    context.given_mods.retain(|folder| !replaced.contains(folder));
    context.replaced_mods.extend(replaced);
    context.given_mods.push(path.to_owned());
    let folder = show_path(&context.store.path_of(MODS_FOLDER));
    context.tell(&format!("The mod {} is on until you quit. To keep it, put it in {folder}", dropped.label()));
    Ok(game)
}

/// The mod's own game, or else one that it changes, by preference the one on screen.
fn game_to_show(dropped: &Manifest, files: &PackFiles, on_screen: Option<&LoadOptions>) -> Option<String> {
    if let Some(own) = dropped.games().into_iter().next() {
        return Some(own);
    }
    let names = files.rulesets_in_order();
    let has_files_for = |name: &str| {
        let places = [format!("rulesets/{name}.patch.ron"), format!("scripts/{name}"), format!("resources/{name}")];
        places.iter().any(|place| dropped.source.has(place))
    };
    let changes_the_one_on_screen = |name: &&String| {
        Rules::load(files, name, None, &mut Report::default()).is_ok_and(|rules| rules.lineage().any(has_files_for))
    };
    let shown = on_screen.map(|load_options| &load_options.ruleset).filter(changes_the_one_on_screen);
    shown.or_else(|| names.iter().find(|name| has_files_for(name))).cloned()
}

/// In the game that is on screen if the map suits it, and else in the first that it does suit.
fn open_map(path: &Path, on_screen: Option<LoadOptions>, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    let map = context.platform.user_files.read_text(path, "map file")?;
    let plain = LoadOptions { mods: context.mods_in_force(), ..LoadOptions::new(context.platform.clone(), "") };
    let files = Report::first_error_of(|report| plain.files(report))?;
    let readers: Vec<String> = rulesets_that_read(&map, &files).map(|rules| rules.name).collect();
    let is_on_screen = |name: &&String| on_screen.as_ref().is_some_and(|load_options| load_options.ruleset == **name);
    let others = readers.iter().filter(|name| !is_on_screen(name));
    let others = others.map(|name| LoadOptions { ruleset: name.clone(), ..plain.clone() });

    // The fault that is shown is that of a game which knows the map's characters, if there is one.
    let mut faults = Vec::new();
    for load_options in on_screen.clone().into_iter().chain(others) {
        let load_options = load_options.on_map(MapChoice::Path(path.to_string_lossy().into_owned()));
        let mut report = Report::default();
        if let Ok(game) = GameScreen::start(&load_options, context, &mut report) {
            context.log_report(&report);
            return Ok(game);
        }
        faults.extend(report.errors().next().map(|fault| (!readers.contains(&load_options.ruleset), fault.clone())));
    }
    let fault = faults.into_iter().min_by_key(|&(is_a_stranger, _)| is_a_stranger).map(|(_, fault)| fault);
    Err(fault.unwrap_or_else(|| Diagnostic::error(format!("{} is no map of any game here", map.name))))
}
