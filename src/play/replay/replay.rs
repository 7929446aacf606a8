//! The replay format: all that it takes to play a game again on another machine.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::playback::{HashChecks, Playback};
use super::stored_fields::{StoredInputs, StoredState};
use crate::game::{CompiledGame, Game, InputLog, Output};
use crate::limits;
use crate::pack::{
    Choices, LastingValues, LevelData, Manifest, MapChoice, ModFingerprint, RecordedMapSet, Rules, Setup,
};
use crate::play::load::is_ruleset_path;
use crate::play::store::{ReadMap, from_stored_text_and_maps, hash_to_hex, to_stored_text};
use crate::source::{Diagnostic, Report, Reported, TextFile, UserFiles};
use crate::world::Input;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    /// The version of Gridling that wrote the replay.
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
    /// The other maps that the game needs besides its first.
    #[serde(default, skip_serializing_if = "RecordedMapSet::is_empty")]
    more_maps: RecordedMapSet,
    pub seed: u64,
    /// The values that the lasting variables had as the game started.
    #[serde(default, skip_serializing_if = "LastingValues::is_empty")]
    pub lasting: LastingValues,
    /// The state at which the replay starts, if that is not tick 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<StoredState>,
    inputs: StoredInputs,
    /// Ticks with their state hashes. The last is where the recording ends, unless `end` says otherwise.
    checks: Vec<(u64, String)>,
    /// The last tick, if that is after the last check. Only the save of a game that has been rewound has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct StoredMap {
    /// Whether `rows` is the whole file. If not, it is one level that was cut out of the file.
    #[serde(default)]
    whole_file: bool,
    /// The level's title and the number of levels in its file, for the HUD.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<(String, usize)>,
    /// The level data of a level that was cut out of its file.
    #[serde(default, skip_serializing_if = "LevelData::is_empty")]
    data: LevelData,
    /// The migration sets this for a whole file that has yet to be converted from format 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_format_1: bool,
    rows: Vec<String>,
}

impl Replay {
    pub const NOUN: &str = "replay";

    /// A replay of the ticks from `start` (or from 0) to the last of `inputs`.
    pub fn new(
        compiled: &CompiledGame,
        seed: u64,
        start: Option<StoredState>,
        inputs: &InputLog,
        checks: HashChecks,
    ) -> Replay {
        let setup = &*compiled.setup;
        let ticks = start.as_ref().map_or(0, StoredState::tick)..inputs.ticks();
        let last_checked = checks.hashes.last().map_or(0, |check| check.0);
        let replay = Replay {
            gridling: env!("CARGO_PKG_VERSION").to_owned(),
            recorded_by: None,
            ruleset: setup.rules.name.clone(),
            rules: hash_to_hex(setup.rules.hash),
            mods: setup.rules.mods.clone(),
            settings: setup.named_settings().map(|(name, value)| (name.to_owned(), serde_json::json!(value))).collect(),
            map: setup.map.as_ref().map(|map| StoredMap {
                level: if setup.rules.map.levels.is_some() { Some((map.title.clone(), map.level_count)) } else { None },
                rows: map.lines.clone(),
                data: map.data.clone(),
                ..StoredMap::default()
            }),
            more_maps: setup.map_set.recorded(),
            seed,
            lasting: compiled.lasting_start().clone(),
            start,
            end: if ticks.end > last_checked { Some(ticks.end) } else { None },
            inputs: StoredInputs::of(inputs, ticks, &setup.rules),
            checks: checks.hashes.into_iter().map(|(tick, hash)| (tick, hash_to_hex(hash))).collect(),
        };
        if setup.rules.carry.joins_collection { replay.with_all_levels(setup) } else { replay }
    }

    /// Records `game`, which is at tick 0, by playing `inputs`. If the last tick fails, the replay ends before it.
    pub fn of_inputs(mut game: Game, seed: u64, inputs: &InputLog) -> Replay {
        let mut checks = HashChecks::default();
        for tick in 0..inputs.ticks() {
            checks.on_tick(&game);
            _ = game.tick(inputs.input_after_tick(tick));
        }
        let mut played = inputs.clone();
        played.truncate(game.state().tick);
        Replay::new(game.compiled(), seed, None, &played, checks.ending_with(&game))
    }

    /// Stores the whole map file and not just one level, for a game that continues to the later levels.
    pub fn with_all_levels(mut self, setup: &Setup) -> Replay {
        let whole_file = |rows| StoredMap { whole_file: true, rows, ..StoredMap::default() };
        self.map = setup.map.as_ref().map(|map| whole_file(rows_of_file(&map.file_with_data())));
        self
    }

    pub fn from_text(text: &Arc<TextFile>) -> Result<Replay, Diagnostic> {
        Replay::from_text_and_maps(text, &|_| None)
    }

    /// Reads a replay or a save. `read_map` gives the maps that a file in the store shares with others.
    pub fn from_text_and_maps(text: &Arc<TextFile>, read_map: ReadMap) -> Result<Replay, Diagnostic> {
        let replay: Replay = from_stored_text_and_maps(text, Replay::NOUN, read_map)?;
        if !replay.is_valid() {
            return Err(Diagnostic::error(format!("the replay {} is damaged", text.name)));
        }
        Ok(replay)
    }

