//! Finds as many of a pack's faults as it can in one go.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::levels::{LevelChecker, LevelCount};
use crate::game::{CompiledGame, Game};
use crate::pack::{
    Choices, Clock, Images, MapChoice, Music, PackFiles, Rules, Setup, SetupPlan, advise, load_sounds,
    review_characters, review_image_sizes,
};
use crate::play::{Bot, LoadOptions, Play, bots};
use crate::script::{Replacements, RuntimeOptions};
use crate::source::{Diagnostic, Report, Reported, TextFile, guess_warning};
use crate::view::{RenderAssets, Scene};

const TRIAL_GAMES: u64 = 3;
const JUDGED_STARTS: u64 = 200;
const TRIAL_TIME: Duration = Duration::from_millis(1500);

/// What `check_pack` looked at.
pub struct Checked {
    pub rules: Arc<Rules>,
    /// Of the chosen map, in a game with levels.
    pub levels: Option<LevelCount>,
    /// The functions that are not compiled, each with the reason.
    pub interpreted: Vec<String>,
    pub replacements: Vec<Replacements>,
}

/// Succeeds if the rules could be read at all, faults or not.
pub fn check_pack(load_options: &LoadOptions, seed: u64, report: &mut Report) -> Result<Checked, Reported> {
    let checked = find_faults(load_options, seed, report);
    // A file that did not load may have failed for its encoding.
    let faulty_files: Vec<_> = report.errors().filter_map(|error| Some(error.span.as_ref()?.file.clone())).collect();
    warn_of_guesses(&faulty_files, report);
    checked
}

fn warn_of_guesses<'a>(files: impl IntoIterator<Item = &'a Arc<TextFile>>, report: &mut Report) {
    for warning in files.into_iter().filter_map(guess_warning) {
        report.add(warning);
    }
}

fn find_faults(load_options: &LoadOptions, seed: u64, report: &mut Report) -> Result<Checked, Reported> {
    let files = load_options.files(report)?;
    let rules = load_options.rules_despite_faults(&files, report)?;
    let rules_are_sound = report.check().is_ok();
    let images = Images::load(&files, &rules, report).ok();
    if cfg!(feature = "window") {
        _ = load_sounds(&files, &rules, report);
        if let Ok(music) = Music::load(&files, &rules, report) {
            music.check(report);
        }
    }
    advise(&files, &rules, report);

    // Each stage gets a report of its own, since it would stop at another stage's errors.
    let setup = if rules_are_sound {
        report.with_own_report(|report| load_options.setup(&files, &rules, report)).ok()
    } else {
        None
    };
    let is_playable = setup.is_some();
    let setup = Arc::new(setup.unwrap_or_else(|| Setup::placeholder(&files, &rules)));
    warn_of_guesses(setup.text_files(), report);
    let tester = LoadOptions { bot: Some("random".to_owned()), ..load_options.clone() };
    let without_bot = RuntimeOptions { reuse: true, ..load_options.options_without_bot() };
    let options = report.add_if_err(tester.options(&files, &rules)).unwrap_or(without_bot.clone());
    let Ok(compiled) = CompiledGame::unchecked(setup.clone(), options, report) else {
        return Ok(Checked { rules, levels: None, interpreted: Vec::new(), replacements: Vec::new() });
    };
    let is_bound = report.with_own_report(|report| {
        compiled.check_bindings(report);
        report.check().is_ok()
    });
    report.extend(compiled.lint());
    if let Some(images) = &images {
        review_image_sizes(&rules, images, report);
        review_characters(&setup, &images.font, compiled.texts_in_scripts(), report);
    }
    let is_valid = is_playable
        && report.with_own_report(|report| {
            compiled.validate(report);
            report.check().is_ok()
        });
    if is_valid && is_bound {
        compiled.validate_later_levels(report);
        compiled.validate_inner_maps(report);
        check_bots(&compiled, report);
        check_alternatives(load_options, &compiled, seed, report);
        check_judge(&compiled, report);
        try_out(&compiled, images.map(|images| RenderAssets::new(&setup, images)).as_ref(), seed, report);
    }
    let has_levels = rules_are_sound && is_bound && rules.map.levels.is_some();
    let levels = if has_levels { check_levels(load_options, &files, &rules, without_bot, report) } else { None };
    Ok(Checked { rules, levels, interpreted: compiled.interpreted_functions(), replacements: compiled.replacements() })
}

/// Those of the chosen map, which are counted, and those of the maps that the menu offers.
fn check_levels(
    load_options: &LoadOptions,
    files: &PackFiles,
    rules: &Arc<Rules>,
    options: RuntimeOptions,
    report: &mut Report,
) -> Option<LevelCount> {
    let mut checker = LevelChecker::new(options);
    let mut check = |choices: &Choices| {
        // Faults in the choices themselves have been reported.
        let plan = SetupPlan::new(files, &*load_options.platform.user_files, rules, choices, &mut Report::default());
        checker.check(&plan.ok()?, report)
    };
    let count = check(&load_options.choices);
    for choices in named_maps(rules) {
        check(&choices);
    }
    count
}

fn named_maps(rules: &Rules) -> impl Iterator<Item = Choices> {
    rules.starting_maps().into_iter().map(|name| Choices { map: Some(MapChoice::Named(name)), ..Choices::default() })
}

