//! Everything needed to load a game, kept so that it can be loaded again.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::game;
use crate::pack::{Choices, Diagnostic, Files, Report, Reported, Rules, Setup, Source, text, unknown};
use crate::script::{Options, Runtime};

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// A name, or the path of a ruleset file.
    pub ruleset: String,
    pub mods: Vec<PathBuf>,
    pub choices: Choices,
    pub bot: Option<String>,
    pub no_reuse: bool,
}

impl Recipe {
    pub fn new(ruleset: &str) -> Recipe {
        Recipe { ruleset: ruleset.to_owned(), ..Recipe::default() }
    }

    /// The ruleset's file, when it was named by its path.
    pub fn ruleset_path(&self) -> Option<&Path> {
        (self.ruleset.ends_with(".ron") || self.ruleset.contains(['/', '\\'])).then(|| Path::new(&self.ruleset))
    }

    pub fn files(&self, report: &mut Report) -> Result<Files, Reported> {
        // The pack's other folders lie beside `rulesets/`, or beside the file if it is in no such folder.
        let own = self.ruleset_path().and_then(Path::parent).map(|folder| match folder.file_name() {
            Some(name) if name == "rulesets" => folder.parent().unwrap_or(folder).to_owned(),
            None if Path::new("../rulesets").canonicalize().ok() == folder.join(".").canonicalize().ok() => "..".into(),
            _ => folder.to_owned(),
        });
        let own = own.map(|folder| if folder.as_os_str().is_empty() { ".".into() } else { folder });
        Files::open(own.as_deref(), &self.mods, report)
    }

    /// Leaves faults in the report, and out of the rules. Check the report before playing them.
    pub fn rules_despite_faults(&self, files: &Files, report: &mut Report) -> Result<Arc<Rules>, Reported> {
        let path = self.ruleset_path();
        let file = report.take(path.map(|path| text::read_text(path, "ruleset file")).transpose())?;
        let name = path.and_then(Path::file_stem).map_or(self.ruleset.as_str().into(), |stem| stem.to_string_lossy());
        Rules::load_despite_faults(files, &name, file.as_ref(), report).map(Arc::new)
    }

    pub fn rules(&self, report: &mut Report) -> Result<(Files, Arc<Rules>), Reported> {
        let files = self.files(report)?;
        let rules = self.rules_despite_faults(&files, report)?;
        report.check().map(|()| (files, rules))
    }

    pub fn options(&self, files: &Files, rules: &Rules) -> Result<Options, Diagnostic> {
        let bot = self.bot.as_ref().map(|name| find_bot(files, rules, name)).transpose()?;
        Ok(Options { reuse: !self.no_reuse, bot, threads: 1 })
    }

    pub fn load(&self, report: &mut Report) -> Result<Rc<Runtime>, Reported> {
        let (files, rules) = self.rules(report)?;
        self.load_with(&files, &rules, report)
    }

    /// For other choices under rules that are already loaded.
    pub fn load_with(&self, files: &Files, rules: &Arc<Rules>, report: &mut Report) -> Result<Rc<Runtime>, Reported> {
        let setup = Setup::new(files, rules, &self.choices, report)?;
        game::prepare(Arc::new(setup), report.take(self.options(files, rules))?, report)
    }
}

/// Each bot's name and path: the ruleset's own, then its parents', then those that play any game.
pub fn bots(files: &Files, rules: &Rules) -> Vec<(String, String)> {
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

fn find_bot(files: &Files, rules: &Rules, name: &str) -> Result<Arc<Source>, Diagnostic> {
    let bots = bots(files, rules);
    let missing = || Diagnostic::error(unknown("bot", name, bots.iter().map(|(known, _)| known.as_str())));
    files.read_text(&bots.iter().find(|(known, _)| known == name).ok_or_else(missing)?.1)
}
