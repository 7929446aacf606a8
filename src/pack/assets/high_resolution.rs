//! Finds the high-resolution version of an image file, such as `bat@4x.png` beside `bat.png`.

use std::collections::BTreeSet;

use crate::pack::load::{HIGH_RESOLUTION_FACTORS, PackFiles};
use crate::pack::ruleset::Rules;

pub struct HighResolutionFile {
    pub path: String,
    /// How many times as wide and as high as the ordinary image it is.
    pub factor: i32,
}

impl HighResolutionFile {
    /// The largest version of the image at `path`, if it has any that still shows the same picture.
    ///
    /// A mod that replaces only the ordinary image must not show the original's version. Neither must a copy of a
    /// bundled game in which only the ordinary image has been redrawn.
    pub fn of(files: &PackFiles, path: &str) -> Option<HighResolutionFile> {
        let (root, real_path) = files.find_in_any_case(path).ok()?;
        let (stem, extension) = real_path.rsplit_once('.')?;
        let version = |factor| HighResolutionFile { path: format!("{stem}@{factor}x.{extension}"), factor };
        let found = HIGH_RESOLUTION_FACTORS.rev().map(version).find(|version| root.has(&version.path))?;
        let is_outdated = files.matches_bundled(&found.path) && !files.matches_bundled(path);
        if is_outdated { None } else { Some(found) }
    }

    /// The paths of the high-resolution versions of all the image files that a ruleset names.
    pub fn paths_used_by(files: &PackFiles, rules: &Rules) -> BTreeSet<String> {
        let images = rules.presentation.images.iter().filter_map(|image| image.origin.file());
        let paths: BTreeSet<&str> = images.map(|path| path.name.as_str()).collect();
        paths.into_iter().filter_map(|path| Some(HighResolutionFile::of(files, path)?.path)).collect()
    }
}
