//! The file under edit: its versions, which of them is saved, and what has become of it on disk.

use std::path::PathBuf;
use std::sync::Arc;

use super::drafts::{Draft, Drafts, Written};
use super::grid::Grid;
use super::history::History;
use super::home::{EditRequest, SaveTarget, find_map, read_if_there};
use super::kit::EditorAssets;
use super::starter::{dealt_board, starter};
use super::version::Version;
use crate::pack::{MapFile, NEW_SLC_FILE, Rules};
use crate::play::{Fingerprint, Store};
use crate::source::{Diagnostic, Report, Reported};

pub struct Document {
    pub home: SaveTarget,
    pub history: History,
    /// The version that the file holds, or the one that a new file starts as.
    saved: Version,
    /// The file's bytes when it was last looked at. `None` if it was not there.
    seen: Option<Fingerprint>,
    /// What the editor last wrote there, unless it has loaded the file since.
    written: Option<Written>,
    /// The file cannot hold the saved version exactly, so its draft is kept too.
    is_misread: bool,
    drafts: Drafts,
}

/// What a look at the disk has found.
#[derive(PartialEq, Eq)]
pub enum DiskNews {
    None,
    /// There was no unsaved work, so the file's new version is on show.
    Loaded,
    ChangedUnderUnsavedWork,
}

impl Document {
    /// Any unsaved work on it comes back, as one step after the file's own version.
    pub fn open(
        request: &EditRequest,
        kit: &EditorAssets,
        store: &Arc<dyn Store>,
        report: &mut Report,
    ) -> Result<Document, Reported> {
        let rules = kit.rules();
        let found = find_map(kit, request.level, &**store, report)?;
        let has_no_map = found.bytes.is_none() && matches!(found.home, SaveTarget::NoFile { .. });
        let dealt = if has_no_map { dealt_board(kit, request.seed.unwrap_or(0)) } else { None };
        let seen = found.bytes.as_deref().map(Fingerprint::of_bytes);
        let start = dealt.unwrap_or_else(|| starter(rules));
        let mut drafts = Drafts::of(store, kit, &found.home);
        let is_zipped = matches!(found.home, SaveTarget::NoFile { mod_name: Some(_), .. });
        let draft = drafts.take_up(rules, if is_zipped { found.bytes.as_deref() } else { None }, report);
        let is_empty = found.bytes.as_ref().is_some_and(Vec::is_empty);
        let saved = match report.add_if_err(read_version(&found.home, found.bytes.unwrap_or_default(), &start, rules)) {
            Ok(saved) => saved,
            // A file that has been broken meanwhile must not lock unsaved work away.
            Err(_) if draft.is_some() => report.add_if_err(read_version(&found.home, Vec::new(), &start, rules))?,
            Err(reported) => return Err(reported),
        };
        if found.level >= saved.level_count() && rules.map.levels.is_some() {
            let (name, count) = (found.home.name(), saved.level_count());
            report.add(Diagnostic::warning(format!("there is no level {}: {name} has {count}", found.level + 1)));
        }
        if saved.file.level_count() == 0 && !saved.file.bytes().trim_ascii().is_empty() {
            let warning = Diagnostic::warning(format!("{} has no level that this game can read", found.home.name()));
            report.add(warning.note("saving adds this one at its end"));
        }
        let mut document = Document {
            history: History::new(saved.clone(), found.level),
            drafts,
            home: found.home,
            // An empty file is as good as one that the editor began.
            written: if is_empty { Some(Written::of(&saved, &[])) } else { None },
            saved,
            seen,
            is_misread: false,
        };
        if let Some(draft) = draft {
            document.restore(draft, rules);
        }
        Ok(document)
    }

    fn restore(&mut self, draft: Draft, rules: &Rules) {
        self.written = draft.written.or(self.written);
        if let Ok(bytes) = draft.version.bytes(rules)
            && self.seen == Some(Fingerprint::of_bytes(&bytes))
        {
            self.is_misread = draft.version.misreading_of(&bytes, rules).is_some();
            self.saved = draft.version.clone();
        }
        self.history.push(draft.version, draft.level, rules);
    }

