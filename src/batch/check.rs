//! Finds as many of a pack's faults as it can in one go.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Bot;
use crate::game::{self, Game};
use crate::pack::{
    Choices, Clock, Diagnostic, Files, Images, MapChoice, Report, Reported, Rules, Setup, advise, load_sounds,
};
use crate::play::{Recipe, bots};
use crate::script::{Options, Runtime};
use crate::view::Scene;

const TRIAL_GAMES: u64 = 3;
const TRIAL_TIME: Duration = Duration::from_millis(1500);

/// Gives the rules if they could be read at all, faults or not.
pub fn check(recipe: &Recipe, seed: u64, report: &mut Report) -> Result<Arc<Rules>, Reported> {
    let files = recipe.files(report)?;
    let rules = recipe.rules_despite_faults(&files, report)?;
    let rules_are_sound = report.check().is_ok();
    let images = Images::load(&files, &rules, report).ok();
    _ = load_sounds(&files, &rules, report);
    advise(&files, &rules, report);

    // Each stage gets a report of its own, since it would stop at another stage's errors.
    let setup = rules_are_sound
        .then(|| report.apart(|report| Setup::new(&files, &rules, &recipe.choices, report)).ok())
        .flatten();
    let is_playable = setup.is_some();
    let setup = Arc::new(setup.unwrap_or_else(|| Setup::placeholder(&files, &rules)));
    let tester = Recipe { bot: Some("random".to_owned()), ..recipe.clone() };
    let options = report.take(tester.options(&files, &rules)).unwrap_or_default();
    let Ok(runtime) = Runtime::new(setup.clone(), options, report) else { return Ok(rules) };
    let is_bound = report.apart(|report| {
        runtime.check_bindings(report);
        report.check().is_ok()
    });
    report.extend(runtime.lint());
    let is_valid = is_playable
        && report.apart(|report| {
            game::validate(&runtime, report);
            report.check().is_ok()
        });
    if is_valid && is_bound {
        try_out(&Rc::new(runtime), images.as_ref(), seed, report);
        check_bots(&files, &setup, report);
        check_alternatives(recipe, &files, &rules, report);
    }
    Ok(rules)
}

/// Plays a few short games at random, and draws them now and then.
fn try_out(runtime: &Rc<Runtime>, images: Option<&Images>, first_seed: u64, report: &mut Report) {
    let (began, ticks) = (Instant::now(), if runtime.setup.rules.clock == Clock::Turns { 100 } else { 1800 });
    let play = |seed: u64| -> Result<(), Diagnostic> {
        let mut game = Game::start(runtime, seed)?;
        let mut bot = Bot::of(&game, seed).filter(|_| !game.rules().actions.is_empty());
        for tick in 0..ticks {
            if let Some(images) = images.filter(|_| tick % 30 == 0 || game.is_over()) {
                Scene { debug: Some(&[]), ..Scene::still(runtime, game.world(), images) }.picture()?;
            }
            if game.is_over() || began.elapsed() > TRIAL_TIME {
                break;
            }
            let input = bot.as_mut().map(|bot| bot.input(&game)).transpose()?;
            game.tick(input.unwrap_or_default())?;
        }
        Ok(())
    };
    for seed in (0..TRIAL_GAMES).map(|game| first_seed.wrapping_add(game)) {
        let Err(fault) = play(seed) else { continue };
        if !report.errors().any(|known| known.message == fault.message) {
            report.add(fault.note(format!("met in a trial run with --seed {seed} --bot random")));
        }
        break;
    }
}

fn check_bots(files: &Files, setup: &Arc<Setup>, report: &mut Report) {
    for (_, path) in bots(files, &setup.rules).into_iter().take(32) {
        let Ok(bot) = report.take(files.read_text(&path)) else { continue };
        if let Ok(runtime) = Runtime::new(setup.clone(), Options { bot: Some(bot), ..Options::default() }, report) {
            runtime.check_bindings(report);
            report.extend(runtime.lint());
        }
    }
}

/// The maps and presets that the menu offers.
fn check_alternatives(recipe: &Recipe, files: &Files, rules: &Arc<Rules>, report: &mut Report) {
    let maps =
        rules.maps.iter().map(|(name, _)| Choices { map: Some(MapChoice::Named(name.clone())), ..Choices::default() });
    let presets =
        rules.presets.iter().map(|preset| Choices { preset: Some(preset.name.clone()), ..Choices::default() });
    let began = Instant::now();
    for choices in maps.chain(presets).take_while(|_| began.elapsed() < TRIAL_TIME) {
        report.apart(|report| {
            if let Ok(runtime) = (Recipe { choices, ..recipe.clone() }).load_with(files, rules, report) {
                _ = report.take(Game::start(&runtime, 0));
            }
        });
    }
}