/// The window would deal any start if the judge accepted none.
fn check_judge(compiled: &CompiledGame, report: &mut Report) {
    let Some(judge) = compiled.setup.rules.fair_start.as_ref().and_then(|it| it.judge.as_ref()) else { return };
    let began = Instant::now();
    for seed in 0..JUDGED_STARTS {
        // The trial run reports a `start` that fails.
        let Ok(play) = Play::start(compiled, seed).result else { return };
        let verdict = report.add_if_err(
            play.game().with_read_only_scripts(|read_only_scripts| read_only_scripts.ask_whether(judge)).result,
        );
        if !matches!(verdict, Ok(false)) || !play.has_drawn_random_numbers() || began.elapsed() > TRIAL_TIME {
            return;
        }
    }
    report.add(judge.span.warning(format!("`{}` accepted none of {JUDGED_STARTS} starts", judge.name)));
}

/// Plays a few short games at random, and draws them now and then.
fn try_out(compiled: &CompiledGame, render_assets: Option<&RenderAssets>, first_seed: u64, report: &mut Report) {
    let began = Instant::now();
    let ticks = if compiled.setup.rules.clock == Clock::Turns { 100 } else { 1800 };
    let play = |seed: u64, has_pressed: &mut bool| -> Result<(), Diagnostic> {
        let mut game = Game::start(compiled, seed).result?;
        let mut bot = Bot::of(&game, seed).filter(|_| !game.rules().actions.is_empty());
        for tick in 0..ticks {
            if let Some(render_assets) = render_assets.filter(|_| tick % 30 == 0 || game.is_over()) {
                Scene { debug: Some(&[]), ..Scene::still(&game, render_assets) }.picture().result?;
            }
            if game.is_over() || began.elapsed() > TRIAL_TIME {
                break;
            }
            game.with_read_only_scripts(|read_only_scripts| read_only_scripts.appraise(&game.rules().solver.current))
                .result?;
            *has_pressed = true;
            let input = bot.as_mut().map(|bot| bot.input(&game).result).transpose()?;
            game.tick(input.unwrap_or_default()).result?;
        }
        Ok(())
    };
    for seed in (0..TRIAL_GAMES).map(|game| first_seed.wrapping_add(game)) {
        let mut has_pressed = false;
        let Err(fault) = play(seed, &mut has_pressed) else { continue };
        if !report.errors().any(|known| repeats(&fault, known)) {
            let keys = if has_pressed { " --bot random" } else { "" };
            report.add(fault.note(format!("met in a trial run with --seed {seed}{keys}")));
        }
        break;
    }
}

/// A fault that is met in play may add to the words of one that was found by reading, or only share its place.
fn repeats(fault: &Diagnostic, known: &Diagnostic) -> bool {
    let has_same_place = known.span.is_some() && known.span == fault.span;
    has_same_place || fault.message.starts_with(&known.message)
}

fn check_bots(tested: &CompiledGame, report: &mut Report) {
    let setup = &tested.setup;
    let files = &setup.files;
    for (_, path) in bots(files, &setup.rules).into_iter().take(32) {
        let Ok(bot) = report.add_if_err(files.read_text(&path)) else { continue };
        warn_of_guesses([&bot], report);
        let options = RuntimeOptions { bot: Some(bot), ..tested.options().clone() };
        if let Ok(compiled) = CompiledGame::unchecked(setup.clone(), options, report) {
            compiled.check_bindings(report);
            report.extend(compiled.lint());
        }
    }
}

/// The maps and presets that the menu offers.
fn check_alternatives(load_options: &LoadOptions, usual: &CompiledGame, seed: u64, report: &mut Report) {
    let Setup { files, rules, .. } = &*usual.setup;
    let presets =
        rules.presets.iter().map(|preset| Choices { preset: Some(preset.name.clone()), ..Choices::default() });
    // The trial run reports a `start` that fails whatever is chosen.
    let usual_fault = Game::start(usual, seed).result.err().map(|fault| fault.message);
    let began = Instant::now();
    for choices in named_maps(rules).chain(presets).take_while(|_| began.elapsed() < TRIAL_TIME) {
        report.with_own_report(|report| {
            let load_options = LoadOptions { choices, ..load_options.clone() };
            let Ok(compiled) = load_options.load_with(files, rules, report) else { return };
            warn_of_guesses(compiled.setup.text_files(), report);
            let fault = Game::start(&compiled, 0).result.err();
            if let Some(fault) = fault.filter(|fault| Some(&fault.message) != usual_fault.as_ref()) {
                report.add(with_choice(fault, &load_options.choices, usual));
            }
            compiled.validate_later_levels(report);
        });
    }
}

fn with_choice(fault: Diagnostic, choices: &Choices, usual: &CompiledGame) -> Diagnostic {
    if let Some(name) = &choices.preset {
        return fault.note(format!("met when starting with --preset {name}"));
    }
    let Some(MapChoice::Named(name)) = &choices.map else { return fault };
    let fault = fault.note(format!("met when starting with --map {name}"));
    let may_change_board = usual.only_shape().is_none();
    if may_change_board {
        fault.note("write a map that no game starts on as `(file: \"PATH\", start: false)`")
    } else {
        fault
    }
}
