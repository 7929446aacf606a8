//! The commands that open a window: the menu, `play`, `edit`, `replay --watch`, and an exported program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Parser;

use super::packs::load_game;
use super::replay::open_recording;
use crate::app::{App, AppContext, EditorScreen, GameOrigin, GameScreen, PlayOptions};
use crate::cli::arguments::{EditArgs, ExportedGameCli, ModArgs, PlayArgs, RecordingArgs, WindowArgs};
use crate::cli::output::{CommandResult, Console, check_outputs};
use crate::desktop::{DesktopHost, open_window};
use crate::edit::EditRequest;
use crate::export::read_licences;
use crate::pack::{Manifest, Setting, Setup};
use crate::play::{Bundle, LoadOptions, ResumedGame, Saves, Store, migrate_former_export};
use crate::source::{Diagnostic, Node, Report, Reported, show_path};
use crate::storage::{DataFolder, Disk, native_platform, write_replay};
use crate::system::ProcessMetrics;
use crate::workshop::DesktopWorkshop;

pub fn menu(mods: &ModArgs, window: &WindowArgs, console: &mut Console) -> CommandResult {
    let context = desktop_context(&mods.folders);
    for file in mods.folders.iter().filter(|path| !path.is_dir()) {
        Manifest::read(&Disk, file, &mut console.report).ok_or(Reported)?;
    }
    console.flush_report();
    show_app(App::new(context, None), window, console)
}

pub fn play(args: &PlayArgs, console: &mut Console) -> CommandResult {
    let mut context = desktop_context(&args.game.mods.folders);
    let options = LoadOptions { mods: context.active_mods(), ..args.game.load_options(args.bot.as_deref()) };
    let compiled = load_game(&options, console).inspect_err(|_| note_installed_mod(&options, &mut console.report))?;
    check_outputs(&[&args.record], None, &options, &compiled)?;
    let play_options = PlayOptions { origin: GameOrigin::Fresh, seed: args.game.seed, record: args.record.clone() };
    let game = if args.resume {
        let resumed = resume(&options, &compiled.setup, &context)?;
        GameScreen::resume(resumed, play_options, &mut context, &mut console.report)?
    } else {
        if let Some(warning) = unused_config(&options, &compiled.setup) {
            context.warn(warning);
        }
        let lasting = context.lasting_start(&compiled.setup);
        let started = context.start_game(&compiled, args.game.seed, &lasting);
        GameScreen::new(options, started, play_options, &mut context, &mut console.report)?
    };
    // Write the file now, so that the player learns of an error before the game and not after it.
    if let Some(path) = args.record.as_ref().filter(|path| !path.exists()) {
        write_replay(path, &game.replay())?;
    }
    console.flush_report();
    show_app(App::new(context, Some(game)), &args.window, console)
}

pub fn edit(args: &EditArgs, console: &mut Console) -> CommandResult {
    let mut context = desktop_context(&args.game.mods.folders);
    let options = LoadOptions { mods: context.active_mods(), ..args.game.load_options(None) };
    let request = EditRequest { load_options: options, level: None, seed: args.game.seed };
    let editor = EditorScreen::open(&request, &mut context, &mut console.report)
        .inspect_err(|_| note_installed_mod(&request.load_options, &mut console.report))?;
    console.flush_report();
    show_app(App::for_editor(context, editor), &args.window, console)
}

/// Adds a note to the last error if the game is unknown only because its installed mod is switched off.
fn note_installed_mod(options: &LoadOptions, report: &mut Report) {
    let is_known = options.files(&mut Report::default()).is_ok_and(|files| files.rulesets().contains(&options.ruleset));
    let installed = DataFolder::find().installed_mods(&mut Report::default());
    if !is_known
        && let Some(manifest) = installed.iter().find(|manifest| manifest.games().contains(&options.ruleset))
        && let Some(error) = report.diagnostics.iter_mut().rfind(|diagnostic| diagnostic.is_error)
    {
        let name = manifest.label();
        error
            .notes
            .push(format!("this game is in the installed mod {name}; switch that mod on under Mods, in the menu"));
    }
}

