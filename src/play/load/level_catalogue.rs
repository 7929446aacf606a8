//! All the levels of a game, cut out of their file once so that any of them is quick to look at.

use std::sync::Arc;

use self_cell::self_cell;

use super::load_options::LoadOptions;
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

pub struct LevelCatalogue {
    load_options: LoadOptions,
    setup: Arc<Setup>,
    /// `None` when the levels are a list of files.
    collection: Option<ReadCollection>,
}

impl LevelCatalogue {
    /// `setup` was loaded from `load_options`.
    pub fn open(load_options: &LoadOptions, setup: &Arc<Setup>) -> Result<LevelCatalogue, Diagnostic> {
        let mut book = LevelCatalogue { load_options: load_options.clone(), setup: setup.clone(), collection: None };
        if !setup.map_set.is_list() {
            let user_files = &*load_options.platform.user_files;
            let plan = Report::first_error_of(|report| {
                SetupPlan::new(&setup.files, user_files, &setup.rules, &load_options.choices, report)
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
            None => self.load_options.at_level(level, &self.setup).setup(&self.setup.files, &self.setup.rules, report),
        }
    }

    pub fn compile(&self, setup: Setup, report: &mut Report) -> Result<CompiledGame, Reported> {
        let options = report.add_if_err(self.load_options.options(&setup.files, &setup.rules))?;
        CompiledGame::prepare(Arc::new(setup), options, report)
    }
}

impl LoadOptions {
    /// For a game that starts at one of the levels of `setup`.
    pub fn at_level(&self, level: usize, setup: &Setup) -> LoadOptions {
        let mut load_options = self.clone();
        if setup.map_set.is_list() {
            load_options.choices.level_in_list = Some(level);
        } else {
            load_options.choices.choose(Setting::LEVEL, &level.to_string());
        }
        load_options
    }
}
