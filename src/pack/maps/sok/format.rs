//! Splits a SOK file into levels. This file tells the boards from the text around them, and calls the other steps.

use std::ops::Range;
use std::sync::Arc;

use super::data_lines::{attach_to_levels, check_semicolon, datum_in, stray_data_lines};
use super::extents::find_extents;
use super::titles::{find_captions, mask_comments};
use super::writer::write_lines;
use crate::pack::maps::common::{MapFormat, MapRules, NewLevel, OldFile, ParsedLevel, end_of_line, range_in};
use crate::source::{Diagnostic, TextFile, TextPart};

/// Consecutive lines of the file, by index.
type LineRange = Range<usize>;

/// The SOK format. If the ruleset has a marker, a row is a line with that character and only the legend's characters.
/// Otherwise every line is a row, unless it is blank or starts with `;`.
#[derive(Debug)]
pub struct Sok;

impl MapFormat for Sok {
    fn recognises(&self, _: &str, rules: &MapRules) -> bool {
        rules.levels.is_some()
    }

    fn read<'a>(&self, file: &'a Arc<TextFile>, rules: &MapRules) -> Result<Vec<ParsedLevel<'a>>, Diagnostic> {
        read_sok_levels(file, rules, |marked, blocks| marked.join_across_floor(blocks))
    }

    fn write(&self, old: OldFile, levels: &[NewLevel]) -> Result<Vec<TextPart>, Diagnostic> {
        Ok(write_lines(old, levels))
    }

    fn stray_data(&self, file: &Arc<TextFile>, rules: &MapRules) -> Vec<Diagnostic> {
        stray_data_lines(file, rules)
    }
}

/// Splits a SOK file into levels. If the ruleset has a marker, `join` merges the blocks of rows that make one board.
pub fn read_sok_levels<'a>(
    file: &'a Arc<TextFile>,
    rules: &MapRules,
    join: impl FnOnce(&MarkedLines, Vec<LineRange>) -> Vec<LineRange>,
) -> Result<Vec<ParsedLevel<'a>>, Diagnostic> {
    let text = &*file.text;
    let trimmed = |line: &'a str| rules.marker().map_or(line, |marker| without_remark(line, marker, rules)).trim_end();
    // A form feed starts a new page.
    let whole_lines: Vec<&str> = text.split(['\n', '\u{c}']).collect();
    let (mut lines, mut in_comment, mut data) = (Vec::new(), Vec::new(), Vec::new());
    for (line, is_comment) in whole_lines.iter().zip(find_comments(&whole_lines)) {
        match datum_in(text, line, rules) {
            Some(datum) if !is_comment => data.push(datum),
            _ => {
                // With a marker, such a line is free text, as `Title:` is.
                if !is_comment && rules.marker().is_none() {
                    check_semicolon(file, line, rules)?;
                }
                lines.push(trimmed(line));
                in_comment.push(is_comment);
            }
        }
    }
    let boards = match rules.marker() {
        Some(marker) => {
            let marked = MarkedLines { lines: &lines, rules, marker };
            let mut blocks = join(&marked, find_marked_blocks(&lines, &in_comment, marker, rules));
            blocks.retain(|block| !marked.is_decoration(block));
            blocks
        }
        None => {
            let is_indent = |c: char| c.is_whitespace() && !rules.knows(c);
            let is_row = |line: &str| !line.is_empty() && !line.trim_start_matches(is_indent).starts_with(';');
            blocks_of(0..lines.len(), |y| is_row(lines[y]))
        }
    };
    let masked = mask_comments(&lines, &in_comment);
    let captions = find_captions(&masked, &boards);
    let extents = find_extents(&masked, &boards, &captions);
    let start_of = |line: usize| range_in(text, lines[line]).start;
    let mut levels = Vec::new();
    for ((board, caption), extent) in boards.into_iter().zip(&captions).zip(extents) {
        levels.push(ParsedLevel {
            title: caption.title.unwrap_or_default().to_owned(),
            title_range: caption.title.map(|title| range_in(text, title)),
            range: start_of(extent.start)..end_of_line(text, start_of(extent.end - 1)),
            ..ParsedLevel::from_lines(text, &lines[board])
        });
    }
    attach_to_levels(file, data, &mut levels)?;
    for ParsedLevel { title_range, range, .. } in &mut levels {
        title_range.take_if(|part| part.start < range.start || range.end < part.end);
    }
    Ok(levels)
}

/// Groups the lines in `range` for which `is_member` is true into blocks of consecutive lines.
pub fn blocks_of(range: LineRange, is_member: impl Fn(usize) -> bool) -> Vec<LineRange> {
    let mut blocks: Vec<LineRange> = Vec::new();
    for index in range.filter(|&index| is_member(index)) {
        match blocks.last_mut() {
            Some(last) if last.end == index => last.end += 1,
            _ => blocks.push(index..index + 1),
        }
    }
    blocks
}

/// The lines of a file whose ruleset has a marker.
pub struct MarkedLines<'a> {
    lines: &'a [&'a str],
    rules: &'a MapRules,
    marker: char,
}

