//! `replay` and `compare`, which play a recording again without a window.

use std::io::Write;

use serde_json::json;

use super::packs::load_game;
use crate::cli::arguments::{CompareArgs, RecordingArgs, ReplayArgs};
use crate::cli::output::{CommandResult, Console, GameOutput, check_outputs, fail};
use crate::game::{CompiledGame, Difference};
use crate::pack::{Choices, Manifest, Setup};
use crate::play::{HistorySegment, LoadOptions, Replay, Rerun, RerunResult};
use crate::source::{Diagnostic, Report, show_path, unknown_name};
use crate::storage::{DataFolder, Disk, native_platform, read_replay};
use crate::system::terminal;

pub fn replay(args: &ReplayArgs, console: &mut Console) -> CommandResult {
    let (replay, options, compiled) = open_recording(&args.recording, console)?;
    if args.window.fullscreen || args.window.stats {
        console.report.add(Diagnostic::warning("--fullscreen and --stats do nothing without --watch"));
    }
    let outputs = [&args.show.png, &args.show.gif, &args.show.series];
    check_outputs(&outputs, Some(&args.recording.file), &options, &compiled)?;
    let (mut playback, events) = replay.play_back(&compiled).with_events(terminal::print_lines)?;
    let mut output = GameOutput::begin(&args.show, &mut playback.game, &events, console)?;
    let mut play_out = || -> CommandResult {
        while args.show.ticks.is_none_or(|last| playback.game.state().tick < last)
            && let (true, events) = playback.step().with_events(terminal::print_lines)?
        {
            output.tick(&playback.game, &events, console)?;
        }
        Ok(())
    };
    let result = play_out().and_then(|()| output.end(&playback.game, console));
    if (result.is_err() || playback.first_difference.is_some())
        && replay.differs_only_in_bundled_files(&compiled.setup)
        && let Some(warning) = replay.changed_rules_warning(&compiled.setup)
    {
        console.report.add(warning);
    }
    if let Some(tick) = playback.first_difference {
        let file = show_path(&args.recording.file);
        let message =
            format!("the game no longer goes as {file} recorded it: the first checked tick that differs is {tick}");
        console.report.add(Diagnostic::error(message));
    }
    result.and_then(|()| Ok(console.report.ok_if_no_errors()?))
}

/// Reads a recording and loads its rules, with a warning if they have changed.
pub fn open_recording(
    args: &RecordingArgs,
    console: &mut Console,
) -> CommandResult<(Replay, LoadOptions, CompiledGame)> {
    let replay = read_replay(&args.file)?;
    let installed = DataFolder::find().installed_mods(&mut Report::default());
    let mods = replay.find_mods(&Disk, &args.mods.folders, &installed, &mut console.report)?;
    let ruleset = args.ruleset.as_ref().unwrap_or(&replay.ruleset);
    let options = LoadOptions { mods, choices: replay.choices(), ..LoadOptions::new(native_platform(), ruleset) };
    let compiled = load_game(&options, console)?;
    if !replay.differs_only_in_bundled_files(&compiled.setup)
        && let Some(warning) = replay.changed_rules_warning(&compiled.setup)
    {
        console.report.add(warning);
    }
    Ok((replay, options, compiled))
}

/// Plays a recording with two lists of mods, and prints the first tick at which the games differ.
pub fn compare(args: &CompareArgs, console: &mut Console) -> CommandResult {
    let (replay, mut options, compiled) = open_recording(&args.recording, console)?;
    let names = || compiled.setup.files.mods().map(|manifest| manifest.name.as_str());
    if let Some(name) = args.without.iter().find(|name| names().all(|known| known != *name)) {
        return fail(format!("--without: {}", unknown_name("mod", name, names())));
    }
    let is_dropped = |manifest: Manifest| args.without.contains(&manifest.name);
    options.mods.retain(|folder| !Manifest::read(&Disk, folder, &mut Report::default()).is_some_and(is_dropped));
    options.mods.extend(args.with.iter().cloned());
    let (files, rules) = options.rules(&mut console.report)?;
    // Drop the recorded settings that equal the old defaults, so that an added mod's defaults apply.
    let setup = &compiled.setup;
    let unchosen = Choices { set: Vec::new(), ..options.choices.clone() };
    let defaults = Setup::new(&setup.files, &Disk, &setup.rules, &unchosen, &mut console.report)?;
    let mut chosen: Vec<_> = setup.named_settings().collect();
    chosen.retain(|setting| !defaults.named_settings().any(|default| default == *setting));
    let is_chosen = |key: &String| chosen.iter().any(|(name, _)| name == key);
    options.choices.set.retain(|(key, _)| rules.setting(key).is_ok() && is_chosen(key));
    // A game that was recorded on the default map likewise uses the mod's default map.
    let without_map = Choices { map: None, ..replay.choices() };
    let default = Setup::new(&setup.files, &Disk, &setup.rules, &without_map, &mut Report::default());
    if !setup.map_set.is_list() && default.is_ok_and(|default| default.map_lines() == setup.map_lines()) {
        options.choices.map = None;
    }
    let changed = options.load_with(&files, &rules, &mut console.report)?;

    let old = replay.play_back(&compiled).result?;
    let new = replay.play_back(&changed).result?;
    let first = old.game.state().clone();
    let past = HistorySegment { setup: setup.clone(), first, inputs: old.inputs, end: replay.end() };
    let mut rerun = Rerun::new(vec![past], new.into())?;
    let differences = loop {
        match rerun.step().print_with(terminal::print_lines)? {
            Some(RerunResult::Differs(differences)) => break differences,
            Some(RerunResult::Same) => break Vec::new(),
            None => {}
        }
    };
    let tick = rerun.new.tick();
    let out = &mut console.out;
    if args.json {
        let row = |found: &Difference| json!({ "subject": found.subject, "old": found.old, "new": found.new });
        let rows: Vec<_> = differences.iter().map(row).collect();
        writeln!(out, "{}", json!({ "same": rows.is_empty(), "tick": tick, "differences": rows }))?;
    } else if differences.is_empty() {
        writeln!(out, "no difference up to the last tick, {tick}")?;
    } else {
        writeln!(out, "the first tick that differs is {tick}")?;
        differences.iter().try_for_each(|difference| writeln!(out, "  {difference}"))?;
    }
    Ok(())
}
