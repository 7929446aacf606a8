//! The file in which `simulate` writes a row for each game.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::batch::GameRecord;
use crate::pack::Rules;
use crate::source::Diagnostic;
use crate::system::terminal::Visible;

/// What makes a spreadsheet run a cell. Some take the wide forms too.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A swept setting with one of its values.
pub type Swept = Option<(String, Value)>;

pub struct RowFile<'a> {
    path: &'a Path,
    format: RowFormat,
}

enum RowFormat {
    Csv { writer: Box<csv::Writer<File>>, has_header: bool },
    JsonLines(Visible<BufWriter<File>>),
}

impl RowFile<'_> {
    pub fn create(path: &Path) -> Result<RowFile<'_>, Diagnostic> {
        let file = File::create(path).map_err(|error| Diagnostic::cannot_write(path, error))?;
        let format = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
            RowFormat::Csv { writer: Box::new(csv::Writer::from_writer(file)), has_header: false }
        } else {
            RowFormat::JsonLines(Visible(BufWriter::new(file)))
        };
        Ok(RowFile { path, format })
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
        match &mut self.format {
            RowFormat::JsonLines(writer) => writeln!(writer, "{}", Value::Object(fields))
                .map_err(|error| Diagnostic::cannot_write(self.path, error)),
            RowFormat::Csv { writer, has_header } => {
                let header =
                    if std::mem::replace(has_header, true) { Ok(()) } else { writer.write_record(fields.keys()) };
                header
                    .and_then(|()| writer.write_record(fields.values().map(csv_cell)))
                    .map_err(|error| Diagnostic::cannot_write(self.path, error))
            }
        }
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        let flushed = match self.format {
            RowFormat::Csv { mut writer, .. } => writer.flush(),
            RowFormat::JsonLines(mut writer) => writer.flush(),
        };
        flushed.map_err(|error| Diagnostic::cannot_write(self.path, error))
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