impl MarkedLines<'_> {
    /// Merges blocks that only lines of bare floor, such as `-----`, separate. If there is a player on both sides, such
    /// a line is a divider between two levels instead.
    fn join_across_floor(&self, blocks: Vec<LineRange>) -> Vec<LineRange> {
        if !blocks.iter().any(|block| self.has_player(block)) {
            return blocks;
        }
        let mut joined: Vec<LineRange> = Vec::new();
        let mut level_has_player = false;
        let mut above: Option<LineRange> = None;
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

    fn has_only_floor_between(&self, above: &LineRange, below: &LineRange) -> bool {
        let is_blank = |c: char| self.rules.is_blank(c);
        let is_floor = |line: &&str| {
            line.ends_with(is_blank) && line.trim_start().chars().all(|c| is_blank(c) || c.is_ascii_digit())
        };
        self.lines[above.end..below.start].iter().all(is_floor) && !self.is_heading(above) && !self.is_heading(below)
    }

    fn has_player(&self, block: &LineRange) -> bool {
        self.lines[block.clone()].iter().any(|line| line.chars().any(|c| self.rules.is_player(c)))
    }

    fn has_words(&self, line: &str) -> bool {
        line.chars().filter(|&c| c.is_alphabetic() && !self.rules.knows(c)).count() >= 3
    }

    /// Whether a block is words in a frame of markers, or a divider made of markers.
    fn is_heading(&self, block: &LineRange) -> bool {
        let lines = &self.lines[block.clone()];
        let is_divider = |line: &&str| line.trim().chars().all(|c| c == self.marker);
        lines.iter().any(|line| self.has_words(line)) || lines.iter().all(is_divider)
    }

    /// Whether a block has nothing but markers, blanks and words, and so is not a level.
    fn is_decoration(&self, block: &LineRange) -> bool {
        let is_bare = |line: &str| line.chars().all(|c| c == self.marker || !self.rules.is_occupied(c));
        self.lines[block.clone()].iter().all(|line| self.has_words(line) || is_bare(line))
    }
}

/// Returns, for each line, whether it is in a comment: from `Comment:` up to, but not including, `Comment-End:`.
fn find_comments(lines: &[&str]) -> Vec<bool> {
    let mut is_open = false;
    let mut in_comment = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_one_of = |line: &str, words: &[&str]| words.iter().any(|word| line.trim().eq_ignore_ascii_case(word));
        let closes = |line: &str| is_one_of(line, &["comment-end:", "comment_end:", "comment-end"]);
        let opens = |line: &str| is_one_of(line, &["comment:"]);
        let is_closed =
            || lines[index + 1..].iter().find(|line| opens(line) || closes(line)).is_some_and(|line| closes(line));
        is_open = !closes(line) && (is_open || opens(line) && is_closed());
        in_comment.push(is_open);
    }
    in_comment
}

/// Removes a remark from the end of a row, as in `#@$.# ; easy` or `#@$.#  easy`.
fn without_remark<'a>(line: &'a str, marker: char, rules: &MapRules) -> &'a str {
    let unknown_in = |text: &str| text.chars().filter(|&c| !rules.knows(c)).count();
    if let Some((row, _)) = line.split_once(';')
        && row.trim_end().ends_with(marker)
        && unknown_in(";") > 0
    {
        return row;
    }
    let (row, rest) = line.split_at(line.rfind(marker).map_or(0, |index| index + marker.len_utf8()));
    let is_row = row.matches(marker).count() >= 2 && unknown_in(row.trim_start()) == 0;
    if is_row && rest.starts_with("  ") && unknown_in(rest) >= 3 { row } else { line }
}

/// Finds the blocks of consecutive rows, in a file whose ruleset has a marker. `in_comment` comes from `find_comments`.
fn find_marked_blocks(lines: &[&str], in_comment: &[bool], marker: char, rules: &MapRules) -> Vec<LineRange> {
    // A tab's width cannot be guessed. A line with one still counts as a row, so that the tab is reported as an error.
    let knows = |c: char| rules.knows(c) || c == '\t';
    let unknown_in = |line: &str| line.chars().filter(|&c| !knows(c)).count();
    let is_packed = |line: &str| {
        let counts_something = !line.ends_with(|c: char| c.is_ascii_digit()) && !line.contains(" (");
        let digit_before_space = line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b' ');
        counts_something
            && !digit_before_space
            && line.chars().all(|c| knows(c) || c.is_ascii_digit() || "|()".contains(c))
    };
    let is_clean =
        |y: usize| !in_comment[y] && lines[y].contains(marker) && (unknown_in(lines[y]) == 0 || is_packed(lines[y]));
    let is_clean: Vec<bool> = (0..lines.len()).map(is_clean).collect();
    // A row with a typo must stay a row, or it would silently split its level in two.
    let has_typo = |y: usize| {
        let above = y > 0 && is_clean[y - 1];
        let below = is_clean.get(y + 1) == Some(&true);
        let is_walled = lines[y].trim_start().starts_with(marker) && lines[y].ends_with(marker);
        is_walled && (above && below || (above || below) && unknown_in(lines[y]) <= 2)
    };
    let mut is_row: Vec<bool> = (0..lines.len()).map(|y| is_clean[y] || !in_comment[y] && has_typo(y)).collect();
    // Rows without a marker belong to the level that they touch, unless they are a divider between two levels.
    let is_solid =
        |y: usize| lines.get(y).is_some_and(|line| !line.is_empty() && line.trim().chars().all(|c| c == marker));
    let is_unmarked = |y: usize| {
        let has_contents = unknown_in(lines[y]) == 0 && lines[y].chars().any(|c| rules.is_occupied(c));
        has_contents && !in_comment[y] && !(y > 0 && is_solid(y - 1) && is_solid(y + 1))
    };
    let downwards = (1..lines.len()).map(|y| (y, y - 1));
    let upwards = (1..lines.len()).rev().map(|y| (y - 1, y));
    for (y, neighbour) in downwards.chain(upwards) {
        is_row[y] = is_row[y] || is_row[neighbour] && is_unmarked(y);
    }
    blocks_of(0..lines.len(), |y| is_row[y])
}
