//! Loads a game's files again when they change, and its later levels.

use std::path::Path;

use index_vec::IndexVec;

use crate::app::bindings::Bindings;
use crate::app::context::AppContext;
use crate::app::host::FileWatch;
use crate::game::{CompiledGame, Output};
use crate::pack::{EventId, Music, Root, Setup, Sound, load_sounds};
use crate::play::{Play, Recipe};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::Scenery;

/// What the screen needs of a setup besides its rules.
pub struct Assets {
    pub scenery: Scenery,
    pub sounds: IndexVec<EventId, Option<Sound>>,
    pub music: Music,
    pub bindings: Bindings,
}

impl Assets {
    pub fn load(setup: &Setup, context: &AppContext, report: &mut Report) -> Result<Assets, Reported> {
        let scenery = Scenery::load(setup, report);
        let sounds = load_sounds(&setup.files, &setup.rules, report);
        let music = Music::load(&setup.files, &setup.rules, report);
        Ok(Assets {
            scenery: scenery?,
            sounds: sounds?,
            music: music?,
            bindings: Bindings::new(Some(&setup.rules), &context.preferences),
        })
    }
}

pub struct Loader {
    recipe: Recipe,
    fixed_seed: Option<u64>,
    watch: Option<Box<dyn FileWatch>>,
    /// Has yet to be shown.
    failure_to_watch: Option<Diagnostic>,
    /// Levels that would not load, which the next attempt passes over.
    levels_to_skip: usize,
    /// The latest that the player stepped to in vain.
    pub refused_level: Option<usize>,
}

impl Loader {
    pub fn new(recipe: Recipe, fixed_seed: Option<u64>, setup: &Setup, context: &mut AppContext) -> Loader {
        let mut loader =
            Loader { recipe, fixed_seed, watch: None, failure_to_watch: None, levels_to_skip: 0, refused_level: None };
        loader.watch_files(setup, context);
        loader
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn watch_files(&mut self, setup: &Setup, context: &mut AppContext) {
        if context.exported.is_some() {
            return;
        }
        let roots: Vec<&Path> = setup.files.roots.iter().filter_map(Root::folder).collect();
        let mut files = setup.user_paths.clone();
        files.extend(setup.files.zips());
        files.extend(self.recipe.ruleset_path().map(Path::to_owned));
        let watch = context.host.watch(&roots, &files);
        self.failure_to_watch = watch.as_ref().err().cloned();
        self.watch = watch.ok();
    }

    /// Also warns of trouble with watching, but not just before a reload, whose notice would hide that.
    pub fn has_news(&mut self, context: &mut AppContext) -> bool {
        let has_news = self.watch.as_mut().is_some_and(|watch| watch.has_news());
        if !has_news && let Some(warning) = self.failure_to_watch.take().or_else(|| self.watch.as_mut()?.take_warning())
        {
            context.warn(warning);
        }
        has_news
    }

    pub fn start(&mut self, compiled: &CompiledGame, context: &AppContext) -> Output<Play> {
        let started = context.start_game(compiled, self.fixed_seed);
        if started.result.is_ok() {
            self.levels_to_skip = 0;
            self.refused_level = None;
        }
        started
    }

    pub fn has_level_after(&self, setup: &Setup) -> bool {
        !setup.joins_levels() && setup.level() + self.levels_to_skip < setup.levels()
    }

    /// A level that does not load or start is passed over by the next call.
    pub fn start_level_after(&mut self, setup: &Setup, context: &AppContext) -> Result<Output<Play>, Report> {
        let mut report = Report::default();
        self.start_level(setup.level() + self.levels_to_skip + 1, setup, context, &mut report).map_err(|_| {
            self.levels_to_skip += 1;
            report
        })
    }

    /// If it starts, it is the one that is reloaded from now on.
    pub fn start_level(
        &mut self,
        level: usize,
        setup: &Setup,
        context: &AppContext,
        report: &mut Report,
    ) -> Result<Output<Play>, Reported> {
        let recipe = self.recipe.at_level(level, setup);
        let started = self.start(&recipe.load_with(&setup.files, &setup.rules, report)?, context);
        report.add_if_err(started.result.as_ref().map_err(Diagnostic::clone))?;
        self.recipe = recipe;
        Ok(started)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::TestHost;
    use crate::pack::{Colour, Font};
    use crate::testing::{Scratch, bundled, load, test_platform};
    use crate::view::DrawList;

    struct Troubled {
        has_news: bool,
        warning: Option<Diagnostic>,
    }

    impl FileWatch for Troubled {
        fn has_news(&mut self) -> bool {
            std::mem::take(&mut self.has_news)
        }

        fn take_warning(&mut self) -> Option<Diagnostic> {
            self.warning.take()
        }
    }

    fn notice(context: &AppContext) -> String {
        let mut list = DrawList::new(480, 480, Colour::WHITE, &Font::bundled());
        context.notice.draw(&mut list);
        list.words()
    }

    #[test]
    fn trouble_with_watching_is_shown_after_the_reload_that_would_hide_it() {
        let data = Scratch::with(&[]);
        let context = &mut AppContext::new(Box::new(TestHost::default()), test_platform(), data.store(), Vec::new());
        let watch = Troubled { has_news: true, warning: Some(Diagnostic::warning("too many folders")) };
        let mut loader = Loader::new(bundled("waka"), None, &load("waka").setup, context);
        loader.watch = Some(Box::new(watch));
        assert!(loader.has_news(context));
        assert_eq!(notice(context), "");
        assert!(!loader.has_news(context));
        assert!(notice(context).contains("too many folders"));
    }
}
