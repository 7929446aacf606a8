//! `check`: finds as many of a pack's errors as it can in one run, by loading it and by playing short trial runs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::level_check::{LevelCount, check_level_data, check_levels, has_run_out_of_memory, named_maps};
use super::trial_drawing::TrialDrawing;
use crate::game::{CompiledGame, Game};
use crate::pack::{
    Choices, Clock, Images, MapChoice, Music, Rules, Setup, lint_characters, lint_image_sizes, lint_ruleset,
    load_sounds,
};
use crate::play::{Bot, LoadOptions, Play, list_bots};
use crate::script::{Replacements, RuntimeOptions, is_past_memory_limit};
use crate::source::{Diagnostic, Report, Reported, TextFile, encoding_warning};
use crate::view::RenderAssets;

const TRIAL_RUNS: u64 = 3;
/// How many starts the `judge` of `fair_start` may reject before `check` warns.
const MAX_REJECTED_STARTS: u64 = 200;
/// The time limit for each kind of trial: the random games, the judge, and the other maps and presets.
const MAX_TRIAL_TIME: Duration = Duration::from_millis(1500);

/// What `check_pack` found out about a pack, besides its errors and warnings.
pub struct PackFacts {
    pub rules: Arc<Rules>,
    /// The number of levels in the chosen map, if the game has levels.
    pub levels: Option<LevelCount>,
    /// The functions that are not compiled, each with the reason.
    pub interpreted: Vec<String>,
    pub replacements: Vec<Replacements>,
}

/// Adds the pack's errors and warnings to `report`. Returns `Ok` if the rules could be read at all, even with errors.
pub fn check_pack(options: &LoadOptions, seed: u64, report: &mut Report) -> Result<PackFacts, Reported> {
    let checked = find_errors(options, seed, report);
    // A file that did not load may have failed because of its encoding.
    let failed_files: Vec<_> = report.errors().filter_map(|error| Some(error.span.as_ref()?.file.clone())).collect();
    warn_of_guessed_encodings(&failed_files, report);
    checked
}

fn warn_of_guessed_encodings<'a>(files: impl IntoIterator<Item = &'a Arc<TextFile>>, report: &mut Report) {
    for warning in files.into_iter().filter_map(encoding_warning) {
        report.add(warning);
    }
}

fn find_errors(options: &LoadOptions, seed: u64, report: &mut Report) -> Result<PackFacts, Reported> {
    let files = options.files(report)?;
    let rules = options.rules_despite_errors(&files, report)?;
    let rules_are_valid = report.ok_if_no_errors().is_ok();
    let images = Images::load(&files, &rules, report).ok();
    if cfg!(feature = "window") {
        _ = load_sounds(&files, &rules, report);
        if let Ok(music) = Music::load(&files, &rules, report) {
            music.check(report);
        }
    }
    lint_ruleset(&files, &rules, report);

    // Each stage gets a report of its own, since it would stop at another stage's errors.
    let load_setup = |report: &mut Report| options.setup(&files, &rules, report).ok();
    let setup = if rules_are_valid { report.with_separate_report(load_setup) } else { None };
    let is_playable = setup.is_some();
    let setup = Arc::new(setup.unwrap_or_else(|| Setup::stub(&files, &rules)));
    warn_of_guessed_encodings(setup.text_files(), report);
    check_level_data(&setup, report);
    let with_random_bot = LoadOptions { bot: Some("random".to_owned()), ..options.clone() };
    let without_bot = RuntimeOptions { reuse: true, ..options.runtime_options_without_bot() };
    let runtime = report.add_if_err(with_random_bot.runtime_options(&files, &rules)).unwrap_or(without_bot);
    let Ok(compiled) = CompiledGame::unchecked(setup.clone(), runtime, report) else {
        return Ok(PackFacts { rules, levels: None, interpreted: Vec::new(), replacements: Vec::new() });
    };
    let has_valid_bindings = report.with_separate_report(|report| {
        compiled.check_bindings(report);
        report.ok_if_no_errors().is_ok()
    });
    report.extend(compiled.lint());
    if let Some(images) = &images {
        lint_image_sizes(&rules, images, report);
        lint_characters(&setup, &images.font, compiled.texts_in_scripts(), report);
    }
    let is_valid = is_playable
        && report.with_separate_report(|report| {
            compiled.validate(report);
            report.ok_if_no_errors().is_ok()
        });
    let assets = if is_valid { images.map(|images| RenderAssets::new(&setup, images)) } else { None };
    if is_valid && has_valid_bindings {
        compiled.validate_later_levels(report);
        compiled.validate_inner_maps(report);
        check_bots(&compiled, report);
        check_maps_and_presets(options, &compiled, seed, report);
        if !has_run_out_of_memory(report) {
            check_judge(&compiled, report);
            play_trial_runs(&compiled, assets.as_ref(), seed, report);
        }
    }
    let can_start = rules_are_valid && has_valid_bindings && !has_run_out_of_memory(report);
    let levels = if can_start { check_levels(options, &setup, assets.as_ref(), report) } else { None };
    let (interpreted, replacements) = (compiled.interpreted_functions(), compiled.replacements());
    Ok(PackFacts { rules, levels, interpreted, replacements })
}

