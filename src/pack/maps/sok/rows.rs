//! Tells the rows of a SOK file from the text around them.

use crate::pack::maps::common::{CharClass, MapRules};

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
    let unknown_in = |text: &str| text.chars().filter(|&c| rules.class_of(c) == CharClass::Unknown).count();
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
    let knows = |c: char| rules.class_of(c) != CharClass::Unknown || c == '\t';
    let unknown_in = |line: &str| line.chars().filter(|&c| !knows(c)).count();
    let is_packed = |line: &str| {
        let counts_something = !line.ends_with(|c: char| c.is_ascii_digit()) && !line.contains(" (");
        let digit_before_space = line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b' ');
        counts_something
            && !digit_before_space
            && line.chars().all(|c| knows(c) || c.is_ascii_digit() || "|()".contains(c))
    };
    let is_clean = |index: usize| {
        !in_comment[index]
            && lines[index].contains(marker)
            && (unknown_in(lines[index]) == 0 || is_packed(lines[index]))
    };
    let is_clean: Vec<bool> = (0..lines.len()).map(is_clean).collect();
    // A row with a typo must stay a row, or it would silently split its level in two.
    let has_typo = |index: usize| {
        let above = index > 0 && is_clean[index - 1];
        let below = is_clean.get(index + 1) == Some(&true);
        let is_walled = lines[index].trim_start().starts_with(marker) && lines[index].ends_with(marker);
        is_walled && (above && below || (above || below) && unknown_in(lines[index]) <= 2)
    };
    let mut is_row: Vec<bool> =
        (0..lines.len()).map(|index| is_clean[index] || !in_comment[index] && has_typo(index)).collect();
    // Rows without a marker belong to the level that they touch, unless they are a divider between two levels.
    let is_solid = |index: usize| {
        lines.get(index).is_some_and(|line| !line.is_empty() && line.trim().chars().all(|c| c == marker))
    };
    let is_unmarked = |index: usize| {
        let has_contents =
            unknown_in(lines[index]) == 0 && lines[index].chars().any(|c| rules.class_of(c) == CharClass::Occupied);
        has_contents && !in_comment[index] && !(index > 0 && is_solid(index - 1) && is_solid(index + 1))
    };
    let downwards = (1..lines.len()).map(|index| (index, index - 1));
    let upwards = (1..lines.len()).rev().map(|index| (index - 1, index));
    for (index, neighbour) in downwards.chain(upwards) {
        is_row[index] = is_row[index] || is_row[neighbour] && is_unmarked(index);
    }
    is_row
}
