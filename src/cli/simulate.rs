//! `simulate`: sweeps, progress, rows and totals.

use std::io::Write;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::args::{Keep, SimulateArgs};
use super::console::{Console, Done, Stop};
use super::outputs::check_outputs;
use super::rows::{RowFile, Swept};
use crate::batch::{Simulation, Summary, default_ticks};
use crate::pack::Setting;
use crate::source::Diagnostic;
use crate::storage::write_replay;
use crate::system::{terminal, threads_that_fit};

const MOST_SWEEP_VALUES: usize = 1_000;
/// Past this many, a script error shows only in the totals and the rows.
const MOST_ERRORS_SHOWN: u64 = 20;

pub fn simulate(args: &SimulateArgs, console: &mut Console) -> Done {
    let first_seed = args.game.seed.unwrap_or(0);
    first_seed
        .checked_add(args.games - 1)
        .ok_or_else(|| Diagnostic::error("the seeds would run past the largest, 2^64 - 1"))?;
    let simulations = plan(args, first_seed, console)?;
    console.flush_report();
    let mut rows = args.rows.as_deref().map(RowFile::create).transpose()?;
    if let Some(folder) = &args.record {
        std::fs::create_dir_all(folder).map_err(|error| Diagnostic::cannot_write(folder, error))?;
    }
    // It draws on standard error, and only when that is a terminal.
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} to go")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = ProgressBar::new(args.games.saturating_mul(simulations.len() as u64)).with_style(style);
    let mut errors = 0;
    for (point, (swept, simulation)) in simulations.iter().enumerate() {
        let mut summary = Summary::default();
        let print = |lines: &[String]| progress.suspend(|| terminal::lines(lines));
        let time = simulation.run(print, |game| -> Done {
            summary.add(&game);
            progress.inc(1);
            errors += u64::from(game.error.is_some());
            if let Some(error) = game.error.clone().filter(|_| errors <= MOST_ERRORS_SHOWN) {
                progress.suspend(|| terminal::report(&error.into()));
            }
            if let Some(file) = &mut rows {
                file.write(&game, swept, &simulation.setup.rules)?;
            }
            let is_kept = args.keep.is_empty()
                || [Keep::Seed(game.seed), Keep::Finish(game.finish())].iter().any(|which| args.keep.contains(which));
            if let Some((folder, replay)) = args.record.as_ref().zip(game.replay.filter(|_| is_kept)) {
                let prefix = swept.as_ref().map(|_| format!("sweep-{}-", point + 1)).unwrap_or_default();
                write_replay(&folder.join(format!("{prefix}seed-{}.json", game.seed)), &replay)?;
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
    }
    progress.finish_and_clear();
    rows.map(RowFile::finish).transpose()?;
    if errors > 0 { Err(Diagnostic::error(format!("a script failed in {errors} of the games")).into()) } else { Ok(()) }
}

/// Loads every point of the sweep first, so that a bad value shows before any time is spent.
fn plan(args: &SimulateArgs, first_seed: u64, console: &mut Console) -> Result<Vec<(Swept, Simulation)>, Stop> {
    let mut recipe = args.game.recipe(Some(&args.bot));
    let (files, rules) = recipe.rules(&mut console.report)?;
    let points = match &args.sweep {
        Some((key, values)) => {
            if key != Setting::MAP {
                rules.setting(key).map_err(|cause| Diagnostic::error(format!("--sweep: {cause}")))?;
            }
            sweep_values(values)?.into_iter().map(|value| Some((key.clone(), value))).collect()
        }
        None => vec![None],
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or(cores, |threads| threads as usize);
    let threads = threads.min(threads_that_fit());
    let simulation = |swept: Swept| {
        if let Some((key, value)) = &swept {
            recipe.choices.choose(key, &value.to_string());
        }
        let compiled = recipe.load_with(&files, &rules, &mut console.report)?;
        check_outputs(&[&args.rows, &args.record, &replay_named_like_rows(args)], None, &recipe, &compiled)?;
        console.report.extend(compiled.lint().into_warnings());
        let setup = compiled.setup.clone();
        let options = compiled.options().clone();
        let ticks = args.ticks.unwrap_or(default_ticks(rules.clock));
        Ok((
            swept,
            Simulation { setup, options, threads, first_seed, games: args.games, ticks, record: args.record.is_some() },
        ))
    };
    points.into_iter().map(simulation).collect()
}

/// Of all the replays that `--record` may write, the only one that could be the file of `--rows`.
fn replay_named_like_rows(args: &SimulateArgs) -> Option<PathBuf> {
    let name = args.rows.as_ref()?.file_name()?.to_str()?;
    let is_like_a_replay = (name.starts_with("seed-") || name.starts_with("sweep-")) && name.ends_with(".json");
    if is_like_a_replay { Some(args.record.as_ref()?.join(name)) } else { None }
}

/// `1..10` with both ends, JSON values between commas, or words between commas.
fn sweep_values(text: &str) -> Result<Vec<Value>, Diagnostic> {
    let range = text
        .split_once("..")
        .and_then(|(from, to)| Some(from.parse::<i64>().ok()?..=to.trim_start_matches('=').parse().ok()?));
    let values: Vec<Value> = match range {
        Some(range) => range.take(MOST_SWEEP_VALUES + 1).map(Value::from).collect(),
        None => {
            serde_json::from_str(&format!("[{text}]")).unwrap_or_else(|_| text.split(',').map(Value::from).collect())
        }
    };
    if !(1..=MOST_SWEEP_VALUES).contains(&values.len()) {
        return Err(Diagnostic::error(format!("--sweep takes 1 to {MOST_SWEEP_VALUES} values")));
    }
    Ok(values)
}
