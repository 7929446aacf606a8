//! Packs a game and its options into a parcel, which needs no file outside itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::identity::{former_version_of, identity_of};
use super::licences::licences_of_game;
use super::zip_file::{ZipFile, folder_name};
use crate::game::{CompiledGame, Game};
use crate::pack::{Choices, Manifest, MapChoice, PACK_FOLDERS, Root, Setting, Setup};
use crate::play::{Bundle, BundleLabel, LoadOptions};
use crate::source::{Diagnostic, Node, Report, TextFile, path_in, printable, printable_lines};
use crate::view::{RenderAssets, encode_png, icon};

/// For a ruleset that was named by its path.
const OWN_FOLDER: &str = ".ruleset";

pub struct PackedGame {
    pub label: BundleLabel,
    pub description: String,
    pub help: String,
    /// As a PNG.
    pub icon: Vec<u8>,
    /// All but those of the crates.
    pub licences: String,
    pub files: ZipFile,
}

/// `compiled` was loaded from `load_options`. `export_id` stands for whatever the ruleset's `id` does not.
/// `replaced` has the games in the files that the export is written over.
pub fn pack(
    load_options: &LoadOptions,
    compiled: &CompiledGame,
    seed: Option<u64>,
    export_id: Option<String>,
    replaced: &[Bundle],
) -> Result<PackedGame, Diagnostic> {
    let setup = &compiled.setup;
    let rules = &setup.rules;
    let needed = setup.files.needed_by(rules, &[]);
    let mut files = ZipFile::default();
    let mut label = BundleLabel {
        name: rules.name.clone(),
        title: printable(&rules.title, 200),
        ruleset: rules.name.clone(),
        seed,
        export_id,
        ..BundleLabel::default()
    };
    add_roots(load_options, setup, &needed, &mut label, &mut files)?;
    add_choices(load_options, setup, &mut label, &mut files);
    label.identity = identity_of(&label, setup);
    label.former_version = former_version_of(&label, replaced);
    let icon = draw_icon(compiled, seed)?;
    files.add(Bundle::ICON, icon.clone());
    files.add(Bundle::LABEL, serde_json::to_vec(&label).map_err(|error| Diagnostic::error(error.to_string()))?);
    try_out(&files, load_options, setup)?;
    Ok(PackedGame {
        label,
        description: printable(&rules.description, 400),
        help: printable_lines(&rules.help.join("\n"), 4000),
        icon,
        licences: licences_of_game(&setup.files.roots, &needed)?,
        files,
    })
}

/// Each root stays one, so that layers, hashes and replays are as they are here. The working directory is the top.
fn add_roots(
    load_options: &LoadOptions,
    setup: &Setup,
    needed: &[BTreeSet<String>],
    label: &mut BundleLabel,
    files: &mut ZipFile,
) -> Result<(), Diagnostic> {
    let mut home_of_ruleset = String::new();
    for (root, paths) in setup.files.roots.iter().zip(needed) {
        let folder = match (root.manifest(), root.folder()) {
            (Some(manifest), _) => add_mod(manifest, label, files),
            (None, None) => Bundle::BUNDLE.to_owned(),
            (None, Some(folder)) if folder == Path::new(".") && root.has("rulesets") => {
                // Only that folder makes a working directory count.
                files.add("rulesets/.keep", "");
                String::new()
            }
            (None, Some(_)) => OWN_FOLDER.to_owned(),
        };
        files.copy(root, paths, &folder)?;
        if holds_ruleset_file(root, load_options) {
            home_of_ruleset = folder;
        }
    }
    if let Some(path) = load_options.ruleset_path() {
        let text = load_options.platform.user_files.read_text(path, "ruleset file")?;
        let name = format!("{}{}.ron", if load_options.has_loose_ruleset() { "" } else { "rulesets/" }, label.name);
        label.ruleset = path_in(&home_of_ruleset, &name);
        files.add(&label.ruleset, text.text.clone());
    }
    Ok(())
}

