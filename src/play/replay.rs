//! Replays: all that it takes to play a game again on another machine.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::stored::{self, hex};
use super::{Play, Recipe};
use crate::game::{self, Game, InputLog, Snapshot, parse_inputs};
use crate::limits;
use crate::pack::{Choices, Diagnostic, Manifest, MapChoice, ModStamp, Report, Reported, Rules, Setup, Source};
use crate::script::Runtime;
use crate::world::State;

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
    rows: Vec<String>,
}

/// State hashes, spread ever more thinly as a game grows.
#[derive(Default)]
pub struct Checks {
    hashes: Vec<(u64, u64)>,
    doublings: u32,
}

impl Checks {
    pub const MOST: usize = 64;

    pub fn of<'a>(states: impl Iterator<Item = &'a State>, rules: &Rules) -> Checks {
        let mut hashes: Vec<_> = states.map(|state| (state.tick, game::hash(state, rules))).collect();
        hashes.dedup();
        Checks { hashes, doublings: 0 }
    }

    /// To be called at every tick.
    pub fn offer(&mut self, game: &Game) {
        if game.state().tick.trailing_zeros() >= self.doublings {
            self.hashes.push((game.state().tick, game.hash()));
        }
        if self.hashes.len() > Checks::MOST {
            self.doublings += 1;
            self.hashes.retain(|(tick, _)| tick.trailing_zeros() >= self.doublings);
        }
    }

    pub fn ending_with(mut self, game: &Game) -> Checks {
        self.hashes.push((game.state().tick, game.hash()));
        self.hashes.dedup();
        self
    }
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
        let whole = |source: &Source| StoredMap {
            whole_file: true,
            level: None,
            rows: source.text.lines().map(str::to_owned).collect(),
        };
        let map = play.game().setup().map.as_ref().map(|map| whole(&map.source));
        Replay { map, state: Some(play.game().snapshot()), ..play.recording() }
    }

    pub fn read(path: &Path, what: &str) -> Result<Replay, Diagnostic> {
        let replay: Replay = stored::read(path, what)?;
        let is_in_order = replay.checks.is_sorted_by(|a, b| a.0 < b.0) && replay.end() <= limits::TICKS;
        if replay.checks.is_empty() || !is_in_order || Recipe::new(&replay.ruleset).ruleset_path().is_some() {
            return Err(Diagnostic::error(format!("the {what} {} is damaged", path.display())));
        }
        Ok(replay)
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        stored::write(path, self)
    }

    pub fn end(&self) -> u64 {
        self.checks.last().map_or(0, |check| check.0)
    }

    /// The recorded settings and map, which need no file.
    pub fn choices(&self) -> Choices {
        let map = self.map.as_ref().map_or(MapChoice::None, |map| {
            let source = Source::new("<recorded map>", map.rows.join("\n"));
            let (title, levels) = map.level.clone().unwrap_or_default();
            if map.whole_file { MapChoice::Text(source) } else { MapChoice::Level { source, title, levels } }
        });
        let mut choices = Choices { map: Some(map), ..Choices::default() };
        self.settings.iter().take(limits::ENTRIES + 1).for_each(|(key, value)| choices.choose(key, &value.to_string()));
        choices
    }

    /// Finds each recorded mod by name, among those `given` and then those `installed`. Other given mods go on top.
    pub fn find_mods(
        &self,
        given: &[PathBuf],
        installed: &[Manifest],
        report: &mut Report,
    ) -> Result<Vec<PathBuf>, Reported> {
        let mut given: Vec<Manifest> = given.iter().filter_map(|folder| Manifest::read(folder, report)).collect();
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
            folders.extend(report.take(found.ok_or_else(missing)).map(|manifest| manifest.folder));
        }
        folders.extend(given.into_iter().map(|manifest| manifest.folder));
        report.check().map(|()| folders)
    }

    /// Says how the rules differ from those recorded, if they do.
    pub fn changed_rules(&self, setup: &Setup) -> Option<Diagnostic> {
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
        (self.rules != hex(setup.rules.hash)).then_some(warning)
    }

    pub fn play_back(&self, runtime: &Rc<Runtime>) -> Result<Playback, Diagnostic> {
        let game = match &self.start {
            None => Game::start(runtime, self.seed)?,
            Some(start) => {
                let fit = start
                    .fit(runtime)
                    .map_err(|cause| Diagnostic::error(format!("the recording's first state does not fit: {cause}")))?;
                Game::resume(runtime, fit.state)
            }
        };
        let mut inputs = InputLog::default();
        inputs.push(Default::default(), game.state().tick);
        inputs.append(&parse_inputs(
            &Source::new("<recorded inputs>", self.inputs.join("\n")),
            &runtime.setup.rules,
            true,
        )?);
        inputs.truncate(self.end());
        let mut playback =
            Playback { game, inputs, checks: self.checks.iter().rev().cloned().collect(), first_difference: None };
        playback.check();
        Ok(playback)
    }
}

/// A replay under way.
pub struct Playback {
    pub game: Game,
    pub inputs: InputLog,
    /// Those still to come, last first.
    checks: Vec<(u64, String)>,
    /// The first checked tick whose state is not as recorded.
    pub first_difference: Option<u64>,
}

impl Playback {
    /// Plays the next tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, Diagnostic> {
        let done = self.game.state().tick;
        if self.game.is_over() || done >= self.inputs.ticks() {
            // A check that is never reached means that the game ended sooner than it did.
            self.first_difference = self.first_difference.or(self.checks.last().map(|check| check.0));
            return Ok(false);
        }
        self.game.tick(self.inputs.after(done))?;
        self.check();
        Ok(true)
    }

    fn check(&mut self) {
        if let Some((tick, hash)) = self.checks.pop_if(|check| check.0 <= self.game.state().tick)
            && self.first_difference.is_none()
            && hash != hex(self.game.hash())
        {
            self.first_difference = Some(tick);
        }
    }
}
