//! What each thing that a player can do means for the lasting variables.

use super::shop::{SCRIPT, Shop};
use crate::app::app::App;
use crate::app::game::{GameOrigin, GameScreen, PlayOptions};
use crate::app::testing::{SETTLE_FRAMES, game};
use crate::app::tests::helpers::play_and_close;
use crate::app::tests::progress::helpers::AUTOSAVE_FRAMES;
use crate::play::Play;
use crate::source::{Node, Report};
use crate::testing::{load_from, toy, variable};
use crate::view::SCREENS;

fn coins_in(app: &App) -> String {
    variable(&app.play(), "coins")
}

#[test]
fn what_a_game_earns_survives_a_restart_quitting_and_a_crash_but_not_an_undo() {
    let shop = Shop::new();
    let mut app = shop.new_game();
    assert_eq!(variable(&app.play(), "shows_intro"), "true");
    app.close();

    let mut app = shop.new_game();
    assert_eq!(variable(&app.play(), "shows_intro"), "false");
    app.press("J J J Z R");
    assert_eq!((coins_in(&app), app.tick()), ("2".into(), 0));
    app.press("J");
    app.run(AUTOSAVE_FRAMES);
    assert_eq!(shop.coins(), 3);
    play_and_close(app, "Z J Z J L");
    assert_eq!(coins_in(&shop.new_game()), "3");
}

#[test]
fn a_continued_game_and_a_replay_start_from_their_own_values_and_a_replay_writes_nothing() {
    let shop = Shop::new();
    play_and_close(shop.new_game(), "J J L");
    let mut app = shop.new_game();
    app.press("K J");
    let (replay, hash) = (app.game().unwrap().replay(), app.play().game().hash());
    app.close();
    play_and_close(shop.new_game(), "J J J J J");

    let mut app = shop.resume(Some(0)).unwrap();
    app.press("Home");
    assert_eq!((coins_in(&app), app.tick()), ("2".into(), 0));
    app.press("End");
    assert_eq!(app.play().game().hash(), hash);

    let (stored, mut context) = (shop.stored(), shop.context());
    let compiled = load_from(&shop.options);
    let screen = GameScreen::of_replay(&replay, shop.options.clone(), &compiled, &mut context, &mut Report::default());
    let mut app = App::new(context, screen.ok());
    app.run(SETTLE_FRAMES);
    assert_eq!(app.play().game().hash(), hash);
    play_and_close(app, "Home");
    assert_eq!(shop.stored(), stored);
}

#[test]
fn copies_of_one_game_share_what_it_earns_and_looking_at_an_old_copy_takes_nothing_away() {
    let shop = Shop::new();
    play_and_close(shop.new_game(), "J");
    let (one, other) = (shop.resume(None).unwrap(), shop.resume(None).unwrap());
    play_and_close(one, "J");
    play_and_close(other, "J J J");
    assert_eq!(shop.coins(), 4);

    let mut old_copy = shop.resume(Some(0)).unwrap();
    old_copy.assert_shows("You have played this game further.");
    play_and_close(old_copy, "Home");
    assert_eq!(shop.coins(), 4);
}

#[test]
fn looking_back_through_a_game_that_has_ended_takes_nothing_away_until_the_player_plays_on() {
    let shop = Shop::new();
    play_and_close(shop.new_game(), "J J J L Home");
    assert_eq!(shop.coins(), 3);
    play_and_close(shop.resume(None).unwrap(), "J");
    assert_eq!(shop.coins(), 1);
}

#[test]
fn undoing_a_restart_takes_back_what_the_discarded_start_has_changed() {
    let shop = Shop::new();
    shop.pack.write("scripts/shop/shop.rhai", SCRIPT.replace("game.seen = true", "game.coins += 10"));
    let mut app = shop.new_game();
    app.press("J R");
    assert_eq!(coins_in(&app), "21");
    app.press("Z Z");
    app.close();
    assert_eq!((app.tick(), shop.coins()), (0, 10));
}