fn holds_ruleset_file(root: &Root, load_options: &LoadOptions) -> bool {
    let folders = root.folder().zip(load_options.own_folder());
    folders.is_some_and(|(folder, own)| load_options.platform.user_files.are_the_same(folder, &own))
}

/// Gives its folder, which errors in its scripts will name.
fn add_mod(manifest: &Manifest, label: &mut BundleLabel, files: &mut ZipFile) -> String {
    let mut folder = folder_name(&manifest.name);
    while PACK_FOLDERS.contains(&folder.as_str()) || label.mods.contains(&folder.clone().into()) {
        folder += "+";
    }
    // Its own takes the place of this one. The folder's name may not be the mod's.
    files.add(path_in(&folder, Manifest::FILE), format!("(name: {:?})", manifest.name));
    label.mods.push(folder.clone().into());
    folder
}

fn add_choices(load_options: &LoadOptions, setup: &Setup, label: &mut BundleLabel, files: &mut ZipFile) {
    let choices = &load_options.choices;
    label.preset.clone_from(&choices.preset);
    let settings = choices.set.iter().filter(|(key, _)| key != Setting::MAP);
    label.set = settings.map(|(key, node)| (key.clone(), node.span.file.text.clone())).collect();
    if let Some(config) = &setup.config {
        let path = path_in(".config", &file_name_of(config));
        files.add(&path, settings_from(config, setup));
        label.config = Some(path.into());
    }
    let is_the_users_map = setup.user_paths.len() > usize::from(choices.config.is_some());
    match &setup.map {
        Some(map) if is_the_users_map => {
            let path = path_in(".map", &file_name_of(&map.file));
            files.add(&path, map.file.text.clone());
            label.map_file = Some(path);
        }
        _ => label.map_name = chosen_map_name(choices, setup),
    }
}

fn file_name_of(file: &TextFile) -> String {
    folder_name(&Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy())
}

/// As JSON. The rest of the file stays behind, and with it any path on this machine.
fn settings_from(config: &Arc<TextFile>, setup: &Setup) -> String {
    let settings = setup.named_settings().zip(&setup.settings);
    let own = settings.filter(|(_, chosen)| Arc::ptr_eq(&chosen.span.file, config));
    serde_json::json!(BTreeMap::from_iter(own.map(|(setting, _)| setting))).to_string()
}

/// For a map that is no file of the user's.
fn chosen_map_name(choices: &Choices, setup: &Setup) -> Option<String> {
    let by_set = choices.set.iter().find(|(key, _)| key == Setting::MAP).and_then(|(_, node)| node.string().ok());
    let by_flag = if let Some(MapChoice::Path(name)) = &choices.map { Some(name.clone()) } else { None };
    let by_config = || Node::from_json(setup.config.as_ref()?).ok()?.get(Setting::MAP)?.string().ok();
    by_set.or(by_flag).or_else(by_config)
}

fn draw_icon(compiled: &CompiledGame, seed: Option<u64>) -> Result<Vec<u8>, Diagnostic> {
    let render_assets = Report::first_error_of(|report| RenderAssets::load(&compiled.setup, report))?;
    let game = Game::start(compiled, seed.unwrap_or(0)).result?;
    encode_png(&icon(&game, &render_assets)).map_err(Diagnostic::error)
}

/// Better to hear of it now than from a player.
fn try_out(files: &ZipFile, load_options: &LoadOptions, setup: &Setup) -> Result<(), Diagnostic> {
    let bundle = Bundle::open(files.to_bytes()?, load_options.platform.metrics.clone())?;
    let packed = Report::first_error_of(|report| bundle.load_options.load(report))
        .map_err(|fault| fault.note("met when loading the game as it was packed"))?;
    if !setup.plays_like(&packed.setup) {
        return Err(Diagnostic::error("the game is not the same once packed; did one of its files change just now?"));
    }
    Ok(())
}
