//! Tells the rows of a SOK file from the text around them.

/// What a character means in a map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Unknown,
    Blank,
    Thing,
}

/// Which lines lie between `Comment:` and `Comment-End:`.
pub fn find_comments(lines: &[&str]) -> Vec<bool> {
    let mut in_comment = false;
    let mut prose = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let says = |line: &str, words: &[&str]| words.iter().any(|word| line.trim().eq_ignore_ascii_case(word));
        let closes = |line: &str| says(line, &["comment-end:", "comment_end:", "comment-end"]);
        let opens = |line: &str| says(line, &["comment:"]);
        let is_closed =
            || lines[at + 1..].iter().find(|line| opens(line) || closes(line)).is_some_and(|line| closes(line));
        in_comment = !closes(line) && (in_comment || opens(line) && is_closed());
        prose.push(in_comment);
    }
    prose
}

/// Cuts off what follows a row after a `;`, or words that stand well apart from it.
pub fn without_remark(line: &str, marker: char, meaning: impl Fn(char) -> Meaning) -> &str {
    let unknown_in = |text: &str| text.chars().filter(|&c| meaning(c) == Meaning::Unknown).count();
    if let Some((row, _)) =
        line.split_once(';').filter(|(row, _)| row.trim_end().ends_with(marker) && unknown_in(";") > 0)
    {
        return row;
    }
    let (row, rest) = line.split_at(line.rfind(marker).map_or(0, |at| at + marker.len_utf8()));
    let is_row = row.matches(marker).count() >= 2 && unknown_in(row.trim_start()) == 0;
    if is_row && rest.starts_with("  ") && unknown_in(rest) >= 3 { row } else { line }
}

/// `prose` says which lines are in a comment.
pub fn find_marked_rows(lines: &[&str], prose: &[bool], marker: char, meaning: impl Fn(char) -> Meaning) -> Vec<bool> {
    // A tab has no width that could be guessed, so its row is kept in order to be refused.
    let knows = |c: char| meaning(c) != Meaning::Unknown || c == '\t';
    let unknown_in = |line: &str| line.chars().filter(|&c| !knows(c)).count();
    let is_packed = |line: &str| {
        let counts_something = !line.ends_with(|c: char| c.is_ascii_digit()) && !line.contains(" (");
        let digit_before_space = line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b' ');
        counts_something
            && !digit_before_space
            && line.chars().all(|c| knows(c) || c.is_ascii_digit() || "|()".contains(c))
    };
    let clean =
        |at: usize| !prose[at] && lines[at].contains(marker) && (unknown_in(lines[at]) == 0 || is_packed(lines[at]));
    let clean: Vec<bool> = (0..lines.len()).map(clean).collect();
    // A row with a slip in it must stay a row, or it would silently cut its level in two.
    let has_slip = |at: usize| {
        let above = at > 0 && clean[at - 1];
        let below = clean.get(at + 1) == Some(&true);
        let is_walled = lines[at].trim_start().starts_with(marker) && lines[at].ends_with(marker);
        is_walled && (above && below || (above || below) && unknown_in(lines[at]) <= 2)
    };
    let mut is_row: Vec<bool> = (0..lines.len()).map(|at| clean[at] || !prose[at] && has_slip(at)).collect();
    // Rows without a marker belong to the level that they touch, unless they rule off two levels.
    let is_solid =
        |at: usize| lines.get(at).is_some_and(|line| !line.is_empty() && line.trim().chars().all(|c| c == marker));
    let is_unmarked = |at: usize| {
        let has_things = unknown_in(lines[at]) == 0 && lines[at].chars().any(|c| meaning(c) == Meaning::Thing);
        has_things && !prose[at] && !(at > 0 && is_solid(at - 1) && is_solid(at + 1))
    };
    let downwards = (1..lines.len()).map(|at| (at, at - 1));
    let upwards = (1..lines.len()).rev().map(|at| (at - 1, at));
    for (at, neighbour) in downwards.chain(upwards) {
        is_row[at] = is_row[at] || is_row[neighbour] && is_unmarked(at);
    }
    is_row
}
