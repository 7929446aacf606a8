//! The record of each level of a game. They are read a few at a time, since a collection may have thousands.

use super::results::Results;
use crate::pack::{Setup, StarTotal, Stars};
use crate::play::load::LevelCatalogue;
use crate::play::score::{ScoreTable, stars_of_record};
use crate::source::{Diagnostic, Report};

pub struct LevelRecords {
    pub catalogue: LevelCatalogue,
    pub results: Results,
    /// The records that have been read so far, from the first level on.
    records: Vec<ScoreTable>,
    stars: StarTotal,
}

impl LevelRecords {
    pub fn new(catalogue: LevelCatalogue, results: Results) -> LevelRecords {
        LevelRecords { catalogue, results, records: Vec::new(), stars: StarTotal::default() }
    }

    /// Makes `read_next` start again from the first level.
    pub fn forget(&mut self) {
        self.records.clear();
        self.stars = StarTotal::default();
    }

    /// The stars of the levels that have been read so far.
    pub fn stars(&self) -> StarTotal {
        self.stars
    }

    /// Whether every level's record has been read.
    pub fn is_complete(&self) -> bool {
        self.records.len() == self.catalogue.count()
    }

    /// How many of the levels that have been read so far are solved.
    pub fn solved(&self) -> usize {
        self.records.iter().filter(|record| record.is_solved).count()
    }

    /// The number of the level that has this table today. A level may have moved since its table was written.
    pub fn level_of(&self, table: &ScoreTable) -> Option<usize> {
        Some(1 + self.records.iter().position(|record| record == table)?)
    }

    /// The setup of a game that starts at the level with this index, from 0.
    pub fn setup_of(&self, index: usize) -> Result<Setup, Diagnostic> {
        Report::first_error_of(|report| self.catalogue.setup_of(index + 1, report))
    }

    /// Reads the next level's record. A level that does not load gets an empty one, and so does a damaged record.
    pub fn read_next(&mut self) -> Result<(), Diagnostic> {
        let setup = self.setup_of(self.records.len());
        let record = setup.as_ref().map_or_else(|_| Ok(ScoreTable::default()), |setup| self.results.of_level(setup));
        let table = record.clone().unwrap_or_default();
        if let Some(par) = setup.ok().and_then(|setup| setup.par_of_level(setup.start_level())) {
            self.stars.earned += stars_of_record(&table, par).0;
            self.stars.possible += Stars::MAX.0;
        }
        self.records.push(table);
        record.map(|_| ())
    }
}
