//! The `map` section of a ruleset, which says what the characters of a map mean, and the run lengths that shorten rows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::level::{ParsedCell, ParsedLevel};
use super::level_data::DataFields;
use crate::limits;
use crate::pack::gameplay::Kinds;
use crate::pack::load::resource_at;
use crate::source::{Diagnostic, Fields, Node, Span, TextFile, reread_as_windows_1252};
use crate::world::{KindId, KindSet};

/// The `map` section of a ruleset.
#[derive(Debug)]
pub struct MapRules {
    /// The default map.
    pub file: Option<Node>,
    /// The kinds that each character puts in its cell. If the legend has a space, short rows are padded with spaces.
    pub legend: Vec<(char, Vec<KindId>)>,
    /// Set if a map file holds a collection of levels, and not just one.
    pub levels: Option<CollectionRules>,
    /// The values that each level can set in its file.
    pub data: DataFields,
    /// The kinds that have a `player`.
    players: KindSet,
}

/// The ruleset's `map.levels`.
#[derive(Clone, Copy, Debug)]
pub struct CollectionRules {
    /// A character that every row has, such as the wall `#`, by which rows are told from other text.
    pub marker: Option<char>,
    /// Whether a level is locked until the player has solved the one before it.
    pub unlocks_in_order: bool,
    /// Whether the level picker hides a level's title until the level is solved.
    pub hides_titles: bool,
}

pub fn parse_character(text: &str, span: &Span) -> Result<char, Diagnostic> {
    text.parse().map_err(|_| span.error(format!("expected one character, found `{text}`")))
}

impl MapRules {
    pub fn read(fields: &mut Fields, kinds: &Kinds) -> MapRules {
        MapRules {
            players: kinds.steered_by(|_| true),
            file: fields.get("file", |node| resource_at(node.text()?, node).map(|_| node.clone())),
            legend: fields.table("legend", limits::MAX_TABLE_ENTRIES, |_, key, node| {
                let mut kinds = node.list(|name| name.parse_text(|name| kinds.named(name)))?;
                kinds.retain(|&kind| kind != KindId::NOTHING);
                Ok((parse_character(key, &node.key_span(key))?, kinds))
            }),
            levels: fields.optional_section("levels", |fields| CollectionRules {
                marker: fields.get("marker", |node| parse_character(node.text()?, &node.span)),
                unlocks_in_order: fields
                    .or_default("unlock", |node| node.choice("way to unlock", &[("all", false), ("in_order", true)])),
                hides_titles: fields.or_default("hide_titles", Node::boolean),
            }),
            data: DataFields::read(fields),
        }
    }

    /// The character's index in the legend. An upper-case letter that the legend lacks is read as lower case.
    pub fn legend_index(&self, character: char) -> Option<u8> {
        let find = |wanted: char| self.characters().position(|known| known == wanted).map(|index| index as u8);
        // Text pasted from a web page has no-break spaces.
        find(character).or_else(|| find(if character == '\u{a0}' { ' ' } else { character.to_lowercase().next()? }))
    }

    /// Corrects a file's guessed encoding to Windows-1252, if the legend then knows more of its characters. The guess
    /// relies on natural language, which a map does not have.
    pub fn fix_encoding(&self, file: Arc<TextFile>) -> Arc<TextFile> {
        let is_known = |&character: &char| !character.is_ascii() && self.characters().any(|known| known == character);
        let known_in = |file: &TextFile| file.text.chars().filter(is_known).count();
        match reread_as_windows_1252(&file) {
            Some(western) if known_in(&western) > known_in(&file) => western,
            _ => file,
        }
    }

