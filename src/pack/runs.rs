//! Run lengths such as `3#` and `2(lr)`, with which published levels and solutions are packed.

/// The line's characters, each as its slice of the line. `None` when there would be more than `room`.
///
/// `is_free` says whether a digit or bracket has no other meaning.
pub fn unpack(line: &str, room: usize, is_free: impl Fn(char) -> bool) -> Option<Vec<&str>> {
    let (mut parts, mut repeats, mut groups) = (Vec::new(), None::<usize>, Vec::new());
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
        (start + (end - start) * count <= room).then_some(())?;
        parts.truncate(if count == 0 { start } else { end });
        (1..count).take_while(|_| end > start).for_each(|_| parts.extend_from_within(start..end));
    }
    // A bracket that is never closed shows up as a character that nothing knows.
    parts.extend(groups.first().and(line.matches('(').next()));
    Some(parts).filter(|parts| parts.len() <= room)
}
