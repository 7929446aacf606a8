//! The SOK format's run lengths, such as `3#` and `2(lr)`. They pack both its levels and its LURD solutions.

/// The line's characters, each as its slice of the line. `None` when there would be more than `room`.
///
/// `is_free` says whether a digit or bracket has no other meaning.
pub fn unpack_runs(line: &str, room: usize, is_free: impl Fn(char) -> bool) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    let mut repeats = None::<usize>;
    let mut groups = Vec::new();
    for (at, character) in line.char_indices() {
        let (start, count) = match character {
            '0'..='9' if is_free(character) && at + 1 < line.len() => {
                repeats = Some((repeats.unwrap_or(0) * 10 + character.to_digit(10)? as usize).min(room + 1));
                continue;
            }
            '(' if is_free(character) && repeats.is_some() => {
                groups.push((parts.len(), repeats.take()?));
                continue;
            }
            ')' if is_free(character) && !groups.is_empty() => groups.pop()?,
            _ => {
                parts.push(&line[at..at + character.len_utf8()]);
                (parts.len() - 1, repeats.take().unwrap_or(1))
            }
        };
        let end = parts.len();
        if (end - start).saturating_mul(count).saturating_add(start) > room {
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
    // A bracket that is never closed shows up as a character that nothing knows.
    if !groups.is_empty() {
        parts.extend(line.matches('(').next());
    }
    Some(parts).filter(|parts| parts.len() <= room)
}
