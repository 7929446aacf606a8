//! CSV files in which users' text stays text.

use std::fs::File;
use std::path::Path;

use serde_json::Value;

use crate::source::Diagnostic;

/// What makes a spreadsheet run a cell. Some take the wide forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct CsvFile<'a> {
    path: &'a Path,
    writer: Box<csv::Writer<File>>,
}

impl CsvFile<'_> {
    pub fn create(path: &Path) -> Result<CsvFile<'_>, Diagnostic> {
        let file = File::create(path).map_err(|error| Diagnostic::cannot_write(path, error))?;
        Ok(CsvFile { path, writer: Box::new(csv::Writer::from_writer(file)) })
    }

    pub fn write_header<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Result<(), Diagnostic> {
        self.write_row(&names.map(Value::from).collect::<Vec<_>>())
    }

    pub fn write_row<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Result<(), Diagnostic> {
        let written = self.writer.write_record(values.into_iter().map(csv_cell));
        written.map_err(|error| Diagnostic::cannot_write(self.path, error))
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        self.writer.flush().map_err(|error| Diagnostic::cannot_write(self.path, error))
    }
}

/// A spreadsheet takes what follows an apostrophe for text.
fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if could_run(text) => format!("'{text}"),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn could_run(text: &str) -> bool {
    text.starts_with(char::is_control) || text.trim_start().starts_with(FORMULA_SIGNS)
}
