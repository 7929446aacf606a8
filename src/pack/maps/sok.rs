//! The SOK format, in which collections of puzzles are published: many levels with titles, comments and solutions
//! between them. The ruleset's legend says which characters make a row.

use std::ops::Range;

use super::legend::MapRules;
use super::level::{Level, end_of_line, part_of};
use super::sok_extents::find_extents;
use super::sok_rows::{Meaning, find_comments, find_marked_rows, without_remark};
use super::sok_titles::{find_captions, mask_comments};

/// Some lines of the file, by number.
type Block = Range<usize>;

/// With a marker, a line is a row when it has that character and only known ones.
/// Without, every line is a row unless it is blank or starts with `;`.
pub fn sok_levels<'a>(text: &'a str, format: &MapRules) -> Vec<Level<'a>> {
    sok_levels_with(text, format, |page, blocks| page.join_across_floor(blocks))
}

/// Reads a SOK file in which `join` decides which neighbouring runs of marked rows make one board.
pub fn sok_levels_with<'a>(
    text: &'a str,
    format: &MapRules,
    join: impl FnOnce(&MarkedPage, Vec<Block>) -> Vec<Block>,
) -> Vec<Level<'a>> {
    let meaning = |character| format.meaning(character);
    let trimmed =
        |line: &'a str| format.marker().map_or(line, |marker| without_remark(line, marker, meaning)).trim_end();
    // A form feed starts a new page.
    let lines: Vec<&str> = text.split(['\n', '\u{c}']).map(trimmed).collect();
    let in_comment = find_comments(&lines);
    let boards = match format.marker() {
        Some(marker) => {
            let page = MarkedPage { lines: &lines, format, marker };
            let mut blocks = join(&page, runs_of(&find_marked_rows(&lines, &in_comment, marker, meaning)));
            blocks.retain(|block| !page.is_decoration(block));
            blocks
        }
        None => {
            let is_indent = |c: char| c.is_whitespace() && meaning(c) == Meaning::Unknown;
            let is_row = |line: &&str| !line.is_empty() && !line.trim_start_matches(is_indent).starts_with(';');
            runs_of(&Vec::from_iter(lines.iter().map(is_row)))
        }
    };
    let masked = mask_comments(&lines, &in_comment);
    let captions = find_captions(&masked, &boards);
    let extents = find_extents(&masked, &boards, &captions);
    let start_of = |line: usize| part_of(text, lines[line]).start;
    let mut levels = Vec::new();
    for ((board, caption), extent) in boards.into_iter().zip(captions).zip(extents) {
        let whole = start_of(extent.start)..end_of_line(text, start_of(extent.end - 1));
        let title_part = caption.title.map(|title| part_of(text, title));
        levels.push(Level {
            title: caption.title.unwrap_or_default().to_owned(),
            title_part: title_part.filter(|part| whole.start <= part.start && part.end <= whole.end),
            whole,
            ..Level::of_lines(text, &lines[board])
        });
    }
    levels
}

fn runs_of(is_row: &[bool]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for at in (0..is_row.len()).filter(|&at| is_row[at]) {
        match blocks.last_mut() {
            Some(last) if last.end == at => last.end += 1,
            _ => blocks.push(at..at + 1),
        }
    }
    blocks
}

/// The lines of a file whose rows have a marker.
pub struct MarkedPage<'a> {
    lines: &'a [&'a str],
    format: &'a MapRules,
    marker: char,
}

impl MarkedPage<'_> {
    /// A line of dashes is a row of floor, or else a rule between two levels, each of which then has a player.
    fn join_across_floor(&self, blocks: Vec<Block>) -> Vec<Block> {
        if !blocks.iter().any(|block| self.has_player(block)) {
            return blocks;
        }
        let mut joined: Vec<Block> = Vec::new();
        let mut level_has_player = false;
        let mut above: Option<Block> = None;
        for block in blocks {
            let has_player = self.has_player(&block);
            let is_same_level = !(has_player && level_has_player)
                && above.is_some_and(|above| self.has_only_floor_between(&above, &block));
            match joined.last_mut() {
                Some(level) if is_same_level => level.end = block.end,
                _ => joined.push(block.clone()),
            }
            level_has_player = has_player || is_same_level && level_has_player;
            above = Some(block);
        }
        joined
    }

    fn has_only_floor_between(&self, above: &Block, below: &Block) -> bool {
        let is_blank = |c: char| self.format.meaning(c) == Meaning::Blank;
        let is_floor = |line: &&str| {
            line.ends_with(is_blank) && line.trim_start().chars().all(|c| is_blank(c) || c.is_ascii_digit())
        };
        self.lines[above.end..below.start].iter().all(is_floor) && !self.is_heading(above) && !self.is_heading(below)
    }

    fn has_player(&self, block: &Block) -> bool {
        self.lines[block.clone()].iter().any(|line| line.chars().any(|c| self.format.is_player(c)))
    }

    fn has_words(&self, line: &str) -> bool {
        line.chars().filter(|&c| c.is_alphabetic() && self.format.meaning(c) == Meaning::Unknown).count() >= 3
    }

    /// Words in a frame, or a rule across the page.
    fn is_heading(&self, block: &Block) -> bool {
        let lines = &self.lines[block.clone()];
        let is_rule = |line: &&str| line.trim().chars().all(|c| c == self.marker);
        lines.iter().any(|line| self.has_words(line)) || lines.iter().all(is_rule)
    }

    /// Markers alone, with or without words, are no level.
    fn is_decoration(&self, block: &Block) -> bool {
        let is_bare = |line: &str| line.chars().all(|c| c == self.marker || self.format.meaning(c) != Meaning::Thing);
        self.lines[block.clone()].iter().all(|line| self.has_words(line) || is_bare(line))
    }
}
