//! Reads and writes the lines such as `; par: 12` that give a level its data, in SOK files and plain maps.
//!
//! A reader takes these lines out before it looks for rows and titles, so they never change how a file is split.

use std::ops::Range;
use std::sync::Arc;

use super::extents::is_level_field;
use crate::pack::maps::common::{
    LevelData, MapRules, OldFile, ParsedLevel, TextEdit, WrittenDatum, end_of_line, range_in,
};
use crate::source::{Diagnostic, Report, TextFile, did_you_mean, unknown_name};
use crate::world::Value;

/// The name and value of a line such as `; par: 12`, whether or not the ruleset declares that name.
pub fn name_and_value(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim_start().strip_prefix(';')?.trim_start_matches(';').split_once(':')?;
    let is_word = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_word(name.trim()) { Some((name.trim(), value.trim())) } else { None }
}

/// The datum that `line`, a slice of `text`, sets. Any other line gives `None`.
pub fn datum_in(text: &str, line: &str, rules: &MapRules) -> Option<WrittenDatum> {
    let (name, value) = name_and_value(line)?;
    let (name, start) = (rules.data.written_as(name)?.name.clone(), range_in(text, line).start);
    let range = start..end_of_line(text, start);
    Some(WrittenDatum { name, value: value.to_owned(), range, value_range: range_in(text, value) })
}

/// Fails if `line`, a slice of the file, would be a datum but for its missing `;`, and cannot be a row.
pub fn check_semicolon(file: &Arc<TextFile>, line: &str, rules: &MapRules) -> Result<(), Diagnostic> {
    let is_declared = line.split_once(':').is_some_and(|(name, _)| rules.data.written_as(name.trim()).is_some());
    if is_declared && !line.trim().chars().all(|character| rules.knows(character)) {
        return Err(file.span_of(line.trim()).error("a line of level data must start with `;`, as in `; par: 12`"));
    }
    Ok(())
}

/// Gives each datum to the level whose rows, or else whose title, are in the same paragraph.
pub fn attach_to_levels(
    file: &Arc<TextFile>,
    data: Vec<WrittenDatum>,
    levels: &mut [ParsedLevel],
) -> Result<(), Diagnostic> {
    let mut paragraph = 0..0;
    for datum in data {
        if datum.range.start >= paragraph.end {
            paragraph = paragraph_around(&file.text, datum.range.clone());
        }
        let below = levels.partition_point(|level| level.offset < datum.range.start);
        let neighbours = below.saturating_sub(1)..levels.len().min(below + 1);
        let touches = |&index: &usize| overlaps(&levels[index].range_of_rows(), &paragraph);
        let has_title =
            |&index: &usize| levels[index].title_range.as_ref().is_some_and(|title| paragraph.contains(&title.start));
        let error = |message: &str| file.span_of(file.text[datum.range.clone()].trim()).error(message);
        let splits_rows = below > 0 && levels[below - 1].range_of_rows().contains(&datum.range.start);
        let owner = match Vec::from_iter(neighbours.clone().filter(touches))[..] {
            [index] if !splits_rows => index,
            [] => neighbours.clone().find(has_title).ok_or_else(|| {
                error("these data belong to no level").note("put the line directly above or below a level's rows")
            })?,
            _ => {
                let error = error("these data could belong to the rows above or to the rows below");
                return Err(error.note("put a blank line between two levels"));
            }
        };
        let level = &mut levels[owner];
        let own = if touches_rows(&paragraph, level) { datum.range.clone() } else { paragraph.clone() };
        level.add_datum(datum, own);
    }
    Ok(())
}

fn overlaps(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

fn touches_rows(paragraph: &Range<usize>, level: &ParsedLevel) -> bool {
    overlaps(paragraph, &level.range_of_rows())
}

/// Extends a range of whole lines up and down to the nearest blank lines.
fn paragraph_around(text: &str, lines: Range<usize>) -> Range<usize> {
    let has_text = |line: &&str| !line.trim().is_empty();
    let above = text[..lines.start].rsplit(['\n', '\u{c}']).skip(1).take_while(has_text).last();
    let below = text[lines.end..].split(['\n', '\u{c}']).skip(1).take_while(has_text).last();
    above.map_or(lines.start, |line| range_in(text, line).start)
        ..below.map_or(lines.end, |line| range_in(text, line).end)
}

/// Returns the edits that give `level` the data `new`. A value is changed where it stands, and a new line goes right
/// above the rows. If `is_retitled`, the lines that belong to the level only through its title move there too.
pub fn data_edits(file: OldFile, level: &ParsedLevel, new: &LevelData, is_retitled: bool) -> Vec<TextEdit> {
    let paragraph = paragraph_around(file.text, level.range_of_rows());
    let mut unwritten = new.clone();
    let mut edits = Vec::new();
    for datum in &level.data {
        let Range { start, end } = datum.range;
        match unwritten.get(&datum.name).filter(|_| !is_retitled || paragraph.contains(&start)) {
            Some(value) => {
                if value != datum.value {
                    let space = if file.text[..datum.value_range.start].ends_with(':') { " " } else { "" };
                    edits.push(TextEdit { range: datum.value_range.clone(), text: format!("{space}{value}") });
                }
                unwritten.set(&datum.name, None);
            }
            None if start < level.offset => edits.push(TextEdit { range: start..end + 1, text: String::new() }),
            None => edits.push(TextEdit { range: start - 1..end, text: String::new() }),
        }
    }
    if !unwritten.is_empty() {
        let above = file.levels[..file.levels.partition_point(|other| other.offset < level.offset)].last();
        if above.is_some_and(|above| touches_rows(&paragraph, above)) {
            edits.push(TextEdit::insertion(level.range.start, "\n".to_owned()));
        }
        edits.push(TextEdit::insertion(level.offset, unwritten.to_lines()));
    }
    edits
}

/// Warns of each line that seems to be meant as data, but is read as a comment or a title.
pub fn stray_data_lines(file: &Arc<TextFile>, rules: &MapRules) -> Vec<Diagnostic> {
    let warning = |line: &str| match name_and_value(line) {
        Some((name, _)) if rules.data.written_as(name).is_some() => None,
        Some((name, value)) => {
            // A note such as `; Source: my own` starts with a capital, and an address has `//` after its colon.
            let is_note = !name.starts_with(char::is_lowercase) || is_level_field(line) || value.starts_with("//");
            let is_meant = !is_note || !did_you_mean(name, rules.data.names()).is_empty();
            let is_title = name.eq_ignore_ascii_case("title");
            let message = unknown_name("level data", name, rules.data.names());
            (is_meant && !is_title).then(|| file.span_of(name).warning(message).note("the line is read as a comment"))
        }
        None => {
            let words = line.trim_start_matches([';', ' ', '\t']);
            let (name, rest) = words.split_at(words.find([':', '=', ' '])?);
            let field = rules.data.written_as(name)?;
            let value = rest.trim_start_matches([':', '=', ' ']).trim_end();
            let has_value = !matches!(field.default, Value::Text(_)) && field.parse(value).is_ok();
            let message = format!("this line sets no level data; write `; {}: {value}`", field.name);
            (has_value || rest.trim_start().starts_with([':', '='])).then(|| file.span_of(name).warning(message))
        }
    };
    file.text.lines().filter_map(warning).take(Report::MAX_PER_LEVEL).collect()
}
