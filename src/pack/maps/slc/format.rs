//! Recognises and reads the SLC format.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::writer::write_slc;
use crate::limits;
use crate::pack::maps::common::{MapFormat, MapRules, NewLevel, OldFile, ParsedLevel, ParsedRow, WrittenDatum};
use crate::source::{Diagnostic, Report, TextFile, TextPart, unknown_name};

/// The attribute of a `<Level>` which says that an indent that all its rows share is part of the board.
pub const KEEP_INDENT: &str = "KeepIndent";

const TEMPLATE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<SokobanLevels>
  <LevelCollection>
    <Level Id="1" Width="1" Height="1">
      <L>#</L>
    </Level>
  </LevelCollection>
</SokobanLevels>
"#;

#[derive(Debug)]
pub struct Slc;

impl MapFormat for Slc {
    fn recognises(&self, text: &str, rules: &MapRules) -> bool {
        rules.levels.is_some() && is_xml(text) && ["<L>", "<L ", ":L>", "<l>"].iter().any(|tag| text.contains(tag))
    }

    fn read<'a>(&self, file: &'a Arc<TextFile>, rules: &MapRules) -> Result<Vec<ParsedLevel<'a>>, Diagnostic> {
        let (document, start) = parse_xml(file)?;
        let xml = &file.text[start..];
        let in_file = |range: Range<usize>| start + range.start..start + range.end;
        let datum = |element: Node| {
            let name = rules.data.written_as(name_of_datum(element)?)?.name.clone();
            let content: String = element.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
            let value = Vec::from_iter(content.trim().lines().map(str::trim)).join(" ");
            let value_range = in_file(element.first_child().unwrap_or(element).range());
            Some(WrittenDatum { name, value, range: in_file(element.range()), value_range })
        };
        let level = |element: Node| {
            let title = ["Title", "Name", "Id"].into_iter().find_map(|name| field_of(element, name));
            let range_of = |name: &str| field_of(element, name).map(|(_, range)| in_file(range));
            let rows = element.children().filter(|child| is_named(*child, "L"));
            ParsedLevel {
                title: title.as_ref().map_or("", |(title, _)| title.trim()).to_owned(),
                offset: start + element.range().start,
                rows: rows.map(|row| row_of(row, xml, start)).collect(),
                keeps_indent: field_of(element, KEEP_INDENT).is_some_and(|(value, _)| value == "true"),
                range: in_file(element.range()),
                title_range: title.map(|(_, range)| in_file(range)),
                width_range: range_of("Width"),
                height_range: range_of("Height"),
                data: element.children().filter_map(datum).collect(),
            }
        };
        Ok(document.descendants().filter(|node| is_named(*node, "Level")).map(level).collect())
    }

    fn write(&self, old: OldFile, levels: &[NewLevel]) -> Result<Vec<TextPart>, Diagnostic> {
        if old.levels.is_empty() {
            return Err(Diagnostic::error("this file has no `<Level>` element for new levels to follow"));
        }
        Ok(write_slc(old, levels))
    }

    fn stray_data(&self, file: &Arc<TextFile>, rules: &MapRules) -> Vec<Diagnostic> {
        let Ok((document, start)) = parse_xml(file) else { return Vec::new() };
        let warning = |element: Node| {
            let name = name_of_datum(element)?;
            let message = match rules.data.written_as(name) {
                None => unknown_name("level data", name, rules.data.names()),
                Some(_) if element.parent().is_some_and(|parent| is_named(parent, "Level")) => return None,
                Some(_) => "these data belong to no level; put the element directly inside a `<Level>`".to_owned(),
            };
            Some(file.span_of_character(start + element.range().start).warning(message))
        };
        document.descendants().filter_map(warning).take(Report::MAX_PER_LEVEL).collect()
    }

    fn has_strict_syntax(&self) -> bool {
        true
    }

    fn can_hold_any_rows(&self) -> bool {
        true
    }

    fn template(&self, file_name: &str) -> Option<&'static str> {
        if file_name.to_lowercase().ends_with(".slc") { Some(TEMPLATE) } else { None }
    }
}

/// Parses a file. Also returns the offset in the file at which the document's text starts.
fn parse_xml(file: &Arc<TextFile>) -> Result<(Document<'_>, usize), Diagnostic> {
    // XML allows nothing before its declaration, but pasted text often has a blank line there.
    let xml = file.text.trim_start();
    let start = file.text.len() - xml.len();
    // A small file that declares entities of its own can expand to any size.
    if let Some(offset) = xml.find("<!ENTITY") {
        return Err(file.span_of_character(start + offset).error("a map cannot declare XML entities of its own"));
    }
    // The parser's time grows with the square of the number of namespaces.
    if let Some((offset, _)) = xml.match_indices("xmlns:").nth(limits::MAX_TABLE_ENTRIES) {
        let message = format!("past the limit of {} XML namespaces", limits::MAX_TABLE_ENTRIES);
        return Err(file.span_of_character(start + offset).error(message));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| invalid_xml(&error, file, xml))?;
    Ok((document, start))
}

/// The name in an element such as `<Data Name="par">12</Data>`, or `None` for any other node.
fn name_of_datum<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    if is_named(element, "Data") { Some(field_of(element, "Name").map_or("", |(name, _)| name)) } else { None }
}

pub fn is_xml(text: &str) -> bool {
    let opens_tag = |rest: &str| rest.starts_with(char::is_alphabetic) && (rest.contains("</") || rest.contains("/>"));
    text.trim_start().strip_prefix('<').is_some_and(|rest| rest.starts_with(['?', '!']) || opens_tag(rest))
}

/// Whether an element has this name, in any namespace and in upper or lower case.
fn is_named(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

/// The value of a level's attribute, or else of its child element, with this name, and the value's range in the XML.
fn field_of<'a>(level: Node<'a, '_>, name: &str) -> Option<(&'a str, Range<usize>)> {
    if let Some(attribute) = level.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)) {
        return Some((attribute.value(), attribute.range_value()));
    }
    let child = level.children().find(|child| is_named(*child, name))?;
    let written = &level.document().input_text()[child.range()];
    let start = child.range().start;
    Some((child.text()?, start + written.find('>')? + 1..start + written.rfind("</")?))
}

/// Reads an `<L>` element. `xml` begins at the byte `start` of its file.
fn row_of<'a>(element: Node, xml: &'a str, start: usize) -> ParsedRow<'a> {
    let content: String = element.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let text = content.trim_end();
    let offset = element.first_child().unwrap_or(element).range().start;
    let as_written = xml[offset..].get(..text.len()).filter(|written| *written == text);
    ParsedRow {
        text: as_written.map_or_else(|| text.to_owned().into(), Cow::Borrowed),
        offset: start + offset,
        indent: 0,
        range: start + element.range().start..start + element.range().end,
    }
}

fn invalid_xml(error: &Error, file: &Arc<TextFile>, xml: &str) -> Diagnostic {
    if matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream) {
        return file.span_of_character(file.text.trim_end().len() - 1).error("invalid XML: the file is cut short");
    }
    let position = error.pos();
    let lines_before = file.text[..file.text.len() - xml.len()].matches('\n').count();
    let cause = error.to_string().replace(&format!(" at {position}"), "");
    file.span_at(lines_before + position.row as usize, position.col as usize).error(format!("invalid XML: {cause}"))
}
