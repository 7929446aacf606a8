//! Loads the game that a map is edited for.

use std::sync::Arc;

use super::painting::Palette;
use crate::game::CompiledGame;
use crate::pack::{LevelData, MapChoice, PackFiles, Rules, Setting};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, Reported, TextFile, UserFiles};
use crate::view::{RenderAssets, Sketch};

/// The rules, scripts and pictures of the game. They load even if its map is broken.
pub struct EditorAssets {
    pub load_options: LoadOptions,
    /// The game on a board of one blank cell. It serves for drawing, and cannot be played.
    pub compiled: CompiledGame,
    pub render_assets: RenderAssets,
}

impl EditorAssets {
    pub fn load(load_options: &LoadOptions, report: &mut Report) -> Result<EditorAssets, Reported> {
        let (files, rules) = load_options.rules(report)?;
        if rules.map.legend.is_empty() {
            let error = Diagnostic::error(format!("`{}` has no maps to edit", rules.name));
            return Err(report.add(error.note("give its ruleset a `map.legend`, which says what each character means")));
        }
        let source = TextFile::new("<level>", Palette::new(&rules).blank().to_string());
        let mut blank = load_options.with_map(MapChoice::Level {
            source,
            title: String::new(),
            data: LevelData::default(),
            levels: 1,
        });
        // The `level` setting is kept, so that the setup says which level to open.
        blank.choices.set.extend(load_options.choices.set.iter().filter(|(key, _)| key == Setting::LEVEL).cloned());
        let setup = Arc::new(blank.setup(&files, &rules, report)?);
        let render_assets = RenderAssets::load(&setup, report)?;
        let compiled = CompiledGame::unchecked(setup, load_options.runtime_options_without_bot(), report)?;
        Ok(EditorAssets { load_options: load_options.clone(), compiled, render_assets })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.compiled.setup.rules
    }

    pub fn files(&self) -> &PackFiles {
        &self.compiled.setup.files
    }

    pub fn user_files(&self) -> &dyn UserFiles {
        &*self.load_options.platform.user_files
    }

    pub fn sketch(&self) -> Sketch<'_> {
        Sketch { compiled: &self.compiled, assets: &self.render_assets }
    }

    /// The options that play `rows` as the last level of a file, with the index `level`, so that winning ends the game.
    /// The HUD still shows the file's real `level_count`.
    pub fn load_options_for(
        &self,
        rows: Arc<TextFile>,
        title: &str,
        data: LevelData,
        level: usize,
        level_count: usize,
    ) -> LoadOptions {
        let map = MapChoice::Level { source: rows, title: title.to_owned(), data, levels: level + 1 };
        let mut load_options = LoadOptions { bot: None, ..self.load_options.with_map(map) };
        load_options.choices.shown_level_count = Some(level_count);
        if self.rules().map.levels.is_some() {
            load_options.choices.choose(Setting::LEVEL, &(level + 1).to_string());
        }
        load_options
    }
}
