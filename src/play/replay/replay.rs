//! Replays: all that it takes to play a game again on another machine.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hash_checks::HashChecks;
use super::playback::Playback;
use super::stored_inputs::StoredInputs;
use super::stored_state::StoredState;
use crate::game::{CompiledGame, Game, InputLog, Output};
use crate::limits;
use crate::pack::{Choices, Manifest, MapChoice, ModFingerprint, RecordedMapSet, Rules, Setup};
use crate::play::load::is_ruleset_path;
use crate::play::play::Play;
use crate::play::store::{ReadMap, envelope, hex};
use crate::source::{Diagnostic, Report, Reported, TextFile, UserFiles};
use crate::world::{Input, State};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    gridling: String,
    /// The command that recorded it, if that is `solve` or `simulate`, which remove their own stale replays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recorded_by: Option<String>,
    pub ruleset: String,
    /// A hash of the ruleset's text and scripts, mods included.
    pub rules: String,
    pub mods: Vec<ModFingerprint>,
    settings: serde_json::Map<String, serde_json::Value>,
    map: Option<StoredMap>,
    #[serde(default, skip_serializing_if = "RecordedMapSet::is_empty")]
    more_maps: RecordedMapSet,
    pub seed: u64,
    /// Where it starts, if not at tick 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<StoredState>,
    inputs: StoredInputs,
    /// Ticks with their state hashes. The last is where the recording ends, unless `end` says otherwise.
    checks: Vec<(u64, String)>,
    /// Only in the save of a game that has been rewound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredMap {
    /// Whether `rows` is the whole file. If not, it is one level that was cut out of the file.
    #[serde(default)]
    whole_file: bool,
    /// The level's title, and how many its file has, for the HUD.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<(String, usize)>,
    /// The migration sets this for a whole file that has yet to be converted from format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_format_1: bool,
    rows: Vec<String>,
}

impl Replay {
    /// Covers the ticks from `start` (or from 0) to the last of `inputs`.
    pub fn new(setup: &Setup, seed: u64, start: Option<StoredState>, inputs: &InputLog, checks: HashChecks) -> Replay {
        let ticks = start.as_ref().map_or(0, StoredState::tick)..inputs.ticks();
        let last_checked = checks.hashes.last().map_or(0, |check| check.0);
        let replay = Replay {
            gridling: env!("CARGO_PKG_VERSION").to_owned(),
            recorded_by: None,
            ruleset: setup.rules.name.clone(),
            rules: hex(setup.rules.hash),
            mods: setup.rules.mods.clone(),
            settings: setup.named_settings().map(|(name, value)| (name.to_owned(), serde_json::json!(value))).collect(),
            map: setup.map.as_ref().map(|map| StoredMap {
                whole_file: false,
                level: setup.rules.map.levels.map(|_| (map.title.clone(), map.levels)),
                is_format_1: false,
                rows: map.lines.clone(),
            }),
            more_maps: setup.map_set.recorded(),
            seed,
            start,
            end: Some(ticks.end).filter(|&end| end > last_checked),
            inputs: StoredInputs::of(inputs, ticks, &setup.rules),
            checks: checks.hashes.into_iter().map(|(tick, hash)| (tick, hex(hash))).collect(),
        };
        if setup.rules.carry.joins_collection { replay.with_every_level(setup) } else { replay }
    }

    /// Of a game at its start, played on with these inputs. The last of them may fail.
    pub fn of_inputs(mut game: Game, seed: u64, inputs: &InputLog) -> Replay {
        let mut checks = HashChecks::default();
        for done in 0..inputs.ticks() {
            checks.offer(&game);
            _ = game.tick(inputs.after(done));
        }
        let mut played = inputs.clone();
        played.truncate(game.state().tick);
        Replay::new(game.setup(), seed, None, &played, checks.ending_with(&game))
    }

    /// For a game that goes on to the later levels.
    pub fn with_every_level(mut self, setup: &Setup) -> Replay {
        self.map = setup.map.as_ref().map(|map| StoredMap {
            whole_file: true,
            level: None,
            is_format_1: false,
            rows: rows_of_file(&map.file),
        });
        self
    }

    pub fn from_text(text: &Arc<TextFile>) -> Result<Replay, Diagnostic> {
        Replay::from_text_and_maps(text, &|_| None)
    }

    /// Reads a replay, a save or a best result. `read_map` gives the maps that the last two share with other files.
    pub fn from_text_and_maps(text: &Arc<TextFile>, read_map: ReadMap) -> Result<Replay, Diagnostic> {
        let replay: Replay = stored::from_text_and_maps(text, "replay", read_map)?;
        if !replay.is_sound() {
            return Err(Diagnostic::error(format!("the replay {} is damaged", text.name)));
        }
        Ok(replay)
    }

