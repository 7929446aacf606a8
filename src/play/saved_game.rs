//! What a save holds: a replay of the whole history, and the place in it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::backlog::Backlog;
use super::playthrough::Play;
use super::replay::Replay;
use super::store_entry::Fingerprint;
use super::stored;
use super::stored_inputs::StoredInputs;
use super::stored_state::StoredState;
use crate::game::{CompiledGame, Game, InputLog};
use crate::pack::{Choices, Rules, Setup};
use crate::source::{Diagnostic, Report, TextFile};

#[derive(Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(flatten)]
    replay: Replay,
    /// Where the player stands, which is before the replay's end while they look back.
    state: StoredState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before_start: Option<BeforeStart>,
    /// Its rules were edited on the way, so its result does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    edited: bool,
    /// Nor does it after a hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hinted: bool,
    /// The save of the game that was restarted to begin this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restarted_from: Option<Fingerprint>,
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
        let rules = play.game.rules();
        let (start, end) = play.range().into_inner();
        let mut before_start = None;
        if start > 0 {
            before_start = Some(BeforeStart {
                starts: play.backlog.starts_before(start).to_vec(),
                inputs: StoredInputs::of(&play.history.inputs, 0..start, rules),
            });
        }
        SavedGame {
            replay: play.recording_up_to(end).with_every_level(play.game.setup()),
            state: StoredState::of(play.game.state(), rules),
            before_start,
            edited: play.was_edited,
            hinted: play.was_hinted,
            restarted_from,
        }
    }

    pub fn from_text(text: &Arc<TextFile>) -> Result<SavedGame, Diagnostic> {
        let saved: SavedGame = stored::from_text(text, SavedGame::NOUN)?;
        let ticks = saved.starts().map(StoredState::tick).chain([saved.state.tick()]);
        if !saved.replay.is_sound() || !ticks.is_sorted() {
            return Err(Diagnostic::error(format!("the {} {} is damaged", SavedGame::NOUN, text.name)));
        }
        Ok(saved)
    }

    /// Its own settings and map.
    pub fn choices(&self) -> Choices {
        self.replay.choices()
    }

    /// Stands at the saved place at once, and leaves the ticks before it to be rebuilt.
    /// Fails with the cause if the rules have changed so that it no longer fits them.
    pub fn resume(&self, compiled: &CompiledGame) -> Result<Play, String> {
        let has_same_rules = self.replay.has_rules_of(&compiled.setup);
        let fit = self.state.snapshot().fit(compiled)?;
        if !has_same_rules && !fit.dropped.is_empty() {
            return Err(format!("they no longer have {}", Vec::from_iter(fit.dropped).join(", ")));
        }
        let mut backlog = Backlog::new(self.starts().cloned().collect());
        if !has_same_rules {
            backlog = backlog.under_new_rules(StoredState::of(&fit.state, &compiled.setup.rules));
        }
        let inputs = self.inputs(compiled).map_err(|fault| fault.message)?;
        let seed = self.replay.seed;
        let game = if !has_same_rules && fit.state.tick == 0 {
            Game::start(compiled, seed).result.map_err(|fault| fault.message)?
        } else {
            Game::resume(compiled, fit.state)
        };
        let mut play = Play::with_backlog(game, seed, inputs, backlog);
        play.was_edited = self.was_edited(&compiled.setup);
        play.was_hinted = self.hinted;
        Ok(play)
    }

    /// A later Gridling's own files are no edit.
    fn was_edited(&self, setup: &Setup) -> bool {
        let has_other_mods = self.replay.mods != setup.rules.mods;
        let has_other_rules = !self.replay.has_rules_of(setup) && has_rules_from_a_folder(setup);
        self.edited || has_other_mods || has_other_rules
    }

    fn starts(&self) -> impl Iterator<Item = &StoredState> {
        self.before_start.iter().flat_map(|before| &before.starts).chain(self.replay.start())
    }

    fn inputs(&self, compiled: &CompiledGame) -> Result<InputLog, Diagnostic> {
        let rules = &compiled.setup.rules;
        let before = self.before_start.as_ref().map(|before| before.inputs.read(rules)).transpose()?;
        self.replay.inputs_after(before.unwrap_or_default(), rules)
    }
}

/// Whether a folder that is no mod makes a difference to the rules. Gridling's own source, as it comes, does not.
fn has_rules_from_a_folder(setup: &Setup) -> bool {
    let mut files = setup.files.clone();
    files.roots.retain(|root| root.is_mod() || root.folder().is_none());
    let without = Rules::load_despite_faults(&files, &setup.rules.name, None, &mut Report::default());
    !without.is_ok_and(|rules| rules.hash == setup.rules.hash)
}