/// Warns if the `judge` of `fair_start` rejects every start, because the window would then use an unfair one.
fn check_judge(compiled: &CompiledGame, report: &mut Report) {
    let Some(judge) = compiled.setup.rules.fair_start.as_ref().and_then(|fair| fair.judge.as_ref()) else {
        return;
    };
    let began = Instant::now();
    for seed in 0..MAX_REJECTED_STARTS {
        // The trial runs report a `start` that fails.
        let Ok(play) = Play::start(compiled, seed).result else { return };
        let verdict =
            report.add_if_err(play.game().with_read_only_scripts(|scripts| scripts.call_for_bool(judge)).result);
        if !matches!(verdict, Ok(false)) || !play.has_drawn_random_numbers() || began.elapsed() > MAX_TRIAL_TIME {
            return;
        }
    }
    report.add(judge.span.warning(format!("`{}` accepted none of {MAX_REJECTED_STARTS} starts", judge.name)));
}

/// Plays a few short games at random, and draws them now and then.
fn play_trial_runs(compiled: &CompiledGame, assets: Option<&RenderAssets>, first_seed: u64, report: &mut Report) {
    let began = Instant::now();
    let ticks = if compiled.setup.rules.clock == Clock::Turns { 100 } else { 1800 };
    let mut drawing = assets.map(TrialDrawing::new);
    let mut play = |seed: u64, has_used_bot: &mut bool| -> Result<(), Diagnostic> {
        let mut game = Game::start(compiled, seed).result?;
        let mut bot = if game.rules().actions.is_empty() { None } else { Bot::of(&game, seed) };
        for tick in 0..ticks {
            if let Some(drawing) = &mut drawing
                && (tick % 30 == 0 || game.is_over())
            {
                drawing.draw(&game)?;
            }
            if game.is_over() || began.elapsed() > MAX_TRIAL_TIME {
                break;
            }
            let heuristics = &game.rules().solver.up_to_date;
            game.with_read_only_scripts(|scripts| scripts.evaluate(heuristics)).result?;
            if let Some(function) = &heuristics.hint {
                game.with_read_only_scripts(|scripts| scripts.call_for_hint(function)).result?;
            }
            *has_used_bot = true;
            let input = bot.as_mut().map(|bot| bot.input(&game).result).transpose()?;
            game.tick(input.unwrap_or_default()).result?;
        }
        Ok(())
    };
    for seed in (0..TRIAL_RUNS).map(|game| first_seed.wrapping_add(game)) {
        let mut has_used_bot = false;
        let Err(error) = play(seed, &mut has_used_bot) else { continue };
        if !report.errors().any(|known| repeats(&error, known)) {
            let flag = if has_used_bot { " --bot random" } else { "" };
            report.add(error.note(format!("this happened in a trial run with --seed {seed}{flag}")));
        }
        break;
    }
    if let Some(drawing) = drawing {
        drawing.report_warnings(report);
    }
}

/// Whether an error from play repeats a known one: it has the same span, or its message begins with that one's.
fn repeats(error: &Diagnostic, known: &Diagnostic) -> bool {
    let has_same_span = known.span.is_some() && known.span == error.span;
    has_same_span || error.message.starts_with(&known.message)
}

/// Compiles and lints the scripts of the pack's bots.
fn check_bots(default_game: &CompiledGame, report: &mut Report) {
    let setup = &default_game.setup;
    let files = &setup.files;
    for (_, path) in list_bots(files, &setup.rules).into_iter().take(32) {
        let Ok(bot) = report.add_if_err(files.read_text(&path)) else { continue };
        warn_of_guessed_encodings([&bot], report);
        let runtime = RuntimeOptions { bot: Some(bot), ..default_game.options().clone() };
        if let Ok(compiled) = CompiledGame::unchecked(setup.clone(), runtime, report) {
            compiled.check_bindings(report);
            report.extend(compiled.lint());
        }
    }
}

/// Loads and starts the game with each map and preset that the menu offers.
fn check_maps_and_presets(options: &LoadOptions, default_game: &CompiledGame, seed: u64, report: &mut Report) {
    let Setup { files, rules, .. } = &*default_game.setup;
    let presets =
        rules.presets.iter().map(|preset| Choices { preset: Some(preset.name.clone()), ..Choices::default() });
    // The trial runs report a `start` that fails whatever is chosen.
    let default_error = match Game::start(default_game, seed).result {
        Err(error) if is_past_memory_limit(&error) => {
            report.add(error);
            return;
        }
        started => started.err().map(|error| error.message),
    };
    let began = Instant::now();
    for choices in named_maps(rules).chain(presets).take_while(|_| began.elapsed() < MAX_TRIAL_TIME) {
        report.with_separate_report(|report| {
            let options = options.with_choices(choices);
            let Ok(compiled) = options.load_with(files, rules, report) else { return };
            warn_of_guessed_encodings(compiled.setup.text_files(), report);
            let error = Game::start(&compiled, 0).result.err();
            if let Some(error) = error.filter(|error| Some(&error.message) != default_error.as_ref()) {
                report.add(note_choice(error, &options.choices, default_game));
            }
            compiled.validate_later_levels(report);
        });
        if has_run_out_of_memory(report) {
            return;
        }
    }
}

/// Adds a note that says which preset or map led to the error.
fn note_choice(error: Diagnostic, choices: &Choices, default_game: &CompiledGame) -> Diagnostic {
    if let Some(name) = &choices.preset {
        return error.note(format!("this happened when starting with --preset {name}"));
    }
    let Some(MapChoice::Named(name)) = &choices.map else { return error };
    let error = error.note(format!("this happened when starting with --map {name}"));
    if default_game.fixed_grid_size().is_some() {
        return error;
    }
    error.note("if no game starts on this map, declare it as `(file: \"PATH\", start: false)`")
}