    pub fn is_valid(&self) -> bool {
        let is_in_order = self.checks.is_sorted_by(|a, b| a.0 < b.0) && self.end() <= limits::MAX_TICKS;
        is_in_order && !self.checks.is_empty() && !is_ruleset_path(&self.ruleset)
    }

    pub fn to_text(&self) -> Result<String, String> {
        to_stored_text(self)
    }

    pub fn end(&self) -> u64 {
        self.end.or(self.checks.last().map(|check| check.0)).unwrap_or(0)
    }

    pub fn has_setup_of(&self, other: &Replay) -> bool {
        (&self.settings, &self.map, &self.more_maps) == (&other.settings, &other.map, &other.more_maps)
    }

    /// The choices that load the recorded settings and maps. They need no file.
    pub fn choices(&self) -> Choices {
        let map = self.map.as_ref().map_or(MapChoice::None, |map| {
            let source = TextFile::new(RecordedMapSet::FILE_NAME, map.rows.join("\n"));
            let (title, levels) = map.level.clone().unwrap_or_default();
            match (map.whole_file, map.is_format_1) {
                (true, true) => MapChoice::Format1(source),
                (true, false) => MapChoice::Text(source),
                (false, _) => MapChoice::Level { source, title, data: map.data.clone(), levels },
            }
        });
        let mut choices = Choices { map: Some(map), map_set: Arc::new(self.more_maps.clone()), ..Choices::default() };
        for (key, value) in self.settings.iter().take(limits::MAX_TABLE_ENTRIES + 1) {
            choices.choose(key, &value.to_string());
        }
        choices
    }

    pub fn play_back(&self, compiled: &CompiledGame) -> Output<Playback> {
        let compiled = &compiled.starting_from(&self.lasting);
        let started = match &self.start {
            None => Game::start(compiled, self.seed),
            Some(start) => Output::silent(match start.snapshot().restore(compiled) {
                Ok(restored) => Ok(Game::resume(compiled, restored.state)),
                Err(cause) => Err(Diagnostic::error(format!("the recording's start does not fit the rules: {cause}"))),
            }),
        };
        started.and_then(|game| {
            let inputs = self.all_inputs(InputLog::default(), game.rules());
            Output::silent(inputs.map(|inputs| Playback::new(game, self.seed, inputs, &self.checks)))
        })
    }

    /// The inputs from tick 0. `inputs` has what is known of the ticks before the replay's start.
    pub fn all_inputs(&self, mut inputs: InputLog, rules: &Rules) -> Result<InputLog, Diagnostic> {
        let start = self.start.as_ref().map_or(0, StoredState::tick);
        inputs.truncate(start);
        inputs.push(Input::default(), start - inputs.ticks());
        inputs.append(&self.inputs.read(rules)?);
        inputs.truncate(self.end());
        Ok(inputs)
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
        for fingerprint in &self.mods {
            let has_name = |manifest: &Manifest| manifest.name == fingerprint.name;
            let found = given.iter().position(has_name).map(|index| given.remove(index));
            let found = found.or_else(|| installed.iter().find(|manifest| has_name(manifest)).cloned());
            let missing = || {
                Diagnostic::error(format!("this recording needs the mod `{}`, which is missing", fingerprint.label()))
                    .note("give its folder with --mod, or put it in the mods folder that `gridling list` shows")
            };
            folders.extend(report.add_if_err(found.ok_or_else(missing)).map(|manifest| manifest.folder));
        }
        folders.extend(given.into_iter().map(|manifest| manifest.folder));
        report.ok_if_no_errors().map(|()| folders)
    }

    pub fn has_rules_of(&self, setup: &Setup) -> bool {
        self.rules == hash_to_hex(setup.rules.hash)
    }

    /// Whether only the bundled files can have changed. They are reworded from one version to the next, which is worth
    /// no warning while the game plays the same.
    pub fn differs_only_in_bundled_files(&self, setup: &Setup) -> bool {
        self.mods == setup.rules.mods && setup.files.roots.iter().all(|root| root.is_mod() || root.folder().is_none())
    }

    /// If the rules have changed, plays the replay through, and returns the first checked tick that goes differently.
    pub fn first_difference_under(&self, compiled: &CompiledGame) -> Option<u64> {
        if self.has_rules_of(&compiled.setup) {
            return None;
        }
        let mut playback = self.play_back(compiled).result.ok()?;
        while playback.first_difference.is_none() && playback.step().result.unwrap_or(false) {}
        playback.first_difference
    }

    /// A warning that says how the rules differ from the recorded ones, if they do.
    pub fn changed_rules_warning(&self, setup: &Setup) -> Option<Diagnostic> {
        if self.has_rules_of(setup) {
            return None;
        }
        let mut warning =
            Diagnostic::warning(format!("the rules of `{}` have changed since this was recorded", self.ruleset));
        for fingerprint in setup.rules.mods.iter().filter(|fingerprint| !self.mods.contains(fingerprint)) {
            let is_new = self.mods.iter().all(|recorded| recorded.name != fingerprint.name);
            let change = if is_new { "was not in use" } else { "is different" };
            warning.notes.push(format!("the mod `{}` {change}", fingerprint.name));
        }
        Some(warning)
    }
}

/// A file's lines without blank ones at the end, so that a file that is stored, read and stored again stays the same.
pub fn rows_of_file(file: &TextFile) -> Vec<String> {
    file.text.trim_end_matches('\n').lines().map(str::to_owned).collect()
}
