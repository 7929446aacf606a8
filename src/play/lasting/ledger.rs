//! The stored contributions of a player's runs of one game, from which the lasting variables' values follow.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::contribution::Contribution;
use super::run::{LastingRun, RunReport};
use crate::limits;
use crate::pack::{Lasting, LastingValues};
use crate::play::store::Fingerprint;

/// The ids of this many folded runs are remembered, so that an import can tell them from runs that it has never seen.
const MAX_FOLDED_IDS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// Counts the changes of the ledger. It orders them, as a wall clock could not be trusted to.
    clock: u64,
    /// The combined contributions of the old runs that have been folded, to keep the file small.
    base: Contribution,
    folded_runs: u64,
    /// The ids of the runs that were folded last.
    folded_ids: Vec<Fingerprint>,
    /// A run that started before this time and has no entry may be in `base`, so it cannot be recorded again.
    closed_before: u64,
    /// The first run of this ledger, and of each that was imported into it. Copies of one ledger share an origin.
    origins: BTreeSet<Fingerprint>,
    /// The runs that can still be replaced, the least recently changed first.
    #[serde(deserialize_with = "read_runs")]
    runs: Vec<RunEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct RunEntry {
    id: Fingerprint,
    started_at: u64,
    changed_at: u64,
    changes: Contribution,
}

/// Refuses more runs than Gridling writes, since folding them all could take very long.
fn read_runs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<RunEntry>, D::Error> {
    let runs = Vec::deserialize(deserializer)?;
    if runs.len() > limits::MAX_LEDGER_RUNS { Err(de::Error::custom("too many runs")) } else { Ok(runs) }
}

/// How a run, at one moment, compares with what the ledger has of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunStatus {
    Same,
    /// The ledger has no entry for the run, though it has changed something.
    Unrecorded,
    /// The ledger has another moment of the run, or another branch of its history.
    Differs,
    /// The run has been folded, or started before the player erased their progress.
    Closed,
}

impl Ledger {
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Whether there is nothing for a player to erase.
    pub fn is_empty(&self) -> bool {
        self.folded_runs == 0 && self.runs.is_empty()
    }

    /// The values that a new game starts with.
    pub fn values(&self, lasting: &Lasting) -> LastingValues {
        let all = self.runs.iter().map(|entry| &entry.changes).chain([&self.base]);
        Contribution::combined(all).applied_to(&LastingValues::new(), lasting)
    }

    pub fn status_of(&self, report: &RunReport) -> RunStatus {
        match self.entry_of(&report.run) {
            Some(entry) if self.changes_after(report) == entry.changes => RunStatus::Same,
            Some(_) => RunStatus::Differs,
            None if report.run.started_at < self.closed_before => RunStatus::Closed,
            None if report.contribution == Contribution::default() => RunStatus::Same,
            None => RunStatus::Unrecorded,
        }
    }

    /// Replaces the contribution of the report's run, unless that is closed. Returns whether the ledger has changed.
    pub fn record(&mut self, report: &RunReport) -> bool {
        if matches!(self.status_of(report), RunStatus::Same | RunStatus::Closed) {
            return false;
        }
        let LastingRun { id, started_at, .. } = report.run;
        // A run can be from a later time than the clock if the ledger that it started from has been lost.
        self.clock = self.clock.max(started_at).saturating_add(1);
        let changes = self.changes_after(report);
        self.runs.retain(|entry| entry.id != id);
        self.runs.push(RunEntry { id, started_at, changed_at: self.clock, changes });
        if self.origins.is_empty() {
            self.origins.insert(id);
        }
        self.fold_old_runs();
        true
    }

    /// Forgets all progress. The runs that have started so far are closed, so that their saves cannot bring it back.
    pub fn erase(&mut self) {
        let clock = self.clock.saturating_add(1);
        *self = Ledger { clock, closed_before: clock, ..Ledger::default() };
    }

    /// Adds the progress in a ledger from another store. What the two have in common counts once.
    pub fn import(&mut self, mut other: Ledger) {
        let is_a_copy = !self.origins.is_disjoint(&other.origins);
        if is_a_copy {
            // Two copies may have folded the same runs. The base that has more of them stands for both.
            if other.folded_runs > self.folded_runs {
                std::mem::swap(self, &mut other);
            }
            let has_forgotten_ids = self.folded_runs > self.folded_ids.len() as u64;
            let may_be_folded = |entry: &RunEntry| {
                self.folded_ids.contains(&entry.id) || has_forgotten_ids && entry.started_at < self.closed_before
            };
            other.runs.retain(|entry| !may_be_folded(entry) || self.runs.iter().any(|own| own.id == entry.id));
        } else {
            self.base = Contribution::combined([&self.base, &other.base]);
            self.folded_runs = self.folded_runs.saturating_add(other.folded_runs);
            self.folded_ids.append(&mut other.folded_ids);
        }
        for entry in other.runs {
            match self.runs.iter_mut().find(|own| own.id == entry.id) {
                Some(own) if own.changed_at < entry.changed_at => *own = entry,
                Some(_) => {}
                None => self.runs.push(entry),
            }
        }
        self.runs.sort_by_key(|entry| entry.changed_at);
        self.origins.extend(other.origins);
        self.closed_before = self.closed_before.max(other.closed_before);
        self.clock = self.clock.max(other.clock);
        self.fold_old_runs();
    }

    fn entry_of(&self, run: &LastingRun) -> Option<&RunEntry> {
        self.runs.iter().find(|entry| entry.id == run.id)
    }

    fn changes_after(&self, report: &RunReport) -> Contribution {
        let old = self.entry_of(&report.run).map(|entry| entry.changes.clone()).unwrap_or_default();
        report.contribution.replacing(&old, &report.counted, self.clock)
    }

    fn fold_old_runs(&mut self) {
        let mut weight: usize = self.runs.iter().map(|entry| entry.changes.weight()).sum();
        while self.runs.len() > limits::MAX_LEDGER_RUNS || self.runs.len() > 1 && weight > limits::MAX_LEDGER_ITEMS {
            let oldest = self.runs.remove(0);
            weight -= oldest.changes.weight();
            self.base = Contribution::combined([&self.base, &oldest.changes]);
            self.folded_runs = self.folded_runs.saturating_add(1);
            self.folded_ids.push(oldest.id);
            self.closed_before = self.closed_before.max(oldest.started_at.saturating_add(1));
        }
        self.folded_ids.drain(..self.folded_ids.len().saturating_sub(MAX_FOLDED_IDS));
    }
}
