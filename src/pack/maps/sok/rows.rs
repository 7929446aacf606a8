//! Tells the rows of a SOK file from the text around them.

use crate::pack::maps::common::MapRules;

/// Returns, for each line, whether it is in a comment: from `Comment:` up to, but not including, `Comment-End:`.
pub fn find_comments(lines: &[&str]) -> Vec<bool> {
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
pub fn without_remark<'a>(line: &'a str, marker: char, rules: &MapRules) -> &'a str {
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

/// Returns, for each line, whether it is a row of a board. `in_comment` comes from `find_comments`.
pub fn find_marked_rows(lines: &[&str], in_comment: &[bool], marker: char, rules: &MapRules) -> Vec<bool> {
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
    is_row
}
