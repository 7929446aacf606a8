//! Checks every level of a collection, and draws the start of every level and map.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::trial_drawing::TrialDrawing;
use crate::game::{CompiledGame, Game};
use crate::pack::{Choices, MapChoice, Rules, Setup, SetupPlan, spans_of_data, stray_data};
use crate::play::LoadOptions;
use crate::script::{RuntimeOptions, is_past_memory_limit};
use crate::source::{Diagnostic, Report, Reported, TextFile};
use crate::view::RenderAssets;

/// The time limit for all the collections of one pack. A file can hold so many levels that they would take hours.
const MAX_CHECK_TIME: Duration = Duration::from_secs(30);

/// How many levels a map file has, and how many of them there was time to check.
pub struct LevelCount {
    pub read: usize,
    pub checked: usize,
}

/// Checks the levels of the chosen map and of the maps that the menu offers. Returns the count for the chosen map.
pub fn check_levels(
    options: &LoadOptions,
    setup: &Setup,
    assets: Option<&RenderAssets>,
    report: &mut Report,
) -> Option<LevelCount> {
    let runtime = RuntimeOptions { reuse: true, ..options.runtime_options_without_bot() };
    let drawing = assets.map(TrialDrawing::new);
    let mut checker = LevelChecker { drawing, runtime, began: Instant::now(), seen: Report::default() };
    let count = checker.check_map(options, setup, report);
    for choices in named_maps(&setup.rules) {
        checker.check_map(&options.with_choices(choices), setup, report);
    }
    count
}

/// Warns of misspelt level data and negative pars in the chosen map and in all the ruleset's named maps.
pub fn check_level_data(setup: &Setup, report: &mut Report) {
    let Setup { files, rules, .. } = setup;
    if rules.map.data.is_empty() {
        return;
    }
    let named = rules.maps.iter().flat_map(|map| &map.paths).filter_map(|path| files.read_text(&path.name).ok());
    for file in setup.listed_maps().map(|map| map.file.clone()).chain(named) {
        report.extend(Report { diagnostics: stray_data(&file, &rules.map) });
        report.extend(Report { diagnostics: negative_pars(&file, rules) });
    }
}

/// Warns of each par below 0 in a game that ranks by turns or time. A ranked variable may well be negative.
fn negative_pars(file: &Arc<TextFile>, rules: &Rules) -> Vec<Diagnostic> {
    let Some(par) = rules.par.filter(|_| rules.best.is_none()) else { return Vec::new() };
    let name = &rules.map.data.all()[par.field].name;
    let negative = spans_of_data(file, &rules.map, name).into_iter().filter(|span| span.text().starts_with('-'));
    negative.map(|span| span.warning("no win can meet a par below 0; write 0 for a level without stars")).collect()
}

/// Whether a script has been stopped at the limit on memory. `check` then starts no more games.
pub fn has_run_out_of_memory(report: &Report) -> bool {
    report.errors().any(is_past_memory_limit)
}

/// The choices that start a game on each of the maps that the menu offers.
pub fn named_maps(rules: &Rules) -> impl Iterator<Item = Choices> {
    rules.starting_maps().into_iter().map(|name| Choices { map: Some(MapChoice::Named(name)), ..Choices::default() })
}

struct LevelChecker<'a> {
    /// This is `None` if the pack has errors that keep it from being drawn.
    drawing: Option<TrialDrawing<'a>>,
    runtime: RuntimeOptions,
    began: Instant,
    /// The diagnostics so far, without level numbers, so that a script's error is not repeated for every level.
    seen: Report,
}

impl LevelChecker<'_> {
    /// Checks the levels of the map that `options` choose. Returns their count if the game has collections.
    fn check_map(&mut self, options: &LoadOptions, setup: &Setup, report: &mut Report) -> Option<LevelCount> {
        self.draw_map_files(options, setup, report);
        setup.rules.map.levels.as_ref()?;
        // Errors in the choices themselves have already been reported.
        let plan = options.plan(&setup.files, &setup.rules, &mut Report::default()).ok()?;
        self.check_collection(&plan, options, report)
    }

    /// Draws the start of a map with one level, or of each file of a list. Other checks report one that does not load.
    fn draw_map_files(&mut self, options: &LoadOptions, default: &Setup, report: &mut Report) {
        let (Setup { files, rules, .. }, Some(drawing)) = (default, &mut self.drawing) else { return };
        let Ok(setup) = options.setup(files, rules, &mut Report::default()) else { return };
        let is_list = setup.map_set.is_list();
        if !is_list && setup.level_count() > 1 {
            return;
        }
        for level in (1..=setup.level_count()).take_while(|_| self.began.elapsed() <= MAX_CHECK_TIME) {
            if has_run_out_of_memory(report) {
                return;
            }
            let mut diagnostics = Report::default();
            let at_level = if is_list { options.at_level(level, &setup) } else { options.clone() };
            if let Ok(setup) = at_level.setup(files, rules, &mut Report::default())
                && let Ok(game) = start(setup, &self.runtime, &mut diagnostics)
            {
                drawing.try_level_start(&game, &name_of_level(level, options), report);
            }
            if has_run_out_of_memory(&diagnostics) {
                report.extend(diagnostics);
            }
        }
    }

    /// Loads and starts every level, beginning at the chosen one. Returns `None` if the map cannot be split up.
    fn check_collection(&mut self, plan: &SetupPlan, options: &LoadOptions, report: &mut Report) -> Option<LevelCount> {
        let collection = plan.collection().ok()??;
        let read = collection.level_count();
        if read == 1 {
            return Some(LevelCount { read, checked: 1 });
        }
        let first = plan.level().clamp(1, read);
        for (checked, level) in (first..=read).chain(1..first).enumerate() {
            if has_run_out_of_memory(report) {
                return Some(LevelCount { read, checked });
            }
            if self.began.elapsed() > MAX_CHECK_TIME {
                let message = format!("only {checked} of {read} levels were checked in {} s", MAX_CHECK_TIME.as_secs());
                report.add(Diagnostic::warning(message).note(format!("continue with --set level={level}")));
                return Some(LevelCount { read, checked });
            }
            let mut diagnostics = Report::default();
            let setup = plan.setup_of_level(&collection, level, &mut diagnostics);
            let started = setup.and_then(|setup| start(setup, &self.runtime, &mut diagnostics));
            self.add_new(diagnostics, level, report);
            if let (Ok(game), Some(drawing)) = (started, &mut self.drawing) {
                drawing.try_level_start(&game, &name_of_level(level, options), report);
            }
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

fn start(setup: Setup, runtime: &RuntimeOptions, report: &mut Report) -> Result<Game, Reported> {
    let compiled = CompiledGame::prepare(Arc::new(setup), runtime.clone(), report)?;
    report.add_if_err(Game::start(&compiled, 0).result)
}

/// How a note names a level, such as "level 2 with --map hard".
fn name_of_level(level: usize, options: &LoadOptions) -> String {
    match &options.choices.map {
        Some(MapChoice::Named(name)) => format!("level {level} with --map {name}"),
        _ => format!("level {level}"),
    }
}
