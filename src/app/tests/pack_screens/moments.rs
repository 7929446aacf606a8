//! When each screen shows, and when it does not.

use super::helpers::{SCREENS, SCRIPT, THREE_LEVELS, story, story_in_play};
use crate::app::app::App;
use crate::app::game::{GameOrigin, GameScreen, PlayOptions};
use crate::app::testing::{game, test_context};
use crate::app::tests::helpers::toy_game;
use crate::play::Play;
use crate::source::Report;
use crate::testing::{Scratch, load_from, play_words, start_toy, test_platform, toy};

#[test]
fn separate_levels_go_from_the_title_to_the_ending() {
    let (_data, mut app) = story("turns", THREE_LEVELS, "map: (levels: ())");
    app.assert_shows("FROST Press any key to start");
    app.tap("X");
    for level in 1..=3 {
        app.pass_screen(&format!("Entering {level}"));
        app.press("G G");
        app.pass_screen("Beware at 2");
        app.press("G G");
        app.pass_screen(&format!("Cleared {level} with 4"));
        if level == 3 {
            app.pass_screen("The end");
        }
        app.assert_shows("YOU WIN");
        assert_eq!(app.tick(), 4);
        app.tap("Enter");
    }
}

fn win_two_levels_without_an_end_screen_between(app: &mut App) {
    app.tap("X");
    for level in 1..=2 {
        app.pass_screen(&format!("Entering {level}"));
        app.press("G G");
        app.pass_screen("Beware at 2");
        app.press("G G");
        app.pass_screen(&format!("Cleared {level} with 4"));
    }
}

