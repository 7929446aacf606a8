//! Finds, reads and writes the ledger of a game's lasting variables.

use std::sync::Arc;

use super::saves::Saves;
use super::shared_maps::EncodedFile;
use super::write_batch::WriteBatch;
use crate::pack::Rules;
use crate::play::lasting::{LastingRun, LastingStart, Ledger, RunReport, hash_of_ledger};
use crate::play::store::{Fingerprint, LASTING_FOLDER, Store, StoreEntry, safe_file_name};
use crate::source::Diagnostic;

const NOT_SAVED: &str = "Your progress could not be saved, because storage is full or cannot be written to.";

#[derive(Clone)]
pub struct LedgerFile {
    pub(super) entry: StoreEntry,
    hash: Fingerprint,
    saves: Saves,
}

impl LedgerFile {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> LedgerFile {
        let hash = hash_of_ledger(rules);
        let entry = StoreEntry::at(store, format!("{LASTING_FOLDER}/{}-{hash}", safe_file_name(&rules.stored_name)));
        LedgerFile { entry, hash, saves: Saves::of(store, rules) }
    }

    /// Whether a run adds to this ledger. One that began under other mods, or from given values, does not.
    pub fn has_started(&self, run: &LastingRun) -> bool {
        run.belongs_to(self.hash)
    }

    /// Reads the ledger, and sets its file aside if that is damaged or from a newer Gridling.
    pub fn read(&self) -> Result<Ledger, Diagnostic> {
        if !self.entry.is_present() {
            return Ok(Ledger::default());
        }
        self.entry.read_as(Ledger::NOUN).map_err(|error| self.entry.set_aside(error.of_damaged(Ledger::NOUN)))
    }

    /// The start of a new run from `ledger`, which this file holds. `unique` must differ from that of any other run.
    pub fn start_run(&self, ledger: &Ledger, rules: &Rules, unique: &str) -> LastingStart {
        // Two runs that start from different ledgers differ even on a host whose seeds and times repeat.
        let run = LastingRun::new(self.hash, &format!("{unique} {}", ledger.clock()), ledger.clock());
        LastingStart { values: ledger.values(&rules.lasting), run }
    }

    /// Replaces a run's contribution.
    pub fn record(&self, report: &RunReport) -> Result<(), Diagnostic> {
        self.update(|ledger| _ = ledger.record(report))
    }

    pub fn erase(&self) -> Result<(), Diagnostic> {
        self.update(Ledger::erase)
    }

    /// Changes the ledger under the store's lock, so that no other window's change is lost. After a damaged file has
    /// been set aside, the change is made to an empty ledger, and the result is the warning about that file.
    pub(super) fn update(&self, change: impl FnOnce(&mut Ledger)) -> Result<(), Diagnostic> {
        let _lock = self.entry.store.lock();
        let read = self.read();
        let before = read.clone().unwrap_or_default();
        let mut ledger = before.clone();
        change(&mut ledger);
        if ledger != before {
            let is_in_the_way = read.is_err() && self.entry.is_present();
            let cleared = if is_in_the_way { self.entry.set_aside_unreadable() } else { Ok(()) };
            cleared.and_then(|()| self.write(&ledger)).map_err(|error| error.with_plain_text(NOT_SAVED))?;
        }
        read.map(|_| ())
    }

    fn write(&self, ledger: &Ledger) -> Result<(), Diagnostic> {
        let file = EncodedFile { text: self.entry.encode(ledger)?, maps: Vec::new() };
        // On a disk, deleting games may free no space, so each new attempt would cost the player another one.
        let may_make_room = self.entry.store.frees_space_at_once();
        WriteBatch { may_make_room, ..self.saves.batch() }.write(&file, &self.entry)
    }
}
