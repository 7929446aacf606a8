//! Spells the SLC format, after the pattern of the file's own elements.

use std::ops::Range;

use super::level::{Level, Row, trimmed_part};
use super::notation::{Edit, Notation};

/// What a new file starts from.
pub const NEW_SLC_FILE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<SokobanLevels>
  <LevelCollection>
    <Level Id="1" Width="1" Height="1">
      <L>#</L>
    </Level>
  </LevelCollection>
</SokobanLevels>
"#;

pub struct Elements<'a> {
    pub text: &'a str,
    /// At least one.
    pub levels: &'a [Level<'a>],
}

impl Elements<'_> {
    /// The line end and indent before an element, if it stands at the start of its line.
    fn space_before(&self, start: usize) -> &str {
        let space = &self.text[self.text[..start].trim_end().len()..start];
        space.rfind('\n').map_or(space, |at| &space[at..])
    }

    /// With its namespace's prefix.
    fn name_at(&self, start: usize) -> &str {
        self.text[start + 1..].split(|c: char| c.is_whitespace() || c == '>' || c == '/').next().unwrap_or_default()
    }

    fn row_like(&self, model: Option<&Row>, cells: &str) -> String {
        let name = model.map_or("L", |row| self.name_at(row.whole.start));
        format!("<{name}>{}</{name}>", escaped(cells))
    }
}

/// Beyond ASCII too, which is then right in whatever encoding the file declares.
pub fn escaped(text: &str) -> String {
    let spelt = |character: char| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\'' => "&apos;".to_owned(),
        _ if character.is_ascii() => character.to_string(),
        _ => format!("&#{};", u32::from(character)),
    };
    text.chars().map(spelt).collect()
}

fn width_of(rows: &[String]) -> usize {
    rows.iter().map(|row| row.chars().count()).max().unwrap_or(0)
}

impl Notation for Elements<'_> {
    fn writable_rows(&self, rows: Vec<String>) -> Vec<String> {
        rows
    }

    fn changed_row(&self, row: &Row, _: &Level, cells: &str) -> Edit {
        Edit { part: row.whole.clone(), text: self.row_like(Some(row), cells) }
    }

    fn added_row(&self, level: &Level, cells: &str) -> String {
        self.row_like(level.rows.first(), cells)
    }

    fn between_rows(&self, level: &Level) -> String {
        level.rows.last().map_or("", |row| self.space_before(row.whole.start)).to_owned()
    }

    fn resized(&self, level: &Level, rows: &[String]) -> Vec<Edit> {
        let sizes = [(&level.width_part, width_of(rows)), (&level.height_part, rows.len())];
        sizes
            .into_iter()
            .filter_map(|(part, size)| Some(Edit { part: part.clone()?, text: size.to_string() }))
            .collect()
    }

    fn retitled(&self, level: &Level, title: &str) -> Edit {
        let Some(part) = level.title_part.clone() else {
            let after_name = level.offset + 1 + self.name_at(level.offset).len();
            return Edit::insertion(after_name, format!(" Id=\"{}\"", escaped(title)));
        };
        Edit { part, text: escaped(title) }
    }

    fn added_level(&self, rows: &[String], title: &str) -> String {
        let model = self.levels.iter().find(|level| !level.rows.is_empty()).unwrap_or(&self.levels[0]);
        let name = self.name_at(model.offset);
        let mut text =
            format!(r#"<{name} Id="{}" Width="{}" Height="{}">"#, escaped(title), width_of(rows), rows.len());
        for row in rows {
            text += &self.between_rows(model);
            text += &self.added_row(model, row);
        }
        format!("{text}{}</{name}>", self.space_before(model.offset))
    }

    fn between_levels(&self) -> String {
        self.space_before(self.levels[0].offset).to_owned()
    }

    fn parts_levels(&self, _: &str) -> bool {
        true
    }

    fn text_in(&self, gap: Range<usize>) -> Option<Range<usize>> {
        trimmed_part(self.text, gap)
    }
}
