//! The rules, scripts and pictures that a level is drawn for. They load even when its map does not.

use std::sync::Arc;

use super::palette::Palette;
use crate::game::CompiledGame;
use crate::pack::{MapChoice, PackFiles, Rules, Setting};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, Reported, TextFile};
use crate::view::{RenderAssets, Sketch};

pub struct EditorAssets {
    pub load_options: LoadOptions,
    /// On a board of one blank cell, and not fit to play.
    pub compiled: CompiledGame,
    pub render_assets: RenderAssets,
}

impl EditorAssets {
    pub fn load(load_options: &LoadOptions, report: &mut Report) -> Result<EditorAssets, Reported> {
        let (files, rules) = load_options.rules(report)?;
        if rules.map.legend.is_empty() {
            let fault = Diagnostic::error(format!("`{}` has no maps to edit", rules.name));
            return Err(report.add(fault.note("give its ruleset a `map.legend`, which says what each character means")));
        }
        let source = TextFile::new("<level>", Palette::new(&rules).blank().to_string());
        let mut blank = load_options.on_map(MapChoice::Level { source, title: String::new(), levels: 1 });
        // Its setup says which level was asked for.
        blank.choices.set.extend(load_options.choices.set.iter().filter(|(key, _)| key == Setting::LEVEL).cloned());
        let setup = Arc::new(blank.setup(&files, &rules, report)?);
        let render_assets = RenderAssets::load(&setup, report)?;
        let compiled = CompiledGame::unchecked(setup, load_options.options_without_bot(), report)?;
        Ok(EditorAssets { load_options: load_options.clone(), compiled, render_assets })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.compiled.setup.rules
    }

    pub fn files(&self) -> &PackFiles {
        &self.compiled.setup.files
    }

    pub fn sketch(&self) -> Sketch<'_> {
        Sketch { compiled: &self.compiled, render_assets: &self.render_assets }
    }

    /// For a game of one level, which has that place in its file and ends when it is won.
    pub fn load_options_for(&self, rows: Arc<TextFile>, title: &str, level: usize) -> LoadOptions {
        let map = MapChoice::Level { source: rows, title: title.to_owned(), levels: level + 1 };
        let mut load_options = LoadOptions { bot: None, ..self.load_options.on_map(map) };
        if self.rules().map.levels.is_some() {
            load_options.choices.choose(Setting::LEVEL, &(level + 1).to_string());
        }
        load_options
    }
}
