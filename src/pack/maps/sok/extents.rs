//! Decides which lines of a SOK file belong to each level, and so go along when the level is moved or deleted.
//!
//! A level owns its board, its heading and its notes. All other text is free-standing, such as the file's header, the
//! heading of a part or a closing licence. Doubtful text counts as free-standing, because that is never deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::format::blocks_of;
use super::titles::{Caption, heading_in, is_moves, is_remark, is_solution, title_in, undecorated};

/// The fields that describe one level, in lower case.
const LEVEL_FIELDS: [&str; 12] = [
    "title",
    "author",
    "comment",
    "date",
    "date created",
    "date of last change",
    "difficulty",
    "hint",
    "moves",
    "pushes",
    "moves/pushes",
    "boxes",
];

const LEGAL_WORDS: [&str; 7] = ["licence", "license", "copyright", "©", "(c)", "public domain", "rights reserved"];

/// Returns the line numbers of each level. `boards` are ranges of `lines`, whose comments are masked.
pub fn find_extents(lines: &[&str], boards: &[Range<usize>], captions: &[Caption]) -> Vec<Range<usize>> {
    let Some(last) = boards.len().checked_sub(1) else { return Vec::new() };
    let file = SokFile { lines, boards, captions };
    let headings = Headings::new(&file);
    let mut extents: Vec<Range<usize>> = boards.to_vec();
    for level in (1..=last).rev() {
        extents[level].start = headings.start_of(level);
        extents[level - 1].end = file.end_of_notes(level - 1, extents[level].start);
    }
    extents[0].start = headings.start_of_first(&extents);
    extents[last].end = file.end_of_last_notes(&extents);
    extents
}

/// The lines of a file, with the board and the caption of each level.
struct SokFile<'a> {
    lines: &'a [&'a str],
    boards: &'a [Range<usize>],
    captions: &'a [Caption<'a>],
}

impl<'a> SokFile<'a> {
    fn heading(&self, level: usize) -> &'a [&'a str] {
        &self.lines[self.captions[level].heading.clone()]
    }

    fn heading_touches_board(&self, level: usize) -> bool {
        self.captions[level].heading.end == self.boards[level].start
    }

    fn heading_gives_title(&self, level: usize) -> bool {
        let title = self.captions[level].title;
        title.is_some() && title == heading_in(self.heading(level))
    }

    fn paragraphs(&self, range: Range<usize>) -> Vec<Range<usize>> {
        blocks_of(range, |index| !self.lines[index].is_empty())
    }

    /// The line after the notes of any level but the last. The next level's text starts at the line `next_start`.
    fn end_of_notes(&self, level: usize, next_start: usize) -> usize {
        let board_end = self.boards[level].end;
        let next_heading = self.captions[level + 1].heading.start.min(next_start);
        if next_heading == board_end {
            // With no blank line between two levels, only fields are known to describe the upper one.
            return board_end
                + self.lines[board_end..next_start].iter().take_while(|line| is_level_field(line)).count();
        }
        self.end_of_paragraphs(board_end..next_start, |paragraph| self.has_title_of(level, paragraph), is_level_field)
    }

    /// The line after the last level's notes. Text there may be about the whole file, so it counts as notes only if it
    /// resembles the other levels' notes.
    fn end_of_last_notes(&self, extents: &[Range<usize>]) -> usize {
        let last = extents.len() - 1;
        let board_end = self.boards[last].end;
        let other_notes = || (0..last).flat_map(|level| &self.lines[self.boards[level].end..extents[level].end]);
        let usual_fields: BTreeSet<String> = other_notes().filter_map(|line| field_name(line)).collect();
        let is_usual_field = |line: &str| {
            is_level_field(line) && (last == 0 || field_name(line).is_some_and(|name| usual_fields.contains(&name)))
        };
        let has_heading = extents[last].start < self.boards[last].start;
        let has_only_title = |paragraph: &[&str]| !has_heading && self.has_title_of(last, paragraph);
        let end = self.end_of_paragraphs(board_end..self.lines.len(), has_only_title, is_usual_field);
        let starts_footer = |line: &str| !is_level_field(line) && (is_legal_notice(line) || is_divider(line));
        if other_notes().any(|line| starts_footer(line)) {
            return end;
        }
        let Some(footer) = (board_end..end).find(|&index| starts_footer(self.lines[index])) else { return end };
        // A notice that stands among the level's fields is one of them.
        if self.lines[footer..end].iter().any(|line| is_usual_field(line) || is_solution(line)) {
            return end;
        }
        self.paragraphs(board_end..footer).last().map_or(board_end, |paragraph| paragraph.end)
    }

    /// Where the notes end in `range`, which starts right below a board.
    ///
    /// The notes are the paragraph that touches the board, the paragraphs of fields that follow, and all that leads up
    /// to the level's title or to a solution.
    fn end_of_paragraphs(
        &self,
        range: Range<usize>,
        has_title: impl Fn(&[&str]) -> bool,
        is_field: impl Fn(&str) -> bool,
    ) -> usize {
        let mut end = range.start;
        let mut follows_notes = true;
        for paragraph in self.paragraphs(range.clone()) {
            let lines = &self.lines[paragraph.clone()];
            follows_notes = paragraph.start == range.start
                || follows_notes && is_field(lines[0])
                || has_title(lines)
                || starts_solution(lines[0]);
            if follows_notes {
                end = paragraph.end;
            }
        }
        end
    }

    fn has_title_of(&self, level: usize, paragraph: &[&str]) -> bool {
        title_in(paragraph).is_some_and(|title| self.captions[level].title == Some(title))
    }
}

