//! Finds, reads and writes the ledger of a game's lasting variables.

use std::sync::Arc;

use super::game_file::GameFile;
use crate::pack::Rules;
use crate::play::lasting::{LastingRun, LastingStart, Ledger, RunReport};
use crate::play::store::{Fingerprint, Store, hash_of_game};
use crate::source::Diagnostic;

#[derive(Clone)]
pub struct LedgerFile {
    file: GameFile<Ledger>,
    hash: Fingerprint,
}

impl LedgerFile {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> LedgerFile {
        LedgerFile { file: GameFile::of(store, rules), hash: hash_of_game(rules) }
    }

    /// Whether a run adds to this ledger. One that began under other mods, or from given values, does not.
    pub fn owns(&self, run: &LastingRun) -> bool {
        run.belongs_to(self.hash)
    }

    pub fn read(&self) -> Result<Ledger, Diagnostic> {
        self.file.read()
    }

    /// The start of a new run from `ledger`, which this file holds. `unique` must differ from that of any other run.
    pub fn start_run(&self, ledger: &Ledger, rules: &Rules, unique: &str) -> LastingStart {
        // Two runs that start from different ledgers differ even on a host whose seeds and times repeat.
        let run = LastingRun::new(self.hash, &format!("{unique} {}", ledger.clock()), ledger.clock());
        LastingStart { values: ledger.values(&rules.lasting), run }
    }

    /// Replaces a run's contribution.
    pub fn record(&self, report: &RunReport) -> Result<(), Diagnostic> {
        self.file.update(|ledger| _ = ledger.record(report))
    }

    pub fn erase(&self) -> Result<(), Diagnostic> {
        self.file.update(Ledger::erase)
    }
}
