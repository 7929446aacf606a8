//! All the levels of a game, cut out of their file once so that any of them is quick to look at.

use std::sync::Arc;

use self_cell::self_cell;

use super::recipe::Recipe;
use crate::game::CompiledGame;
use crate::pack::{Collection, Setting, Setup, SetupPlan};
use crate::source::{Diagnostic, Report, Reported};

self_cell!(
    struct ReadCollection {
        owner: SetupPlan,
        #[covariant]
        dependent: Collection,
    }
);

pub struct LevelBook {
    recipe: Recipe,
    setup: Arc<Setup>,
    /// `None` when the levels are a list of files.
    collection: Option<ReadCollection>,
}

impl LevelBook {
    /// `setup` was loaded from `recipe`.
    pub fn open(recipe: &Recipe, setup: &Arc<Setup>) -> Result<LevelBook, Diagnostic> {
        let mut book = LevelBook { recipe: recipe.clone(), setup: setup.clone(), collection: None };
        if !setup.atlas.is_list() {
            let user_files = &*recipe.platform.user_files;
            let plan = Report::first_error_of(|report| {
                SetupPlan::new(&setup.files, user_files, &setup.rules, &recipe.choices, report)
            })?;
            let no_map = || Diagnostic::error("this game has no map, and so no levels");
            book.collection = Some(ReadCollection::try_new(plan, |plan| plan.collection()?.ok_or_else(no_map))?);
        }
        Ok(book)
    }

    pub fn count(&self) -> usize {
        self.collection.as_ref().map_or(self.setup.levels(), |read| read.borrow_dependent().level_count())
    }

    /// Of a game that starts at that level, from 1.
    pub fn setup_of(&self, level: usize, report: &mut Report) -> Result<Setup, Reported> {
        match &self.collection {
            Some(read) => read.borrow_owner().setup_of_level(read.borrow_dependent(), level, report),
            None => self.recipe.at_level(level, &self.setup).setup(&self.setup.files, &self.setup.rules, report),
        }
    }

    pub fn compile(&self, setup: Setup, report: &mut Report) -> Result<CompiledGame, Reported> {
        let options = report.add_if_err(self.recipe.options(&setup.files, &setup.rules))?;
        CompiledGame::prepare(Arc::new(setup), options, report)
    }
}

impl Recipe {
    /// For a game that starts at one of the levels of `setup`.
    pub fn at_level(&self, level: usize, setup: &Setup) -> Recipe {
        let mut recipe = self.clone();
        if setup.atlas.is_list() {
            recipe.choices.level_in_list = Some(level);
        } else {
            recipe.choices.choose(Setting::LEVEL, &level.to_string());
        }
        recipe
    }
}
