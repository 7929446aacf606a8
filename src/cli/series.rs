//! The file of `--series`: a row for tick 0 and one after each tick.

use std::path::Path;

use serde_json::Value;

use super::spreadsheet::CsvFile;
use crate::batch::{Columns, Row};
use crate::pack::Rules;
use crate::source::Diagnostic;

pub fn chosen_columns(names: &[String], rules: &Rules) -> Result<Columns, Diagnostic> {
    Columns::new(names, rules).map_err(|cause| Diagnostic::error(format!("--columns: {cause}")))
}

pub struct SeriesFile<'a>(CsvFile<'a>);

impl<'a> SeriesFile<'a> {
    /// `leading` names the columns that say which game a row is of.
    pub fn create(path: &'a Path, leading: &[String], columns: &Columns) -> Result<SeriesFile<'a>, Diagnostic> {
        let mut file = CsvFile::create(path)?;
        file.write_header(leading.iter().map(String::as_str).chain(["tick"]).chain(columns.names()))?;
        Ok(SeriesFile(file))
    }

    pub fn write(&mut self, leading: &[Value], row: &Row) -> Result<(), Diagnostic> {
        self.0.write_row(leading.iter().chain(row))
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.0.finish()
    }
}
