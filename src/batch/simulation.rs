//! Plays a range of seeds on many threads. Each game depends on its seed alone.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::pool::map_in_order;
use super::series::{SeriesColumns, SeriesRow};
use crate::api::{Action, Error, Pack};
use crate::game::{Game, InputLog, value_to_json};
use crate::pack::Setup;
use crate::play::{Bot, HashChecks, Replay};
use crate::script::RuntimeOptions;
use crate::source::Diagnostic;
use crate::system::{run_job, yield_to_pause};
use crate::world::{Input, Outcome};
use crate::{api, limits};

/// The limit on the values of one game's series that are kept in memory. For a longer series, the game is played again.
const MAX_SERIES_VALUES: usize = 200_000;
/// Results are sent in chunks, because waking the main thread for every short game would take a core from the workers.
const GAMES_PER_CHUNK: usize = 256;

/// A range of seeds for a bot to play, all with the same rules and settings.
pub struct Simulation {
    pub setup: Arc<Setup>,
    pub options: RuntimeOptions,
    pub threads: usize,
    pub first_seed: u64,
    pub games: u64,
    /// The tick at which an unfinished game is cut off.
    pub ticks: u64,
    /// Whether each record comes with its game's replay.
    pub record: bool,
    /// The columns of each game's series and of its `last_row`.
    pub columns: Option<SeriesColumns>,
    /// Whether `for_each_row` will be called, so that the rows are worth keeping.
    pub keeps_series: bool,
}

/// The result of one simulated game.
#[derive(Debug, Default)]
pub struct GameRecord {
    pub seed: u64,
    pub outcome: GameEnd,
    /// The reason for the ending, or the message of the error that stopped the game.
    pub reason: String,
    pub ticks: u64,
    pub moves: u64,
    pub variables: Vec<serde_json::Value>,
    /// The last row of the game's series. It is empty if the simulation has no columns.
    pub last_row: SeriesRow,
    /// The game's series, unless it was not wanted or was too long to keep.
    series: Option<Vec<SeriesRow>>,
    /// What the scripts printed, or `None` if that was too much to keep.
    printed: Option<Vec<String>>,
    pub error: Option<Diagnostic>,
    pub replay: Option<Box<Replay>>,
}

/// How a simulated game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameEnd {
    Won,
    Lost,
    Drawn,
    #[default]
    Unfinished,
    Error,
}

impl GameEnd {
    pub const ALL: [GameEnd; 5] = [GameEnd::Won, GameEnd::Lost, GameEnd::Drawn, GameEnd::Unfinished, GameEnd::Error];

    pub fn name(self) -> &'static str {
        match self {
            GameEnd::Won => "won",
            GameEnd::Lost => "lost",
            GameEnd::Drawn => "drawn",
            GameEnd::Unfinished => "unfinished",
            GameEnd::Error => "error",
        }
    }
}

impl Simulation {
    /// Plays all the games, and calls `print` and `on_game` for each, in order of seed. Returns the time taken since
    /// the first thread finished compiling the scripts.
    pub fn run<E: From<Diagnostic>>(
        &self,
        print: impl Fn(&[String]),
        mut on_game: impl FnMut(GameRecord) -> Result<(), E>,
    ) -> Result<Duration, E> {
        let began = OnceLock::new();
        let new_worker = || {
            let pack = run_job(|| self.compile())?;
            began.get_or_init(Instant::now);
            Some(move |number| run_job(|| self.play_buffered(&pack, number)))
        };
        map_in_order(self.games, self.threads, GAMES_PER_CHUNK, new_worker, |mut record: GameRecord| {
            match record.printed.take() {
                Some(lines) if lines.is_empty() => {}
                Some(lines) => print(&lines),
                // The output was too long to keep, so the game is played again and prints as it goes.
                None => _ = run_job(|| self.compile().map(|pack| self.play(&pack, record.seed, &print, |_| {}))),
            }
            on_game(record)
        })?;
        Ok(began.get().map_or(Duration::ZERO, Instant::elapsed))
    }

