//! `export`: writes a game as a page, program or zip, and says whether its players will keep their progress.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use crate::batch::check_pack;
use crate::cli::arguments::{ExportArgs, GameArgs};
use crate::cli::output::{CommandResult, Console, check_export, fail};
use crate::export::{
    EarlierExport, ExportedFiles, MatchEvidence, build_page, build_program, bundle_in, compressed_player, pack_game,
    random_id, zip_of_mod,
};
use crate::pack::{PackFiles, Setup, is_licence, needed_files, play_command};
use crate::play::{Bundle, BundleLabel, Store};
use crate::source::{Diagnostic, Report, printable, show_path};
use crate::storage::{DataFolder, write_atomically, write_program};

pub fn export(args: &ExportArgs, console: &mut Console) -> CommandResult {
    if !args.game.lasting.is_empty() {
        return fail("an export cannot take --lasting, because its players start from the declared values");
    }
    let options = args.game.load_options(None);
    let checked = check_pack(&options, args.game.seed.unwrap_or(0), &mut console.report);
    if checked.is_err() || console.report.ok_if_no_errors().is_err() {
        // Print the report first, because a full report would drop the error below.
        console.flush_report();
        return fail("the check failed, so nothing was exported");
    }
    let compiled = Report::first_error_of(|report| options.load(report))?;
    check_export(args, &options, &compiled)?;
    warn_of_extensions(args, &mut console.report);
    console.flush_report();
    print_licences(&compiled.setup, console)?;

    if let Some(path) = &args.zip {
        let zip = zip_of_mod(&options, &compiled.setup, &mut console.report)?;
        if has_options(&args.game) {
            let warning = Diagnostic::warning("a zip holds only the mod, without this command's game options");
            console.report.add(warning.note("make them the ruleset's defaults, or a preset"));
        }
        write_atomically(path, &zip)?;
        print_written(path, zip.len(), console)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let command = play_command(&compiled.setup.rules.name, &PackFiles::bundled(), &[("mod", file)]);
        writeln!(console.out, "  players start it with:  {command}")?;
    }
    if args.web.is_none() && args.program.is_none() {
        return Ok(());
    }
    let outputs = [&args.web, &args.program].into_iter().flatten();
    let (paths, replaced): (Vec<_>, Vec<_>) = outputs.filter_map(|path| Some((path, bundle_in(path)?))).unzip();
    let export_id = match ExportedFiles::of(&options, &compiled.setup) {
        Some(files) => Some(choose_id(args, &files, &replaced, console)?),
        None if args.id.is_some() => {
            return fail("--id is not needed here: the game is an unchanged bundled one, or its ruleset has an `id`");
        }
        None => None,
    };
    let game = pack_game(&options, &compiled, args.game.seed, export_id, &replaced)?;
    for (path, old) in paths.into_iter().zip(&replaced) {
        warn_of_lost_progress(path, &old.label, &game.label, &mut console.report);
    }
    if let Some(path) = &args.program {
        let program = build_program(&game)?;
        write_program(path, &program)?;
        print_written(path, program.len(), console)?;
    }
    if let Some(path) = &args.web {
        let player = compressed_player(args.player.as_deref())?;
        let page = build_page(&game, player)?;
        write_atomically(path, page.as_bytes())?;
        print_written(path, page.len(), console)?;
    }
    Ok(())
}

fn warn_of_extensions(args: &ExportArgs, report: &mut Report) {
    let program_extensions: &[&str] = if cfg!(windows) { &["exe"] } else { &[] };
    let outputs = [(&args.web, &["html", "htm"][..]), (&args.zip, &["zip"]), (&args.program, program_extensions)];
    for (path, extensions) in outputs {
        let (Some(path), Some(usual)) = (path, extensions.first()) else { continue };
        if !path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known))) {
            report.add(Diagnostic::warning(format!("{} will open only if its name ends in .{usual}", show_path(path))));
        }
    }
}

fn has_options(game: &GameArgs) -> bool {
    game.preset.is_some() || game.config.is_some() || game.map.is_some() || !game.set.is_empty() || game.seed.is_some()
}

/// Lists the licence files that go into the export. They are picked by name, so the modder should check the list.
fn print_licences(setup: &Setup, console: &mut Console) -> CommandResult {
    for (root, paths) in setup.files.roots.iter().zip(needed_files(&setup.files, &setup.rules, &[])) {
        for path in paths.iter().filter(|path| is_licence(path)) {
            writeln!(console.out, "licence: {}", root.source.display_name(path))?;
        }
    }
    Ok(())
}

fn print_written(path: &Path, bytes: usize, console: &mut Console) -> CommandResult {
    let size = match bytes {
        ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    };
    writeln!(console.out, "wrote {} ({size})", show_path(path))?;
    Ok(console.out.flush()?)
}

/// Warns if the players of `old`, the export at `path`, will not find their progress in a `new` one of the same name.
fn warn_of_lost_progress(path: &Path, old: &BundleLabel, new: &BundleLabel, report: &mut Report) {
    if old.name != new.name || old.identity == new.identity || old.identity == new.name_based_identity() {
        return;
    }
    let advice = match &old.export_id {
        Some(id) if new.export_id.as_ref().is_some_and(|new_id| new_id != id) => {
            format!("if this is a new version of that game, export it again with `--id {}`", printable(id, 200))
        }
        _ => "its id or its game options are different; change them back if that is a mistake".to_owned(),
    };
    let message = format!("players of the earlier {} will not find their progress", show_path(path));
    report.add(Diagnostic::warning(message).note(advice));
}

/// Chooses an export id for `files`, and stores it for the next export. `old` has the exports that this one replaces.
fn choose_id(args: &ExportArgs, files: &ExportedFiles, old: &[Bundle], console: &mut Console) -> CommandResult<String> {
    let store: Arc<dyn Store> = Arc::new(DataFolder::find());
    let (id, status) = match (&args.id, files.find_earlier(&store, old)) {
        (Some(id), _) => (id.clone(), "as given".to_owned()),
        (None, Some(EarlierExport { id, evidence })) => (id, describe_evidence(&evidence)),
        (None, None) => (random_id(), "new".to_owned()),
    };
    let shown = printable(&id, 200);
    writeln!(console.out, "id for its players' progress: {shown} ({status})")?;
    if args.id.is_none() {
        writeln!(console.out, "  to update this game from another computer, add:  --id {shown}")?;
    }
    if let Err(error) = files.remember(&id, &store) {
        console.report.add(error.note(format!("give `--id {shown}` to later exports of this game")).into_warning());
    }
    Ok(id)
}

fn describe_evidence(evidence: &MatchEvidence) -> String {
    let if_unrelated = "if this is another game, give it a new id with --id";
    match evidence {
        MatchEvidence::Replaced | MatchEvidence::SamePaths { has_new_levels_only: false } => "as before".to_owned(),
        MatchEvidence::SamePaths { has_new_levels_only: true } => {
            format!("as before, though every level is new; {if_unrelated}")
        }
        MatchEvidence::CopyOf(paths) => format!("as for {}; {if_unrelated}", printable(paths, 400)),
    }
}
