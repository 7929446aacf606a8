//! Says which game to load, and loads it in steps: its files, its rules, a setup, and the compiled scripts.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ruleset_hints::ruleset_hint;
use crate::game::CompiledGame;
use crate::pack::{Choices, LevelList, MapChoice, PackFiles, Rules, Setting, Setup, SetupPlan};
use crate::script::{Profile, RuntimeOptions, SystemMetrics};
use crate::source::{Diagnostic, Report, Reported, TextFile, UserFiles, unknown_name};

/// What a host supplies for loading and running games.
#[derive(Clone, Debug)]
pub struct Platform {
    pub user_files: Arc<dyn UserFiles>,
    pub metrics: Arc<dyn SystemMetrics>,
}

/// Everything needed to load a game. It is kept so that the game can be loaded again after its files change.
#[derive(Clone, Debug)]
pub struct LoadOptions {
    pub platform: Platform,
    /// A ruleset's name, or the path of its file.
    pub ruleset: String,
    pub mods: Vec<PathBuf>,
    pub choices: Choices,
    pub bot: Option<String>,
    /// Switches the cache of decisions off, as `--no-reuse` does.
    pub no_reuse: bool,
    /// Runs scripts in Rhai's interpreter only, without compiling them.
    pub interpret: bool,
    pub profile: Option<Profile>,
}

impl LoadOptions {
    pub fn new(platform: Platform, ruleset: &str) -> LoadOptions {
        LoadOptions {
            platform,
            ruleset: ruleset.to_owned(),
            mods: Vec::new(),
            choices: Choices::default(),
            bot: None,
            no_reuse: false,
            interpret: false,
            profile: None,
        }
    }

    pub fn with_choices(&self, choices: Choices) -> LoadOptions {
        LoadOptions { choices, ..self.clone() }
    }

    /// A copy that plays `map` instead of any other, from its first level.
    pub fn with_map(&self, map: MapChoice) -> LoadOptions {
        let mut options = self.clone();
        options.choices.map = Some(map);
        options.choices.map_set = Arc::default();
        options.choices.level_in_list = None;
        options.choices.map_origin = None;
        options.choices.shown_level_count = None;
        options.choices.set.retain(|(key, _)| key != Setting::LEVEL && key != Setting::MAP);
        options
    }

    /// A copy for a game that starts at one of the levels of `setup`, counted from 1.
    pub fn at_level(&self, level: usize, setup: &Setup) -> LoadOptions {
        let mut options = self.clone();
        if setup.map_set.is_list() {
            options.choices.level_in_list = Some(level);
        } else {
            options.choices.choose(Setting::LEVEL, &level.to_string());
        }
        options
    }

    /// The ruleset's file, when it was named by its path.
    pub fn ruleset_path(&self) -> Option<&Path> {
        if is_ruleset_path(&self.ruleset) { Some(Path::new(&self.ruleset)) } else { None }
    }

    /// The pack's root, if the ruleset was named by its path: the parent of `rulesets/`, or else the file's folder.
    pub fn pack_folder(&self) -> Option<PathBuf> {
        let folder = self.ruleset_path()?.parent()?;
        let root = match folder.file_name() {
            Some(name) if name == "rulesets" => folder.parent().unwrap_or(folder),
            None if self.platform.user_files.is_same_file(Path::new("../rulesets"), &folder.join(".")) => {
                Path::new("..")
            }
            _ => folder,
        };
        Some(if root.as_os_str().is_empty() { ".".into() } else { root.to_owned() })
    }

    /// Whether the ruleset was named by the path of a file that lies outside any `rulesets/` folder.
    pub fn has_loose_ruleset(&self) -> bool {
        self.ruleset_path().zip(self.pack_folder()).is_some_and(|(path, root)| {
            let in_rulesets = root.join("rulesets").join(path.file_name().unwrap_or_default());
            !self.platform.user_files.is_same_file(path, &in_rulesets)
        })
    }

    pub fn files(&self, report: &mut Report) -> Result<PackFiles, Reported> {
        let files = PackFiles::open(&*self.platform.user_files, self.pack_folder().as_deref(), &self.mods, report)?;
        // A ruleset file that cannot be read is reported later, when the rules are read.
        Ok(files.for_game(&self.name(), self.ruleset_file().unwrap_or_default().as_ref()))
    }