    /// Calls `on_row` for each row of a game's series, from tick 0. Plays the game again if the series was not kept.
    pub fn for_each_row<E>(
        &self,
        record: &GameRecord,
        mut on_row: impl FnMut(&SeriesRow) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(rows) = &record.series {
            return rows.iter().try_for_each(on_row);
        }
        let mut result = Ok(());
        run_job(|| {
            let (Some(pack), Some(columns)) = (self.compile(), &self.columns) else { return };
            let on_state = |game: &Game| {
                if result.is_ok() {
                    result = on_row(&columns.row(game));
                }
            };
            self.play(&pack, record.seed, |_| {}, on_state);
        });
        result
    }

    fn compile(&self) -> Option<Pack> {
        Pack::for_this_thread(&self.setup, &self.options).ok()
    }

    /// Plays the game with this number, and keeps its prints and its series in the record.
    fn play_buffered(&self, pack: &Pack, number: u64) -> GameRecord {
        let mut printed = Some(Vec::new());
        let mut series = if self.keeps_series { Some(Vec::new()) } else { None };
        let keep_row = |game: &Game| {
            if let (Some(rows), Some(columns)) = (&mut series, &self.columns) {
                rows.push(columns.row(game));
                series.take_if(|rows| rows.len() * rows[0].len() > MAX_SERIES_VALUES);
            }
        };
        let keep_prints = |lines: &[String]| {
            printed.take_if(|kept| kept.len() + lines.len() > limits::MAX_PRINTED_LINES);
            if let Some(kept) = &mut printed {
                kept.extend_from_slice(lines);
            }
        };
        let record = self.play(pack, self.first_seed + number, keep_prints, keep_row);
        GameRecord { series, printed, ..record }
    }

    /// Plays one game to its end. `on_state` is called at the start and after every tick.
    fn play(
        &self,
        pack: &Pack,
        seed: u64,
        mut print: impl FnMut(&[String]),
        mut on_state: impl FnMut(&Game),
    ) -> GameRecord {
        let mut print = |lines: &[String]| {
            if !lines.is_empty() {
                print(lines);
            }
        };
        let mut inputs = InputLog::default();
        let mut checks = HashChecks::default();
        let started = pack.start(seed);
        print(started.as_ref().map_or_else(|error| &*error.printed, api::Game::printed));
        let mut play_out = |game: &mut api::Game| {
            let mut bot = Bot::of(&game.inner, seed);
            on_state(&game.inner);
            while game.outcome() == api::Outcome::Running && game.tick() < self.ticks {
                yield_to_pause();
                let input = match &mut bot {
                    Some(bot) => bot.input(&game.inner).print_with(&mut print)?,
                    None => Input::default(),
                };
                if self.record {
                    checks.on_tick(&game.inner);
                    inputs.push(input, 1);
                }
                let stepped = game.step(Action::new(input, &self.setup.rules));
                print(game.printed());
                stepped.map_err(Error::into_diagnostic)?;
                on_state(&game.inner);
            }
            Ok(())
        };
        let (error, mut record) = match started {
            Ok(mut game) => {
                let error = play_out(&mut game).err();
                let mut record = self.record_of(&game.inner, seed);
                if self.record {
                    let checks = checks.ending_with(&game.inner);
                    record.replay = Some(Box::new(Replay::new(game.inner.compiled(), seed, None, &inputs, checks)));
                }
                (error, record)
            }
            Err(error) => (Some(error.into_diagnostic()), GameRecord { seed, ..GameRecord::default() }),
        };
        if let Some(error) = error {
            (record.outcome, record.reason) = (GameEnd::Error, error.message.clone());
            record.error = Some(error.note(format!("in the game with seed {seed}")));
        }
        record
    }

    fn record_of(&self, game: &Game, seed: u64) -> GameRecord {
        let state = game.state();
        GameRecord {
            seed,
            outcome: match state.outcome() {
                Outcome::Running => GameEnd::Unfinished,
                Outcome::Won => GameEnd::Won,
                Outcome::Lost => GameEnd::Lost,
                Outcome::Drawn => GameEnd::Drawn,
            },
            reason: state.ending.as_ref().map(|ending| ending.reason.to_string()).unwrap_or_default(),
            ticks: state.tick,
            moves: game.moves(),
            variables: state.values.iter().map(|value| value_to_json(value, &self.setup.rules)).collect(),
            last_row: self.columns.as_ref().map(|columns| columns.row(game)).unwrap_or_default(),
            ..GameRecord::default()
        }
    }
}
