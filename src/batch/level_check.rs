//! Checks every level of a collection.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::game::{CompiledGame, Game};
use crate::pack::{Choices, MapChoice, Rules, Setup, SetupPlan, stray_data};
use crate::play::LoadOptions;
use crate::script::RuntimeOptions;
use crate::source::{Diagnostic, Report};

/// The time limit for all the collections of one pack. A file can hold so many levels that they would take hours.
const MAX_CHECK_TIME: Duration = Duration::from_secs(30);

/// How many levels a map file has, and how many of them there was time to check.
pub struct LevelCount {
    pub read: usize,
    pub checked: usize,
}

/// Checks the levels of the chosen map and of the maps that the menu offers. Returns the count for the chosen map.
pub fn check_levels(options: &LoadOptions, setup: &Setup, report: &mut Report) -> Option<LevelCount> {
    let runtime = RuntimeOptions { reuse: true, ..options.runtime_options_without_bot() };
    let mut checker = LevelChecker { runtime, began: Instant::now(), seen: Report::default() };
    let mut check = |options: &LoadOptions| {
        // Errors in the choices themselves have already been reported.
        checker.check(&options.plan(&setup.files, &setup.rules, &mut Report::default()).ok()?, report)
    };
    let count = check(options);
    for choices in named_maps(&setup.rules) {
        check(&options.with_choices(choices));
    }
    count
}

/// Warns of misspelt level data in the chosen map and in all the ruleset's named maps.
pub fn check_level_data(setup: &Setup, report: &mut Report) {
    let Setup { files, rules, .. } = setup;
    if rules.map.data.is_empty() {
        return;
    }
    let named = rules.maps.iter().flat_map(|map| &map.paths).filter_map(|path| files.read_text(&path.name).ok());
    for file in setup.listed_maps().map(|map| map.file.clone()).chain(named) {
        report.extend(Report { diagnostics: stray_data(&file, &rules.map) });
    }
}

/// The choices that start a game on each of the maps that the menu offers.
pub fn named_maps(rules: &Rules) -> impl Iterator<Item = Choices> {
    rules.starting_maps().into_iter().map(|name| Choices { map: Some(MapChoice::Named(name)), ..Choices::default() })
}

struct LevelChecker {
    runtime: RuntimeOptions,
    began: Instant,
    /// The diagnostics so far, without level numbers, so that a script's error is not repeated for every level.
    seen: Report,
}

impl LevelChecker {
    /// Loads and starts every level, beginning at the chosen one. Returns `None` if the map cannot be split up.
    fn check(&mut self, plan: &SetupPlan, report: &mut Report) -> Option<LevelCount> {
        let collection = plan.collection().ok()??;
        let read = collection.level_count();
        if read == 1 {
            return Some(LevelCount { read, checked: 1 });
        }
        let first = plan.level().clamp(1, read);
        for (checked, level) in (first..=read).chain(1..first).enumerate() {
            if self.began.elapsed() > MAX_CHECK_TIME {
                let message = format!("only {checked} of {read} levels were checked in {} s", MAX_CHECK_TIME.as_secs());
                report.add(Diagnostic::warning(message).note(format!("continue with --set level={level}")));
                return Some(LevelCount { read, checked });
            }
            let mut diagnostics = Report::default();
            if let Ok(setup) = plan.setup_of_level(&collection, level, &mut diagnostics) {
                _ = CompiledGame::prepare(Arc::new(setup), self.runtime.clone(), &mut diagnostics)
                    .and_then(|compiled| diagnostics.add_if_err(Game::start(&compiled, 0).result));
            }
            self.add_new(diagnostics, level, report);
        }
        Some(LevelCount { read, checked: read })
    }

    /// Adds the diagnostics that no earlier level had to `report`, with the level's number.
    fn add_new(&mut self, diagnostics: Report, level: usize, report: &mut Report) {
        for diagnostic in diagnostics.diagnostics {
            let is_the_same = |known: &Diagnostic| known.message == diagnostic.message && known.span == diagnostic.span;
            if self.seen.diagnostics.iter().any(is_the_same) {
                continue;
            }
            // The chosen level's diagnostics are in the report already, but without the level's number.
            report.diagnostics.retain(|known| !is_the_same(known));
            report.add(Diagnostic { message: format!("level {level}: {}", diagnostic.message), ..diagnostic.clone() });
            self.seen.add(diagnostic);
        }
    }
}