    /// The ruleset's name, which for a path is the stem of its file.
    fn name(&self) -> Cow<'_, str> {
        let stem = self.ruleset_path().and_then(Path::file_stem);
        stem.map_or(self.ruleset.as_str().into(), |stem| stem.to_string_lossy())
    }

    fn ruleset_file(&self) -> Result<Option<Arc<TextFile>>, Diagnostic> {
        self.ruleset_path().map(|path| self.platform.user_files.read_text(path, "ruleset file")).transpose()
    }

    /// Loads the rules, leaving out the parts that have errors. Check the report before playing them.
    pub fn rules_despite_errors(&self, files: &PackFiles, report: &mut Report) -> Result<Arc<Rules>, Reported> {
        let rules = self.read_rules(files, report);
        let is_misnamed = !self.ruleset.ends_with(".ron") && !files.rulesets().contains(&self.ruleset);
        if is_misnamed && let Some(error) = report.diagnostics.iter_mut().rfind(|diagnostic| diagnostic.is_error) {
            error.notes.extend(ruleset_hint(&self.ruleset, files, &*self.platform.user_files));
        }
        rules
    }

    fn read_rules(&self, files: &PackFiles, report: &mut Report) -> Result<Arc<Rules>, Reported> {
        let file = match &files.ruleset_file {
            Some(file) => Some(file.clone()),
            None => report.add_if_err(self.ruleset_file())?,
        };
        Rules::load_despite_errors(files, &self.name(), file.as_ref(), report).map(Arc::new)
    }

    pub fn rules(&self, report: &mut Report) -> Result<(PackFiles, Arc<Rules>), Reported> {
        let files = self.files(report)?;
        let rules = self.rules_despite_errors(&files, report)?;
        report.ok_if_no_errors().map(|()| (files, rules))
    }

    pub fn runtime_options(&self, files: &PackFiles, rules: &Rules) -> Result<RuntimeOptions, Diagnostic> {
        let bot = self.bot.as_ref().map(|name| find_bot(files, rules, name)).transpose()?;
        Ok(RuntimeOptions { bot, ..self.runtime_options_without_bot() })
    }

    pub fn runtime_options_without_bot(&self) -> RuntimeOptions {
        RuntimeOptions {
            reuse: !self.no_reuse,
            compile: !self.interpret,
            profile: self.profile.clone(),
            bot: None,
            metrics: self.platform.metrics.clone(),
        }
    }

    pub fn load(&self, report: &mut Report) -> Result<CompiledGame, Reported> {
        let (files, rules) = self.rules(report)?;
        self.load_with(&files, &rules, report)
    }

    /// Like `load`, under rules that are already loaded.
    pub fn load_with(
        &self,
        files: &PackFiles,
        rules: &Arc<Rules>,
        report: &mut Report,
    ) -> Result<CompiledGame, Reported> {
        let setup = self.setup(files, rules, report)?;
        CompiledGame::prepare(Arc::new(setup), report.add_if_err(self.runtime_options(files, rules))?, report)
    }

    /// The levels of the chosen map, under the rules of `setup`. This is `None` if they cannot be read.
    pub fn level_list(&self, setup: &Setup) -> Option<LevelList> {
        self.plan(&setup.files, &setup.rules, &mut Report::default()).ok()?.level_list().ok()
    }

    /// Reads the settings and the map file, so that any of its levels can then be set up.
    pub fn plan(&self, files: &PackFiles, rules: &Arc<Rules>, report: &mut Report) -> Result<SetupPlan, Reported> {
        SetupPlan::new(files, &*self.platform.user_files, rules, &self.choices, report)
    }

    pub fn setup(&self, files: &PackFiles, rules: &Arc<Rules>, report: &mut Report) -> Result<Setup, Reported> {
        Setup::new(files, &*self.platform.user_files, rules, &self.choices, report)
    }
}

pub fn is_ruleset_path(ruleset: &str) -> bool {
    ruleset.ends_with(".ron") || ruleset.contains(['/', '\\'])
}

/// The name and path of each bot that can play a game: the ruleset's own, then its parents', then the common ones.
pub fn list_bots(files: &PackFiles, rules: &Rules) -> Vec<(String, String)> {
    let mut bots: Vec<(String, String)> = Vec::new();
    for folder in rules.lineage().rev().chain(["common"]).map(|name| format!("scripts/{name}/bots")) {
        for file in files.list(&folder, ".rhai") {
            let name = file.trim_end_matches(".rhai").to_owned();
            if bots.iter().all(|(other, _)| *other != name) {
                bots.push((name, format!("{folder}/{file}")));
            }
        }
    }
    bots
}

fn find_bot(files: &PackFiles, rules: &Rules, name: &str) -> Result<Arc<TextFile>, Diagnostic> {
    let bots = list_bots(files, rules);
    let missing = || Diagnostic::error(unknown_name("bot", name, bots.iter().map(|(other, _)| other.as_str())));
    files.read_text(&bots.iter().find(|(other, _)| other == name).ok_or_else(missing)?.1)
}