#[test]
fn a_closing_screen_can_lead_straight_to_the_next_level() {
    let screens = SCREENS.replace(r#"on: "after_level","#, r#"on: "after_level", skip_end_screen: true,"#);
    let (_data, mut app) = toy_game("turns", "a  a.", &format!("{screens}, map: (levels: ())"), SCRIPT);
    win_two_levels_without_an_end_screen_between(&mut app);
    app.pass_screen("The end");
    app.assert_shows("YOU WIN");
}

#[test]
fn a_screen_after_a_loss_can_start_a_new_game_while_escape_leads_to_the_end_screen() {
    let screens = SCREENS.replace(r#"on: "lost","#, r#"on: "lost", skip_end_screen: true,"#);
    let (_data, mut app) = toy_game("turns", "a", &screens, SCRIPT);
    app.tap("X X");
    app.press("S");
    app.pass_screen("Too bad Press any key to play again");
    assert_eq!(app.tick(), 0);
    app.press("S");
    app.run(90);
    app.tap("Escape");
    app.run(90);
    app.assert_shows("GAME OVER");
    assert_eq!(app.tick(), 1);
}

#[test]
fn a_condition_decides_whether_the_end_screen_is_skipped() {
    let screens = SCREENS.replace(r#"on: "after_level","#, r#"on: "after_level", skip_end_screen: "is_first","#);
    let script = format!("{SCRIPT} fn is_first(game) {{ game.level == 1 }}");
    let (_data, mut app) = toy_game("turns", "a  a.  a..", &format!("{screens}, map: (levels: ())"), &script);
    win_two_levels_without_an_end_screen_between(&mut app);
    app.assert_shows("YOU WIN");
}

#[test]
fn joined_levels_show_the_values_of_the_level_that_was_won_and_then_the_next() {
    for clock in ["turns", "real_time"] {
        let (_data, mut app) = story(clock, "a  a.", r#"map: (levels: ()), carry: ["log"]"#);
        app.tap("X");
        for level in 1..=2 {
            app.pass_screen(&format!("Entering {level}"));
            app.run(40);
            app.press("G G");
            app.pass_screen("Beware at 2");
            app.run(40);
            app.press("G G");
            app.pass_screen(&format!("Cleared {level} with 4"));
        }
        app.pass_screen("The end");
        app.assert_shows("YOU WIN");
    }
}

#[test]
fn screens_leave_no_trace_in_the_game() {
    let (_data, mut app) = story("turns", "a", "");
    app.tap("G G");
    app.press("G G");
    app.pass_screen("Beware");
    app.press("G");
    let plain = toy("turns", "a", r#"on_press: "press", events: { "sign": () }"#, SCRIPT);
    let mut play = start_toy(&plain);
    play_words(&mut play, "go go go");
    assert_eq!(app.play().game().hash(), play.game().hash());
}

#[test]
fn a_screen_does_not_show_again_after_an_undo_a_redo_a_reload_or_a_restart() {
    let (_data, mut app) = story_in_play();
    app.press("G G");
    app.pass_screen("Beware");
    for (keys, tick) in [("Z G", 2), ("Z Z X X", 2), ("R", 0), ("G G", 2), ("G", 3)] {
        app.press(keys);
        app.assert_no_screen_comes();
        assert_eq!(app.tick(), tick, "{keys}");
    }
    app.reload_changed_files();
    app.assert_no_screen_comes();
    app.press("G");
    app.pass_screen("Cleared");
    app.press("Z G");
    app.assert_no_screen_comes();
    app.assert_shows("YOU WIN");
}

#[test]
fn each_attempt_has_its_own_ending_and_a_new_game_has_all_its_messages() {
    let (_data, mut app) = story("turns", "a", "");
    app.tap("X X");
    for _ in 0..2 {
        app.press("G G");
        app.pass_screen("Beware");
        app.press("S");
        app.pass_screen("Too bad");
        app.assert_shows("GAME OVER");
        app.tap("Enter");
        app.assert_no_screen_comes();
    }
}

#[test]
fn an_event_shows_its_screen_each_time_and_an_undo_hides_no_other_message() {
    let fields = r#"on_press: "press", events: { "say": (screen: "say") },
        screens: { "say": (items: { "text": (text: "Says {log}") }) }"#;
    let script = r#"fn decide(me, game) {}
        fn press(game) { game.log = if game.pressed("go") { "go" } else { "stop" }; game.emit("say"); }"#;
    let (_data, mut app) = toy_game("turns", "a", fields, script);
    for (keys, words) in [("G", "Says go"), ("G", "Says go"), ("Z S", "Says stop")] {
        app.press(keys);
        app.pass_screen(words);
    }
}

#[test]
fn a_screen_that_is_undone_before_it_appears_shows_later_and_a_hasty_enter_does_not_skip_it() {
    let (_data, mut app) = story_in_play();
    app.press("G G");
    app.pass_screen("Beware");
    app.press("G G Z");
    app.assert_no_screen_comes();
    app.press("G");
    app.tap("Enter");
    app.pass_screen("Cleared 1");
}

#[test]
fn a_false_condition_skips_a_screen_and_a_timed_one_passes_by_itself_while_real_time_stands_still() {
    let fields = r#"screens: {
        "never": (on: "title", when: "count", items: { "text": (text: "Never") }),
        "timed": (on: "title", when: "is_wanted", lasts: 50, items: { "text": (text: "Timed") }),
    }"#;
    let (_data, mut app) = toy_game("real_time", "a", fields, "fn decide(me, game) {} fn is_wanted(game) { true }");
    app.run(49);
    assert_eq!((app.draw().words().as_str(), app.tick()), ("Timed", 0));
    app.run(60);
    app.assert_not_shown("Timed");
    assert!(app.tick() > 0);
}

#[test]
fn the_hold_of_the_start_waits_for_the_opening_screens() {
    let fields = r#"events: { "start": (hold: 60, banner: "READY") }, screens: { "title": (on: "title") }"#;
    let (_data, mut app) = toy_game("real_time", "a", fields, "fn decide(me, game) {}");
    app.pass_screen("to start");
    app.run(50);
    app.assert_shows("READY");
}

#[test]
fn the_arcade_has_no_levels_and_goes_from_its_title_or_its_high_scores_straight_to_ready() {
    let data = Scratch::with(&[(
        "rulesets/waka-arcade.patch.ron",
        r#"(best: (initials: false), settings: { "lives": (default: 1) })"#,
    )]);
    let mut context = test_context(test_platform(), data.store());
    context.temporary_mods = vec![data.path().to_owned()];
    let mut app = App::new(context, None);
    app.run(100);
    app.select_row("Waka Waka Arcade");
    app.tap("Enter");
    for prompt in ["to start", "to play again"] {
        app.pass_screen(prompt);
        app.run(40);
        app.assert_shows("READY!");
        app.assert_not_shown("to start");
        app.assert_not_shown("levels");
        // Waka stands still, and so is soon caught.
        app.run(3000);
    }
}

#[test]
fn the_menu_opens_a_new_game_on_its_title_and_continues_a_save_without_it() {
    let (data, app) = story("turns", "a", r#"title: "Toy story""#);
    drop(app);
    let mut context = test_context(test_platform(), data.store());
    context.temporary_mods = vec![data.path().to_owned()];
    let mut app = App::new(context, None);
    app.run(100);
    app.select_row("Toy story");
    app.tap("Enter");
    app.pass_screen("FROST");
    app.pass_screen("Entering");
    app.press("G");
    app.leave_game();
    app.run(100);
    app.tap("Enter Enter");
    assert_eq!(app.tick(), 1);
    app.assert_no_screen_comes();
}

#[test]
fn a_replay_a_bot_and_the_editors_trial_show_no_screens() {
    let data = toy("turns", "a", SCREENS, SCRIPT);
    data.write("scripts/toy/bots/eager.rhai", r#"fn choose_action(me, game) { "go" }"#);
    let mut recorded = start_toy(&data);
    play_words(&mut recorded, "go go go go");
    for (origin, bot) in [(GameOrigin::Replay, None), (GameOrigin::Fresh, Some("eager")), (GameOrigin::Playtest, None)]
    {
        let mut options = data.load_options("toy");
        options.bot = bot.map(str::to_owned);
        let (mut context, compiled) = (test_context(test_platform(), data.store()), load_from(&options));
        let report = &mut Report::default();
        let game = if origin == GameOrigin::Replay {
            GameScreen::of_replay(&recorded.to_replay(), options, &compiled, &mut context, report)
        } else {
            let play_options = PlayOptions { origin, ..PlayOptions::default() };
            GameScreen::new(options, Play::start(&compiled, 0), play_options, &mut context, report)
        };
        let mut app = App::new(context, game.ok());
        app.press("G G G G");
        app.run(60);
        app.assert_shows("YOU WIN");
    }
}

#[test]
fn initials_are_asked_for_before_the_screen_that_shows_the_scores() {
    let fields = r#"on_press: "press", events: { "sign": () }, best: (highest: "count", initials: true),
        screens: { "over": (on: "lost", items: { "text": (text: "Too bad"), "top": (scores: 3) }) }"#;
    let (_data, mut app) = toy_game("turns", "a", fields, SCRIPT);
    app.press_and_settle("G S");
    app.assert_not_shown("Too bad");
    app.press_and_settle("Z E D Enter");
    app.assert_shows("ZED");
    app.pass_screen("Too bad");
    app.assert_shows("GAME OVER");
}

#[test]
fn a_message_from_the_last_turn_is_read_and_passed_before_the_initials() {
    let fields = r#"on_press: "press", best: (highest: "count", initials: true), events: { "say": (screen: "say") },
        screens: { "say": (items: { "text": (text: "Last words") }) }"#;
    let script = r#"fn decide(me, game) {} fn finish(game) { game.lose("Over"); }
        fn press(game) { game.count += 5; game.emit("say"); game.emit("say"); game.again("finish"); }"#;
    for is_clicked in [false, true] {
        let (_data, mut app) = toy_game("turns", "a", fields, script);
        app.press("G");
        app.run(600);
        app.assert_shows("Last words");
        app.assert_not_shown("your initials");
        let point = app.position_of("Last words");
        if is_clicked {
            app.click(point);
        } else {
            app.tap("R");
        }
        app.assert_not_shown("Last words");
        app.tap("R Escape M");
        assert!(app.context.preferences.muted);
        app.run(90);
        app.assert_shows("your initials");
        app.press_and_settle("A Enter");
        app.assert_no_screen_comes();
    }
}

#[test]
fn a_level_has_its_closing_screen_if_it_is_won_wherever_the_game_goes_next() {
    let fields = r#"on_press: "press", map: (levels: ()), carry: ["log"],
        maps: { "shop": (file: "toy/shop.txt", start: false) },
        screens: { "praise": (on: "after_level", items: { "text": (text: "Cleared {level} with {count}") }) }"#;
    for change in ["game.load_level(2);", "game.load_level(3);", r#"game.load_map("shop");"#] {
        for win in ["", r#"game.win("Done");"#] {
            let script = format!("fn decide(me, game) {{}} fn press(game) {{ game.count = 7; {win} {change} }}");
            let data = toy("turns", THREE_LEVELS, fields, &script);
            data.write("resources/toy/shop.txt", "a~");
            let mut app = game(&data, data.load_options("toy"), "");
            app.press("G");
            assert_eq!(app.play().game().state().board_number(), 2);
            if !win.is_empty() {
                app.pass_screen("Cleared 1 with 7");
            }
            app.assert_no_screen_comes();
        }
    }
}

#[test]
fn a_title_without_items_has_the_games_own_name_and_not_its_parents() {
    let data = toy("turns", "a", r#"title: "Parent", screens: { "title": (on: "title") }"#, "fn decide(me, game) {}");
    data.write("rulesets/child.ron", r#"(extends: "toy", description: "Has {braces}.")"#);
    for (name, words) in [("toy", "Parent Press"), ("child", "child Has {braces}. Press")] {
        game(&data, data.load_options(name), "").assert_shows(words);
    }
}

#[test]
fn a_mod_changes_screens_and_their_items_by_name() {
    let (data, _) = story("turns", "a", "");
    let changes = r#"(extends: "toy", variables: (spare: 1), screens: {
        "title": (items: { "logo": (text: "THAW"), "by": (text: "By me", before: "logo"), "spare": (text: "{spare}") }),
        "intro": None, "sign": None, "over": (when: "spare"),
    })"#;
    data.write("rulesets/child.ron", changes);
    data.write("rulesets/child.patch.ron", "(variables: (spare: None))");
    let mut app = game(&data, data.load_options("child"), "");
    app.pass_screen("By me THAW Press");
    app.press("G G S");
    app.assert_no_screen_comes();
    app.assert_shows("GAME OVER");
}

#[test]
fn restarting_one_level_of_a_longer_game_repeats_only_the_screens_of_its_ending() {
    let (_data, mut app) = story("turns", "a  a.", r#"map: (levels: ()), carry: ["log"]"#);
    app.tap("X X");
    for (keys, words) in [("G G", "Beware"), ("G G", "Cleared 1"), ("Alt", "Entering 2"), ("G G", "Beware")] {
        app.press(keys);
        app.pass_screen(words);
    }
    for (keys, tick) in [("R", 4), ("G G", 6)] {
        app.press(keys);
        app.assert_no_screen_comes();
        assert_eq!(app.tick(), tick);
    }
    for _ in 0..2 {
        app.press("S");
        app.pass_screen("Too bad");
        app.press("Enter Enter");
        assert_eq!(app.tick(), 4);
    }
}
