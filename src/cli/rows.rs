//! The file in which `simulate` writes a row for each game.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use super::spreadsheet::CsvFile;
use crate::batch::GameRecord;
use crate::pack::Rules;
use crate::source::Diagnostic;
use crate::system::Visible;

/// A swept setting with one of its values.
pub type Swept = Option<(String, Value)>;

pub enum RowFile<'a> {
    Csv { file: CsvFile<'a>, has_header: bool },
    JsonLines { path: &'a Path, writer: Visible<BufWriter<File>> },
}

impl RowFile<'_> {
    pub fn create(path: &Path) -> Result<RowFile<'_>, Diagnostic> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
            return Ok(RowFile::Csv { file: CsvFile::create(path)?, has_header: false });
        }
        let file = File::create(path).map_err(|error| Diagnostic::cannot_write(path, error))?;
        Ok(RowFile::JsonLines { path, writer: Visible(BufWriter::new(file)) })
    }

    pub fn write(&mut self, game: &GameRecord, swept: &Swept, rules: &Rules) -> Result<(), Diagnostic> {
        let own = [
            ("seed", json!(game.seed)),
            ("outcome", json!(game.finish().name())),
            ("reason", json!(game.cause())),
            ("ticks", json!(game.ticks)),
            ("moves", json!(game.moves)),
        ];
        let mut fields: Map<String, Value> = own.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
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
