//! `run`, `replay` and `compare`: single games without a window.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::args::{CompareArgs, RecordingArgs, ReplayArgs, RunArgs};
use super::console::{Console, Done, Stop};
use super::outputs::check_outputs;
use super::show::Show;
use crate::game::{CompiledGame, Game, InputLog, InputOrigin, parse_inputs};
use crate::limits;
use crate::pack::{Choices, Clock, Manifest, Setup};
use crate::play::{Bot, Checks, Recipe, Replay, Rerun, RerunResult, Stretch, default_ticks};
use crate::source::{Diagnostic, Report, UserFiles, decode, decode_read, read_limited, show_path, unknown};
use crate::storage::{DataFolder, Disk, read_replay, this_machine, write_replay};
use crate::system::terminal;

pub fn run(args: &RunArgs, console: &mut Console) -> Done {
    let recipe = args.game.recipe(args.bot.as_deref());
    let seed = args.game.seed.unwrap_or(0);
    let compiled = load(&recipe, console)?;
    check_outputs(
        &[&args.record, &args.show.png, &args.show.gif, &args.show.series],
        args.input.as_deref(),
        &recipe,
        &compiled,
    )?;
    let rules = &compiled.setup.rules;
    let given = args.input.as_deref().map(|path| read_inputs(path, &compiled)).transpose()?.unwrap_or_default();
    let last = match (args.show.ticks, &args.bot, rules.clock) {
        (ticks, Some(_), clock) => ticks.unwrap_or(given.ticks() + default_ticks(clock)),
        (Some(ticks), None, Clock::RealTime) => ticks,
        (ticks, None, _) => given.ticks().min(ticks.unwrap_or(u64::MAX)),
    };
    let (mut game, events) = Game::start(&compiled, seed).with_events(terminal::lines)?;
    let mut bot = Bot::of(&game, seed);
    let mut played = InputLog::default();
    let mut checks = Checks::default();
    let mut show = Show::begin(&args.show, &mut game, &events, console)?;
    let mut play_out = || -> Done {
        while !game.is_over() && game.state().tick < last {
            let done = game.state().tick;
            let input = match &mut bot {
                Some(bot) if done >= given.ticks() => bot.input(&game).print_with(terminal::lines)?,
                _ => given.after(done),
            };
            if args.record.is_some() {
                checks.offer(&game);
                played.push(input, 1);
            }
            let ((), events) = game.tick(input).with_events(terminal::lines)?;
            show.tick(&game, &events, console)?;
        }
        Ok(())
    };
    let result = play_out();

    // The ticks up to a script error are worth keeping, since they lead to it.
    played.truncate(game.state().tick);
    let recorded = args
        .record
        .as_ref()
        .map(|path| write_replay(path, &Replay::new(game.setup(), seed, None, &played, checks.ending_with(&game))));
    let recorded = console.report.add_if_err(recorded.transpose());
    result.and_then(|()| show.end(&game, console))?;
    Ok(recorded.map(drop)?)
}

/// Loads a game, with warnings for the script faults that can be seen without running it.
pub fn load(recipe: &Recipe, console: &mut Console) -> Result<CompiledGame, Stop> {
    let compiled = recipe.load(&mut console.report)?;
    console.report.extend(compiled.lint().into_warnings());
    Ok(compiled)
}

fn read_inputs(path: &Path, compiled: &CompiledGame) -> Result<InputLog, Diagnostic> {
    let source = if path == Path::new("-") {
        let bytes = read_limited(io::stdin(), limits::TEXT_FILE_BYTES);
        decode("<stdin>", &bytes.map_err(|error| Diagnostic::error(format!("cannot read standard input: {error}")))?)?
    } else {
        decode_read(Disk.read(path, limits::TEXT_FILE_BYTES), path, "input file")?
    };
    parse_inputs(&source, &compiled.setup.rules, InputOrigin::Person(compiled.only_shape()))
}

