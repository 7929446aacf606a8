//! All the levels of a game. Their file is parsed once, so that the level picker can quickly load any of them.

use std::sync::Arc;

use self_cell::self_cell;

use super::load_options::LoadOptions;
use crate::game::CompiledGame;
use crate::pack::{Collection, Setup, SetupPlan};
use crate::source::{Diagnostic, Report, Reported};

self_cell!(
    struct ParsedCollection {
        owner: SetupPlan,
        #[covariant]
        dependent: Collection,
    }
);

pub struct LevelCatalogue {
    load_options: LoadOptions,
    setup: Arc<Setup>,
    /// The parsed map file, or `None` if the levels are a list of files.
    collection: Option<ParsedCollection>,
}

impl LevelCatalogue {
    /// Reads the levels of `setup`, which was loaded from `load_options`.
    pub fn open(load_options: &LoadOptions, setup: &Arc<Setup>) -> Result<LevelCatalogue, Diagnostic> {
        let mut collection = None;
        if !setup.map_set.is_list() {
            let plan = Report::first_error_of(|report| load_options.plan(&setup.files, &setup.rules, report))?;
            let no_map = || Diagnostic::error("this game has no map, and so no levels");
            collection = Some(ParsedCollection::try_new(plan, |plan| plan.collection()?.ok_or_else(no_map))?);
        }
        Ok(LevelCatalogue { load_options: load_options.clone(), setup: setup.clone(), collection })
    }

    pub fn count(&self) -> usize {
        self.collection.as_ref().map_or(self.setup.level_count(), |parsed| parsed.borrow_dependent().level_count())
    }

    /// The setup of a game that starts at `level`, counted from 1.
    pub fn setup_of(&self, level: usize, report: &mut Report) -> Result<Setup, Reported> {
        match &self.collection {
            Some(parsed) => parsed.borrow_owner().setup_of_level(parsed.borrow_dependent(), level, report),
            None => self.load_options.at_level(level, &self.setup).setup(&self.setup.files, &self.setup.rules, report),
        }
    }

    pub fn compile(&self, setup: Setup, report: &mut Report) -> Result<CompiledGame, Reported> {
        let options = report.add_if_err(self.load_options.runtime_options(&setup.files, &setup.rules))?;
        CompiledGame::prepare(Arc::new(setup), options, report)
    }
}
