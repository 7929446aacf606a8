//! `check`, `test` and `list`, which report on packs, and the loading of a game for any command.

use std::io::Write;

use crate::batch::{PackFacts, check_pack, read_scenarios};
use crate::cli::arguments::{GameArgs, ModArgs, TestArgs};
use crate::cli::output::{CommandError, CommandResult, Console, fail};
use crate::game::CompiledGame;
use crate::pack::PackFiles;
use crate::play::{LoadOptions, MODS_FOLDER, Preferences, Store, list_bots};
use crate::script::Replacements;
use crate::source::{Report, printable, show_path};
use crate::storage::{DataFolder, Disk};
use crate::system::terminal;

pub fn check(args: &GameArgs, console: &mut Console) -> CommandResult {
    let PackFacts { rules, levels, interpreted, replacements } =
        check_pack(&args.load_options(None), args.seed.unwrap_or(0), &mut console.report)?;
    let errors = console.report.errors().count();
    let warnings = console.report.diagnostics.len() - errors;
    console.flush_report();
    for layer in &rules.layers {
        writeln!(console.out, "layer: {}", printable(&layer.label(), 200))?;
    }
    for Replacements { origin, names } in &replacements {
        writeln!(console.out, "replaces: {}: {}", printable(origin, 200), printable(&names.join(", "), 2000))?;
    }
    if rules.solver.all.is_outdated {
        let cost = "hints and `solve` may be slower";
        let advice = "nothing needs fixing (see \"Under a mod\" in docs/reference/solver.md)";
        writeln!(console.out, "solver: its shortcuts were written for the original rules, so {cost}; {advice}")?;
    }
    if rules.solver.has_outdated_hint() {
        let advice = "restate it in a patch if it still holds";
        writeln!(console.out, "solver: its `hint` was written for other rules, so it is not used; {advice}")?;
    }
    for function in interpreted {
        writeln!(console.out, "interpreted: {}", printable(&function, 400))?;
    }
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match levels {
        Some(count) if count.checked < count.read => {
            writeln!(console.out, "read {}, and checked {}", counted(count.read, "level"), count.checked)?
        }
        Some(count) => writeln!(console.out, "read {}", counted(count.read, "level"))?,
        None => {}
    }
    match (errors, warnings) {
        (0, 0) => writeln!(console.out, "{}: ok", rules.name)?,
        (0, _) => writeln!(console.out, "{}: ok, with {}", rules.name, counted(warnings, "warning"))?,
        _ => writeln!(console.out, "{}: {}, {}", rules.name, counted(errors, "error"), counted(warnings, "warning"))?,
    }
    if errors > 0 { Err(CommandError::Reported) } else { Ok(()) }
}

pub fn test(args: &TestArgs, console: &mut Console) -> CommandResult {
    let options = args.game.load_options(None);
    // A script that does not compile would fail every scenario in the same way.
    let setup = load_game(&options, console)?.setup;
    let mut scenarios = read_scenarios(&options, &setup, &mut console.report);
    scenarios.retain(|scenario| args.only.as_ref().is_none_or(|only| scenario.name.contains(only)));
    if scenarios.is_empty() && console.report.ok_if_no_errors().is_ok() {
        let named = args.only.as_ref().map(|only| format!(" whose name contains `{only}`")).unwrap_or_default();
        return fail(format!("there is no scenario{named} in scripts/{}/tests/*.ron", setup.rules.name));
    }
    let files_are_valid = console.report.ok_if_no_errors();
    console.flush_report();
    let mut failed = 0;
    for scenario in &scenarios {
        let result = scenario.run(&options, &setup, args.game.seed.unwrap_or(0), terminal::print_lines);
        let has_passed = result.errors.ok_if_no_errors().is_ok();
        failed += usize::from(!has_passed);
        writeln!(console.out, "{} {}", if has_passed { "ok    " } else { "FAILED" }, printable(&scenario.name, 200))?;
        result.board.iter().try_for_each(|row| writeln!(console.out, "         {row}"))?;
        console.out.flush()?;
        terminal::print_report(&result.errors);
    }
    writeln!(console.out, "{} passed, {failed} failed", scenarios.len() - failed)?;
    if failed > 0 { Err(CommandError::Reported) } else { Ok(files_are_valid?) }
}

pub fn list(mods: &ModArgs, console: &mut Console) -> CommandResult {
    let files = PackFiles::open(&Disk, None, &mods.folders, &mut console.report)?;
    let out = &mut console.out;
    for name in files.rulesets() {
        let mut report = Report::default();
        let Ok(compiled) = mods.load_options(&name).load(&mut report) else {
            writeln!(out, "{}: does not load", printable(&name, 80))?;
            console.report.extend(report.into_warnings());
            continue;
        };
        let rules = &compiled.setup.rules;
        writeln!(out, "{}", printable(&format!("{name}: {}. {}", rules.title, rules.description), 400))?;
        let lists: [(&str, Vec<String>); 4] = [
            ("maps", rules.starting_maps()),
            ("presets", rules.presets.iter().map(|preset| preset.name.clone()).collect()),
            ("settings", compiled.setup.named_settings().map(|(name, value)| format!("{name}={value}")).collect()),
            ("bots", list_bots(&compiled.setup.files, rules).into_iter().map(|(name, _)| name).collect()),
        ];
        for (heading, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            writeln!(out, "  {heading:9} {}", printable(&items.join(", "), 1000))?;
        }
    }
    let data = DataFolder::find();
    let switched_on = Preferences::load(&data, &mut console.report).mod_folders(&data, &Disk);
    writeln!(out, "\nmods in {}:", show_path(&data.path_of(MODS_FOLDER)))?;
    let mut errors = Report::default();
    let installed = data.installed_mods(&mut errors);
    for error in errors.errors() {
        console.report.add(error.clone().into_warning());
    }
    for manifest in &installed {
        let state = if switched_on.contains(&manifest.folder) { "on " } else { "off" };
        let about = format!("{}  {}", manifest.label_with_zip(), manifest.description);
        writeln!(out, "  {state} {}", printable(&about, 400))?;
    }
    if installed.is_empty() {
        writeln!(out, "  none")?;
    }
    Ok(())
}

/// Loads a game, and warns about the script errors that can be found without running it.
pub fn load_game(options: &LoadOptions, console: &mut Console) -> CommandResult<CompiledGame> {
    let compiled = options.load(&mut console.report)?;
    console.report.extend(compiled.lint().into_warnings());
    Ok(compiled)
}
