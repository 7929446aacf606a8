//! The files of `--rows` and `--series`, written so that a spreadsheet never runs a pack's text as a formula.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::batch::{GameRecord, SeriesColumns};
use crate::pack::Rules;
use crate::source::Diagnostic;
use crate::system::EscapingWriter;

/// A spreadsheet treats a cell that starts with one of these as a formula. Some accept the full-width forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct CsvFile<'a> {
    path: &'a Path,
    writer: Box<csv::Writer<File>>,
}

impl<'a> CsvFile<'a> {
    fn create(path: &Path) -> Result<CsvFile<'_>, Diagnostic> {
        let file = File::create(path).map_err(|error| Diagnostic::cannot_write(path, error))?;
        Ok(CsvFile { path, writer: Box::new(csv::Writer::from_writer(file)) })
    }

    /// Creates the file of `--series` with its header. `leading` names the first columns, which identify each game.
    pub fn for_series(path: &'a Path, leading: &[String], columns: &SeriesColumns) -> Result<CsvFile<'a>, Diagnostic> {
        let mut file = CsvFile::create(path)?;
        file.write_header(leading.iter().map(String::as_str).chain(["tick"]).chain(columns.names()))?;
        Ok(file)
    }

    fn write_header<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Result<(), Diagnostic> {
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

/// Formats one cell. Text that looks like a formula gets a leading apostrophe, which marks it as plain text.
fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if looks_like_formula(text) => format!("'{text}"),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(char::is_control) || text.trim_start().starts_with(FORMULA_SIGNS)
}

/// The name of the swept setting and its current value, or `None` without `--sweep`.
pub type SweptValue = Option<(String, Value)>;

/// The file of `simulate --rows`, which has a row for each game.
pub enum RowFile<'a> {
    Csv { file: CsvFile<'a>, has_header: bool },
    JsonLines { path: &'a Path, writer: EscapingWriter<BufWriter<File>> },
}

impl RowFile<'_> {
    pub fn create(path: &Path) -> Result<RowFile<'_>, Diagnostic> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
            return Ok(RowFile::Csv { file: CsvFile::create(path)?, has_header: false });
        }
        let file = File::create(path).map_err(|error| Diagnostic::cannot_write(path, error))?;
        Ok(RowFile::JsonLines { path, writer: EscapingWriter(BufWriter::new(file)) })
    }

    pub fn write(&mut self, game: &GameRecord, swept: &SweptValue, rules: &Rules) -> Result<(), Diagnostic> {
        let fixed = [
            ("seed", json!(game.seed)),
            ("outcome", json!(game.outcome.name())),
            ("reason", json!(game.reason)),
            ("ticks", json!(game.ticks)),
            ("moves", json!(game.moves)),
        ];
        let mut fields: Map<String, Value> = fixed.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        fields.extend(swept.iter().map(|(key, value)| (format!("set.{key}"), value.clone())));
        let values = game.variables.iter().cloned().chain(std::iter::repeat(Value::Null));
        fields.extend(rules.variables.iter().map(|variable| format!("vars.{}", variable.name.name)).zip(values));
        match self {
            RowFile::JsonLines { path, writer } => {
                writeln!(writer, "{}", Value::Object(fields)).map_err(|error| Diagnostic::cannot_write(path, error))
            }
            RowFile::Csv { file, has_header } => {
                if !std::mem::replace(has_header, true) {
                    file.write_header(fields.keys().map(String::as_str))?;
                }
                file.write_row(fields.values())
            }
        }
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        match self {
            RowFile::Csv { file, .. } => file.finish(),
            RowFile::JsonLines { path, mut writer } => {
                writer.flush().map_err(|error| Diagnostic::cannot_write(path, error))
            }
        }
    }
}

pub fn chosen_columns(names: &[String], rules: &Rules) -> Result<SeriesColumns, Diagnostic> {
    SeriesColumns::new(names, rules).map_err(|cause| Diagnostic::error(format!("--columns: {cause}")))
}
