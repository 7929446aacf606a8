//! `solve`: one level or all of them, with progress and replays.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::console::{Console, Done, Stop, progress_bar};
use super::loading::load;
use super::outputs::{check_outputs, check_place, check_record_folder};
use super::solve_args::SolveArgs;
use super::solve_output::{TABLE_HEADING, Totals, json_of, json_of_unplayable, paragraph, row, row_of_unplayable};
use crate::batch::{LevelResult, Search, Solving, expect_turns};
use crate::game::CompiledGame;
use crate::limits;
use crate::pack::{Setup, SetupPlan};
use crate::play::{LevelBook, Recipe};
use crate::search::{Progress, Request};
use crate::source::{Diagnostic, Report};
use crate::storage::write_replay;
use crate::system::{memory_that_fits, terminal, thread_count};

const TIME_BETWEEN_NEWS: Duration = Duration::from_millis(100);

pub fn solve(args: &SolveArgs, console: &mut Console) -> Done {
    let recipe = args.game.recipe(None);
    let request = Request {
        wants_shortest: args.shortest,
        is_unaided: args.unaided,
        is_for_whole_game: args.whole_game,
        most_bytes: (args.memory as usize).saturating_mul(limits::MIB).min(memory_that_fits()),
    };
    let solving = Solving {
        search: Search { request, most_time: args.seconds, threads: thread_count(args.threads) },
        seed: args.game.seed.unwrap_or(0),
        record: args.record.is_some(),
    };
    if args.all { solve_all(args, &recipe, &solving, console) } else { solve_one(args, &recipe, &solving, console) }
}

fn solve_one(args: &SolveArgs, recipe: &Recipe, solving: &Solving, console: &mut Console) -> Done {
    let compiled = load(recipe, console)?;
    expect_turns(&compiled.setup.rules)?;
    check_outputs(&[&args.record], None, recipe, &compiled)?;
    if let Some(path) = &args.record {
        check_place(path)?;
    }
    console.flush_report();
    let bar = progress_bar("{spinner} {elapsed}: {msg}", 0);
    let mut shown = Instant::now();
    let result = solving.solve(&compiled, |Progress { positions, bytes, .. }| {
        if shown.elapsed() > TIME_BETWEEN_NEWS {
            shown = Instant::now();
            bar.set_message(format!("{} positions in {} MiB", HumanCount(positions), bytes / limits::MIB));
            bar.tick();
        }
    });
    bar.finish_and_clear();
    let result = result?;
    let text = if args.json { json_of(&result).to_string() } else { paragraph(&result) };
    let printed = writeln!(console.out, "{text}").and_then(|()| console.out.flush());
    if let Some(error) = result.answer.wrong_help() {
        console.report.add(error.into_warning());
    }
    if let Some(path) = &args.record {
        record(&result, path, &mut console.report)?;
    }
    printed?;
    match result.fault {
        Some(fault) if args.record.is_some() => Err(fault.note("the replay stops before any turn that fails").into()),
        Some(fault) => Err(fault.into()),
        None => Ok(()),
    }
}

fn record(result: &LevelResult, path: &Path, report: &mut Report) -> Result<(), Diagnostic> {
    match &result.replay {
        Some(replay) => write_replay(path, replay),
        None => {
            report.add(Diagnostic::warning("there is no solution to record, so no replay was written"));
            Ok(())
        }
    }
}

fn solve_all(args: &SolveArgs, recipe: &Recipe, solving: &Solving, console: &mut Console) -> Done {
    let levels = open_levels(args, recipe, console)?;
    console.flush_report();
    if let Some(folder) = &args.record {
        if folder.is_file() {
            return Err(
                Diagnostic::cannot_write(folder, "it is a file, but with --all, --record names a folder").into()
            );
        }
        std::fs::create_dir_all(folder).map_err(|error| Diagnostic::cannot_write(folder, error))?;
    }
    if !args.json {
        writeln!(console.out, "{TABLE_HEADING}")?;
    }
    let began = Instant::now();
    let bar = progress_bar("{bar:40} {pos}/{len} levels, {elapsed}", levels.count() as u64);
    bar.enable_steady_tick(TIME_BETWEEN_NEWS);
    let mut totals = Totals::default();
    solving.solve_all(&levels, |level, result| -> Done {
        totals.add(&result);
        let line = match (&result, args.json) {
            (Ok(result), true) => json_of(result).to_string(),
            (Ok(result), false) => row(result),
            (Err(fault), true) => json_of_unplayable(level, fault).to_string(),
            (Err(_), false) => row_of_unplayable(level),
        };
        bar.inc(1);
        bar.suspend(|| writeln!(console.out, "{line}").and_then(|()| console.out.flush()))?;
        let remark = match &result {
            Err(fault) | Ok(LevelResult { fault: Some(fault), .. }) => Some(fault.clone()),
            Ok(result) => result.answer.wrong_help().map(Diagnostic::into_warning),
        };
        if let Some(remark) = remark {
            let message = format!("level {level}: {}", remark.message);
            bar.suspend(|| terminal::report(&Diagnostic { message, ..remark }.into()));
        }
        if let (Some(folder), Ok(LevelResult { replay: Some(replay), .. })) = (&args.record, result) {
            write_replay(&folder.join(format!("level-{level}.json")), &replay)?;
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    if !args.json {
        writeln!(console.out, "{}", totals.summary(began.elapsed()))?;
    }
    if totals.errors > 0 { Err(Stop::Reported) } else { Ok(()) }
}

/// An error in the settings stops the command. One in a level, even the first, must not keep the others from being solved.
fn open_levels(args: &SolveArgs, recipe: &Recipe, console: &mut Console) -> Result<LevelBook, Stop> {
    let (files, rules) = recipe.rules(&mut console.report)?;
    expect_turns(&rules)?;
    let plan = SetupPlan::new(&files, &*recipe.platform.user_files, &rules, &recipe.choices, &mut console.report)?;
    console.report.check()?;
    let mut report_of_chosen_level = Report::default();
    let setup = recipe.setup(&files, &rules, &mut report_of_chosen_level);
    // Without a map or such a level, no row of the table would report what is wrong.
    let has_row = plan.collection().is_ok_and(|it| it.is_some_and(|it| (1..=it.level_count()).contains(&plan.level())));
    if setup.is_err() && !has_row {
        console.report.extend(report_of_chosen_level);
        console.report.check()?;
    }
    let setup = Arc::new(setup.unwrap_or_else(|_| Setup::placeholder(&files, &rules)));
    let compiled = CompiledGame::unchecked(setup.clone(), recipe.options_without_bot(), &mut console.report)?;
    if let Some(folder) = &args.record {
        check_record_folder(folder, |name| name.starts_with("level-") && name.ends_with(".json"), recipe, &compiled)?;
    }
    compiled.check_bindings(&mut console.report);
    console.report.check()?;
    console.report.extend(compiled.lint().into_warnings());
    Ok(LevelBook::open(recipe, &setup)?)
}
