//! Finds each level's title in the text between the boards of a SOK file.
//!
//! That text holds notes on the board above, and then the heading of the board below. Where one gap does not show which
//! is which, the text before the first board and after the last shows how the file is laid out.

use std::ops::Range;

/// The title of a board, and the paragraph above it.
pub struct Caption<'a> {
    pub title: Option<&'a str>,
    /// The lines of the paragraph above the board, if that may be its heading. Otherwise the range is empty.
    pub heading: Range<usize>,
}

/// Replaces each line of a comment, even a blank one, with `Comment:`, so that nothing in it is taken for a title.
pub fn mask_comments<'a>(lines: &[&'a str], in_comment: &[bool]) -> Vec<&'a str> {
    lines.iter().zip(in_comment).map(|(&line, &is_comment)| if is_comment { "Comment:" } else { line }).collect()
}

/// Returns a caption for each board. `boards` are ranges of `lines`, whose comments are masked.
pub fn find_captions<'a>(lines: &[&'a str], boards: &[Range<usize>]) -> Vec<Caption<'a>> {
    let starts = std::iter::once(0).chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<&[&str]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let [opening, between @ .., closing] = &gaps[..] else { return Vec::new() };
    let first_heading = heading_in(last_paragraph(opening));
    let layout = TitleLayout {
        has_first_heading: first_heading.is_some(),
        has_opening_title: title_in(opening).is_some(),
        has_closing_title: title_in(closing).is_some(),
        has_closing_notes: closing.iter().any(|line| !line.is_empty()),
    };
    let mut captions = vec![Caption { title: first_heading, heading: last_paragraph_above(boards[0].start, opening) }];
    for (index, gap) in between.iter().enumerate() {
        let (notes, rest) = gap.split_at(layout.length_of_notes(gap));
        captions[index].title = title_in(notes).or(captions[index].title);
        let heading = layout.heading_after(notes, rest);
        let touches_only_below = rest.contains(&"") && rest.last() != Some(&"");
        let above = if heading.is_some() || touches_only_below { rest } else { &[] };
        captions.push(Caption { title: heading, heading: last_paragraph_above(boards[index + 1].start, above) });
    }
    captions[between.len()].title = title_in(closing).or(captions[between.len()].title);
    captions
}

/// Whether `title`, alone on a line, would be read as a heading with exactly that title.
pub fn reads_as_heading(title: &str) -> bool {
    heading_in(&[title]) == Some(title) && !is_note(title) && !is_solution(title)
}

/// The line numbers of the last paragraph of `lines`, which end just above the line `board_start`.
fn last_paragraph_above(board_start: usize, lines: &[&str]) -> Range<usize> {
    match last_paragraph(lines).len() {
        0 => board_start..board_start,
        length => {
            let end = board_start - lines.iter().rev().take_while(|line| line.is_empty()).count();
            end - length..end
        }
    }
}

/// Where a file puts its titles, judged by the text before the first board (opening) and after the last (closing).
struct TitleLayout {
    /// Whether the first board has a heading.
    has_first_heading: bool,
    /// Whether the opening and closing texts have a `Title:` field.
    has_opening_title: bool,
    has_closing_title: bool,
    has_closing_notes: bool,
}

impl TitleLayout {
    /// How many lines at the start of a gap between two boards are certainly notes on the board above.
    fn length_of_notes(&self, gap: &[&str]) -> usize {
        let paragraph_end = |from: usize| (from..gap.len()).find(|&index| gap[index].is_empty());
        let touching_above = paragraph_end(0).unwrap_or(0);
        let Some(title) = gap.iter().position(|line| title_field_value(line).is_some()) else { return touching_above };
        match paragraph_end(title) {
            Some(end) if self.has_closing_title || !self.has_opening_title => end,
            None if self.has_closing_title => title + 1,
            _ => touching_above,
        }
    }

    /// The title of the board below a gap, if `rest`, the lines after `notes`, ends in a heading and not in more notes.
    /// A bare line such as `Corridor` is a heading if it touches only that board, or if the first board has a heading.
    fn heading_after<'a>(&self, notes: &[&str], rest: &[&'a str]) -> Option<&'a str> {
        let paragraph = last_paragraph(rest);
        if let Some(title) = title_in(paragraph) {
            return Some(title);
        }
        let first = paragraph.first()?;
        let touches_above = notes.is_empty() && !rest.contains(&"");
        let touches_below = rest.last().is_some_and(|line| !line.is_empty());
        let heading = heading_in(paragraph)?;
        let is_heading = if touches_below && !touches_above {
            true
        } else if self.has_first_heading {
            touches_below || is_remark(first) || !is_note(first)
        } else {
            !self.has_closing_notes && (touches_below || is_remark(first))
        };
        if is_heading && !is_solution(first) { Some(heading) } else { None }
    }
}

fn last_paragraph<'a, 'b>(lines: &'b [&'a str]) -> &'b [&'a str] {
    lines.split(|line| line.is_empty()).rfind(|paragraph| !paragraph.is_empty()).unwrap_or_default()
}

/// The title that a paragraph gives: its `Title:` field, or else its first line with a letter or digit and no colon.
pub fn heading_in<'a>(paragraph: &[&'a str]) -> Option<&'a str> {
    let is_plain = |line: &&str| line.contains(char::is_alphanumeric) && !line.contains(':');
    title_in(paragraph).or_else(|| paragraph.iter().map(|line| undecorated(line)).find(is_plain))
}

/// The value of the first `Title:` field among the lines.
pub fn title_in<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().find_map(|line| title_field_value(line))
}

/// The value of a line such as `Title: Corridor` or `; Title: Corridor`.
pub fn title_field_value(line: &str) -> Option<&str> {
    let (key, value) = line.trim_start_matches([';', ' ', '\t']).split_once(':')?;
    if key.eq_ignore_ascii_case("title") { Some(value.trim()) } else { None }
}

/// A line without the `;`, quotes, dashes and spaces at its ends.
pub fn undecorated(line: &str) -> &str {
    line.trim_matches([';', '\'', ' ', '\t', '-'])
}

pub fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with(';')
}

/// Whether a line is a field such as `Author:`, a sentence, or the moves of a solution.
fn is_note(line: &str) -> bool {
    let is_sentence = line.ends_with('.') && line.trim().contains(' ');
    line.contains(':') || is_sentence || is_moves(line)
}

/// Whether a line has only the letters of a solution's moves.
pub fn is_moves(line: &str) -> bool {
    line.trim().chars().all(|c| "lurd".contains(c.to_ascii_lowercase()))
}

/// Whether a line introduces the moves of a solution, as `Solution 12/4` does.
pub fn is_solution(line: &str) -> bool {
    let words = undecorated(line).to_lowercase();
    let name = words.trim_end_matches(|c: char| !c.is_alphabetic()).split(['(', '/']).next().unwrap_or_default();
    ["solution", "best solution", "savegame", "saved game", "snapshot"].contains(&name.trim())
}
