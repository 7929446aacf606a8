//! Plays a range of seeds on many threads. Each game depends on its seed alone.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::Bot;
use crate::game::{Game, InputLog, value_to_json};
use crate::limits;
use crate::pack::{Clock, Diagnostic, Report, Setup};
use crate::play::{Checks, Replay};
use crate::script::{Options, Runtime};
use crate::world::{Outcome, TICKS_PER_SECOND};

/// Where a bot's game is cut off unless the user says otherwise.
pub fn default_ticks(clock: Clock) -> u64 {
    if clock == Clock::Turns { 1_000 } else { 600 * u64::from(TICKS_PER_SECOND) }
}

/// How many threads can play under a cap on the process's address space, such as `ulimit -v` sets.
pub fn threads_that_fit() -> usize {
    // The allocator reserves as much as the stack again for each thread, and the main thread needs its share too.
    const THREAD_BYTES: u64 = (2 * limits::STACK_BYTES + limits::TICK_MEMORY_BYTES) as u64;
    #[cfg(unix)]
    let cap = rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    let cap = u64::MAX;
    usize::try_from(cap / THREAD_BYTES).unwrap_or(usize::MAX).saturating_sub(1).max(1)
}

pub struct Simulation {
    pub setup: Arc<Setup>,
    pub options: Options,
    pub first_seed: u64,
    pub games: u64,
    pub ticks: u64,
    /// Whether each row comes with its game's replay.
    pub record: bool,
}

/// How one game went.
#[derive(Debug)]
pub struct Row {
    pub seed: u64,
    outcome: Outcome,
    reason: String,
    pub ticks: u64,
    pub moves: u64,
    pub variables: Vec<serde_json::Value>,
    pub error: Option<Diagnostic>,
    pub printed: Vec<String>,
    pub replay: Option<Box<Replay>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Won,
    Lost,
    Drawn,
    Unfinished,
    Error,
}

impl Finish {
    pub const ALL: [Finish; 5] = [Finish::Won, Finish::Lost, Finish::Drawn, Finish::Unfinished, Finish::Error];

    pub fn name(self) -> &'static str {
        ["won", "lost", "drawn", "unfinished", "error"][self as usize]
    }
}

impl Row {
    pub fn finish(&self) -> Finish {
        match self.outcome {
            _ if self.error.is_some() => Finish::Error,
            Outcome::Running => Finish::Unfinished,
            Outcome::Won => Finish::Won,
            Outcome::Lost => Finish::Lost,
            Outcome::Drawn => Finish::Drawn,
        }
    }

    /// The ending's reason, or the error that stopped the game.
    pub fn cause(&self) -> &str {
        self.error.as_ref().map_or(&self.reason, |error| &error.message)
    }
}

impl Simulation {
    /// Hands over the rows in order of seed. Gives the time from when the first thread had compiled its scripts.
    pub fn run<E: From<Diagnostic>>(&self, mut each: impl FnMut(Row) -> Result<(), E>) -> Result<Duration, E> {
        let (next, began) = (AtomicU64::new(0), std::sync::OnceLock::new());
        let (sender, rows) = mpsc::sync_channel(64);
        let work = |sender: mpsc::SyncSender<Vec<(u64, Row)>>| {
            let Ok(runtime) = Runtime::new(self.setup.clone(), self.options.clone(), &mut Report::default()) else {
                return;
            };
            let (runtime, mut batch, mut sent) = (Rc::new(runtime), Vec::new(), *began.get_or_init(Instant::now));
            for number in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&number| number < self.games)
            {
                batch.push((number, self.play(&runtime, self.first_seed + number)));
                // Waking the main thread for every short game would take a core from the others.
                if batch.len() >= 256 || sent.elapsed() > Duration::from_millis(50) {
                    sent = Instant::now();
                    if sender.send(std::mem::take(&mut batch)).is_err() {
                        return;
                    }
                }
            }
            _ = sender.send(batch);
        };
        let mut done = 0;
        std::thread::scope(|scope| {
            for sender in vec![sender; self.options.threads.min(self.games.try_into().unwrap_or(usize::MAX))] {
                // Fewer threads than asked for give the same results.
                _ = std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, || work(sender));
            }
            let mut waiting = BTreeMap::new();
            for batch in rows {
                waiting.extend(batch);
                while let Some(row) = waiting.remove(&done) {
                    each(row)?;
                    done += 1;
                }
            }
            Ok::<(), E>(())
        })?;
        if done < self.games {
            return Err(Diagnostic::error("no thread could be started for the games").into());
        }
        Ok(began.get().map_or(Duration::ZERO, Instant::elapsed))
    }

    fn play(&self, runtime: &Rc<Runtime>, seed: u64) -> Row {
        let (mut inputs, mut checks) = (InputLog::default(), Checks::default());
        let mut play_out = |game: &mut Game| {
            let mut bot = Bot::of(game, seed);
            while !game.is_over() && game.state().tick < self.ticks {
                let input = bot.as_mut().map(|bot| bot.input(game)).transpose()?.unwrap_or_default();
                if self.record {
                    checks.offer(game);
                    inputs.push(input, 1);
                }
                game.tick(input)?;
            }
            Ok(())
        };
        let (error, game) = match Game::start(runtime, seed) {
            Ok(mut game) => (play_out(&mut game).err(), Some(game)),
            Err(error) => (Some(error), None),
        };
        let state = game.as_ref().map(Game::state);
        let recorded = game.as_ref().filter(|_| self.record);
        Row {
            seed,
            outcome: state.map_or(Outcome::Running, |state| state.outcome()),
            reason: state
                .and_then(|state| state.ending.as_ref())
                .map(|ending| ending.reason.to_string())
                .unwrap_or_default(),
            ticks: state.map_or(0, |state| state.tick),
            moves: game.as_ref().map_or(0, Game::moves),
            variables: state
                .iter()
                .flat_map(|state| &state.values)
                .map(|value| value_to_json(value, &self.setup.rules))
                .collect(),
            error: error.map(|error| error.note(format!("in the game with seed {seed}"))),
            printed: runtime.take_printed(),
            replay: recorded
                .map(|game| Box::new(Replay::new(&self.setup, seed, None, &inputs, checks.ending_with(game)))),
        }
    }
}
