//! Notices when a game's files are saved.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::FileWatch;
use crate::pack::{Manifest, PACK_FOLDERS};
use crate::source::{Diagnostic, show_path};

/// Editors save in several steps, so a change counts once the files have been left alone for this long.
const DEBOUNCE_TIME: Duration = Duration::from_millis(50);
/// The longest that a reload is put off, so that a file that never stops changing cannot block the others.
const MAX_DEBOUNCE_TIME: Duration = Duration::from_millis(500);

const MAX_WAITING_ERRORS: usize = 16;
/// macOS may allow as few as 21 watches, and a watch on a whole tree counts as one, so whole trees are watched there.
const WATCHES_WHOLE_TREES: bool = cfg!(target_os = "macos");

pub struct Watcher {
    watcher: RecommendedWatcher,
    plan: Vec<Watch>,
    changes: Receiver<()>,
    errors: Receiver<notify::Error>,
    error_sender: SyncSender<notify::Error>,
    /// The causes of errors that have been reported. Each reload would otherwise report them again.
    reported: BTreeSet<String>,
    /// When the first and the latest change since the last reload were seen.
    pending: Option<(Instant, Instant)>,
}

#[derive(Debug, PartialEq, Eq)]
struct Watch {
    folder: PathBuf,
    mode: RecursiveMode,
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
        let watched_paths = [&*wanted, &folders].concat();
        let (sender, changes) = sync_channel(1);
        let (error_sender, errors) = sync_channel(MAX_WAITING_ERRORS);
        let handler_errors = error_sender.clone();
        let handler = move |event: notify::Result<Event>| {
            let matters = |path: &PathBuf| {
                could_be_content(path) && wanted.iter().any(|prefix| path.starts_with(prefix))
                    || watched_paths.contains(path)
            };
            let is_change = |event: &Event| {
                event.need_rescan() || !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(matters)
            };
            match event {
                Ok(event) if is_change(&event) => _ = sender.try_send(()),
                Ok(_) => {}
                Err(error) => queue_error(error, &handler_errors),
            }
        };
        let watcher = RecommendedWatcher::new(handler, notify::Config::default().with_follow_symlinks(false))
            .map_err(|error| Diagnostic::warning(format!("saved files will not be reloaded: {}", cause_of(&error))))?;
        let plan = if WATCHES_WHOLE_TREES { plan_of_trees(&folders) } else { plan_of_folders(&roots, &folders) };
        let mut watcher =
            Watcher { watcher, plan, changes, errors, error_sender, reported: BTreeSet::new(), pending: None };
        watcher.start_watches();
        Ok(watcher)
    }

    /// Starts each planned watch. This runs again after each change, which picks up folders that have been created.
    fn start_watches(&mut self) {
        for Watch { folder, mode } in &self.plan {
            if let Err(error) = self.watcher.watch(folder, *mode) {
                queue_error(error.set_paths(vec![folder.clone()]), &self.error_sender);
            }
        }
    }
}

/// Plans a watch on each folder and its parent, and a recursive one on each pack folder. `folders` includes the roots.
fn plan_of_folders(roots: &[PathBuf], folders: &[PathBuf]) -> Vec<Watch> {
    // A folder that is removed and made again shows only in the one above it.
    let above = folders.iter().filter_map(|folder| folder.parent());
    let trees: BTreeSet<PathBuf> = roots.iter().flat_map(|root| PACK_FOLDERS.map(|inner| root.join(inner))).collect();
    let flat: BTreeSet<&Path> = above.chain(folders.iter().map(PathBuf::as_path)).collect();
    let flat = flat.into_iter().filter(|folder| !trees.contains(*folder));
    let mut plan: Vec<Watch> =
        flat.map(|folder| Watch { folder: folder.to_owned(), mode: RecursiveMode::NonRecursive }).collect();
    plan.extend(trees.into_iter().map(|folder| Watch { folder, mode: RecursiveMode::Recursive }));
    plan
}