    /// The legend's characters, in its order.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.legend.iter().map(|&(character, _)| character)
    }

    pub fn kinds_of(&self, character: char) -> Option<&[KindId]> {
        Some(&self.legend[usize::from(self.legend_index(character)?)].1)
    }

    /// Whether the legend has this character for an empty cell.
    pub fn is_blank(&self, character: char) -> bool {
        self.kinds_of(character).is_some_and(<[_]>::is_empty)
    }

    /// Whether this character puts at least one kind in its cell.
    pub fn is_occupied(&self, character: char) -> bool {
        self.kinds_of(character).is_some_and(|kinds| !kinds.is_empty())
    }

    pub fn knows(&self, character: char) -> bool {
        self.legend_index(character).is_some()
    }

    /// The first use of each character that the legend lacks, for up to 8 characters. `P` is a cell's position.
    pub fn first_unknown<P>(&self, cells: impl Iterator<Item = (P, char)>) -> Vec<(P, char)> {
        let mut seen = BTreeSet::new();
        cells.filter(|&(_, character)| !self.knows(character) && seen.insert(character)).take(8).collect()
    }

    pub fn is_player(&self, character: char) -> bool {
        self.kinds_of(character).is_some_and(|kinds| kinds.iter().any(|&kind| self.players.contains(kind)))
    }

    pub fn unlocks_in_order(&self) -> bool {
        self.levels.is_some_and(|levels| levels.unlocks_in_order)
    }

    pub fn marker(&self) -> Option<char> {
        self.levels?.marker
    }

    /// Whether a space is a blank cell, and the first occupied cell of `row`, if it has one, is the marker.
    pub fn is_walled_on_the_left(&self, row: &str) -> bool {
        let first_occupied = row.chars().find(|&character| self.is_occupied(character));
        self.is_blank(' ') && self.marker().is_some_and(|marker| first_occupied.unwrap_or(marker) == marker)
    }

    /// A level's cells row by row, with run lengths expanded. `None` if the level is past the size limit.
    pub fn expanded_cells(&self, level: &ParsedLevel) -> Option<Vec<Vec<ParsedCell>>> {
        let mut rows = Vec::new();
        let mut remaining = limits::MAX_BOARD_CELLS + limits::MAX_BOARD_SIDE_CELLS as usize;
        for line in &level.rows {
            let parts = unpack_runs(line.cells(), remaining, |character| self.is_run_syntax(character))?;
            remaining = remaining.checked_sub(parts.len().max(1))?;
            let is_break = |part: &&str| *part == "|" && self.is_run_syntax('|');
            let parts = parts.split_last().filter(|(last, _)| is_break(last)).map_or(&parts[..], |(_, rest)| rest);
            let cell = |part: &&str| Some(ParsedCell { character: part.chars().next()?, offset: line.offset_of(part) });
            rows.extend(parts.split(is_break).map(|row| row.iter().filter_map(cell).collect()));
        }
        Some(rows)
    }

    /// A level's rows with run lengths expanded, or `None` if the level is past the size limit.
    pub fn expanded_rows(&self, level: &ParsedLevel) -> Option<Vec<String>> {
        Some(self.expanded_cells(level)?.iter().map(|row| row.iter().map(|cell| cell.character).collect()).collect())
    }

    pub fn knows_all_of(&self, level: &ParsedLevel) -> bool {
        self.expanded_cells(level).is_some_and(|rows| rows.iter().flatten().all(|cell| self.knows(cell.character)))
    }

    /// Whether a digit, bracket or `|` is run-length syntax. It is if there is a marker and the legend lacks it.
    fn is_run_syntax(&self, character: char) -> bool {
        self.marker().is_some() && !self.knows(character)
    }
}

/// Expands run lengths such as `3#` and `2(lr)`, in a row or a LURD solution. Returns each character as its slice of
/// `line`, or `None` for more than `max_length`. `is_syntax` says whether a digit or bracket has no other meaning.
pub fn unpack_runs(line: &str, max_length: usize, is_syntax: impl Fn(char) -> bool) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    let mut repeats = None::<usize>;
    let mut groups = Vec::new();
    for (offset, character) in line.char_indices() {
        let (start, count) = match character {
            '0'..='9' if is_syntax(character) && offset + 1 < line.len() => {
                repeats = Some((repeats.unwrap_or(0) * 10 + character.to_digit(10)? as usize).min(max_length + 1));
                continue;
            }
            '(' if is_syntax(character) && repeats.is_some() => {
                groups.push((parts.len(), repeats.take()?));
                continue;
            }
            ')' if is_syntax(character) && !groups.is_empty() => groups.pop()?,
            _ => {
                parts.push(&line[offset..offset + character.len_utf8()]);
                (parts.len() - 1, repeats.take().unwrap_or(1))
            }
        };
        let end = parts.len();
        if (end - start).saturating_mul(count).saturating_add(start) > max_length {
            return None;
        }
        if count == 0 {
            parts.truncate(start);
        } else if end > start {
            for _ in 1..count {
                parts.extend_from_within(start..end);
            }
        }
    }
    // A bracket that is never closed is kept, so that the caller reports it as an unknown character.
    if !groups.is_empty() {
        parts.extend(line.matches('(').next());
    }
    if parts.len() <= max_length { Some(parts) } else { None }
}
