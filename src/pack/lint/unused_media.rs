//! A mod's images, sounds and fonts that no ruleset names.

use std::collections::BTreeSet;

use super::mod_files::Finding;
use crate::limits;
use crate::pack::assets::{Font, Images};
use crate::pack::load::{PackFiles, Root};
use crate::pack::ruleset::Rules;
use crate::source::{Report, suggestion};

pub const MEDIA_ENDINGS: [&str; 7] = [".png", ".wav", ".ogg", ".mp3", ".flac", ".ttf", ".otf"];
/// A downloaded set of sprites has hundreds, of which a game uses a few.
const MAX_FINDINGS: usize = 12;
const MAX_DEPTH: usize = 6;
const MAX_RULESETS: usize = 64;

pub fn unused_media(files: &PackFiles, rules: &Rules, root: &Root, below: &[Root]) -> Vec<Finding> {
    let own: Vec<&str> = rules.resources().map(|path| path.name.as_str()).chain([Font::ASCII, Images::ICON]).collect();
    let mut unused = media_in(root, files, rules);
    unused.retain(|path| !own.contains(&path.as_str()));
    if !unused.is_empty() {
        let elsewhere = used_by_other_games(files, rules);
        // What replaces a file that this game has given up is of no use to it, whatever its relatives make of it.
        let is_for_another =
            |path: &String| elsewhere.contains(path) && !path.starts_with(&format!("resources/{}/", rules.name));
        unused.retain(|path| !is_for_another(path));
    }
    let count = unused.len();
    let finding = |(at, path): (usize, String)| {
        let mut doubt = if below.iter().any(|root| root.has(&path)) {
            "replaces a file that the ruleset does not use".to_owned()
        } else {
            format!("overrides nothing, and the ruleset does not use it{}", suggestion(&path, own.iter().copied()))
        };
        if at + 1 == MAX_FINDINGS && count > MAX_FINDINGS {
            doubt += &format!(" (nor {} more of the mod's files)", count - MAX_FINDINGS);
        }
        Finding { path, doubt }
    };
    unused.into_iter().enumerate().take(MAX_FINDINGS).map(finding).collect()
}

/// Anywhere below `resources/`, except in the folders of games that have nothing to do with this one.
fn media_in(root: &Root, files: &PackFiles, rules: &Rules) -> Vec<String> {
    let mut strangers = files.rulesets();
    strangers.retain(|name| rules.lineage().all(|own| own != name));
    let mut media = Vec::new();
    let mut folders = vec!["resources".to_owned()];
    for _ in 0..MAX_DEPTH {
        let paths = folders
            .iter()
            .flat_map(|folder| root.list(folder, "").into_iter().map(move |name| format!("{folder}/{name}")));
        let (found, others): (Vec<String>, Vec<String>) =
            paths.take(limits::IMAGES).partition(|path| MEDIA_ENDINGS.iter().any(|ending| path.ends_with(ending)));
        media.extend(found);
        folders = others;
        folders.retain(|folder| strangers.iter().all(|name| *folder != format!("resources/{name}")));
    }
    media
}

fn used_by_other_games(files: &PackFiles, rules: &Rules) -> BTreeSet<String> {
    let names = files.rulesets().into_iter().filter(|name| *name != rules.name).take(MAX_RULESETS);
    let others = names.filter_map(|name| Rules::load_despite_faults(files, &name, None, &mut Report::default()).ok());
    others.flat_map(|other| Vec::from_iter(other.resources().map(|path| path.name.clone()))).collect()
}
