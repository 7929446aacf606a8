//! `simulate`: plays many games for each value of a sweep, and writes their totals, rows, replays and chart.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use crate::batch::{SeriesColumns, Simulation, Summary, SweepPoint, draw_chart};
use crate::cli::arguments::{KeepFilter, SimulateArgs, sweep_values};
use crate::cli::output::{
    CommandResult, Console, CsvFile, RecordFolder, ReplayNames, RowFile, SweptValue, check_can_create, check_outputs,
    chosen_columns, fail, input_files, progress_bar,
};
use crate::pack::Setting;
use crate::play::default_bot_ticks;
use crate::source::Diagnostic;
use crate::storage::{real_path, write_atomically};
use crate::system::{terminal, thread_count};

/// After this many script errors, further ones show only in the totals and the rows.
const MAX_ERRORS_SHOWN: u64 = 20;

pub fn simulate(args: &SimulateArgs, console: &mut Console) -> CommandResult {
    let SweepPlan { simulations, inputs, replay_names } = load_sweep(args, console)?;
    console.flush_report();
    let mut replays = args.record.as_ref().map(|path| RecordFolder::create(path, replay_names, &inputs)).transpose()?;
    if let Some(chart) = &args.chart {
        check_can_create(chart)?;
    }
    let mut rows = args.rows.as_deref().map(RowFile::create).transpose()?;
    let (_, first) = &simulations[0];
    let mut series = create_series(args, first)?;
    replays.iter_mut().try_for_each(|folder| folder.clear(&mut console.report))?;
    let mut points = Vec::new();
    let games = args.games.saturating_mul(simulations.len() as u64);
    let progress = progress_bar("{bar:40} {pos}/{len} games, {eta} to go", games);
    let mut errors = 0;
    for (point, (swept, simulation)) in simulations.iter().enumerate() {
        let mut summary = Summary::default();
        let print = |lines: &[String]| progress.suspend(|| terminal::print_lines(lines));
        let time = simulation.run(print, |game| -> CommandResult {
            summary.add(&game);
            progress.inc(1);
            errors += u64::from(game.error.is_some());
            if let Some(error) = &game.error
                && errors <= MAX_ERRORS_SHOWN
            {
                progress.suspend(|| terminal::print_report(&error.clone().into()));
            }
            if let Some(file) = &mut rows {
                file.write(&game, swept, &simulation.setup.rules)?;
            }
            if let Some(file) = &mut series {
                let leading: Vec<_> = swept.iter().map(|(_, value)| value.clone()).chain([json!(game.seed)]).collect();
                simulation.for_each_row(&game, |row| file.write_row(leading.iter().chain(row)))?;
            }
            let filters = [KeepFilter::Seed(game.seed), KeepFilter::Outcome(game.outcome)];
            let is_kept = args.keep.is_empty() || filters.iter().any(|filter| args.keep.contains(filter));
            if is_kept && let (Some(folder), Some(replay)) = (&mut replays, game.replay) {
                folder.write(point, game.seed, *replay)?;
            }
            Ok(())
        })?;
        summary.seconds = time.as_secs_f64();
        let text = if args.json {
            let mut totals = summary.to_json();
            if let Some((key, value)) = swept {
                totals["sweep"] = json!({ key: value });
            }
            totals.to_string()
        } else {
            swept.as_ref().map_or(summary.to_string(), |(key, value)| format!("{key} = {value}\n{summary}\n"))
        };
        progress.suspend(|| writeln!(console.out, "{text}").and_then(|()| console.out.flush()))?;
        points.extend(swept.clone().map(|(_, value)| SweepPoint { value, summary }));
    }
    progress.finish_and_clear();
    if let Some(folder) = replays {
        folder.finish(&mut console.report);
    }
    rows.map(RowFile::finish).transpose()?;
    series.map(CsvFile::finish).transpose()?;
    write_chart(args, first, &points)?;
    if errors > 0 { fail(format!("a script failed in {errors} of the games")) } else { Ok(()) }
}

struct SweepPlan {
    simulations: Vec<(SweptValue, Simulation)>,
    /// The files that any point of the sweep reads, which `--record` must not overwrite.
    inputs: Vec<PathBuf>,
    replay_names: ReplayNames,
}

