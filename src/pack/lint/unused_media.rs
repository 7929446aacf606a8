//! Warns about a mod's images, sounds and fonts that no ruleset uses.

use std::collections::BTreeSet;

use super::mod_files::FileWarning;
use crate::limits;
use crate::pack::assets::{Font, HighResolutionFile, Images};
use crate::pack::display::canvas_hud_texts;
use crate::pack::load::{PackFiles, Root, ordinary_image_of, resource_path};
use crate::pack::ruleset::Rules;
use crate::source::{Report, did_you_mean};

pub const MEDIA_EXTENSIONS: [&str; 7] = [".png", ".wav", ".ogg", ".mp3", ".flac", ".ttf", ".otf"];
/// The limit on warnings. A downloaded set of sprites may have hundreds of files, of which a game uses a few.
const MAX_WARNINGS: usize = 12;
const MAX_DEPTH: usize = 6;
const MAX_RULESETS: usize = 64;

pub fn unused_media(files: &PackFiles, rules: &Rules, root: &Root, below: &[Root]) -> Vec<FileWarning> {
    let used: Vec<&str> = rules.resources().map(|path| path.name.as_str()).chain([Font::ASCII, Images::ICON]).collect();
    let mut unused = media_in(root, files, rules);
    let on_canvas: Vec<String> =
        canvas_hud_texts(&rules.layers).filter_map(|text| resource_path("", &text.name).ok()).collect();
    let enlarged = HighResolutionFile::paths_used_by(files, rules);
    unused.retain(|path| !used.contains(&path.as_str()) && !on_canvas.contains(path) && !enlarged.contains(path));
    if !unused.is_empty() {
        let elsewhere = used_by_other_games(files, rules);
        // A file in this game's own folder counts as unused even if a related game uses it.
        let game_folder = format!("resources/{}/", rules.name);
        unused.retain(|path| !elsewhere.contains(path) || path.starts_with(&game_folder));
    }
    let count = unused.len();
    let warning = |(index, path): (usize, String)| {
        let mut message = if let Some(small) = ordinary_image_of(&path).filter(|small| !root.has(small)) {
            format!("is only a high-resolution version, and needs the small image {small} beside it")
        } else if below.iter().any(|root| root.has(&path)) {
            "replaces a file that the ruleset does not use".to_owned()
        } else {
            format!("overrides nothing, and the ruleset does not use it{}", did_you_mean(&path, used.iter().copied()))
        };
        if index + 1 == MAX_WARNINGS && count > MAX_WARNINGS {
            message += &format!(" ({} more of the mod's files are unused)", count - MAX_WARNINGS);
        }
        FileWarning { path, message }
    };
    unused.into_iter().enumerate().take(MAX_WARNINGS).map(warning).collect()
}

/// The media files anywhere below `resources/`, except in the folders of unrelated games.
fn media_in(root: &Root, files: &PackFiles, rules: &Rules) -> Vec<String> {
    let mut unrelated = files.rulesets();
    unrelated.retain(|name| rules.lineage().all(|related| related != name));
    let mut media = Vec::new();
    let mut folders = vec!["resources".to_owned()];
    for _ in 0..MAX_DEPTH {
        let paths = folders.iter().flat_map(|folder| root.paths(folder, ""));
        let (found, others): (Vec<String>, Vec<String>) = paths
            .take(limits::MAX_IMAGES)
            .partition(|path| MEDIA_EXTENSIONS.iter().any(|extension| path.ends_with(extension)));
        media.extend(found);
        folders = others;
        folders.retain(|folder| unrelated.iter().all(|name| *folder != format!("resources/{name}")));
    }
    media
}

fn used_by_other_games(files: &PackFiles, rules: &Rules) -> BTreeSet<String> {
    let names = files.rulesets().into_iter().filter(|name| *name != rules.name).take(MAX_RULESETS);
    let others = names.filter_map(|name| Rules::load_despite_errors(files, &name, None, &mut Report::default()).ok());
    let used_by = |other: Rules| {
        let mut paths = HighResolutionFile::paths_used_by(files, &other);
        paths.extend(other.resources().map(|path| path.name.clone()));
        paths
    };
    others.flat_map(used_by).collect()
}
