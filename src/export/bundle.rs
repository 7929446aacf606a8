//! Packs a game, its options and its licences into a bundle, which needs no file outside itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::identity::{former_version_of, identity_of};
use super::zip_file::{ZipFile, folder_name};
use crate::game::{CompiledGame, Game};
use crate::pack::{Choices, Manifest, MapChoice, PACK_FOLDERS, Root, Setting, Setup, is_licence, needed_files};
use crate::play::{Bundle, BundleLabel, LoadOptions};
use crate::source::{Diagnostic, Node, Report, TextFile, child_path, printable};
use crate::view::{RenderAssets, encode_png, icon};
use crate::web::PageTheme;

/// The bundle's folder for the files beside a ruleset that was named by its path.
const RULESET_FOLDER: &str = ".ruleset";

pub struct PackedGame {
    pub label: BundleLabel,
    pub description: String,
    pub theme: PageTheme,
    /// The icon, as a PNG file.
    pub icon: Vec<u8>,
    /// The licences of the game and of Gridling, without those of the crates.
    pub licences: String,
    pub files: ZipFile,
}

/// Packs `compiled`, which was loaded from `options`. `export_id` covers what the ruleset's `id` does not.
/// `replaced` holds the bundles of the earlier exports that this one overwrites.
pub fn pack_game(
    options: &LoadOptions,
    compiled: &CompiledGame,
    seed: Option<u64>,
    export_id: Option<String>,
    replaced: &[Bundle],
) -> Result<PackedGame, Diagnostic> {
    let setup = &compiled.setup;
    let rules = &setup.rules;
    let needed = needed_files(&setup.files, rules, &[]);
    let mut files = ZipFile::default();
    let mut label = BundleLabel {
        name: rules.name.clone(),
        title: printable(&rules.title, 200),
        ruleset: rules.name.clone(),
        seed,
        export_id,
        ..BundleLabel::default()
    };
    add_roots(options, setup, &needed, &mut label, &mut files)?;
    add_choices(options, setup, &mut label, &mut files);
    label.identity = identity_of(&label, setup);
    label.former_version = former_version_of(&label, replaced);
    let icon = draw_icon(compiled, seed)?;
    files.add(Bundle::ICON, icon.clone());
    files.add(Bundle::LABEL, serde_json::to_vec(&label).map_err(|error| Diagnostic::error(error.to_string()))?);
    verify_bundle(&files, options, setup)?;
    Ok(PackedGame {
        label,
        description: printable(&rules.description, 400),
        theme: PageTheme::of(&rules.presentation.window),
        icon,
        licences: licences_of_game(&setup.files.roots, &needed)?,
        files,
    })
}

/// Copies each root into its own folder, so that layers, hashes and replays stay the same in the export. The working
/// directory becomes the top of the bundle.
fn add_roots(
    options: &LoadOptions,
    setup: &Setup,
    needed: &[BTreeSet<String>],
    label: &mut BundleLabel,
    files: &mut ZipFile,
) -> Result<(), Diagnostic> {
    let mut ruleset_folder = String::new();
    for (root, paths) in setup.files.roots.iter().zip(needed) {
        let folder = match (root.manifest(), root.folder()) {
            (Some(manifest), _) => add_mod(manifest, label, files),
            (None, None) => Bundle::BUNDLED_PACKS.to_owned(),
            (None, Some(folder)) if folder == Path::new(".") && root.has("rulesets") => {
                // The working directory counts as a root only if it has this folder.
                files.add("rulesets/.keep", "");
                String::new()
            }
            (None, Some(_)) => RULESET_FOLDER.to_owned(),
        };
        files.copy(root, paths, &folder)?;
        if holds_ruleset_file(root, options) {
            ruleset_folder = folder;
        }
    }
    if let Some(path) = options.ruleset_path() {
        let text = options.platform.user_files.read_text(path, "ruleset file")?;
        let name = format!("{}{}.ron", if options.has_loose_ruleset() { "" } else { "rulesets/" }, label.name);
        label.ruleset = child_path(&ruleset_folder, &name);
        files.add(&label.ruleset, text.text.clone());
    }
    Ok(())
}

fn holds_ruleset_file(root: &Root, options: &LoadOptions) -> bool {
    let folders = root.folder().zip(options.pack_folder());
    folders.is_some_and(|(folder, ruleset_folder)| options.platform.user_files.is_same_file(folder, &ruleset_folder))
}

