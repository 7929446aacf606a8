//! Everything needed to load a game, kept so that it can be loaded again.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ruleset_hints::what_was_meant;
use crate::game::CompiledGame;
use crate::pack::{Choices, LevelList, MapChoice, PackFiles, Rules, Setting, Setup, SetupPlan};
use crate::play::store::Platform;
use crate::script::{Profile, RuntimeOptions};
use crate::source::{Diagnostic, Report, Reported, TextFile, unknown};

#[derive(Clone, Debug)]
pub struct LoadOptions {
    pub platform: Platform,
    /// A name, or the path of a ruleset file.
    pub ruleset: String,
    pub mods: Vec<PathBuf>,
    pub choices: Choices,
    pub bot: Option<String>,
    pub no_reuse: bool,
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

    /// With that map in place of any other, from its first level.
    pub fn on_map(&self, map: MapChoice) -> LoadOptions {
        let mut load_options = self.clone();
        load_options.choices.map = Some(map);
        load_options.choices.map_set = Arc::default();
        load_options.choices.level_in_list = None;
        load_options.choices.map_origin = None;
        load_options.choices.set.retain(|(key, _)| key != Setting::LEVEL && key != Setting::MAP);
        load_options
    }

    /// The ruleset's file, when it was named by its path.
    pub fn ruleset_path(&self) -> Option<&Path> {
        if is_ruleset_path(&self.ruleset) { Some(Path::new(&self.ruleset)) } else { None }
    }

    /// For such a file, where the pack's other folders lie: beside `rulesets/`, or else beside the file.
    pub fn own_folder(&self) -> Option<PathBuf> {
        let folder = self.ruleset_path()?.parent()?;
        let own = match folder.file_name() {
            Some(name) if name == "rulesets" => folder.parent().unwrap_or(folder),
            None if self.platform.user_files.are_the_same(Path::new("../rulesets"), &folder.join(".")) => {
                Path::new("..")
            }
            _ => folder,
        };
        Some(if own.as_os_str().is_empty() { ".".into() } else { own.to_owned() })
    }

    /// Whether it names a file that lies outside any `rulesets/`.
    pub fn has_loose_ruleset(&self) -> bool {
        self.ruleset_path().zip(self.own_folder()).is_some_and(|(path, own)| {
            let in_rulesets = own.join("rulesets").join(path.file_name().unwrap_or_default());
            !self.platform.user_files.are_the_same(path, &in_rulesets)
        })
    }

    pub fn files(&self, report: &mut Report) -> Result<PackFiles, Reported> {
        let files = PackFiles::open(&*self.platform.user_files, self.own_folder().as_deref(), &self.mods, report)?;
        // Reading the rules reports a file that cannot be read.
        Ok(files.for_game(&self.name(), self.ruleset_file().unwrap_or_default().as_ref()))
    }

    /// The ruleset's name, which for a path is the stem of its file.
    fn name(&self) -> Cow<'_, str> {
        self.ruleset_path()
            .and_then(Path::file_stem)
            .map_or(self.ruleset.as_str().into(), |stem| stem.to_string_lossy())
    }

    fn ruleset_file(&self) -> Result<Option<Arc<TextFile>>, Diagnostic> {
        self.ruleset_path().map(|path| self.platform.user_files.read_text(path, "ruleset file")).transpose()
    }

    /// Leaves faults in the report, and out of the rules. Check the report before playing them.
    pub fn rules_despite_faults(&self, files: &PackFiles, report: &mut Report) -> Result<Arc<Rules>, Reported> {
        let rules = self.read_rules(files, report);
        let is_misnamed = !self.ruleset.ends_with(".ron") && !files.rulesets().contains(&self.ruleset);
        if is_misnamed && let Some(error) = report.diagnostics.iter_mut().rfind(|diagnostic| diagnostic.is_error) {
            error.notes.extend(what_was_meant(&self.ruleset, files, &*self.platform.user_files));
        }
        rules
    }

    fn read_rules(&self, files: &PackFiles, report: &mut Report) -> Result<Arc<Rules>, Reported> {
        let file = match &files.ruleset_file {
            Some(file) => Some(file.clone()),
            None => report.add_if_err(self.ruleset_file())?,
        };
        Rules::load_despite_faults(files, &self.name(), file.as_ref(), report).map(Arc::new)
    }

    pub fn rules(&self, report: &mut Report) -> Result<(PackFiles, Arc<Rules>), Reported> {
        let files = self.files(report)?;
        let rules = self.rules_despite_faults(&files, report)?;
        report.check().map(|()| (files, rules))
    }

    pub fn options(&self, files: &PackFiles, rules: &Rules) -> Result<RuntimeOptions, Diagnostic> {
        let bot = self.bot.as_ref().map(|name| find_bot(files, rules, name)).transpose()?;
        Ok(RuntimeOptions { bot, ..self.options_without_bot() })
    }

    pub fn options_without_bot(&self) -> RuntimeOptions {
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

    /// For other choices under rules that are already loaded.
    pub fn load_with(
        &self,
        files: &PackFiles,
        rules: &Arc<Rules>,
        report: &mut Report,
    ) -> Result<CompiledGame, Reported> {
        let setup = self.setup(files, rules, report)?;
        CompiledGame::prepare(Arc::new(setup), report.add_if_err(self.options(files, rules))?, report)
    }

    /// The levels of the map that it picks, under the rules of `setup`. This is `None` if they cannot be read.
    pub fn level_list(&self, setup: &Setup) -> Option<LevelList> {
        let user_files = &*self.platform.user_files;
        let plan = SetupPlan::new(&setup.files, user_files, &setup.rules, &self.choices, &mut Report::default());
        plan.ok()?.level_list().ok()
    }

    pub fn setup(&self, files: &PackFiles, rules: &Arc<Rules>, report: &mut Report) -> Result<Setup, Reported> {
        Setup::new(files, &*self.platform.user_files, rules, &self.choices, report)
    }
}

pub fn is_ruleset_path(ruleset: &str) -> bool {
    ruleset.ends_with(".ron") || ruleset.contains(['/', '\\'])
}

/// Each bot's name and path: the ruleset's own, then its parents', then those that play any game.
pub fn bots(files: &PackFiles, rules: &Rules) -> Vec<(String, String)> {
    let mut bots: Vec<(String, String)> = Vec::new();
    for folder in rules.lineage().rev().chain(["common"]).map(|name| format!("scripts/{name}/bots")) {
        for file in files.list(&folder, ".rhai") {
            let name = file.trim_end_matches(".rhai").to_owned();
            if bots.iter().all(|(known, _)| *known != name) {
                bots.push((name, format!("{folder}/{file}")));
            }
        }
    }
    bots
}

pub fn find_bot(files: &PackFiles, rules: &Rules, name: &str) -> Result<Arc<TextFile>, Diagnostic> {
    let bots = bots(files, rules);
    let missing = || Diagnostic::error(unknown("bot", name, bots.iter().map(|(known, _)| known.as_str())));
    files.read_text(&bots.iter().find(|(known, _)| known == name).ok_or_else(missing)?.1)
}