/// What the headings of a file have in common, which tells them from other paragraphs that stand above a board.
struct Headings<'a> {
    file: &'a SokFile<'a>,
    /// The line that numbers most of the levels, without its digits, such as `; Level`.
    numbering: Option<String>,
    /// Whether most levels take their titles from headings.
    are_usual: bool,
}

impl<'a> Headings<'a> {
    fn new(file: &'a SokFile<'a>) -> Headings<'a> {
        let count = file.boards.len();
        // For each pattern, the number of headings that have it and the number that start with it.
        let mut uses: BTreeMap<String, (usize, usize)> = BTreeMap::new();
        for heading in (0..count).map(|level| file.heading(level)) {
            let first = heading.first().and_then(|line| number_pattern(line));
            for pattern in BTreeSet::from_iter(heading.iter().filter_map(|line| number_pattern(line))) {
                let starts_with_it = first.as_ref() == Some(&pattern);
                let (having, starting) = uses.entry(pattern).or_default();
                *having += 1;
                *starting += usize::from(starts_with_it);
            }
        }
        // A number that nearly always has other lines above it is in the middle of its heading, and so marks no start.
        uses.retain(|_, &mut (having, starting)| having >= 2 && 2 * having > count && 3 * starting >= having);
        let numbering = uses.into_iter().max_by_key(|&(_, counts)| counts).map(|(pattern, _)| pattern);
        // The text above the first board may be the file's header, so a majority is needed without that level too.
        let are_most_from =
            |first: usize| 2 * (first..count).filter(|&level| file.heading_gives_title(level)).count() > count - first;
        Headings { file, numbering, are_usual: are_most_from(0) && are_most_from(1) }
    }

    fn numbered_line(&self, level: usize) -> Option<usize> {
        let numbering = self.numbering.as_ref()?;
        let mut heading = self.file.captions[level].heading.clone();
        heading.find(|&index| number_pattern(self.file.lines[index]).as_ref() == Some(numbering))
    }

    /// The first line of any level but the first.
    fn start_of(&self, level: usize) -> usize {
        let file = self.file;
        let is_named = self.are_usual || title_in(file.heading(level)).is_some();
        let belongs_to_level = file.heading_touches_board(level) || file.heading_gives_title(level) && is_named;
        let mut start = if belongs_to_level { file.captions[level].heading.start } else { file.boards[level].start };
        // Fields that touch the board above describe that board, unless they have this level's title.
        if start == file.boards[level - 1].end && title_in(file.heading(level)).is_none() {
            start += file.heading(level).iter().take_while(|line| is_level_field(line)).count();
        }
        self.numbered_line(level).unwrap_or(start)
    }

    /// The first line of the first level. Text above its board may be about the whole file, so it counts as a heading
    /// only if it resembles the other levels' headings.
    fn start_of_first(&self, extents: &[Range<usize>]) -> usize {
        if let Some(line) = self.numbered_line(0) {
            return line;
        }
        let file = self.file;
        let board_start = file.boards[0].start;
        let with_headings = (1..extents.len()).filter(|&level| extents[level].start < file.boards[level].start);
        let others: Vec<&[&str]> =
            with_headings.map(|level| &file.lines[extents[level].start..file.captions[level].heading.end]).collect();
        let mut heading = file.captions[0].heading.clone();
        if !others.iter().copied().flatten().any(|line| is_legal_notice(line))
            && let Some(notice) = heading.clone().rfind(|&index| is_legal_notice(file.lines[index]))
        {
            heading.start = notice + 1;
        }
        let lines = &file.lines[heading.clone()];
        let Some(first_line) = lines.first() else { return board_start };
        let belongs_to_level = if file.heading_touches_board(0) {
            lines.len() == 1 || !others.is_empty()
        } else {
            let is_alike = |other: &&[&str]| other.len() >= lines.len() && is_remark(other[0]) == is_remark(first_line);
            file.heading_gives_title(0) && (others.iter().any(is_alike) || lines.len() == 1 && extents.len() == 1)
        };
        if belongs_to_level { heading.start } else { board_start }
    }
}

/// A line without its digits, or `None` if it has no digit.
fn number_pattern(line: &str) -> Option<String> {
    let pattern = line.replace(|c: char| c.is_ascii_digit(), "");
    if pattern.len() < line.len() { Some(pattern.trim().to_owned()) } else { None }
}

/// The name before the colon of a line such as `Author: Jo`, in lower case.
fn field_name(line: &str) -> Option<String> {
    Some(undecorated(line).split_once(':')?.0.trim().to_lowercase())
}

pub fn is_level_field(line: &str) -> bool {
    field_name(line).is_some_and(|name| LEVEL_FIELDS.contains(&name.as_str()))
}

fn starts_solution(line: &str) -> bool {
    is_solution(line.split(':').next().unwrap_or(line)) || is_moves(line)
}

fn is_legal_notice(line: &str) -> bool {
    let line = line.to_lowercase();
    LEGAL_WORDS.iter().any(|word| line.contains(word))
}

/// Whether a line is a divider, such as `; ---- The end ----`.
fn is_divider(line: &str) -> bool {
    ["---", "===", "___"].iter().any(|rule| line.trim_start_matches([';', ' ', '\t']).starts_with(rule))
}