    pub fn version(&self) -> &Version {
        self.history.version()
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.version() != self.saved
    }

    pub fn is_new(&self) -> bool {
        self.seen.is_none()
    }

    /// Makes the draft follow the version on show.
    pub fn keep_draft(&mut self) -> Result<(), Diagnostic> {
        if !self.has_unsaved_work() && !self.is_misread {
            self.drafts.discard();
            return Ok(());
        }
        self.drafts.keep(&Draft { version: self.version().clone(), level: self.history.level(), written: self.written })
    }

    /// What its file holds now.
    pub fn bytes_on_disk(&self, kit: &EditorAssets) -> Result<Option<Vec<u8>>, Diagnostic> {
        let SaveTarget::File(path) = &self.home else { return Ok(None) };
        read_if_there(path, &*kit.load_options.platform.user_files)
    }

    /// Whether the version on show stems from these bytes, so that writing over them loses nobody's work.
    pub fn stems_from(&self, bytes: &[u8]) -> bool {
        let at_hand = Written::of(self.version(), bytes);
        match self.written.filter(|written| written.source == at_hand.source) {
            Some(written) => written.bytes == at_hand.bytes,
            None => bytes == self.version().file.bytes(),
        }
    }

    /// The version on show is now at `path`, as `bytes`. Gives what the game would misread in them, if anything.
    pub fn note_saved(&mut self, path: PathBuf, bytes: &[u8], kit: &EditorAssets) -> Option<String> {
        self.home = SaveTarget::File(path);
        // Even the same path can lead to another file now, if it was a symbolic link to a file that did not exist.
        self.drafts.move_to(kit, &self.home);
        self.saved = self.version().clone();
        self.written = Some(Written::of(&self.saved, bytes));
        self.seen = Some(Fingerprint::of_bytes(bytes));
        let misreading = self.saved.misreading_of(bytes, kit.rules());
        self.is_misread = misreading.is_some();
        misreading
    }

    pub fn look_at_disk(&mut self, kit: &EditorAssets) -> Result<DiskNews, Diagnostic> {
        let Some(bytes) = self.bytes_on_disk(kit)? else { return Ok(DiskNews::None) };
        if self.seen == Some(Fingerprint::of_bytes(&bytes)) {
            return Ok(DiskNews::None);
        }
        if self.has_unsaved_work() {
            self.take_for_saved(bytes, kit.rules())?;
            return Ok(DiskNews::ChangedUnderUnsavedWork);
        }
        self.load_from_disk(kit).map(|()| DiskNews::Loaded)
    }

    /// Takes one more step, so that undoing brings back what was on show.
    pub fn load_from_disk(&mut self, kit: &EditorAssets) -> Result<(), Diagnostic> {
        if let Some(bytes) = self.bytes_on_disk(kit)? {
            self.take_for_saved(bytes, kit.rules())?;
            self.written = None;
            self.history.push(self.saved.clone(), self.history.level(), kit.rules());
        }
        Ok(())
    }

    fn take_for_saved(&mut self, bytes: Vec<u8>, rules: &Rules) -> Result<(), Diagnostic> {
        self.seen = Some(Fingerprint::of_bytes(&bytes));
        self.saved = read_version(&self.home, bytes, &starter(rules), rules)?;
        self.is_misread = false;
        Ok(())
    }
}

/// A file with no level starts with the board `start`. Only its name can say that it is to be XML.
fn read_version(home: &SaveTarget, bytes: Vec<u8>, start: &Grid, rules: &Rules) -> Result<Version, Diagnostic> {
    let name = home.name();
    if bytes.is_empty() && rules.map.levels.is_some() && name.to_lowercase().ends_with(".slc") {
        let mut version = Version::of(MapFile::read(&name, NEW_SLC_FILE.into(), &rules.map)?, start);
        version.set_grid(0, start.clone(), rules);
        return Ok(version);
    }
    Ok(Version::of(MapFile::read(&name, bytes, &rules.map)?, start))
}