/// Registers a mod under a free folder name, and returns that name, which errors in the mod's scripts will show.
fn add_mod(manifest: &Manifest, label: &mut BundleLabel, files: &mut ZipFile) -> String {
    let mut folder = folder_name(&manifest.name);
    while PACK_FOLDERS.contains(&folder.as_str()) || label.mods.contains(&folder.clone().into()) {
        folder += "+";
    }
    // This keeps the mod's name, which may differ from the folder's. The mod's own manifest, if any, replaces it.
    files.add(child_path(&folder, Manifest::FILE), format!("(name: {:?})", manifest.name));
    label.mods.push(folder.clone().into());
    folder
}

fn add_choices(options: &LoadOptions, setup: &Setup, label: &mut BundleLabel, files: &mut ZipFile) {
    let choices = &options.choices;
    label.preset.clone_from(&choices.preset);
    let settings = choices.set.iter().filter(|(key, _)| key != Setting::MAP);
    label.set = settings.map(|(key, node)| (key.clone(), node.span.file.text.clone())).collect();
    if let Some(config) = &setup.config {
        let path = child_path(".config", &file_name_of(config));
        files.add(&path, settings_from(config, setup));
        label.config = Some(path.into());
    }
    let is_the_users_map = setup.user_paths.len() > usize::from(choices.config.is_some());
    match &setup.map {
        Some(map) if is_the_users_map => {
            let path = child_path(".map", &file_name_of(&map.file));
            files.add(&path, map.file.text.clone());
            label.map_file = Some(path);
        }
        _ => label.map_name = chosen_map_name(choices, setup),
    }
}

fn file_name_of(file: &TextFile) -> String {
    folder_name(&Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy())
}

/// Returns the settings that came from `config`, as JSON. The rest of the file is left out, since it may hold paths.
fn settings_from(config: &Arc<TextFile>, setup: &Setup) -> String {
    let settings = setup.named_settings().zip(&setup.settings);
    let from_config = settings.filter(|(_, chosen)| Arc::ptr_eq(&chosen.span.file, config));
    serde_json::json!(BTreeMap::from_iter(from_config.map(|(setting, _)| setting))).to_string()
}

/// Returns the name of the ruleset's map that `--set`, `--map` or the config chose.
fn chosen_map_name(choices: &Choices, setup: &Setup) -> Option<String> {
    let by_set = choices.set.iter().find(|(key, _)| key == Setting::MAP).and_then(|(_, node)| node.string().ok());
    let by_flag = if let Some(MapChoice::Path(name)) = &choices.map { Some(name.clone()) } else { None };
    let by_config = || Node::from_json(setup.config.as_ref()?).ok()?.get(Setting::MAP)?.string().ok();
    by_set.or(by_flag).or_else(by_config)
}

fn draw_icon(compiled: &CompiledGame, seed: Option<u64>) -> Result<Vec<u8>, Diagnostic> {
    let assets = Report::first_error_of(|report| RenderAssets::load(&compiled.setup, report))?;
    let game = Game::start(compiled, seed.unwrap_or(0)).result?;
    encode_png(&icon(&game, &assets)).map_err(Diagnostic::error)
}

/// Checks that the bundle loads as the same game, so that the author finds an error before a player does.
fn verify_bundle(files: &ZipFile, options: &LoadOptions, setup: &Setup) -> Result<(), Diagnostic> {
    let bundle = Bundle::open(files.to_bytes()?, options.platform.metrics.clone())?;
    let packed = Report::first_error_of(|report| bundle.load_options.load(report))
        .map_err(|error| error.note("this happened when loading the exported game"))?;
    if !setup.plays_like(&packed.setup) {
        return Err(Diagnostic::error("the game is not the same once packed; did one of its files change just now?"));
    }
    Ok(())
}

pub const GRIDLING_LICENCE_TEXT: &str = include_str!("../../LICENSE-MIT");
/// The licences of the crates in a page's player.
pub const PLAYER_LICENCES: &str = include_str!("../../licences/player.txt");
/// The licences of the crates in an exported program.
pub const PROGRAM_LICENCES: &str = include_str!("../../licences/program.txt");

/// Joins the licence files among the `needed` paths of each root, followed by Gridling's own licence.
pub fn licences_of_game(roots: &[Root], needed: &[BTreeSet<String>]) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for (root, paths) in roots.iter().zip(needed) {
        let owner = root.manifest().map(|manifest| format!("{}/", manifest.name)).unwrap_or_default();
        for path in paths.iter().filter(|path| is_licence(path)) {
            text += &licence_section(&format!("{owner}{path}"), &root.source.read_text(path)?.text);
        }
    }
    text += &licence_section("Gridling, with its own games, art and sounds", GRIDLING_LICENCE_TEXT);
    Ok(text)
}

pub fn licence_section(heading: &str, text: &str) -> String {
    format!("==== {heading} ====\n\n{}\n\n", text.trim())
}
