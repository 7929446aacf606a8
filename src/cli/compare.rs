//! `compare`: a recording under two lists of mods.

use std::io::Write;

use serde_json::json;

use super::args::CompareArgs;
use super::console::{Console, Done};
use super::loading::open_recording;
use crate::pack::{Choices, Manifest, Setup};
use crate::play::{HistorySegment, Rerun, RerunResult};
use crate::source::{Diagnostic, Report, unknown};
use crate::storage::Disk;
use crate::system::terminal;

pub fn compare(args: &CompareArgs, console: &mut Console) -> Done {
    let (replay, mut load_options, compiled) = open_recording(&args.recording, console)?;
    let names = || compiled.setup.files.mods().map(|manifest| manifest.name.as_str());
    if let Some(name) = args.without.iter().find(|name| names().all(|known| known != *name)) {
        return Err(Diagnostic::error(format!("--without: {}", unknown("mod", name, names()))).into());
    }
    let is_dropped = |manifest: Manifest| args.without.contains(&manifest.name);
    load_options.mods.retain(|folder| !Manifest::read(&Disk, folder, &mut Report::default()).is_some_and(is_dropped));
    load_options.mods.extend(args.with.iter().cloned());
    let (files, rules) = load_options.rules(&mut console.report)?;
    // A setting that was recorded at its default follows the mod's default, since changing that is what many mods do.
    let unchosen = Choices { set: Vec::new(), ..load_options.choices.clone() };
    let defaults = Setup::new(&compiled.setup.files, &Disk, &compiled.setup.rules, &unchosen, &mut console.report)?;
    let chosen: Vec<_> = compiled
        .setup
        .named_settings()
        .filter(|setting| !defaults.named_settings().any(|default| default == *setting))
        .collect();
    load_options
        .choices
        .set
        .retain(|(key, _)| rules.setting(key).is_ok() && chosen.iter().any(|(name, _)| name == key));
    // So does the map.
    let own_map = Choices { map: None, ..replay.choices() };
    let usual = Setup::new(&compiled.setup.files, &Disk, &compiled.setup.rules, &own_map, &mut Report::default());
    if !compiled.setup.map_set.is_list() && usual.is_ok_and(|usual| usual.map_lines() == compiled.setup.map_lines()) {
        load_options.choices.map = None;
    }
    let changed = load_options.load_with(&files, &rules, &mut console.report)?;

    let old = replay.play_back(&compiled).result?;
    let new = replay.play_back(&changed).result?;
    let past = HistorySegment {
        setup: compiled.setup.clone(),
        first: old.game.state().clone(),
        inputs: old.inputs,
        end: replay.end(),
    };
    let mut rerun = Rerun::new(vec![past], new.into_play())?;
    let differences = loop {
        match rerun.step().print_with(terminal::lines)? {
            Some(RerunResult::Differs(differences)) => break differences,
            Some(RerunResult::Same) => break Vec::new(),
            None => {}
        }
    };
    let tick = rerun.new.tick();
    let out = &mut console.out;
    if args.json {
        let rows: Vec<_> = differences
            .iter()
            .map(|found| json!({ "subject": found.subject, "old": found.old, "new": found.new }))
            .collect();
        writeln!(out, "{}", json!({ "same": rows.is_empty(), "tick": tick, "differences": rows }))?;
    } else if differences.is_empty() {
        writeln!(out, "no difference up to the last tick, {tick}")?;
    } else {
        writeln!(out, "the first tick that differs is {tick}")?;
        differences.iter().try_for_each(|difference| writeln!(out, "  {difference}"))?;
    }
    Ok(())
}
