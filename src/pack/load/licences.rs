//! Knows a pack's licence files by their names.

use std::collections::BTreeSet;

use super::root::Root;
use crate::source::path_in;

const WORDS: [&str; 11] = [
    "licence",
    "license",
    "licences",
    "licenses",
    "unlicense",
    "copying",
    "notice",
    "credits",
    "attribution",
    "authors",
    "ofl",
];
/// These make it a backup, or something else.
const OTHER_WORDS: [&str; 9] = ["copy", "old", "backup", "bak", "orig", "draft", "tmp", "key", "keys"];
const TEXT_ENDINGS: [&str; 4] = [".txt", ".md", ".rst", ".html"];
/// As in `LICENSE.MIT`.
const NAMES_AS_ENDINGS: [&str; 7] = ["mit", "apache", "bsd", "gpl", "lgpl", "lesser", "cc0"];
/// Each file in it is named after its licence alone.
const FOLDER: &str = "LICENSES";

/// Such as `LICENSE-MIT`, `fonts/OFL.txt`, `Art Licence.md` or `LICENSES/CC-BY-4.0.txt`.
pub fn is_licence(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let name = name.to_lowercase();
    let stem = TEXT_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    let is_a_version = |ending: &str| ending.starts_with(|c: char| c.is_ascii_digit());
    let is_text = stem.split('.').skip(1).all(|ending| is_a_version(ending) || NAMES_AS_ENDINGS.contains(&ending));
    let words: Vec<&str> = stem.split(['-', '_', ' ', '.']).collect();
    let is_something_else = stem.contains(['~', '#', '(']) || words.iter().any(|word| OTHER_WORDS.contains(word));
    // A sentence may begin with any word.
    let first = words.first().filter(|_| !stem.contains(' '));
    let is_named_so = folder == FOLDER || first.into_iter().chain(words.last()).any(|word| WORDS.contains(word));
    is_named_so && is_text && !is_something_else
}

/// Those at the top of the root, and in the folders on the way to its `paths`.
pub fn licences_beside(paths: &BTreeSet<String>, root: &Root) -> Vec<String> {
    let mut folders = BTreeSet::from(["", FOLDER]);
    folders.extend(paths.iter().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at])));
    let files =
        folders.into_iter().flat_map(|folder| root.list(folder, "").into_iter().map(|name| path_in(folder, &name)));
    files.filter(|path| is_licence(path) && root.list(path, "").is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::is_licence;

    #[test]
    fn a_licence_is_known_by_its_name_and_a_backup_of_one_is_none() {
        let licences = "LICENSE,LICENSE-APACHE-2.0,fonts/OFL.txt,Art Licence.md,COPYING.LESSER,Credits.TXT,LICENSE.MIT,\
            License.html,LICENSES/CC-BY-4.0.txt,ATTRIBUTION.txt";
        let others = "LICENSE~,LICENSE.bak,#LICENSE#,credits.png,notice.rhai,README.md,license-key.txt,LICENSE-old.txt,\
            notice to landlord.txt,LICENSE copy.txt,credits - Copy.txt,LICENSE (1).txt,LICENSES/a.txt~,.env";
        assert_eq!(licences.split(',').find(|path| !is_licence(path)), None);
        assert_eq!(others.split(',').find(|path| is_licence(path)), None);
    }
}
