//! `export`: a game for someone else.

use std::io::Write;
use std::path::Path;

use super::args::ExportArgs;
use super::console::{Console, Done};
use super::export_id::{ReplacedExports, choose_export_id};
use super::game_args::GameArgs;
use super::outputs::check_export;
use crate::batch::check_pack;
use crate::export::{compressed_player, pack, page_of, program_of, zip_of_mod};
use crate::pack::{PackFiles, Setup, is_licence, play_command};
use crate::source::{Diagnostic, Report, show_path};
use crate::storage::{write_atomically, write_program};

pub fn export(args: &ExportArgs, console: &mut Console) -> Done {
    let load_options = args.game.load_options(None);
    let checked = check_pack(&load_options, args.game.seed.unwrap_or(0), &mut console.report);
    if checked.is_err() || console.report.check().is_err() {
        // Apart, since a full report takes no more errors.
        console.flush_report();
        return Err(Diagnostic::error("the check failed, so nothing was exported").into());
    }
    let compiled = Report::first_error_of(|report| load_options.load(report))?;
    check_export(args, &load_options, &compiled)?;
    warn_of_endings(args, &mut console.report);
    console.flush_report();
    say_licences(&compiled.setup, console)?;

    if let Some(path) = &args.zip {
        let zip = zip_of_mod(&load_options, &compiled.setup, &mut console.report)?;
        if has_options(&args.game) {
            let warning = Diagnostic::warning("a zip holds only the mod, without this command's game options");
            console.report.add(warning.note("make them the ruleset's defaults, or a preset"));
        }
        write_atomically(path, &zip)?;
        say_written(path, zip.len(), console)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let command = play_command(&compiled.setup.rules.name, &PackFiles::bundled(), &[("mod", file)]);
        writeln!(console.out, "  its players run:  {command}")?;
    }
    if args.web.is_none() && args.program.is_none() {
        return Ok(());
    }
    let replaced = ReplacedExports::of(args);
    let export_id = choose_export_id(args, (&load_options, &compiled.setup), &replaced, console)?;
    let game = pack(&load_options, &compiled, args.game.seed, export_id, &replaced.parcels)?;
    replaced.warn_of_lost_progress(&game.label, &mut console.report);
    if let Some(path) = &args.program {
        let program = program_of(&game)?;
        write_program(path, &program)?;
        say_written(path, program.len(), console)?;
    }
    if let Some(path) = &args.web {
        let player = compressed_player(args.player.as_deref())?;
        let page = page_of(&game, player)?;
        write_atomically(path, page.as_bytes())?;
        say_written(path, page.len(), console)?;
    }
    Ok(())
}

fn warn_of_endings(args: &ExportArgs, report: &mut Report) {
    let program_endings: &[&str] = if cfg!(windows) { &["exe"] } else { &[] };
    for (path, endings) in [(&args.web, &["html", "htm"][..]), (&args.zip, &["zip"]), (&args.program, program_endings)]
    {
        let (Some(path), Some(usual)) = (path, endings.first()) else { continue };
        if !path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known))) {
            report.add(Diagnostic::warning(format!("{} will open only if its name ends in .{usual}", show_path(path))));
        }
    }
}

fn has_options(game: &GameArgs) -> bool {
    game.preset.is_some() || game.config.is_some() || game.map.is_some() || !game.set.is_empty() || game.seed.is_some()
}

/// They are picked by their names, so the modder should see which.
fn say_licences(setup: &Setup, console: &mut Console) -> Done {
    for (root, paths) in setup.files.roots.iter().zip(setup.files.needed_by(&setup.rules, &[])) {
        for path in paths.iter().filter(|path| is_licence(path)) {
            writeln!(console.out, "licence: {}", root.source.name_of(path))?;
        }
    }
    Ok(())
}

fn say_written(path: &Path, bytes: usize, console: &mut Console) -> Done {
    let size = if bytes < 1_000_000 {
        format!("{} kB", bytes.div_ceil(1000))
    } else {
        format!("{:.1} MB", bytes as f64 / 1e6)
    };
    writeln!(console.out, "wrote {} ({size})", show_path(path))?;
    Ok(console.out.flush()?)
}
