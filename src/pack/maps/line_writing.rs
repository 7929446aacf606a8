//! Spells the plain and SOK formats, in which a row is a line.

use std::ops::Range;

use super::legend::MapRules;
use super::level::{Level, Row, end_of_line, start_of_line, trimmed_part};
use super::notation::{Edit, Notation};
use super::sok_rows::Meaning;
use super::sok_titles::{is_title_field, reads_as_heading};

const HEADING: &str = "; ";

pub struct Lines<'a> {
    pub text: &'a str,
    pub levels: &'a [Level<'a>],
    pub format: &'a MapRules,
}

/// How a title is written.
struct TitleStyle<'a> {
    /// What its line begins with.
    lead: &'a str,
    is_above: bool,
}

impl Lines<'_> {
    fn style_of(&self, level: &Level) -> Option<TitleStyle<'_>> {
        let start = level.title_part.as_ref()?.start;
        let line_start = start_of_line(self.text, start);
        Some(TitleStyle { lead: &self.text[line_start..start], is_above: start < level.offset })
    }

    /// Whether the title would be read back, and not be taken for a note or a row.
    fn suits(&self, style: &TitleStyle, title: &str) -> bool {
        let is_letter =
            |character: char| character.is_alphabetic() && self.format.meaning(character) == Meaning::Unknown;
        let is_prose = self.format.marker().is_some_and(|marker| !title.contains(marker) && title.contains(is_letter));
        is_title_field(style.lead) || (style.lead.contains(';') || is_prose) && reads_as_heading(title)
    }

    /// A field right under its board holds any text, and wins over a heading.
    fn field_below(&self) -> TitleStyle<'_> {
        TitleStyle { lead: if self.format.marker().is_some() { "Title: " } else { "; Title: " }, is_above: false }
    }

    /// That of the file's other titles, if it suits this one.
    fn style_for(&self, title: &str) -> TitleStyle<'_> {
        let usual = self.levels.iter().rev().find_map(|level| self.style_of(level));
        let usual = usual.filter(|style| !style.lead.contains('\''));
        let usual = usual.unwrap_or(TitleStyle { lead: HEADING, is_above: true });
        if self.suits(&usual, title) { usual } else { self.field_below() }
    }
}

fn indented(level: Option<&Level>, cells: &str) -> String {
    let deepest = level.and_then(|level| level.rows.iter().max_by_key(|row| row.indent));
    let indent = deepest.filter(|_| !cells.is_empty()).map_or("", |row| &row.text[..row.indent]);
    format!("{indent}{cells}")
}

impl Notation for Lines<'_> {
    /// An empty line would end a level, so such a row is spelt with a blank that shows, if the legend has one.
    fn writable_rows(&self, rows: Vec<String>) -> Vec<String> {
        let is_blank = |character: char| self.format.meaning(character) == Meaning::Blank;
        let is_margin = |row: &String| row.is_empty() || self.format.marker().is_some() && row.chars().all(is_blank);
        let Some(first) = rows.iter().position(|row| !is_margin(row)) else { return vec![String::new()] };
        let last = rows.iter().rposition(|row| !is_margin(row)).unwrap_or(first);
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let glyphs = self.format.legend.iter().map(|&(glyph, _)| glyph);
        let visible_blank = glyphs.filter(|glyph| !glyph.is_whitespace()).find(|&glyph| is_blank(glyph));
        let spelt = |row: &String| match visible_blank {
            Some(blank) if row.is_empty() && is_blank(' ') && self.format.levels.is_some() => {
                blank.to_string().repeat(width)
            }
            _ => row.clone(),
        };
        rows[first..=last].iter().map(spelt).collect()
    }

    fn changed_row(&self, row: &Row, level: &Level, cells: &str) -> Edit {
        Edit { part: row.offset..row.offset + row.text.len(), text: self.added_row(level, cells) }
    }

    fn added_row(&self, level: &Level, cells: &str) -> String {
        indented(Some(level), cells)
    }

    fn between_rows(&self, _: &Level) -> String {
        "\n".to_owned()
    }

    fn retitled(&self, level: &Level, title: &str) -> Edit {
        let style = match (&level.title_part, self.style_of(level)) {
            (Some(part), Some(own)) if title.is_empty() || self.suits(&own, title) => {
                let gap = if own.lead.ends_with(':') && part.is_empty() { " " } else { "" };
                return Edit { part: part.clone(), text: format!("{gap}{title}") };
            }
            _ if level.title.is_empty() => self.style_for(title),
            _ => self.field_below(),
        };
        let end = level.rows.last().map_or(level.offset, |row| row.whole.end);
        if style.is_above {
            Edit::insertion(level.offset, format!("{}{title}\n", style.lead))
        } else {
            Edit::insertion(end, format!("\n{}{title}", style.lead))
        }
    }

    fn added_level(&self, rows: &[String], title: &str) -> String {
        let mut lines: Vec<String> = rows.iter().map(|row| indented(self.levels.first(), row)).collect();
        if !title.is_empty() {
            let style = self.style_for(title);
            lines.insert(if style.is_above { 0 } else { lines.len() }, format!("{}{title}", style.lead));
        }
        lines.join("\n")
    }

    fn between_levels(&self) -> String {
        "\n\n".to_owned()
    }

    fn parts_levels(&self, space: &str) -> bool {
        space.matches('\n').count() >= 2
    }

    /// The text consists of whole lines, so that it keeps its indent.
    fn text_in(&self, gap: Range<usize>) -> Option<Range<usize>> {
        let part = trimmed_part(self.text, gap.clone())?;
        Some(start_of_line(self.text, part.start).max(gap.start)..end_of_line(self.text, part.end).min(gap.end))
    }
}
