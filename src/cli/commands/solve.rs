//! `solve`: solves one level or all of them, shows the progress, and writes replays.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::packs::load_game;
use crate::batch::{LevelResult, LevelSolver, TimedSearch, require_turn_based};
use crate::cli::arguments::SolveArgs;
use crate::cli::output::{
    CommandError, CommandResult, Console, RecordFolder, ReplayNames, SOLVE_COMMAND, SolveTotals, TABLE_HEADING,
    check_can_create, check_outputs, input_files, progress_bar, remove_replay, result_json, result_paragraph,
    result_row, unplayable_json, unplayable_row,
};
use crate::game::CompiledGame;
use crate::limits;
use crate::pack::Setup;
use crate::play::{LevelCatalogue, LoadOptions, Replay};
use crate::search::{SearchProgress, SolveRequest};
use crate::source::{Diagnostic, Report, show_path};
use crate::storage::{is_recorded_by, write_replay_by};
use crate::system::{max_search_bytes, terminal, thread_count};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub fn solve(args: &SolveArgs, console: &mut Console) -> CommandResult {
    let options = args.game.load_options(None);
    let request = SolveRequest {
        wants_shortest: args.shortest,
        is_unaided: args.unaided,
        is_for_whole_game: args.whole_game,
        max_bytes: (args.memory as usize).saturating_mul(limits::MIB).min(max_search_bytes()),
    };
    let solver = LevelSolver {
        search: TimedSearch { request, max_time: args.seconds, threads: thread_count(args.threads) },
        seed: args.game.seed.unwrap_or(0),
        record: args.record.is_some(),
    };
    if args.all { solve_all(args, &options, &solver, console) } else { solve_one(args, &options, &solver, console) }
}

fn solve_one(args: &SolveArgs, options: &LoadOptions, solver: &LevelSolver, console: &mut Console) -> CommandResult {
    let compiled = load_game(options, console)?;
    require_turn_based(&compiled.setup.rules)?;
    check_outputs(&[&args.record], None, options, &compiled)?;
    if let Some(path) = &args.record {
        check_can_create(path)?;
    }
    console.flush_report();
    let bar = progress_bar("{spinner} {elapsed}: {msg}", 0);
    let mut shown = Instant::now();
    let result = solver.solve(&compiled, |SearchProgress { positions, bytes, .. }| {
        if shown.elapsed() > PROGRESS_INTERVAL {
            shown = Instant::now();
            bar.set_message(format!("{} positions in {} MiB", HumanCount(positions), bytes / limits::MIB));
            bar.tick();
        }
    });
    bar.finish_and_clear();
    let result = result?;
    let text = if args.json { result_json(&result).to_string() } else { result_paragraph(&result) };
    let printed = writeln!(console.out, "{text}").and_then(|()| console.out.flush());
    if let Some(error) = result.answer.heuristics_error() {
        console.report.add(error.into_warning());
    }
    if let Some(path) = &args.record {
        record_solution(&result, path, &mut console.report)?;
    }
    printed?;
    match result.error {
        Some(error) if args.record.is_some() => Err(error.note("the replay stops before any turn that fails").into()),
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}

fn record_solution(result: &LevelResult, path: &Path, report: &mut Report) -> Result<(), Diagnostic> {
    if let Some(replay) = &result.replay {
        return write_replay_by(path, Replay::clone(replay), SOLVE_COMMAND);
    }
    let mut warning = Diagnostic::warning("there is no solution to record, so no replay was written");
    if path.is_file() && is_recorded_by(path, SOLVE_COMMAND) {
        let removed = format!("removed {}, which was left from an earlier run", show_path(path));
        warning = warning.note(remove_replay(path)?.unwrap_or(removed));
    } else if path.is_file() {
        warning = warning.note(format!("{} is not from `solve`, and was left as it is", show_path(path)));
    }
    report.add(warning);
    Ok(())
}

fn solve_all(args: &SolveArgs, options: &LoadOptions, solver: &LevelSolver, console: &mut Console) -> CommandResult {
    let (levels, compiled) = open_levels(options, console)?;
    console.flush_report();
    let mut replays = None;
    if let Some(path) = &args.record {
        if path.is_file() {
            return Err(Diagnostic::cannot_write(path, "it is a file, but with --all, --record names a folder").into());
        }
        let names = ReplayNames::of_levels(levels.count() as u64);
        let mut folder = RecordFolder::create(path, names, &input_files(options, &compiled))?;
        folder.clear(&mut console.report)?;
        replays = Some(folder);
    }
    if !args.json {
        writeln!(console.out, "{TABLE_HEADING}")?;
    }
    let began = Instant::now();
    let bar = progress_bar("{bar:40} {pos}/{len} levels, {elapsed}", levels.count() as u64);
    bar.enable_steady_tick(PROGRESS_INTERVAL);
    let mut totals = SolveTotals::default();
    solver.solve_all(&levels, |level, result| -> CommandResult {
        totals.add(&result);
        let line = match (&result, args.json) {
            (Ok(result), true) => result_json(result).to_string(),
            (Ok(result), false) => result_row(result),
            (Err(error), true) => unplayable_json(level, error).to_string(),
            (Err(_), false) => unplayable_row(level),
        };
        bar.inc(1);
        bar.suspend(|| writeln!(console.out, "{line}").and_then(|()| console.out.flush()))?;
        let remark = match &result {
            Err(error) | Ok(LevelResult { error: Some(error), .. }) => Some(error.clone()),
            Ok(result) => result.answer.heuristics_error().map(Diagnostic::into_warning),
        };
        if let Some(remark) = remark {
            let message = format!("level {level}: {}", remark.message);
            bar.suspend(|| terminal::print_report(&Diagnostic { message, ..remark }.into()));
        }
        if let (Some(folder), Ok(LevelResult { replay: Some(replay), .. })) = (&mut replays, result) {
            folder.write(0, level as u64, *replay)?;
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    if !args.json {
        writeln!(console.out, "{}", totals.summary(began.elapsed()))?;
    }
    if let Some(folder) = replays {
        folder.finish(&mut console.report);
    }
    if totals.errors > 0 { Err(CommandError::Reported) } else { Ok(()) }
}

/// Opens the levels for `--all`. An error in the settings stops the command, but an error in a level, even the first,
/// must not keep the others from being solved.
fn open_levels(options: &LoadOptions, console: &mut Console) -> CommandResult<(LevelCatalogue, CompiledGame)> {
    let (files, rules) = options.rules(&mut console.report)?;
    require_turn_based(&rules)?;
    let plan = options.plan(&files, &rules, &mut console.report)?;
    console.report.ok_if_no_errors()?;
    let mut report_of_chosen_level = Report::default();
    let setup = options.setup(&files, &rules, &mut report_of_chosen_level);
    // If the map or the chosen level is missing, no row of the table would report the error.
    let has_row = matches!(plan.collection(), Ok(Some(levels)) if (1..=levels.level_count()).contains(&plan.level()));
    if setup.is_err() && !has_row {
        console.report.extend(report_of_chosen_level);
        console.report.ok_if_no_errors()?;
    }
    let setup = Arc::new(setup.unwrap_or_else(|_| Setup::stub(&files, &rules)));
    let compiled = CompiledGame::unchecked(setup.clone(), options.runtime_options_without_bot(), &mut console.report)?;
    compiled.check_bindings(&mut console.report);
    console.report.ok_if_no_errors()?;
    console.report.extend(compiled.lint().into_warnings());
    Ok((LevelCatalogue::open(options, &setup)?, compiled))
}
