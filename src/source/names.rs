//! Looks up names, and suggests what a misspelt name was meant to be.

use super::sanitise::printable;

/// The index of `name` in `known`, or an `unknown_name` message. `what` is the noun for it, such as "kind".
pub fn index_of_name<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    known.clone().position(|other| other == name).ok_or_else(|| unknown_name(what, name, known))
}

/// A message such as "unknown kind `wal`; did you mean `wall`?". If no name is similar, it lists up to 20 choices.
pub fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    known.dedup();
    let mut hint = did_you_mean(name, known.iter().copied());
    if hint.is_empty() && (1..=20).contains(&known.len()) {
        hint = format!("; expected one of: {}", known.join(", "));
    }
    format!("unknown {what} `{}`{hint}", printable(name, 60))
}

/// An ending for a message, such as "; did you mean `wall`?". It is empty if no known name is similar.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let near = nearest_name(name, known.into_iter().filter(|known| is_similar(name, known)));
    near.map(|(near, _)| format!("; did you mean `{near}`?")).unwrap_or_default()
}

/// The known name that is most similar to `name`, however slightly, and their similarity from 0 to 1.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, f64)> {
    let name = normalise(name);
    let similarity = |known| strsim::normalized_damerau_levenshtein(&name, &normalise(known));
    known.into_iter().map(|known| (known, similarity(known))).max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(a.0)))
}

/// Turns an identifier into words for players: `pick_ups` and `pickUps` both become "Pick ups".
pub fn name_as_words(name: &str) -> String {
    let mut words = String::new();
    for character in name.chars() {
        match character {
            _ if words.is_empty() => words.extend(character.to_uppercase()),
            '_' | '-' => words.push(' '),
            _ if character.is_uppercase() && words.ends_with(char::is_lowercase) => {
                words.push(' ');
                words.extend(character.to_lowercase());
            }
            _ => words.push(character),
        }
    }
    words
}

/// A rank in a table of ten, from "1st" to "10th".
pub fn ordinal(rank: usize) -> String {
    format!("{rank}{}", ["st", "nd", "rd"].get(rank.wrapping_sub(1)).unwrap_or(&"th"))
}

pub fn split_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// Whether `name` has at most one typo per three letters, or is a short form such as `Ctrl` for `Control`.
fn is_similar(name: &str, known: &str) -> bool {
    let (name, known) = strip_shared_path_parts(name, known);
    let [name, known] = [name, known].map(normalise);
    let edits = strsim::damerau_levenshtein(&name, &known);
    let shorter = name.chars().count().min(known.chars().count());
    let longer = name.chars().count().max(known.chars().count());
    let only_drops_letters = edits == longer - shorter && name.chars().next() == known.chars().next();
    3 * edits <= longer || only_drops_letters && shorter >= 3 && edits <= shorter
}

/// Removes the folders and the extension that two paths share. Otherwise any two images in one folder would be similar.
fn strip_shared_path_parts<'a>(mut one: &'a str, mut other: &'a str) -> (&'a str, &'a str) {
    while let Some(((folder, rest), (other_folder, other_rest))) = one.split_once('/').zip(other.split_once('/'))
        && folder == other_folder
    {
        one = rest;
        other = other_rest;
    }
    match one.rsplit_once('.').zip(other.rsplit_once('.')) {
        Some(((stem, extension), (other_stem, other_extension))) if extension == other_extension => (stem, other_stem),
        _ => (one, other),
    }
}

fn normalise(name: &str) -> String {
    name.chars().take(64).collect::<String>().to_lowercase()
}

/// Whether Windows would write a file of this name to a device, such as `NUL` or `COM1`, and so lose it.
pub fn is_windows_device(stem: &str) -> bool {
    let name = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = name.strip_suffix(|character: char| character.is_ascii_digit());
    ["CON", "PRN", "AUX", "NUL"].contains(&name.as_str()) || matches!(port, Some("COM" | "LPT"))
}

/// The first of `name`, `name-2`, `name-3` and so on that is not taken. `separator` goes in the place of the hyphen.
pub fn first_unused_name(name: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u64| format!("{name}{separator}{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
