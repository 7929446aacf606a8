//! `check`, `test` and `list`: questions about packs.

use std::io::Write;

use super::args::{GameArgs, Mods, TestArgs};
use super::{Console, Done, Stop};
use crate::batch;
use crate::pack::{Diagnostic, Files, Report, printable};
use crate::play::{DataFolder, Preferences, Recipe, bots};

pub fn check(args: &GameArgs, console: &mut Console) -> Done {
    let rules = batch::check(&args.recipe(None), args.seed.unwrap_or(0), &mut console.report)?;
    let errors = console.report.errors().count();
    let warnings = console.report.diagnostics.len() - errors;
    console.flush_report();
    for layer in &rules.layers {
        writeln!(console.out, "layer: {}", printable(&layer.label(), 200))?;
    }
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match (errors, warnings) {
        (0, 0) => writeln!(console.out, "{}: ok", rules.name)?,
        (0, _) => writeln!(console.out, "{}: ok, with {}", rules.name, counted(warnings, "warning"))?,
        _ => writeln!(console.out, "{}: {}, {}", rules.name, counted(errors, "error"), counted(warnings, "warning"))?,
    }
    if errors > 0 { Err(Stop::Reported) } else { Ok(()) }
}

pub fn test(args: &TestArgs, console: &mut Console) -> Done {
    let (recipe, filter) = (args.game.recipe(None), args.only.as_deref().unwrap_or_default());
    // A script that does not compile would fail every scenario in the same way.
    let setup = super::run::load(&recipe, console)?.setup.clone();
    let verdicts = batch::run_scenarios(
        &recipe,
        args.game.seed.unwrap_or(0),
        &setup.files,
        &setup.rules,
        filter,
        &mut console.report,
    );
    if verdicts.is_empty() && console.report.check().is_ok() {
        let named = args.only.as_ref().map(|only| format!(" named like `{only}`")).unwrap_or_default();
        return Err(Diagnostic::error(format!(
            "there is no scenario{named} in scripts/{}/tests/*.ron",
            setup.rules.name
        ))
        .into());
    }
    let files_are_sound = console.report.check();
    console.flush_report();
    let failed = verdicts.iter().filter(|verdict| verdict.faults.check().is_err()).count();
    for verdict in &verdicts {
        writeln!(
            console.out,
            "{} {}",
            if verdict.faults.check().is_ok() { "ok    " } else { "FAILED" },
            printable(&verdict.name, 200)
        )?;
        verdict.board.iter().try_for_each(|row| writeln!(console.out, "         {row}"))?;
        console.out.flush()?;
        crate::terminal::lines(&verdict.printed);
        crate::terminal::report(&verdict.faults);
    }
    writeln!(console.out, "{} passed, {failed} failed", verdicts.len() - failed)?;
    if failed > 0 { Err(Stop::Reported) } else { Ok(files_are_sound?) }
}

pub fn list(mods: &Mods, console: &mut Console) -> Done {
    let files = Files::open(None, &mods.folders, &mut console.report)?;
    let out = &mut console.out;
    for name in files.rulesets() {
        let mut report = Report::default();
        let Ok(runtime) = Recipe { mods: mods.folders.clone(), ..Recipe::new(&name) }.load(&mut report) else {
            writeln!(out, "{}: does not load", printable(&name, 80))?;
            console.report.extend(report.into_warnings());
            continue;
        };
        let rules = &runtime.setup.rules;
        writeln!(out, "{}", printable(&format!("{name}: {}. {}", rules.title, rules.description), 400))?;
        let lists: [(&str, Vec<String>); 4] = [
            ("maps", rules.maps.iter().map(|(name, _)| name.clone()).collect()),
            ("presets", rules.presets.iter().map(|preset| preset.name.clone()).collect()),
            ("settings", runtime.setup.named_settings().map(|(name, value)| format!("{name}={value}")).collect()),
            ("bots", bots(&files, rules).into_iter().map(|(name, _)| name).collect()),
        ];
        for (heading, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            writeln!(out, "  {heading:9} {}", printable(&items.join(", "), 1000))?;
        }
    }
    let data = DataFolder::find();
    let switched_on = Preferences::load(&data, &mut console.report).mod_folders(&data);
    writeln!(out, "\nmods in {}:", data.mods_folder().display())?;
    let installed = data.installed_mods();
    for manifest in &installed {
        let state = if switched_on.contains(&manifest.folder) { "on " } else { "off" };
        writeln!(out, "  {state} {}", printable(&format!("{}  {}", manifest.label(), manifest.description), 400))?;
    }
    Ok(if installed.is_empty() { writeln!(out, "  none") } else { Ok(()) }?)
}
