//! Notices when a game's files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::FileWatch;
use crate::pack::{Manifest, PACK_FOLDERS};
use crate::source::Diagnostic;

/// Editors save in several steps, so a change counts once the files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(50);
/// A file that never stops changing must not keep the others from loading.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub struct Watcher {
    watcher: RecommendedWatcher,
    roots: Vec<PathBuf>,
    /// The roots, and the folders of the single files.
    folders: Vec<PathBuf>,
    changes: Receiver<()>,
    /// When the first and the latest unanswered change were seen.
    pending: Option<(Instant, Instant)>,
}

impl Watcher {
    /// Watches the pack folders of `roots`, and single `files`. It watches the files' folders, to see saves by rename.
    pub fn new(roots: &[&Path], files: &[PathBuf]) -> Result<Watcher, Diagnostic> {
        let roots: Vec<PathBuf> = roots.iter().filter_map(|root| root.canonicalize().ok()).collect();
        let in_real_folder = |file: &PathBuf| {
            Some(std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?))
        };
        let files: Vec<PathBuf> =
            files.iter().flat_map(|file| [in_real_folder(file), file.canonicalize().ok()]).flatten().collect();
        let inner =
            roots.iter().flat_map(|root| PACK_FOLDERS.iter().chain(&[Manifest::FILE]).map(|inner| root.join(inner)));
        let wanted: Vec<PathBuf> = inner.chain(files.iter().cloned()).collect();
        let folders: Vec<PathBuf> =
            roots.iter().cloned().chain(files.iter().filter_map(|file| Some(file.parent()?.to_owned()))).collect();
        let whole = [&*wanted, &folders].concat();
        let (sender, changes) = sync_channel(1);
        let handler = move |event: notify::Result<Event>| {
            let matters = |path: &PathBuf| {
                could_be_content(path) && wanted.iter().any(|place| path.starts_with(place)) || whole.contains(path)
            };
            let is_change = |event: Event| {
                event.need_rescan() || !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(matters)
            };
            if event.is_ok_and(is_change) {
                _ = sender.try_send(());
            }
        };
        let failed = |error: notify::Error| Diagnostic::warning(format!("saved files will not be reloaded: {error}"));
        let mut watcher =
            RecommendedWatcher::new(handler, notify::Config::default().with_follow_symlinks(false)).map_err(failed)?;
        for folder in &folders {
            watcher.watch(folder, RecursiveMode::NonRecursive).map_err(failed)?;
        }
        // A folder that is removed and made again shows only in the one above it.
        for above in folders.iter().filter_map(|folder| folder.parent()) {
            _ = watcher.watch(above, RecursiveMode::NonRecursive);
        }
        let mut watcher = Watcher { watcher, roots, folders, changes, pending: None };
        watcher.watch_new_folders();
        Ok(watcher)
    }

    /// A folder that is not there yet is picked up by the change that creates it.
    fn watch_new_folders(&mut self) {
        // Inner folders come last, since watching one again replaces how it was watched.
        for folder in &self.folders {
            _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        for folder in self.roots.iter().flat_map(|root| PACK_FOLDERS.map(|inner| root.join(inner))) {
            _ = self.watcher.watch(&folder, RecursiveMode::Recursive);
        }
    }
}

impl FileWatch for Watcher {
    fn has_news(&mut self) -> bool {
        let now = Instant::now();
        if self.changes.try_recv().is_ok() {
            self.pending = Some((self.pending.map_or(now, |(first, _)| first), now));
        }
        let is_due =
            self.pending.take_if(|&mut (first, latest)| now - latest >= QUIET || now - first >= LONGEST_WAIT).is_some();
        if is_due {
            self.watch_new_folders();
        }
        is_due
    }
}

/// Leaves out editors' swap and backup files. A path with no extension may be a folder.
fn could_be_content(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#']));
    !is_hidden
        && path.extension().is_none_or(|ending| {
            !ending.to_string_lossy().ends_with('~') && !["swp", "swx", "tmp", "bak"].iter().any(|junk| ending == *junk)
        })
}
