//! Expands run lengths such as `3#` and `2(lr)`, which shorten both the rows of a collection and LURD solutions.

/// Returns the expanded characters, each as its slice of `line`, or `None` if there are more than `max_length`.
///
/// `is_syntax` says whether a digit or bracket is run-length syntax, and not an ordinary character.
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