#[test]
fn values_pass_to_the_next_level_for_a_person_and_for_a_bot_which_stores_nothing() {
    let mut shop = Shop::new();
    shop.edit("legend:", "levels: (), legend:");
    shop.pack.write("resources/shop/levels.txt", "--\n\n---");
    let mut app = shop.new_game();
    app.press_and_settle("J J L");
    app.press("Enter");
    assert_eq!((app.play().game().level(), coins_in(&app)), (2, "2".into()));

    let bot = r#"fn choose_action(me, game) { if game.tick == 0 { "earn" } else { "leave" } }"#;
    shop.pack.write("scripts/shop/bots/quick.rhai", bot);
    shop.options.bot = Some("quick".to_owned());
    let mut app = shop.new_game();
    while app.play().game().level() == 1 && app.context.ticks_played < 10 {
        app.step();
    }
    assert_eq!((app.play().game().level(), coins_in(&app)), (2, "3".into()));
    app.run(AUTOSAVE_FRAMES);
    app.close();
    assert_eq!(shop.coins(), 2);
}

#[test]
fn a_playtest_and_a_game_from_given_values_neither_read_nor_write_the_players_progress() {
    let mut shop = Shop::new();
    play_and_close(shop.new_game(), "J L");
    let (mut context, started) = (shop.context(), Play::start(&load_from(&shop.options), 0));
    let options = PlayOptions { origin: GameOrigin::Playtest, ..PlayOptions::default() };
    let screen = GameScreen::new(shop.options.clone(), started, options, &mut context, &mut Report::default());
    let mut app = App::new(context, screen.ok());
    app.press("J J R J J J");
    assert_eq!(coins_in(&app), "3");
    app.close();

    shop.options.choices.lasting.push(("coins".to_owned(), Node::from_argument("--lasting", "50")));
    let mut app = shop.new_game();
    app.press("J R J");
    assert_eq!(coins_in(&app), "51");
    app.close();
    shop.options.choices.lasting.clear();
    play_and_close(shop.resume(None).unwrap(), "J");
    assert_eq!(shop.coins(), 1);
}

#[test]
fn progress_is_erased_after_a_confirmation_and_an_old_save_does_not_bring_it_back() {
    let shop = Shop::new();
    play_and_close(shop.new_game(), "J J J");
    let mut context = shop.context();
    context.temporary_mods = shop.options.mods.clone();
    let mut app = App::new(context, None);
    app.run(SETTLE_FRAMES);
    app.select_row("Shop");
    app.tap("Tab");
    app.select_row("Erase progress");
    app.tap("Enter Enter Enter");
    assert_eq!(shop.coins(), 3);
    for screen in SCREENS {
        app.use_screen(screen);
        app.assert_fits("erase-progress");
    }
    app.assert_shows("solved and unlocked");
    app.click_on("Erase it");
    assert_eq!(shop.stored(), serde_json::json!({ "coins": 0, "owned": [], "seen": false }));

    let mut app = shop.resume(None).unwrap();
    app.assert_shows("no longer adds to your lasting progress");
    app.press("J R J");
    app.close();
    assert_eq!(shop.coins(), 1);
}

#[test]
fn the_debug_overlay_marks_the_lasting_variables() {
    let shop = Shop::new();
    let mut app = shop.new_game();
    app.press("J");
    app.assert_not_shown("lasting");
    app.press("F3");
    app.assert_shows("lasting total: coins = 1 (started at 0)");
}

#[test]
fn the_manuals_introduction_shows_in_the_first_game_only() {
    let section =
        include_str!("../../../../../docs/reference/lasting.md").split("## Showing something").nth(1).unwrap();
    let block = |start: &str| section.split(start).nth(1).unwrap().split("```").next().unwrap();
    let data = toy("turns", "a", block("```ron"), &format!("fn decide(me, game) {{}} {}", block("```rhai")));
    let mut app = game(&data, data.load_options("toy"), "");
    app.pass_screen("the lamps went out");
    app.press("G R");
    app.assert_no_screen_comes();
    app.close();
    game(&data, data.load_options("toy"), "").assert_no_screen_comes();
}