/// Plans as few recursive watches as cover `folders`. All of a player's installed mods need only one.
fn plan_of_trees(folders: &[PathBuf]) -> Vec<Watch> {
    let above: BTreeSet<&Path> = folders.iter().map(|folder| folder.parent().unwrap_or(folder)).collect();
    let outermost = above.iter().filter(|folder| !folder.ancestors().skip(1).any(|outer| above.contains(outer)));
    outermost.map(|&folder| Watch { folder: folder.to_owned(), mode: RecursiveMode::Recursive }).collect()
}

/// Queues an error, unless a folder is just missing: a mod need not have every pack folder, and editors recreate them.
fn queue_error(error: notify::Error, errors: &SyncSender<notify::Error>) {
    match &error.kind {
        ErrorKind::PathNotFound => {}
        ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {}
        _ => _ = errors.try_send(error),
    }
}

fn cause_of(error: &notify::Error) -> String {
    match &error.kind {
        ErrorKind::MaxFilesWatch => "the system's limit on watched folders is reached".to_owned(),
        ErrorKind::Io(cause) => cause.to_string(),
        ErrorKind::Generic(cause) => cause.clone(),
        _ => "the system will not watch them".to_owned(),
    }
}

impl FileWatch for Watcher {
    fn poll_changes(&mut self) -> bool {
        let now = Instant::now();
        if self.changes.try_recv().is_ok() {
            self.pending = Some((self.pending.map_or(now, |(first, _)| first), now));
        }
        let Some((first, latest)) = self.pending else { return false };
        let is_due = now - latest >= DEBOUNCE_TIME || now - first >= MAX_DEBOUNCE_TIME;
        if is_due {
            self.pending = None;
            self.start_watches();
        }
        is_due
    }

    fn take_warning(&mut self) -> Option<Diagnostic> {
        // The notice of the coming reload would hide the warning.
        if self.pending.is_some() {
            return None;
        }
        let error = self.errors.try_iter().find(|error| self.reported.insert(cause_of(error)))?;
        let location = error.paths.first().map(|path| format!(" in {}", show_path(path))).unwrap_or_default();
        Some(Diagnostic::warning(format!("files saved{location} may not be reloaded: {}", cause_of(&error))))
    }
}

/// Returns false for hidden files and editors' swap and backup files. A path with no extension may be a folder.
fn could_be_content(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#']));
    let is_junk = |extension: &str| extension.ends_with('~') || ["swp", "swx", "tmp", "bak"].contains(&extension);
    !is_hidden && !path.extension().is_some_and(|extension| is_junk(&extension.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Scratch;

    #[test]
    fn any_number_of_installed_mods_is_one_tree() {
        let mut folders: Vec<PathBuf> = (0..50).map(|number| format!("/data/mods/{number}").into()).collect();
        folders.extend(["/data/mods/unpacked/inner".into(), "/home/work/mine".into()]);
        let trees =
            ["/data/mods", "/home/work"].map(|tree| Watch { folder: tree.into(), mode: RecursiveMode::Recursive });
        assert_eq!(plan_of_trees(&folders), trees);
    }

    #[test]
    fn an_error_is_reported_once_and_a_missing_folder_never() {
        let scratch = Scratch::with(&[("scripts/a.rhai", "")]);
        let mut watcher = Watcher::new(&[scratch.path()], &[]).unwrap();
        assert_eq!(watcher.take_warning(), None);
        for _ in 0..2 {
            queue_error(notify::Error::new(ErrorKind::MaxFilesWatch).add_path("mine".into()), &watcher.error_sender);
        }
        let expected = "files saved in mine may not be reloaded: the system's limit on watched folders is reached";
        assert_eq!(watcher.take_warning(), Some(Diagnostic::warning(expected)));
        assert_eq!(watcher.take_warning(), None);
    }

    #[test]
    fn a_folder_that_the_system_refuses_gives_a_warning() {
        let scratch = Scratch::with(&[]);
        let mut watcher = Watcher::new(&[scratch.path()], &[]).unwrap();
        watcher.plan.push(Watch { folder: scratch.path().join("a\0b"), mode: RecursiveMode::NonRecursive });
        watcher.start_watches();
        // Other systems call such a name missing.
        assert_eq!(watcher.take_warning().is_some(), cfg!(target_os = "linux"));
    }
}
