//! The folder into which `solve --all` and `simulate` record. It holds the replays of the command's latest run only.

use std::collections::BTreeSet;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use crate::play::Replay;
use crate::source::{Diagnostic, Report, show_path};
use crate::storage::{
    is_in_old_format, is_progress_path, is_recorded_by, real_path, unused_numbered_name, write_replay_by,
};

// A command stores its name in its replays, and so recognises them later.
pub const SOLVE_COMMAND: &str = "solve";
const SIMULATE_COMMAND: &str = "simulate";

/// The names of the replays that one run may write: `level-3.json` for `solve --all`, and `seed-7.json` for `simulate`,
/// or `sweep-2-seed-7.json` at the second point of a sweep.
pub struct ReplayNames {
    command: &'static str,
    prefix: &'static str,
    /// The run's levels or seeds.
    numbers: RangeInclusive<u64>,
    sweep_points: Option<u64>,
}

impl ReplayNames {
    pub fn of_levels(count: u64) -> ReplayNames {
        ReplayNames { command: SOLVE_COMMAND, prefix: "level-", numbers: 1..=count, sweep_points: None }
    }

    pub fn of_seeds(seeds: RangeInclusive<u64>, sweep_points: Option<u64>) -> ReplayNames {
        ReplayNames { command: SIMULATE_COMMAND, prefix: "seed-", numbers: seeds, sweep_points }
    }

    /// The sweep's point and the level or seed in `name`, or `None` if no run of the command gives a replay that name.
    pub fn parse(&self, name: &str) -> Option<(Option<u64>, u64)> {
        let stem = name.strip_suffix(".json")?;
        if self.command == SIMULATE_COMMAND
            && let Some((point, seed)) = stem.split_once("-seed")
        {
            return Some((Some(number_after("sweep-", point)?), number_after("-", seed)?));
        }
        Some((None, number_after(self.prefix, stem)?))
    }

    fn may_write(&self, name: &str) -> bool {
        match (self.parse(name), self.sweep_points) {
            (Some((Some(point), seed)), Some(count)) => (1..=count).contains(&point) && self.numbers.contains(&seed),
            (Some((None, number)), None) => self.numbers.contains(&number),
            _ => false,
        }
    }
}

pub struct RecordFolder<'a> {
    path: &'a Path,
    names: ReplayNames,
    /// The replays of earlier runs that this run has not written again.
    stale: BTreeSet<PathBuf>,
}

impl<'a> RecordFolder<'a> {
    /// Creates the folder. Fails if the run would overwrite one of `inputs`, or any file but its own earlier replays.
    pub fn create(path: &'a Path, names: ReplayNames, inputs: &[PathBuf]) -> Result<RecordFolder<'a>, Diagnostic> {
        let refuse = |path: &Path, cause: &str| {
            Err(Diagnostic::cannot_write(path, format!("{cause}; record into another folder")))
        };
        if is_progress_path(path) {
            return refuse(path, "it is kept for your saves, results, settings, maps or drafts");
        }
        let cannot_write = |error| Diagnostic::cannot_write(path, error);
        std::fs::create_dir_all(path).map_err(cannot_write)?;
        let inputs: BTreeSet<PathBuf> = inputs.iter().map(|input| real_path(input)).collect();
        let (command, mut stale) = (names.command, BTreeSet::new());
        for entry in path.read_dir().map_err(cannot_write)? {
            let entry = entry.map_err(cannot_write)?;
            let (file, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            // On a disk that ignores case, writing `seed-1.json` would replace `Seed-1.json`.
            let lower_case = name.to_lowercase();
            let is_regular_file = entry.file_type().is_ok_and(|kind| kind.is_file());
            let is_alias = || is_regular_file && is_same_file(&file, path.join(&lower_case)).unwrap_or(false);
            let is_in_the_way = names.may_write(&lower_case) && (name == lower_case || is_alias());
            let is_earlier_replay = names.parse(&name).is_some() && is_regular_file && is_recorded_by(&file, command);
            if (is_in_the_way || is_earlier_replay) && inputs.contains(&real_path(&file)) {
                return refuse(&file, "this command reads it");
            }
            if is_earlier_replay {
                stale.insert(file);
            } else if is_in_the_way {
                return refuse(&file, &format!("it exists and is not a replay from an earlier `{command}`"));
            }
        }
        Ok(RecordFolder { path, names, stale })
    }

    /// Removes the earlier runs' replays. Call it before the first game, so that an interrupted run leaves no mixture.
    pub fn clear(&mut self, report: &mut Report) -> Result<(), Diagnostic> {
        for file in self.stale.clone() {
            if let Some(renamed) = remove_replay(&file)? {
                self.stale.remove(&file);
                report.add(Diagnostic::warning(renamed));
            }
        }
        Ok(())
    }

    /// Writes the replay of a level or a seed. `point` is the index of the sweep's value, if there is a sweep.
    pub fn write(&mut self, point: usize, number: u64, replay: Replay) -> Result<(), Diagnostic> {
        let sweep = if self.names.sweep_points.is_some() { format!("sweep-{}-", point + 1) } else { String::new() };
        let file = self.path.join(format!("{sweep}{}{number}.json", self.names.prefix));
        self.stale.remove(&file);
        write_replay_by(&file, replay, self.names.command)
    }

    /// Warns of the replays that were removed and not written again.
    pub fn finish(self, report: &mut Report) {
        let Some(first) = self.stale.first().map(|file| show_path(file)) else { return };
        report.add(Diagnostic::warning(match self.stale.len() {
            1 => format!("removed {first}, which was left from an earlier run"),
            count => format!("removed {count} replays that were left from an earlier run, such as {first}"),
        }));
    }
}

/// Removes a command's earlier replay. One in an old format may be a game that a person played, so it is only renamed,
/// and a message that says so is returned.
pub fn remove_replay(file: &Path) -> Result<Option<String>, Diagnostic> {
    let cannot_remove =
        |error: io::Error| Diagnostic::error(format!("cannot remove the earlier replay {}: {error}", show_path(file)));
    if !is_in_old_format(file) {
        return match std::fs::remove_file(file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot_remove(error)),
            _ => Ok(None),
        };
    }
    let new_name = unused_numbered_name(file, "old");
    std::fs::rename(file, &new_name).map_err(cannot_remove)?;
    Ok(Some(format!("renamed {} to {}, since it is from an earlier Gridling", show_path(file), show_path(&new_name))))
}

/// Reads the number after `prefix`, if it is written as a command would write it: `seed-7` but not `seed-07`.
fn number_after(prefix: &str, text: &str) -> Option<u64> {
    let digits = text.strip_prefix(prefix)?;
    digits.parse().ok().filter(|number: &u64| number.to_string() == digits)
}
