//! The save format: a replay of the whole history, and the state at the player's present tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::{CompiledGame, Game, InputLog};
use crate::pack::{Choices, MapChoice, MapOrigin, RecordedMapSet, Rules, Setting, Setup};
use crate::play::history::Backlog;
use crate::play::lasting::LastingRun;
use crate::play::play::{Assists, Play, UnrankedReason};
use crate::play::replay::{Replay, StoredInputs, StoredState, rows_of_file};
use crate::play::store::{Fingerprint, ReadMap, Timestamp, from_stored_text_and_maps, hash_to_hex, storage_id};
use crate::script::Deadline;
use crate::source::{Diagnostic, Report, TextFile};
use crate::world::State;

#[derive(Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(flatten)]
    pub(super) replay: Replay,
    /// The ruleset's `id`. It is checked on opening, because two mods of one name save under the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// The whole map file, if each level is a game of its own. The replay then has only the level that is being played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    collection: Option<StoredCollection>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map_origin: Option<MapOrigin>,
    /// The furthest level in which the player has acted, if the levels are played as one game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    furthest_level: Option<usize>,
    /// The state at the player's present tick, which is before the replay's end if they have rewound.
    state: StoredState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before_start: Option<BeforeStart>,
    /// Whether the rules were edited during the game, so that its result does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    edited: bool,
    /// `Rules::gameplay_hash`, by which new art is told from new rules. Formats 1 and 2 do not have it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gameplay: Option<String>,
    #[serde(flatten)]
    assists: Assists,
    /// What score tables know the game by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<Fingerprint>,
    /// What the ledger of lasting variables knows the game by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lasting_run: Option<LastingRun>,
    /// The save of the game that was restarted to begin this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restarted_from: Option<Fingerprint>,
    /// When the save was written. Formats 1 and 2 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written_at: Option<Timestamp>,
    /// Whether the game was restarted at its first level and then left. Such a save serves only to undo the restart.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unplayed: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredCollection {
    rows: Vec<String>,
}

/// The ticks before the replay's start, which were played under other rules.
#[derive(Serialize, Deserialize)]
struct BeforeStart {
    /// The states at earlier changes of the rules.
    starts: Vec<StoredState>,
    inputs: StoredInputs,
}

impl SavedGame {
    pub const NOUN: &str = "saved game";

    pub fn of(play: &Play, restarted_from: Option<Fingerprint>) -> SavedGame {
        SavedGame::at_state(play.game().state(), play, restarted_from)
    }

    /// A save of `play` whose present tick is the end of the history, or as near to that as the deadline allows.
    pub fn at_end_of(play: &Play, deadline: &Deadline) -> SavedGame {
        let inputs = &play.history().inputs;
        let nearest = play.history().nearest(inputs.ticks());
        let start = if nearest.tick > play.tick() { nearest } else { play.game().state() };
        let mut game = Game::resume(play.game().compiled(), start.clone());
        while game.state().tick < inputs.ticks() && !game.is_over() && !deadline.has_passed() {
            if game.tick(inputs.input_after_tick(game.state().tick)).result.is_err() {
                break;
            }
        }
        SavedGame::at_state(game.state(), play, None)
    }

    fn at_state(state: &State, play: &Play, restarted_from: Option<Fingerprint>) -> SavedGame {
        let setup = play.game().setup();
        let rules = &*setup.rules;
        let (start, end) = play.range().into_inner();
        let mut before_start = None;
        if start > 0 {
            let inputs = StoredInputs::of(&play.history().inputs, 0..start, rules);
            before_start = Some(BeforeStart { starts: play.backlog().starts_before(start).to_vec(), inputs });
        }
        let mut replay = play.replay_up_to(end, state);
        let mut collection = None;
        match &setup.map {
            Some(map) if rules.map.levels.is_some() && !setup.joins_levels() => {
                collection = Some(StoredCollection { rows: rows_of_file(&map.file) });
            }
            _ => replay = replay.with_all_levels(setup),
        }
        SavedGame {
            replay,
            id: storage_id(rules).map(str::to_owned),
            collection,
            map_origin: setup.map_origin.clone(),
            furthest_level: if setup.joins_levels() { Some(play.furthest_level_begun()) } else { None },
            state: StoredState::of(state, rules),
            before_start,
            edited: play.unranked_reason() == Some(UnrankedReason::RulesEdited),
            gameplay: Some(hash_to_hex(rules.gameplay_hash)),
            assists: play.assists(),
            run: play.run_id(),
            lasting_run: Some(play.lasting_run().clone()).filter(|run| *run != LastingRun::default()),
            restarted_from,
            written_at: None,
            unplayed: false,
        }
    }

    /// Reads a save. `read_map` gives the maps that the file shares with others.
    pub fn from_text(text: &Arc<TextFile>, read_map: ReadMap) -> Result<SavedGame, Diagnostic> {
        let saved: SavedGame = from_stored_text_and_maps(text, SavedGame::NOUN, read_map)?;
        let ticks = saved.starts().map(StoredState::tick).chain([saved.state.tick()]);
        if !saved.replay.is_valid() || !ticks.is_sorted() {
            return Err(Diagnostic::error(format!("the {} {} is damaged", SavedGame::NOUN, text.name)));
        }
        Ok(saved)
    }

