//! The `map` section of a ruleset: what the characters mean, and which format its files have.

use std::sync::Arc;

use super::level::{Level, Mark};
use super::sok_rows::Meaning;
use super::sok_runs::unpack_runs;
use crate::limits;
use crate::pack::gameplay::Kinds;
use crate::pack::load::resource;
use crate::source::{Diagnostic, Fields, Node, Span, TextFile, reread_as_windows_1252};
use crate::world::{KindId, KindSet};

/// The `map` section of a ruleset.
#[derive(Debug)]
pub struct MapRules {
    pub file: Option<Node>,
    /// What each character puts in its cell. With a space among them, short rows are filled up with it.
    pub legend: Vec<(char, Vec<KindId>)>,
    pub levels: Option<LevelFormat>,
    /// The kinds that have a `player`.
    players: KindSet,
}

#[derive(Clone, Copy, Debug)]
pub struct LevelFormat {
    /// A character that every row has, which tells rows from prose.
    pub marker: Option<char>,
}

pub fn one_character(text: &str, span: &Span) -> Result<char, Diagnostic> {
    text.parse().map_err(|_| span.error(format!("expected one character, found `{text}`")))
}

impl MapRules {
    pub fn read(fields: &mut Fields, kinds: &Kinds) -> MapRules {
        let players = kinds.iter().filter(|(_, kind)| kind.player.is_some());
        MapRules {
            players: players.fold(KindSet::EMPTY, |set, (id, _)| set | KindSet::from(id)),
            file: fields.get("file", |node| resource(node.text()?, node).map(|_| node.clone())),
            legend: fields.table("legend", limits::TABLE_ENTRIES, |_, glyph, node| {
                let kind = |node: &Node| kinds.named(node.text()?).map_err(|cause| node.span.error(cause));
                let mut kinds = node.list(kind)?;
                kinds.retain(|&kind| kind != KindId::NOTHING);
                Ok((one_character(glyph, &node.key_span(glyph))?, kinds))
            }),
            levels: fields.section_if("levels", |fields| LevelFormat {
                marker: fields.get("marker", |node| one_character(node.text()?, &node.span)),
            }),
        }
    }

    /// The character's place in the legend. An upper-case letter with no meaning of its own reads as lower case.
    pub fn glyph(&self, character: char) -> Option<u8> {
        let find = |wanted: char| self.legend.iter().position(|&(glyph, _)| glyph == wanted).map(|at| at as u8);
        // Text pasted from a web page has no-break spaces.
        find(character).or_else(|| find(if character == '\u{a0}' { ' ' } else { character.to_lowercase().next()? }))
    }

    /// A map is in no language, so the legend is a better judge of its encoding than the guess was.
    pub fn best_reading(&self, file: Arc<TextFile>) -> Arc<TextFile> {
        let is_known =
            |character: &char| !character.is_ascii() && self.legend.iter().any(|(glyph, _)| glyph == character);
        let known_in = |file: &TextFile| file.text.chars().filter(is_known).count();
        match reread_as_windows_1252(&file) {
            Some(western) if known_in(&western) > known_in(&file) => western,
            _ => file,
        }
    }

    pub fn kinds_of(&self, character: char) -> Option<&[KindId]> {
        Some(&self.legend[usize::from(self.glyph(character)?)].1)
    }

    pub(super) fn meaning(&self, character: char) -> Meaning {
        match self.kinds_of(character) {
            None => Meaning::Unknown,
            Some([]) => Meaning::Blank,
            Some(_) => Meaning::Thing,
        }
    }

    pub(super) fn is_player(&self, character: char) -> bool {
        self.kinds_of(character).is_some_and(|kinds| kinds.iter().any(|&kind| self.players.contains(kind)))
    }

    pub fn marker(&self) -> Option<char> {
        self.levels?.marker
    }

    /// Whether the row's first thing is the marker, and only empty cells come before that.
    pub(super) fn is_walled_on_the_left(&self, row: &str) -> bool {
        let first_thing = row.chars().find(|&character| self.meaning(character) == Meaning::Thing);
        self.meaning(' ') == Meaning::Blank
            && self.marker().is_some_and(|marker| first_thing.unwrap_or(marker) == marker)
    }

    /// A level's cells row by row. `None` when it is past the size limit.
    pub(super) fn marks(&self, level: &Level) -> Option<Vec<Vec<Mark>>> {
        let mut rows = Vec::new();
        let mut room = limits::BOARD_CELLS + limits::BOARD_SIDE as usize;
        for line in &level.rows {
            let parts = unpack_runs(line.cells(), room, |character| self.is_packing(character))?;
            room = room.checked_sub(parts.len().max(1))?;
            let is_break = |part: &&str| *part == "|" && self.is_packing('|');
            let parts = parts.split_last().filter(|(last, _)| is_break(last)).map_or(&parts[..], |(_, rest)| rest);
            let mark = |part: &&str| Some(Mark { character: part.chars().next()?, offset: line.offset_of(part) });
            rows.extend(parts.split(is_break).map(|row| row.iter().filter_map(mark).collect()));
        }
        Some(rows)
    }

    pub(super) fn knows_all_of(&self, level: &Level) -> bool {
        self.marks(level).is_some_and(|rows| rows.iter().flatten().all(|mark| self.glyph(mark.character).is_some()))
    }

    /// Marked collections may pack their rows, with characters that mean nothing else.
    fn is_packing(&self, character: char) -> bool {
        self.marker().is_some() && self.glyph(character).is_none()
    }
}
