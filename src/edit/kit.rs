//! The rules, scripts and pictures that a level is drawn for. They load even when its map does not.

use std::sync::Arc;

use super::palette::Palette;
use crate::game::CompiledGame;
use crate::pack::{Files, MapChoice, Rules, Setting};
use crate::play::Recipe;
use crate::source::{Diagnostic, Report, Reported, TextFile};
use crate::view::{Scenery, Sketch};

pub struct Kit {
    pub recipe: Recipe,
    /// On a board of one blank cell, and not fit to play.
    pub compiled: CompiledGame,
    pub scenery: Scenery,
}

impl Kit {
    pub fn load(recipe: &Recipe, report: &mut Report) -> Result<Kit, Reported> {
        let (files, rules) = recipe.rules(report)?;
        if rules.map.legend.is_empty() {
            let fault = Diagnostic::error(format!("`{}` has no maps to edit", rules.name));
            return Err(report.add(fault.note("give its ruleset a `map.legend`, which says what each character means")));
        }
        let source = TextFile::new("<level>", Palette::new(&rules).blank().to_string());
        let mut blank = recipe.on_map(MapChoice::Level { source, title: String::new(), levels: 1 });
        // Its setup says which level was asked for.
        blank.choices.set.extend(recipe.choices.set.iter().filter(|(key, _)| key == Setting::LEVEL).cloned());
        let setup = Arc::new(blank.setup(&files, &rules, report)?);
        let scenery = Scenery::load(&setup, report)?;
        let compiled = CompiledGame::unchecked(setup, recipe.options_without_bot(), report)?;
        Ok(Kit { recipe: recipe.clone(), compiled, scenery })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.compiled.setup.rules
    }

    pub fn files(&self) -> &Files {
        &self.compiled.setup.files
    }

    pub fn sketch(&self) -> Sketch<'_> {
        Sketch { compiled: &self.compiled, scenery: &self.scenery }
    }

    /// For a game of one level, which has that place in its file and ends when it is won.
    pub fn recipe_for(&self, rows: Arc<TextFile>, title: &str, level: usize) -> Recipe {
        let map = MapChoice::Level { source: rows, title: title.to_owned(), levels: level + 1 };
        let mut recipe = Recipe { bot: None, ..self.recipe.on_map(map) };
        if self.rules().map.levels.is_some() {
            recipe.choices.choose(Setting::LEVEL, &(level + 1).to_string());
        }
        recipe
    }
}