    /// The choices that load the settings and the map that the save holds.
    pub fn choices(&self) -> Choices {
        let mut choices = Choices { map_origin: self.map_origin.clone(), ..self.replay.choices() };
        if let Some(collection) = &self.collection {
            choices.map = Some(MapChoice::Text(TextFile::new(RecordedMapSet::FILE_NAME, collection.rows.join("\n"))));
        } else if let Some(MapChoice::Level { source, data, .. }) = &choices.map {
            // The collection's file is lost, so the level goes on as a collection of one.
            choices.map = Some(MapChoice::Text(TextFile::new(&source.name, data.to_lines() + source.text.as_str())));
            choices.choose(Setting::LEVEL, "1");
        }
        choices
    }

    /// Whether the save belongs to a game that has the same name as these rules, but another `id`.
    pub(super) fn has_other_id(&self, rules: &Rules) -> bool {
        self.id.as_deref().zip(storage_id(rules)).is_some_and(|(saved, present)| saved != present)
    }

    /// Whether both saves were played on the same maps with the same settings.
    pub fn has_setup_of(&self, other: &SavedGame) -> bool {
        self.collection == other.collection && self.replay.has_setup_of(&other.replay)
    }

    /// Restores the saved state at once, and leaves the ticks before it to be rebuilt. Fails with the cause if the
    /// rules have changed so that the state no longer fits them.
    pub fn resume(&self, compiled: &CompiledGame) -> Result<Play, String> {
        let compiled = &compiled.starting_from(&self.replay.lasting);
        let has_same_rules = self.replay.has_rules_of(&compiled.setup);
        let restored = self.state.snapshot().restore(compiled)?;
        if !has_same_rules && !restored.dropped.is_empty() {
            return Err(format!("they no longer have {}", Vec::from_iter(restored.dropped).join(", ")));
        }
        let mut backlog = Backlog::new(self.starts().cloned().collect());
        if !has_same_rules {
            backlog = backlog.under_new_rules(StoredState::of(&restored.state, &compiled.setup.rules));
        }
        let inputs = self.inputs(compiled).map_err(|error| error.message)?;
        let seed = self.replay.seed;
        let game = if !has_same_rules && restored.state.tick == 0 {
            Game::start(compiled, seed).result.map_err(|error| error.message)?
        } else {
            Game::resume(compiled, restored.state)
        };
        Ok(self.restore_play(game, inputs, backlog))
    }

    /// Reaches the saved tick by playing the inputs again, for a game whose map at that tick has changed. Returns
    /// `None` if the game ends or fails on the way, or the deadline passes.
    pub(super) fn resume_by_playing(&self, compiled: &CompiledGame, deadline: &Deadline) -> Option<Play> {
        let compiled = &compiled.starting_from(&self.replay.lasting);
        let inputs = self.inputs(compiled).ok()?;
        let mut game = Game::start(compiled, self.replay.seed).result.ok()?;
        for tick in 0..self.state.tick() {
            game.tick(inputs.input_after_tick(tick)).result.ok()?;
            if game.is_over() || deadline.has_passed() {
                return None;
            }
        }
        Some(self.restore_play(game, inputs, Backlog::new(Vec::new())))
    }

    fn restore_play(&self, game: Game, inputs: InputLog, backlog: Backlog) -> Play {
        let mut lasting_run = self.lasting_run.clone().unwrap_or_default();
        lasting_run.follow_rules(&self.replay.lasting, self.replay.seed, &game);
        let play = Play::with_backlog(game, self.replay.seed, inputs, backlog);
        let play = play.with_run_id(self.run).with_lasting_run(lasting_run);
        let was_edited = self.was_edited(play.game().setup());
        // A save in format 1 or 2 does not say how far a game that was rewound had come.
        let furthest_possible = if play.can_redo() { play.game().setup().level_count() } else { play.game().level() };
        play.with_saved_progress(self.assists, was_edited, self.furthest_level.unwrap_or(furthest_possible))
    }

    /// Whether the rules were edited, before or since the save. A new Gridling's changes to its own files do not count.
    fn was_edited(&self, setup: &Setup) -> bool {
        let has_other_mods = self.replay.mods != setup.rules.mods;
        let has_other_rules = !self.replay.has_rules_of(setup) && has_rules_from_a_folder(setup);
        let plays_the_same = self.gameplay == Some(hash_to_hex(setup.rules.gameplay_hash));
        self.edited || !plays_the_same && (has_other_mods || has_other_rules)
    }

    fn starts(&self) -> impl Iterator<Item = &StoredState> {
        self.before_start.iter().flat_map(|before| &before.starts).chain(&self.replay.start)
    }

    fn inputs(&self, compiled: &CompiledGame) -> Result<InputLog, Diagnostic> {
        let rules = &compiled.setup.rules;
        let before = self.before_start.as_ref().map(|before| before.inputs.read(rules)).transpose()?;
        self.replay.all_inputs(before.unwrap_or_default(), rules)
    }
}

/// Whether a folder that is not a mod changes the rules. An unchanged checkout of Gridling's source does not.
fn has_rules_from_a_folder(setup: &Setup) -> bool {
    let mut files = setup.files.clone();
    files.roots.retain(|root| root.is_mod() || root.folder().is_none());
    let without = Rules::load_despite_errors(&files, &setup.rules.name, None, &mut Report::default());
    !without.is_ok_and(|rules| rules.hash == setup.rules.hash)
}