/// Loads every point of the sweep first, so that a bad value shows before any time is spent.
fn load_sweep(args: &SimulateArgs, console: &mut Console) -> CommandResult<SweepPlan> {
    let first_seed = args.game.seed.unwrap_or(0);
    let Some(last_seed) = first_seed.checked_add(args.games - 1) else {
        return fail("the seeds would run past the largest seed, 2^64 - 1");
    };
    let mut options = args.game.load_options(Some(&args.bot));
    let (files, rules) = options.rules(&mut console.report)?;
    let points = match &args.sweep {
        Some((key, values)) => {
            if key != Setting::MAP {
                rules.setting(key).map_err(|cause| Diagnostic::error(format!("--sweep: {cause}")))?;
            }
            sweep_values(values)?.into_iter().map(|value| Some((key.clone(), value))).collect()
        }
        None => vec![None],
    };
    let sweep_points = if args.sweep.is_some() { Some(points.len() as u64) } else { None };
    let replay_names = ReplayNames::of_seeds(first_seed..=last_seed, sweep_points);
    let has_columns = args.series.is_some() || args.chart.is_some();
    let columns = if has_columns { Some(chosen_columns(&args.columns, &rules)?) } else { None };
    let files_named = [&args.rows, &args.series, &args.chart];
    let replays = files_named.map(|file| replay_named_like(file, &replay_names, args));
    let outputs: Vec<_> = files_named.into_iter().chain([&args.record]).chain(&replays).collect();
    let threads = thread_count(args.threads);
    let mut inputs = Vec::new();
    let load_point = |swept: SweptValue| {
        if let Some((key, value)) = &swept {
            options.choices.choose(key, &value.to_string());
        }
        let compiled = options.load_with(&files, &rules, &mut console.report)?;
        check_outputs(&outputs, None, &options, &compiled)?;
        if args.record.as_ref().is_some_and(|folder| real_path(folder).is_dir()) {
            inputs.extend(input_files(&options, &compiled));
        }
        console.report.extend(compiled.lint().into_warnings());
        let simulation = Simulation {
            setup: compiled.setup.clone(),
            options: compiled.options().clone(),
            threads,
            first_seed,
            games: args.games,
            ticks: args.ticks.unwrap_or(default_bot_ticks(rules.clock)),
            record: args.record.is_some(),
            columns: columns.clone(),
            keeps_series: args.series.is_some(),
        };
        Ok((swept, simulation))
    };
    let simulations = points.into_iter().map(load_point).collect::<CommandResult<_>>()?;
    Ok(SweepPlan { simulations, inputs, replay_names })
}

/// If `other` is named like a replay, returns the path that `--record` would give that replay, to check for a clash.
fn replay_named_like(other: &Option<PathBuf>, names: &ReplayNames, args: &SimulateArgs) -> Option<PathBuf> {
    let name = other.as_ref()?.file_name()?.to_str().filter(|name| names.parse(name).is_some())?;
    Some(args.record.as_ref()?.join(name))
}

fn create_series<'a>(args: &'a SimulateArgs, simulation: &Simulation) -> Result<Option<CsvFile<'a>>, Diagnostic> {
    let (Some(path), Some(columns)) = (&args.series, &simulation.columns) else { return Ok(None) };
    let swept = args.sweep.iter().map(|(key, _)| format!("set.{key}"));
    CsvFile::for_series(path, &swept.chain(["seed".to_owned()]).collect::<Vec<_>>(), columns).map(Some)
}

fn write_chart(args: &SimulateArgs, simulation: &Simulation, points: &[SweepPoint]) -> Result<(), Diagnostic> {
    let (Some(path), Some((key, _))) = (&args.chart, &args.sweep) else { return Ok(()) };
    let title = format!("{}: {} games a point, with 95% intervals", simulation.setup.rules.title, args.games);
    let chosen = if args.columns.is_empty() { None } else { simulation.columns.as_ref() };
    let columns: Vec<&str> = chosen.into_iter().flat_map(SeriesColumns::names).collect();
    let svg = draw_chart(&title, key, &columns, points).map_err(|error| Diagnostic::cannot_write(path, error))?;
    write_atomically(path, svg.as_bytes())
}