/// Reads a recording and loads its rules, with a warning if they have changed.
pub fn open(args: &RecordingArgs, console: &mut Console) -> Result<(Replay, Recipe, CompiledGame), Stop> {
    let replay = read_replay(&args.file)?;
    let mods = replay.find_mods(
        &Disk,
        &args.mods.folders,
        &DataFolder::find().installed_mods(&mut Report::default()),
        &mut console.report,
    )?;
    let recipe = Recipe {
        mods,
        choices: replay.choices(),
        ..Recipe::new(this_machine(), args.ruleset.as_ref().unwrap_or(&replay.ruleset))
    };
    let compiled = load(&recipe, console)?;
    if !replay.differs_only_in_bundled_files(&compiled.setup)
        && let Some(warning) = replay.changed_rules(&compiled.setup)
    {
        console.report.add(warning);
    }
    Ok((replay, recipe, compiled))
}

pub fn replay(args: &ReplayArgs, console: &mut Console) -> Done {
    let (replay, recipe, compiled) = open(&args.recording, console)?;
    check_outputs(
        &[&args.show.png, &args.show.gif, &args.show.series],
        Some(&args.recording.file),
        &recipe,
        &compiled,
    )?;
    let (mut playback, events) = replay.play_back(&compiled).with_events(terminal::lines)?;
    let mut show = Show::begin(&args.show, &mut playback.game, &events, console)?;
    let mut play_out = || -> Done {
        while args.show.ticks.is_none_or(|last| playback.game.state().tick < last)
            && let (true, events) = playback.step().with_events(terminal::lines)?
        {
            show.tick(&playback.game, &events, console)?;
        }
        Ok(())
    };
    let result = play_out().and_then(|()| show.end(&playback.game, console));
    if (result.is_err() || playback.first_difference.is_some())
        && replay.differs_only_in_bundled_files(&compiled.setup)
        && let Some(warning) = replay.changed_rules(&compiled.setup)
    {
        console.report.add(warning);
    }
    if let Some(tick) = playback.first_difference {
        let message = format!(
            "the game no longer goes as {} recorded it: the first checked tick that differs is {tick}",
            show_path(&args.recording.file)
        );
        console.report.add(Diagnostic::error(message));
    }
    result.and_then(|()| Ok(console.report.check()?))
}

pub fn compare(args: &CompareArgs, console: &mut Console) -> Done {
    let (replay, mut recipe, compiled) = open(&args.recording, console)?;
    let names = || compiled.setup.files.mods().map(|manifest| manifest.name.as_str());
    if let Some(name) = args.without.iter().find(|name| names().all(|known| known != *name)) {
        return Err(Diagnostic::error(format!("--without: {}", unknown("mod", name, names()))).into());
    }
    let is_dropped = |manifest: Manifest| args.without.contains(&manifest.name);
    recipe.mods.retain(|folder| !Manifest::read(&Disk, folder, &mut Report::default()).is_some_and(is_dropped));
    recipe.mods.extend(args.with.iter().cloned());
    let (files, rules) = recipe.rules(&mut console.report)?;
    // A setting that was recorded at its default follows the mod's default, since changing that is what many mods do.
    let unchosen = Choices { set: Vec::new(), ..recipe.choices.clone() };
    let defaults = Setup::new(&compiled.setup.files, &Disk, &compiled.setup.rules, &unchosen, &mut console.report)?;
    let chosen: Vec<_> = compiled
        .setup
        .named_settings()
        .filter(|setting| !defaults.named_settings().any(|default| default == *setting))
        .collect();
    recipe.choices.set.retain(|(key, _)| rules.setting(key).is_ok() && chosen.iter().any(|(name, _)| name == key));
    // So does the map.
    let own_map = Choices { map: None, ..replay.choices() };
    let usual = Setup::new(&compiled.setup.files, &Disk, &compiled.setup.rules, &own_map, &mut Report::default());
    if !compiled.setup.atlas.is_list() && usual.is_ok_and(|usual| usual.map_lines() == compiled.setup.map_lines()) {
        recipe.choices.map = None;
    }
    let changed = recipe.load_with(&files, &rules, &mut console.report)?;

    let old = replay.play_back(&compiled).result?;
    let new = replay.play_back(&changed).result?;
    let past = Stretch {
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