    pub fn is_sound(&self) -> bool {
        let is_in_order = self.checks.is_sorted_by(|a, b| a.0 < b.0) && self.end() <= limits::TICKS;
        is_in_order && !self.checks.is_empty() && !is_ruleset_path(&self.ruleset)
    }

    pub fn to_text(&self) -> Result<String, String> {
        stored::to_text(self)
    }

    pub fn start(&self) -> Option<&StoredState> {
        self.start.as_ref()
    }

    pub fn end(&self) -> u64 {
        self.end.or(self.checks.last().map(|check| check.0)).unwrap_or(0)
    }

    pub fn has_setup_of(&self, other: &Replay) -> bool {
        (&self.settings, &self.map, &self.more_maps) == (&other.settings, &other.map, &other.more_maps)
    }

    /// The recorded settings and map, which need no file.
    pub fn choices(&self) -> Choices {
        let map = self.map.as_ref().map_or(MapChoice::None, |map| {
            let source = TextFile::new(RecordedMapSet::FILE_NAME, map.rows.join("\n"));
            let (title, levels) = map.level.clone().unwrap_or_default();
            match (map.whole_file, map.is_format_1) {
                (true, true) => MapChoice::Format1(source),
                (true, false) => MapChoice::Text(source),
                (false, _) => MapChoice::Level { source, title, levels },
            }
        });
        let mut choices = Choices { map: Some(map), map_set: Arc::new(self.more_maps.clone()), ..Choices::default() };
        for (key, value) in self.settings.iter().take(limits::TABLE_ENTRIES + 1) {
            choices.choose(key, &value.to_string());
        }
        choices
    }

    pub fn play_back(&self, compiled: &CompiledGame) -> Output<Playback> {
        let started = match &self.start {
            None => Game::start(compiled, self.seed),
            Some(start) => Output::silent(match start.snapshot().fit(compiled) {
                Ok(fit) => Ok(Game::resume(compiled, fit.state)),
                Err(cause) => Err(Diagnostic::error(format!("the recording's first state does not fit: {cause}"))),
            }),
        };
        started.and_then(|game| {
            let inputs = self.inputs_after(InputLog::default(), game.rules());
            Output::silent(inputs.map(|inputs| Playback::new(game, self.seed, inputs, &self.checks)))
        })
    }

    /// Counted from tick 0, wherever the recording starts. `inputs` has what is known of the ticks before that.
    pub fn inputs_after(&self, mut inputs: InputLog, rules: &Rules) -> Result<InputLog, Diagnostic> {
        let start = self.start().map_or(0, StoredState::tick);
        inputs.truncate(start);
        inputs.push(Input::default(), start - inputs.ticks());
        inputs.append(&self.inputs.read(rules)?);
        inputs.truncate(self.end());
        Ok(inputs)
    }
}

/// Blank lines at the end are left out, so that a file that is stored, read and stored again stays the same.
pub fn rows_of_file(file: &TextFile) -> Vec<String> {
    file.text.trim_end_matches('\n').lines().map(str::to_owned).collect()
}

impl Play {
    /// A replay of the history under the present rules, up to the present tick.
    pub fn recording(&self) -> Replay {
        self.recording_through(self.game.state(), self.tick())
    }

    /// A replay up to the tick `end`. Its last check is `state`, which is of that tick or an earlier one.
    pub fn recording_through(&self, state: &State, end: u64) -> Replay {
        let snapshots = self.history.up_to(state.tick);
        let checked = snapshots.iter().step_by(snapshots.len().div_ceil(HashChecks::MOST));
        let checks = HashChecks::of(checked.chain([state]), self.game.rules());
        let mut inputs = self.history.inputs.clone();
        inputs.truncate(end);
        Replay::new(self.game.setup(), self.seed, self.backlog.sure_start().cloned(), &inputs, checks)
    }
}

impl Replay {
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

    pub fn has_rules_of(&self, setup: &Setup) -> bool {
        self.rules == hex(setup.rules.hash)
    }

    /// Whether only the bundled files can have changed. Those are reworded from one version to the next, which is worth
    /// no warning while the game plays the same.
    pub fn differs_only_in_bundled_files(&self, setup: &Setup) -> bool {
        self.mods == setup.rules.mods && setup.files.roots.iter().all(|root| root.is_mod() || root.folder().is_none())
    }

    /// If the rules have changed, plays it through, and returns the first checked tick that goes differently.
    pub fn first_difference_under(&self, compiled: &CompiledGame) -> Option<u64> {
        if self.has_rules_of(&compiled.setup) {
            return None;
        }
        let mut trial = self.play_back(compiled).result.ok()?;
        while trial.first_difference.is_none() && trial.step().result.unwrap_or(false) {}
        trial.first_difference
    }

    /// Says how the rules differ from those recorded, if they do.
    pub fn changed_rules(&self, setup: &Setup) -> Option<Diagnostic> {
        if self.has_rules_of(setup) {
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
}
