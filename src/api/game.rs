//! Plays a game, a tick at a time.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::action::{Action, Actions};
use super::error::Error;
use super::outcome::Outcome;
use super::state::State;
use crate::game;
use crate::game::{InputLog, InputOrigin, parse_inputs};
use crate::source::TextFile;
use crate::view::RenderAssets;

/// A game under way, from [`Pack::start`](crate::Pack::start). It stays on the thread that loaded its pack.
pub struct Game {
    pub(crate) inner: game::Game,
    pub(super) printed: Vec<String>,
    /// Loaded for the first picture, and shared with the pack's other games.
    pub(super) render_assets: Rc<OnceCell<RenderAssets>>,
}

impl Game {
    /// A game of its own that stands where another does.
    pub(crate) fn copy_of(other: &game::Game) -> Game {
        let inner = game::Game::resume(other.compiled(), other.state().clone());
        Game { inner, printed: Vec::new(), render_assets: Rc::default() }
    }

    /// Everything that can be done now, in a fixed order: each player's keys one at a time, with every cell or drag for
    /// those that point, or else the answers to an offer. In real time, doing nothing comes first. A game that has ended
    /// has none. `nth` costs the same for any number.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action> + '_ {
        Actions { game: &self.inner, next: 0 }
    }

    /// The action that one word of an input file stands for, such as `left`, `up,fire`, `dig@3,4` or `?2`.
    pub fn action(&self, word: &str) -> Result<Action, Error> {
        let rules = self.inner.rules();
        let origin = InputOrigin::Person(Some(self.inner.state().grid_size));
        let inputs = parse_inputs(&TextFile::new("the action", word), rules, origin).map_err(Error::of)?;
        match inputs.ticks() {
            1 => Ok(Action::of(inputs.after(0), rules)),
            ticks => Err(Error::saying(format!("an action lasts one tick, but `{word}` lasts {ticks}"))),
        }
    }

    /// The word for an action, as [`Game::action`] and `gridling run --input` take it.
    pub fn name_of(&self, action: Action) -> Result<String, Error> {
        self.expect_own(action)?;
        let mut inputs = InputLog::default();
        inputs.push(action.input, 1);
        Ok(inputs.words(0, 1, self.inner.rules()).concat())
    }

    /// Plays one tick, which in a turn-based game is one turn. If a script fails, the game stays as it was. So does one
    /// that has ended.
    #[inline]
    pub fn step(&mut self, action: Action) -> Result<(), Error> {
        self.printed.clear();
        self.expect_own(action)?;
        let output = self.inner.tick(action.input);
        self.printed = output.printed;
        output.result.map_err(Error::of)
    }

    #[inline]
    fn expect_own(&self, action: Action) -> Result<(), Error> {
        if action.rules_hash != self.inner.rules().hash {
            return Err(Error::saying("this action is of a game with other rules"));
        }
        Ok(())
    }

    /// The lines that the scripts printed in the latest step, or at the start.
    pub fn printed(&self) -> &[String] {
        &self.printed
    }

    /// As the first player sees it.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.inner.state().outcome())
    }

    /// The number of ticks that have been played.
    pub fn tick(&self) -> u64 {
        self.inner.state().tick
    }

    /// A copy of all that changes, with the random numbers.
    pub fn state(&self) -> State {
        State { setup: self.inner.setup().clone(), inner: self.inner.state().clone() }
    }

    /// Goes to a state of any game that was loaded with the same rules, settings and map.
    pub fn restore(&mut self, state: &State) -> Result<(), Error> {
        let setup = self.inner.setup();
        if !Arc::ptr_eq(setup, &state.setup) && !setup.plays_like(&state.setup) {
            return Err(Error::saying("this state is of a game with other rules, other settings or another map"));
        }
        self.inner.restore(&state.inner);
        self.printed.clear();
        Ok(())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game")
            .field("ruleset", &self.inner.rules().name)
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
