//! Replays: all that it takes to play a game again on another machine.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checks::Checks;
use super::playback::Playback;
use super::playthrough::Play;
use super::recipe::is_ruleset_path;
use super::stored::{self, hex};
use crate::game::{CompiledGame, Game, InputLog, Output, Snapshot, parse_inputs};
use crate::limits;
use crate::pack::{Choices, Manifest, MapChoice, ModStamp, Reading, Setup};
use crate::source::{Diagnostic, Report, Reported, TextFile, UserFiles};
use crate::world::{Input, State};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    gridling: String,
    pub ruleset: String,
    /// A hash of the ruleset's text and scripts, mods included.
    rules: String,
    pub mods: Vec<ModStamp>,
    settings: serde_json::Map<String, serde_json::Value>,
    map: Option<StoredMap>,
    pub seed: u64,
    /// Where it starts, if not at tick 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Snapshot>,
    /// Lines of an input file.
    inputs: Vec<String>,
    /// Ticks with their state hashes. The last is where the recording ends.
    checks: Vec<(u64, String)>,
    /// Only in a saved game: where it stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<Snapshot>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredMap {
    /// A saved game keeps every level, to go on with. A replay keeps the one that was played.
    #[serde(default)]
    whole_file: bool,
    /// The level's title, and how many its file has, for the HUD.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<(String, usize)>,
    /// How a whole file is cut into levels. Saves without it mean the first way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reading: Option<Reading>,
    rows: Vec<String>,
}

impl Replay {
    /// Covers the ticks from `first` (or from 0) to the last of the checks.
    pub fn new(setup: &Setup, seed: u64, first: Option<&State>, inputs: &InputLog, checks: Checks) -> Replay {
        let first = first.filter(|state| state.tick > 0);
        let words = inputs.words(
            first.map_or(0, |state| state.tick),
            checks.hashes.last().map_or(0, |check| check.0),
            &setup.rules,
        );
        Replay {
            gridling: env!("CARGO_PKG_VERSION").to_owned(),
            ruleset: setup.rules.name.clone(),
            rules: hex(setup.rules.hash),
            mods: setup.rules.mods.clone(),
            settings: setup.named_settings().map(|(name, value)| (name.to_owned(), serde_json::json!(value))).collect(),
            map: setup.map.as_ref().map(|map| StoredMap {
                whole_file: false,
                level: setup.rules.map.levels.map(|_| (map.title.clone(), map.levels)),
                reading: None,
                rows: map.lines.clone(),
            }),
            seed,
            start: first.map(|state| Snapshot::of(state, &setup.rules)),
            inputs: words.chunks(16).map(|line| line.join(" ")).collect(),
            checks: checks.hashes.into_iter().map(|(tick, hash)| (tick, hex(hash))).collect(),
            state: None,
        }
    }

    /// A recording that also holds the present state, and the levels to come.
    pub fn saved(play: &Play) -> Replay {
        let whole = |source: &TextFile, reading| StoredMap {
            whole_file: true,
            level: None,
            reading: Some(reading),
            rows: source.text.lines().map(str::to_owned).collect(),
        };
        let map = play.game().setup().map.as_ref().map(|map| whole(&map.file, map.reading));
        Replay { map, state: Some(play.game().snapshot()), ..play.recording() }
    }

    /// `what` says in messages what the text was meant to be: a replay or a saved game.
    pub fn from_text(text: &Arc<TextFile>, what: &str) -> Result<Replay, Diagnostic> {
        let replay: Replay = stored::from_text(text, what)?;
        let is_in_order = replay.checks.is_sorted_by(|a, b| a.0 < b.0) && replay.end() <= limits::TICKS;
        if replay.checks.is_empty() || !is_in_order || is_ruleset_path(&replay.ruleset) {
            return Err(Diagnostic::error(format!("the {what} {} is damaged", text.name)));
        }
        Ok(replay)
    }

    pub fn to_text(&self) -> Result<String, String> {
        stored::to_text(self)
    }

    pub fn end(&self) -> u64 {
        self.checks.last().map_or(0, |check| check.0)
    }

