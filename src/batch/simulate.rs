//! Plays a range of seeds on many threads. Each game depends on its seed alone.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::series::{Columns, Row};
use crate::api::{Action, Error, Pack};
use crate::game::{Game, InputLog, value_to_json};
use crate::pack::Setup;
use crate::play::{Bot, HashChecks, Replay};
use crate::script::RuntimeOptions;
use crate::source::Diagnostic;
use crate::system::{give_way, run_job, script_thread};
use crate::world::{Input, Outcome};
use crate::{api, limits};

/// Of one game's series that waits to be handed over.
const MAX_KEPT_ENTRIES: usize = 200_000;

pub struct Simulation {
    pub setup: Arc<Setup>,
    pub options: RuntimeOptions,
    pub threads: usize,
    pub first_seed: u64,
    pub games: u64,
    pub ticks: u64,
    /// Whether each record comes with its game's replay.
    pub record: bool,
    /// Those of each record's `last_row`.
    pub columns: Option<Columns>,
    /// Whether `each_row` will be called, so that the rows are worth keeping.
    pub keeps_series: bool,
}

/// How one game went.
#[derive(Debug)]
pub struct GameRecord {
    pub seed: u64,
    outcome: Outcome,
    reason: String,
    pub ticks: u64,
    pub moves: u64,
    pub variables: Vec<serde_json::Value>,
    /// Empty without columns.
    pub last_row: Row,
    /// `None` when it was not kept.
    series: Option<Vec<Row>>,
    pub error: Option<Diagnostic>,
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

impl GameRecord {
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

/// A game that waits for its turn to be handed over.
struct Played {
    number: u64,
    record: GameRecord,
    /// `None` when it printed too much to be kept.
    printed: Option<Vec<String>>,
}

impl Simulation {
    /// Hands over the prints and the record of each game, in order of seed. Gives the time from when the first thread had
    /// compiled its scripts.
    pub fn run<E: From<Diagnostic>>(
        &self,
        print: impl Fn(&[String]),
        mut each: impl FnMut(GameRecord) -> Result<(), E>,
    ) -> Result<Duration, E> {
        let next = AtomicU64::new(0);
        let began = std::sync::OnceLock::new();
        let (sender, records) = mpsc::sync_channel(64);
        let work = |sender: mpsc::SyncSender<Vec<Played>>| {
            let Some(pack) = run_job(|| self.compile()) else { return };
            let mut batch = Vec::new();
            let mut sent = *began.get_or_init(Instant::now);
            for number in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&number| number < self.games)
            {
                batch.push(run_job(|| self.play_quietly(&pack, number)));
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
            for sender in vec![sender; self.threads.min(self.games.try_into().unwrap_or(usize::MAX))] {
                // Fewer threads than asked for give the same results.
                _ = script_thread().spawn_scoped(scope, || work(sender));
            }
            let mut waiting = BTreeMap::new();
            for batch in records {
                waiting.extend(batch.into_iter().map(|played| (played.number, played)));
                while let Some(Played { record, printed, .. }) = waiting.remove(&done) {
                    match printed {
                        Some(lines) if lines.is_empty() => {}
                        Some(lines) => print(&lines),
                        None => run_job(|| self.play_aloud(record.seed, &print)),
                    }
                    each(record)?;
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

    /// The game's series, from tick 0. One that was too long to keep is played again.
    pub fn each_row<E>(&self, record: &GameRecord, mut each: impl FnMut(&Row) -> Result<(), E>) -> Result<(), E> {
        if let Some(rows) = &record.series {
            return rows.iter().try_for_each(each);
        }
        let mut result = Ok(());
        run_job(|| {
            let (Some(pack), Some(columns)) = (self.compile(), &self.columns) else { return };
            self.play(
                &pack,
                record.seed,
                |_| {},
                |game| {
                    if result.is_ok() {
                        result = each(&columns.row(game));
                    }
                },
            );
        });
        result
    }

    fn compile(&self) -> Option<Pack> {
        Pack::for_this_thread(&self.setup, &self.options).ok()
    }

    fn play_quietly(&self, pack: &Pack, number: u64) -> Played {
        let mut printed = Some(Vec::new());
        let mut series = if self.keeps_series { Some(Vec::new()) } else { None };
        let keep_row = |game: &Game| {
            if let (Some(rows), Some(columns)) = (&mut series, &self.columns) {
                rows.push(columns.row(game));
                series.take_if(|rows| rows.len() * rows[0].len() > MAX_KEPT_ENTRIES);
            }
        };
        let keep_prints = |lines: &[String]| {
            if !lines.is_empty() {
                printed.take_if(|kept| kept.len() + lines.len() > limits::PRINTED_LINES);
                printed.iter_mut().for_each(|kept| kept.extend_from_slice(lines));
            }
        };
        let record = self.play(pack, self.first_seed + number, keep_prints, keep_row);
        Played { number, record: GameRecord { series, ..record }, printed }
    }

    /// A long game's prints could fill the memory while it waits, so it is played again when its turn has come.
    fn play_aloud(&self, seed: u64, print: impl Fn(&[String])) {
        let Some(pack) = self.compile() else { return };
        let print_any = |lines: &[String]| {
            if !lines.is_empty() {
                print(lines);
            }
        };
        self.play(&pack, seed, print_any, |_| {});
    }

    /// `watch` sees the start and every tick.
    fn play(
        &self,
        pack: &Pack,
        seed: u64,
        mut print: impl FnMut(&[String]),
        mut watch: impl FnMut(&Game),
    ) -> GameRecord {
        let mut inputs = InputLog::default();
        let mut checks = HashChecks::default();
        let started = pack.start(seed);
        print(started.as_ref().map_or_else(|error| &*error.printed, api::Game::printed));
        let mut play_out = |game: &mut api::Game| {
            let mut bot = Bot::of(&game.inner, seed);
            watch(&game.inner);
            while game.outcome() == api::Outcome::Running && game.tick() < self.ticks {
                give_way();
                let input = match &mut bot {
                    Some(bot) => bot.input(&game.inner).print_with(&mut print)?,
                    None => Input::default(),
                };
                if self.record {
                    checks.offer(&game.inner);
                    inputs.push(input, 1);
                }
                let stepped = game.step(Action::of(input, &self.setup.rules));
                print(game.printed());
                stepped.map_err(Error::into_diagnostic)?;
                watch(&game.inner);
            }
            Ok(())
        };
        let (error, game) = match started {
            Ok(mut game) => (play_out(&mut game).err(), Some(game.inner)),
            Err(error) => (Some(error.into_diagnostic()), None),
        };
        let state = game.as_ref().map(Game::state);
        let recorded = game.as_ref().filter(|_| self.record);
        GameRecord {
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
            last_row: self
                .columns
                .as_ref()
                .zip(game.as_ref())
                .map(|(columns, game)| columns.row(game))
                .unwrap_or_default(),
            series: None,
            error: error.map(|error| error.note(format!("in the game with seed {seed}"))),
            replay: recorded
                .map(|game| Box::new(Replay::new(&self.setup, seed, None, &inputs, checks.ending_with(game)))),
        }
    }
}
