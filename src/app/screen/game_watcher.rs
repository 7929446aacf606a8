//! Hears when the files of a game change.

use std::path::{Path, PathBuf};

use super::context::AppContext;
use crate::app::host::FileWatch;
use crate::pack::{PackFiles, Root};
use crate::play::LoadOptions;
use crate::source::Diagnostic;

#[derive(Default)]
pub struct GameWatcher {
    watch: Option<Box<dyn FileWatch>>,
    /// Has yet to be shown.
    failure: Option<Diagnostic>,
}

impl GameWatcher {
    /// `user_paths` are the files besides those of packs.
    pub fn of(
        load_options: &LoadOptions,
        files: &PackFiles,
        mut user_paths: Vec<PathBuf>,
        context: &AppContext,
    ) -> GameWatcher {
        if context.exported.is_some() {
            return GameWatcher::default();
        }
        let roots: Vec<&Path> = files.roots.iter().filter_map(Root::folder).collect();
        user_paths.extend(files.zips());
        user_paths.extend(load_options.ruleset_path().map(Path::to_owned));
        let watch = context.host.watch(&roots, &user_paths);
        GameWatcher { failure: watch.as_ref().err().cloned(), watch: watch.ok() }
    }

    /// Also warns of trouble with watching, but not just before a reload, whose notice would hide that.
    pub fn has_news(&mut self, context: &mut AppContext) -> bool {
        let has_news = self.watch.as_mut().is_some_and(|watch| watch.has_news());
        if !has_news && let Some(warning) = self.failure.take().or_else(|| self.watch.as_mut()?.take_warning()) {
            context.warn(warning);
        }
        has_news
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::TestHost;
    use crate::pack::{Colour, Font};
    use crate::testing::{Scratch, test_platform};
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
        let mut watching = GameWatcher { watch: Some(Box::new(watch)), failure: None };
        assert!(watching.has_news(context));
        assert_eq!(notice(context), "");
        assert!(!watching.has_news(context));
        assert!(notice(context).contains("too many folders"));
    }
}
