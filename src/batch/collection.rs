//! Solves a level, or every level of a collection side by side.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use super::solving::Search;
use crate::game::{CompiledGame, Game};
use crate::play::{LevelCatalogue, Replay};
use crate::search::{SearchProgress, SearchResult, SolveRequest};
use crate::source::{Diagnostic, Report};
use crate::system::{run_job, script_thread};

pub struct Solving {
    pub search: Search,
    pub seed: u64,
    /// Whether a level that is won, or fails, comes with a replay.
    pub record: bool,
}

pub struct LevelResult {
    /// From 1.
    pub level: usize,
    pub title: String,
    pub answer: SearchResult,
    /// The answer's inputs, as the words of an input file.
    pub words: String,
    pub fault: Option<Diagnostic>,
    pub time: Duration,
    pub replay: Option<Box<Replay>>,
}

impl Solving {
    pub fn solve(&self, compiled: &CompiledGame, show: impl FnMut(SearchProgress)) -> Result<LevelResult, Diagnostic> {
        let setup = &compiled.setup;
        let game = run_job(|| Game::start(compiled, self.seed).result)?;
        let (answer, time) = self.search.run(&game, show);
        let replay = if self.record && answer.has_a_way() {
            Some(Box::new(run_job(|| Replay::of_inputs(game, self.seed, &answer.inputs))))
        } else {
            None
        };
        Ok(LevelResult {
            level: setup.level(),
            title: setup.map.as_ref().map(|map| map.title.clone()).unwrap_or_default(),
            words: answer.words(&setup.rules),
            fault: answer.fault(&setup.rules),
            answer,
            time,
            replay,
        })
    }

    /// Hands over each level's number and result in order. The levels under way share the threads and the memory.
    pub fn solve_all<E: From<Diagnostic>>(
        &self,
        levels: &LevelCatalogue,
        mut each: impl FnMut(usize, Result<LevelResult, Diagnostic>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Search { request, threads, .. } = self.search;
        let workers = threads.min(levels.count());
        let request = SolveRequest { max_bytes: request.max_bytes / workers, ..request };
        let alone = Solving { search: Search { request, threads: threads / workers, ..self.search }, ..*self };
        let next = AtomicUsize::new(1);
        let (sender, results) = mpsc::channel();
        let work = |sender: mpsc::Sender<_>| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for level in numbers.take_while(|&level| level <= levels.count()) {
                let result = run_job(|| load(levels, level)).and_then(|compiled| alone.solve(&compiled, |_| {}));
                if sender.send((level, result)).is_err() {
                    return;
                }
            }
        };
        let mut done = 0;
        std::thread::scope(|scope| {
            for sender in vec![sender; workers] {
                _ = script_thread().spawn_scoped(scope, || work(sender));
            }
            let mut waiting = BTreeMap::new();
            for (level, result) in results {
                waiting.insert(level, result);
                while let Some(result) = waiting.remove(&(done + 1)) {
                    done += 1;
                    each(done, result)?;
                }
            }
            Ok::<(), E>(())
        })?;
        if done < levels.count() {
            return Err(Diagnostic::error("no thread could be started for the levels").into());
        }
        Ok(())
    }
}

fn load(levels: &LevelCatalogue, level: usize) -> Result<CompiledGame, Diagnostic> {
    Report::first_error_of(|report| levels.compile(levels.setup_of(level, report)?, report))
}
