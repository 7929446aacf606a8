//! The SLC format: a collection in XML, with a `<Level Id="title">` for each level and an `<L>` for each row.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::foreign::is_xml;
use super::level::{Level, Row};
use crate::limits;
use crate::source::{Diagnostic, TextFile};

/// The attribute of a level whose rows are all cells, even the spaces that they share at the start.
pub const KEEP_INDENT: &str = "KeepIndent";

/// Goes by the text, since a saved game keeps no file name.
pub fn is_slc(text: &str) -> bool {
    is_xml(text) && ["<L>", "<L ", ":L>", "<l>"].iter().any(|row_tag| text.contains(row_tag))
}

pub fn slc_levels(file: &Arc<TextFile>) -> Result<Vec<Level<'_>>, Diagnostic> {
    // XML allows nothing before its declaration, but pasted text often has a blank line there.
    let xml = file.text.trim_start();
    let start = file.text.len() - xml.len();
    // A small file that declares entities of its own can expand to any size.
    if let Some(at) = xml.find("<!ENTITY") {
        return Err(file.span_of_character(start + at).error("a map cannot declare XML entities of its own"));
    }
    // The parser's time grows with the square of their number.
    if let Some((at, _)) = xml.match_indices("xmlns:").nth(limits::TABLE_ENTRIES) {
        let message = format!("past the limit of {} XML namespaces", limits::TABLE_ENTRIES);
        return Err(file.span_of_character(start + at).error(message));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| invalid_xml(&error, file, xml))?;
    let in_file = |part: Range<usize>| start + part.start..start + part.end;
    let level = |element: Node| {
        let title = ["Title", "Name", "Id"].into_iter().find_map(|name| field_of(element, name));
        let part_of = |name: &str| field_of(element, name).map(|(_, part)| in_file(part));
        Level {
            title: title.as_ref().map_or("", |(title, _)| title.trim()).to_owned(),
            offset: start + element.range().start,
            rows: element.children().filter(|child| is_named(*child, "L")).map(|row| row_of(row, xml, start)).collect(),
            keeps_indent: field_of(element, KEEP_INDENT).is_some_and(|(value, _)| value == "true"),
            whole: in_file(element.range()),
            title_part: title.map(|(_, part)| in_file(part)),
            width_part: part_of("Width"),
            height_part: part_of("Height"),
        }
    };
    Ok(document.descendants().filter(|node| is_named(*node, "Level")).map(level).collect())
}

/// In any namespace.
fn is_named(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

/// The text of an attribute or else of a child, and where it is written.
fn field_of<'a>(level: Node<'a, '_>, name: &str) -> Option<(&'a str, Range<usize>)> {
    if let Some(attribute) = level.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name)) {
        return Some((attribute.value(), attribute.range_value()));
    }
    let child = level.children().find(|child| is_named(*child, name))?;
    let written = &level.document().input_text()[child.range()];
    let start = child.range().start;
    Some((child.text()?, start + written.find('>')? + 1..start + written.rfind("</")?))
}

/// `xml` begins at the byte `start` of its file.
fn row_of<'a>(element: Node, xml: &'a str, start: usize) -> Row<'a> {
    let whole: String = element.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let text = whole.trim_end();
    let at = element.first_child().unwrap_or(element).range().start;
    let as_written = xml[at..].get(..text.len()).filter(|written| *written == text);
    Row {
        text: as_written.map_or_else(|| text.to_owned().into(), Cow::Borrowed),
        offset: start + at,
        indent: 0,
        whole: start + element.range().start..start + element.range().end,
    }
}

fn invalid_xml(error: &Error, file: &Arc<TextFile>, xml: &str) -> Diagnostic {
    if matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream) {
        return file.span_of_character(file.text.trim_end().len() - 1).error("invalid XML: the file is cut short");
    }
    let place = error.pos();
    let lines_before = file.text[..file.text.len() - xml.len()].matches('\n').count();
    let cause = error.to_string().replace(&format!(" at {place}"), "");
    file.span_at(lines_before + place.row as usize, place.col as usize).error(format!("invalid XML: {cause}"))
}
