//! Watches a game's files, so that a screen can reload them when they change.

use std::path::{Path, PathBuf};

use super::context::AppContext;
use crate::app::host::FileWatch;
use crate::pack::{PackFiles, Root};
use crate::play::LoadOptions;
use crate::source::Diagnostic;

#[derive(Default)]
pub struct GameWatcher {
    watch: Option<Box<dyn FileWatch>>,
    /// Why the watch could not start, until that has been shown to the player.
    failure: Option<Diagnostic>,
}

impl GameWatcher {
    /// Watches the packs in `files`, and `paths`: any other files that the game uses, such as a map.
    pub fn new(options: &LoadOptions, files: &PackFiles, mut paths: Vec<PathBuf>, context: &AppContext) -> Self {
        if context.exported.is_some() {
            return GameWatcher::default();
        }
        let roots: Vec<&Path> = files.roots.iter().filter_map(Root::folder).collect();
        paths.extend(files.zips());
        paths.extend(options.ruleset_path().map(Path::to_owned));
        let watch = context.host.watch(&roots, &paths);
        GameWatcher { failure: watch.as_ref().err().cloned(), watch: watch.ok() }
    }

    /// Whether the files have changed since the last call. This also shows any warning about the watch, but waits if
    /// they have changed, because the reload's notice would hide the warning.
    pub fn poll_changes(&mut self, context: &mut AppContext) -> bool {
        let has_changed = self.watch.as_mut().is_some_and(|watch| watch.poll_changes());
        if !has_changed && let Some(warning) = self.failure.take().or_else(|| self.watch.as_mut()?.take_warning()) {
            context.warn(warning);
        }
        has_changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::test_context;
    use crate::pack::Colour;
    use crate::testing::{Scratch, test_platform};
    use crate::view::{DrawList, TextShaper};

    struct WatchWithWarning {
        has_changed: bool,
        warning: Option<Diagnostic>,
    }

    impl FileWatch for WatchWithWarning {
        fn poll_changes(&mut self) -> bool {
            std::mem::take(&mut self.has_changed)
        }

        fn take_warning(&mut self) -> Option<Diagnostic> {
            self.warning.take()
        }
    }

    fn notice(context: &AppContext) -> String {
        let mut list = DrawList::new(context.surface(), Colour::WHITE, &TextShaper::bundled());
        context.notice.draw(&mut list);
        list.words()
    }

    #[test]
    fn a_watch_warning_is_shown_after_the_reload_that_would_hide_it() {
        let data = Scratch::with(&[]);
        let context = &mut test_context(test_platform(), data.store());
        let watch = WatchWithWarning { has_changed: true, warning: Some(Diagnostic::warning("too many folders")) };
        let mut watcher = GameWatcher { watch: Some(Box::new(watch)), failure: None };
        assert!(watcher.poll_changes(context));
        assert_eq!(notice(context), "");
        assert!(!watcher.poll_changes(context));
        assert!(notice(context).contains("too many folders"));
    }
}
