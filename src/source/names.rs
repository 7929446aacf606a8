//! Looks names up, and says what a misspelt one may have meant.

use super::diagnostic::printable;

/// Where `name` stands among the `known` ones.
pub fn place_among<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    known.clone().position(|other| other == name).ok_or_else(|| unknown(what, name, known))
}

/// "unknown kind `wal`; did you mean `wall`?", or a list of the choices when none is near.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    known.dedup();
    let mut hint = suggestion(name, known.iter().copied());
    if hint.is_empty() && (1..=20).contains(&known.len()) {
        hint = format!("; expected one of: {}", known.join(", "));
    }
    format!("unknown {what} `{}`{hint}", printable(name, 60))
}

/// "; did you mean `wall`?" to end a message with, or nothing when no known name is near.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let near = nearest(name, known.into_iter().filter(|known| is_near(name, known)));
    near.map(|(near, _)| format!("; did you mean `{near}`?")).unwrap_or_default()
}

/// The known name that is most like `name`, however little, and its likeness from 0 to 1.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, f64)> {
    let name = plain(name);
    let scored = known.into_iter().map(|known| (known, strsim::normalized_damerau_levenshtein(&name, &plain(known))));
    scored.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(a.0)))
}

/// A name from a file as a player would read it: "Pick ups" for `pick_ups` or `pickUps`.
pub fn in_words(name: &str) -> String {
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

/// Up to one slip in three letters, or a short form such as `Ctrl` for `Control`.
fn is_near(name: &str, known: &str) -> bool {
    let (name, known) = without_shared_parts_of_path(name, known);
    let [name, known] = [name, known].map(plain);
    let slips = strsim::damerau_levenshtein(&name, &known);
    let shorter = name.chars().count().min(known.chars().count());
    let longer = name.chars().count().max(known.chars().count());
    let only_drops_letters = slips == longer - shorter && name.chars().next() == known.chars().next();
    3 * slips <= longer || only_drops_letters && shorter >= 3 && slips <= shorter
}

/// Any two images in one folder would otherwise look alike.
fn without_shared_parts_of_path<'a>(mut one: &'a str, mut other: &'a str) -> (&'a str, &'a str) {
    while let Some(((folder, rest), (other_folder, other_rest))) = one.split_once('/').zip(other.split_once('/'))
        && folder == other_folder
    {
        one = rest;
        other = other_rest;
    }
    match one.rsplit_once('.').zip(other.rsplit_once('.')) {
        Some(((stem, ending), (other_stem, other_ending))) if ending == other_ending => (stem, other_stem),
        _ => (one, other),
    }
}

fn plain(name: &str) -> String {
    name.chars().take(64).collect::<String>().to_lowercase()
}