    /// The recorded settings and map, which need no file.
    pub fn choices(&self) -> Choices {
        let map = self.map.as_ref().map_or(MapChoice::None, |map| {
            let source = TextFile::new("<recorded map>", map.rows.join("\n"));
            let (title, levels) = map.level.clone().unwrap_or_default();
            let reading = map.reading.unwrap_or(Reading::First);
            if map.whole_file { MapChoice::Saved(source, reading) } else { MapChoice::Level { source, title, levels } }
        });
        let mut choices = Choices { map: Some(map), ..Choices::default() };
        for (key, value) in self.settings.iter().take(limits::TABLE_ENTRIES + 1) {
            choices.choose(key, &value.to_string());
        }
        choices
    }

    /// Finds each recorded mod by name, among those `given` and then those `installed`. Other given mods go on top.
    pub fn find_mods(
        &self,
        user_files: &dyn UserFiles,
        given: &[PathBuf],
        installed: &[Manifest],
        report: &mut Report,
    ) -> Result<Vec<PathBuf>, Reported> {
        let mut given: Vec<Manifest> =
            given.iter().filter_map(|folder| Manifest::read(user_files, folder, report)).collect();
        let mut folders = Vec::new();
        for stamp in &self.mods {
            let named = |manifest: &Manifest| manifest.name == stamp.name;
            let found = given
                .iter()
                .position(named)
                .map(|at| given.remove(at))
                .or_else(|| installed.iter().find(|m| named(m)).cloned());
            let missing = || {
                Diagnostic::error(format!("this recording needs the mod `{}`, which is missing", stamp.label()))
                    .note("give its folder with --mod, or put it in the mods folder that `gridling list` shows")
            };
            folders.extend(report.add_if_err(found.ok_or_else(missing)).map(|manifest| manifest.folder));
        }
        folders.extend(given.into_iter().map(|manifest| manifest.folder));
        report.check().map(|()| folders)
    }

    /// Says how the rules differ from those recorded, if they do.
    pub fn changed_rules(&self, setup: &Setup) -> Option<Diagnostic> {
        if self.rules == hex(setup.rules.hash) {
            return None;
        }
        let mut warning =
            Diagnostic::warning(format!("the rules of `{}` have changed since this was recorded", self.ruleset));
        for stamp in setup.rules.mods.iter().filter(|stamp| !self.mods.contains(stamp)) {
            let is_new = self.mods.iter().all(|recorded| recorded.name != stamp.name);
            warning.notes.push(format!(
                "the mod `{}` {}",
                stamp.name,
                if is_new { "was not in use" } else { "is different" }
            ));
        }
        Some(warning)
    }

    pub fn play_back(&self, compiled: &CompiledGame) -> Output<Playback> {
        let started = match &self.start {
            None => Game::start(compiled, self.seed),
            Some(start) => Output::silent(match start.fit(compiled) {
                Ok(fit) => Ok(Game::resume(compiled, fit.state)),
                Err(cause) => Err(Diagnostic::error(format!("the recording's first state does not fit: {cause}"))),
            }),
        };
        started.and_then(|game| {
            let inputs = self.inputs_for(&game);
            Output::silent(inputs.map(|inputs| Playback::new(game, self.seed, inputs, &self.checks)))
        })
    }

    /// Counted from tick 0, wherever the game starts.
    fn inputs_for(&self, game: &Game) -> Result<InputLog, Diagnostic> {
        let mut inputs = InputLog::default();
        inputs.push(Input::default(), game.state().tick);
        inputs.append(&parse_inputs(&TextFile::new("<recorded inputs>", self.inputs.join("\n")), game.rules(), true)?);
        inputs.truncate(self.end());
        Ok(inputs)
    }
}

impl Play {
    /// A replay of this stretch of history, up to the present tick.
    pub fn recording(&self) -> Replay {
        let rules = self.game.rules();
        let snapshots = self.history.up_to(self.tick());
        let checked = snapshots.iter().step_by(snapshots.len().div_ceil(Checks::MOST));
        let checks = Checks::of(checked.chain([self.game.state()]), rules);
        Replay::new(self.game.setup(), self.seed, Some(self.history.first()), &self.history.inputs, checks)
    }
}
