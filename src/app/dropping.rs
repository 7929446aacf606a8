//! Opens a file that was dropped on the window as a map.

use std::path::Path;

use super::context::AppContext;
use super::playing::GameScreen;
use crate::pack::{MapChoice, Setting, rulesets_that_read};
use crate::play::Recipe;
use crate::source::{Diagnostic, Report};

/// In the game that is on screen if the map suits it, and else in the first that it does suit.
pub fn open_map(path: &Path, on_screen: Option<Recipe>, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    let map = context.platform.user_files.read_text(path, "map file")?;
    let plain = Recipe { mods: context.mods_in_force(), ..Recipe::new(context.platform.clone(), "") };
    let files = Report::first_error_of(|report| plain.files(report))?;
    let readers: Vec<String> = rulesets_that_read(&map, &files).map(|rules| rules.name).collect();
    let is_on_screen = |name: &&String| on_screen.as_ref().is_some_and(|recipe| recipe.ruleset == **name);
    let others = readers.iter().filter(|name| !is_on_screen(name));
    let others = others.map(|name| Recipe { ruleset: name.clone(), ..plain.clone() });

    // The fault that is shown is that of a game which knows the map's characters, if there is one.
    let mut faults = Vec::new();
    for mut recipe in on_screen.clone().into_iter().chain(others) {
        recipe.choices.map = Some(MapChoice::Path(path.to_string_lossy().into_owned()));
        recipe.choices.atlas = Default::default();
        recipe.choices.level_in_list = None;
        recipe.choices.set.retain(|(key, _)| key != Setting::LEVEL && key != Setting::MAP);
        let mut report = Report::default();
        if let Ok(game) = GameScreen::start(&recipe, context, &mut report) {
            context.log_report(&report);
            return Ok(game);
        }
        faults.extend(report.errors().next().map(|fault| (!readers.contains(&recipe.ruleset), fault.clone())));
    }
    let fault = faults.into_iter().min_by_key(|&(is_a_stranger, _)| is_a_stranger).map(|(_, fault)| fault);
    Err(fault.unwrap_or_else(|| Diagnostic::error(format!("{} is no map of any game here", map.name))))
}