/// Warns if `config.json` in the working directory has settings of this game but is not in use. Players of other
/// implementations of a game expect that file to be read.
fn unused_config(options: &LoadOptions, setup: &Setup) -> Option<Diagnostic> {
    if options.choices.config.is_some() {
        return None;
    }
    let path = Path::new("config.json");
    let user_files = &*options.platform.user_files;
    let file = user_files.read_text(path, "config file").ok()?;
    let is_a_setting = |key: &str| key == Setting::MAP || setup.rules.setting(key).is_ok();
    let has_none = |config: Node| !config.entries().unwrap_or_default().iter().any(|(key, _)| is_a_setting(key));
    let is_the_packs_own = setup.text_files().any(|used| user_files.is_same_file(Path::new(&used.name), path));
    if Node::from_json(&file).is_ok_and(has_none) || is_the_packs_own {
        return None;
    }
    Some(Diagnostic::warning("config.json in this folder is not in use").note("to use it, add --config config.json"))
}

fn resume(options: &LoadOptions, setup: &Setup, context: &AppContext) -> Result<ResumedGame, Diagnostic> {
    let saves = Saves::of(&context.store, &setup.rules);
    if !saves.has_latest() {
        let mut error = Diagnostic::error(format!("there is no saved game of `{}` with these mods", setup.rules.name));
        if !saves.earlier().is_empty() {
            error = error.note("the menu has older ones, under `Earlier games` in the game's options");
        }
        return Err(error);
    }
    saves.resume(None, options, setup).map_err(|warning| Diagnostic { is_error: true, ..warning })
}

pub fn watch(args: &RecordingArgs, window: &WindowArgs, console: &mut Console) -> CommandResult {
    let (replay, options, compiled) = open_recording(args, console)?;
    let mut context = desktop_context(&args.mods.folders);
    if replay.changed_rules_warning(&compiled.setup).is_some() {
        let warning = |verdict: &str| Diagnostic::warning(format!("this was recorded under other rules; {verdict}"));
        match replay.first_difference_under(&compiled) {
            Some(tick) => context.warn(warning(&format!("the first checked tick that differs is {tick}"))),
            None if replay.differs_only_in_bundled_files(&compiled.setup) => {}
            None => context.warn(warning("it still plays the same")),
        }
    }
    let game = GameScreen::of_replay(&replay, options, &compiled, &mut context, &mut console.report)?;
    console.flush_report();
    show_app(App::new(context, Some(game)), window, console)
}

fn desktop_context(given_mods: &[PathBuf]) -> AppContext {
    let data_folder = DataFolder::find();
    data_folder.remove_leftovers();
    let mut context =
        AppContext::new(Box::new(DesktopHost), native_platform(), Arc::new(data_folder), given_mods.to_vec());
    context.workshop = Some(Box::new(DesktopWorkshop));
    context
}

fn show_app(mut app: App, args: &WindowArgs, console: &mut Console) -> CommandResult {
    app.context.is_fullscreen |= args.fullscreen;
    let stats = open_window(app)?;
    if args.stats {
        writeln!(console.out, "{stats}")?;
    }
    Ok(())
}

/// Runs a program that `export` has made, which has its own small command line.
pub fn play_exported_game(bundle: Vec<u8>, console: &mut Console) -> CommandResult {
    let cli = ExportedGameCli::parse();
    let bundle = Bundle::open(bundle, Arc::new(ProcessMetrics))?;
    let data_folder = DataFolder::of_exported_game(&bundle.label.identity);
    if cli.licences {
        return Ok(console.out.write_all(&read_licences(&bundle)?)?);
    }
    if cli.data_folder {
        return Ok(writeln!(console.out, "{}", show_path(&data_folder.0))?);
    }
    data_folder.remove_leftovers();
    let store: Arc<dyn Store> = Arc::new(data_folder);
    let former: Arc<dyn Store> = Arc::new(DataFolder::of_exported_game(&bundle.label.name_based_identity()));
    migrate_former_export(&bundle, &former, &store);
    let context = AppContext::from_bundle(Box::new(DesktopHost), bundle, store);
    show_app(App::for_exported_game(context), &cli.window, console)
}
