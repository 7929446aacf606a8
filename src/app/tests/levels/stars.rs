//! Stars for meeting a level's par: in the HUD, on the end screen, in the level picker and on the game's card.

use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game};
use crate::app::tests::helpers::{bundled_game, menu_at};
use crate::pack::{Colour, lint_ruleset};
use crate::source::Report;
use crate::testing::{Scratch, load_from, load_report, toy};
use crate::view::SCREENS;

const MAP: &str = "resources/toy/map.txt";
const LEVELS: &str = "; Cove\n; par: 2\na.\n\n; Bay\n; par: 10\na..\n\n; Open sea\na...\n";
/// G wins, and X loses. S counts a point.
const SCRIPT: &str = r#"fn decide(me, game) {}
    fn end_tick(game) {
        let me = game.first("a");
        if me.pressed("go") { game.win("Done"); }
        if me.pressed("fail") { game.lose("Failed"); }
        if me.pressed("stop") { game.count += 1; }
    }"#;
const HUD: &str = r#"hud: { "s": (side: "top", text: "[{stars}] {stars:total}/{stars:possible} <{stars:note}>") },"#;

fn game_with(best: &str, more: &str) -> Scratch {
    let patch = format!(
        r#"map: (levels: (), data: (par: 0, name: "")), kinds: {{ "a": (player: 1) }},
        actions: {{ "fail": (keys: "X") }}, best: ({best}), {more}"#
    );
    let data = toy("turns", "", &patch, SCRIPT);
    data.write(MAP, LEVELS);
    data
}

fn start(data: &Scratch) -> App {
    game(data, data.load_options("toy"), "")
}

/// Wins after `steps` other turns.
fn win_after(app: &mut App, steps: usize) {
    (0..steps).for_each(|_| app.press("S"));
    app.press_and_settle("G");
}

#[test]
fn a_win_earns_stars_by_how_far_it_misses_the_par() {
    // The second level has a par of 10, and each win takes one more turn than it has points.
    for (best, steps_and_stars) in [
        ("", [(9, "★★★"), (10, "★★☆"), (14, "★★☆"), (15, "★☆☆")]),
        ("margin: 1", [(0, "★★★"), (9, "★★★"), (10, "★★☆"), (11, "★☆☆")]),
        (r#"lowest: "count", margin: "20%""#, [(10, "★★★"), (11, "★★☆"), (12, "★★☆"), (13, "★☆☆")]),
        (r#"highest: "count""#, [(10, "★★★"), (9, "★★☆"), (5, "★★☆"), (4, "★☆☆")]),
    ] {
        let data = game_with(&format!(r#"par: "par", {best}"#), "");
        let mut app = start(&data);
        app.press("N");
        for (steps, stars) in steps_and_stars {
            win_after(&mut app, steps);
            app.assert_shows(&format!("{stars}  Par 10"));
            app.press("R");
        }
    }
}

#[test]
fn the_best_stars_of_each_level_add_up_in_the_hud_and_the_picker() {
    let data = game_with(r#"par: "par""#, &format!(r##"{HUD} window: (accent: "#ff80c0"),"##));
    let mut app = start(&data);
    app.assert_shows("[☆☆☆] 0/6 <>");
    win_after(&mut app, 5);
    app.assert_shows("[★★☆] 2/6");
    app.press("R");
    win_after(&mut app, 6);
    app.assert_shows("[★☆☆] 2/6");
    app.press("N");
    win_after(&mut app, 0);
    app.assert_shows("[★★★] 5/6");
    app.press("N");
    win_after(&mut app, 0);
    app.assert_shows("[] 5/6");
    app.assert_not_shown("Par");
    app.press("O");
    for words in ["★ 5 of 6", "1 Cove BEST 6 turns ★★☆ Par 2", "★★★ Par 10", "3 Open sea SOLVED 1 turn Watch"]
    {
        app.assert_shows(words);
    }
    let Colour([red, green, blue, _]) = Colour::hex(0xff80c0);
    assert!(app.picture().pixels.contains(&[red, green, blue, 255]));
    for screen in [(1366, 768, false), (390, 664, true), (320, 480, true), (664, 340, true)] {
        app.use_screen(screen);
        app.run(30);
        app.assert_fits("level-stars");
    }
}

#[test]
fn a_games_card_and_its_picker_have_the_stars_of_an_earlier_session() {
    let data = Scratch::with(&[("settings.json", r#"{"mods": ["m"]}"#)]);
    data.write("mods/m/rulesets/sokoban.patch.ron", r#"(map: (data: (par: 1)), best: (par: "par"))"#);
    data.write("mods/m/resources/sokoban/levels.txt", "#@$.#\n\n#@-$.#");
    let mut app = menu_at(&data, "Sokoban");
    app.press("Enter Right Enter Right Right");
    app.close();
    let mut app = menu_at(&data, "Sokoban");
    app.assert_shows("2 of 2 solved  ★ 5");
    app.tap("Tab");
    app.select_row("Choose a level");
    app.press("Enter");
    app.assert_shows("★ 5 of 6");
}

#[test]
fn the_expeditions_picker_fits_every_screen() {
    let (_data, mut app) = bundled_game("expedition", "");
    for _ in 0..20 {
        if !app.play().game().is_over() {
            app.press("Right");
        }
    }
    for _ in 0..3 {
        app.run(SETTLE_FRAMES * 2);
        app.press("O");
    }
    for screen in SCREENS {
        app.use_screen(screen);
        app.run(SETTLE_FRAMES);
        app.assert_shows("★★★");
        app.assert_fits("expedition-levels");
    }
}

#[test]
fn a_win_shows_only_the_stars_that_it_keeps() {
    let data = game_with(r#"par: "par""#, HUD);
    let mut app = start(&data);
    app.press("T");
    win_after(&mut app, 0);
    app.assert_shows("[★☆☆] 1/6 <Hints used: one star>");
    app.assert_shows("Hints used: one star and no best result");
    app.press("R S S Z Z");
    win_after(&mut app, 1);
    app.assert_shows("[★★★] 3/6 <>");
    app.press("N S");
    data.write("scripts/toy/toy.rhai", SCRIPT.replace("+= 1", "+= 2"));
    app.reload_changed_files();
    win_after(&mut app, 0);
    app.assert_shows("[☆☆☆] 3/6 <Rules edited: no stars>");
}

#[test]
fn losses_with_higher_scores_do_not_take_the_stars_of_a_win() {
    let data = game_with(r#"par: "par", highest: "count""#, HUD);
    data.write(MAP, "; par: 1\na.");
    let mut app = start(&data);
    win_after(&mut app, 1);
    for _ in 0..10 {
        app.press("R S S");
        app.press_and_settle("X");
    }
    app.close();
    start(&data).assert_shows("3/3");
}

#[test]
fn a_screen_with_the_stars_of_a_joined_level_agrees_with_the_picker() {
    let screen = r#"screens: { "won": (on: "after_level", items: { "s": (text: "{stars} of {stars:total}") }) },"#;
    let data = game_with(r#"par: "par", lowest: "count""#, &format!(r#"carry: ["log"], {screen}"#));
    let mut app = start(&data);
    win_after(&mut app, 3);
    app.assert_shows("★★☆ of 2");
    app.run(60);
    app.press("Enter O");
    app.assert_shows("count 3 ★★☆ Par 2");
}

#[test]
fn the_par_of_a_real_time_game_is_in_seconds() {
    let patch = r#"map: (data: (par: 0)), kinds: { "a": (player: 1) }, best: (par: "par", margin: 0)"#;
    let script = r#"fn decide(me, game) {} fn end_tick(game) { if game.tick == 150 { game.win("Done"); } }"#;
    let data = toy("real_time", "", patch, script);
    for (par, words) in [(2, "★★★  Par 0:02"), (1, "★☆☆  Par 0:01")] {
        data.write(MAP, format!("; par: {par}\na."));
        let mut app = start(&data);
        app.press("S");
        app.run(400);
        app.assert_shows(words);
    }
}

#[test]
fn a_mod_that_ranks_by_another_variable_has_no_stars() {
    let data = game_with(r#"par: "par""#, HUD);
    data.write("rulesets/child.ron", r#"(extends: "toy", best: (highest: "count"))"#);
    game(&data, data.load_options("child"), "").assert_shows("[] -/-");
}

#[test]
fn each_mistake_about_a_par_gives_a_located_message() {
    for (best, more, message) in [
        (r#"par: "parr""#, "", "did you mean `par`?"),
        (r#"par: "name""#, "", "a par is a whole number, but the level data `name` is text"),
        (r#"par: "par", margin: "half""#, "", "a share of the par"),
        (r#"par: "par", margin: -1"#, "", "-1"),
        ("margin: 2", "", "`margin` needs a `par`"),
        ("", HUD, "`stars` needs a par"),
        (r#"par: "par""#, r#"hud: { "s": (side: "top", text: "{stars:totl}") }"#, "did you mean `stars:total`?"),
    ] {
        let report = load_report(&game_with(best, more).load_options("toy"));
        assert!(report.contains(message) && report.contains("toy.patch.ron:2:"), "{report}");
    }
    let setup = load_from(&game_with(r#"par: "par""#, r#"carry: ["log"]"#).load_options("toy")).setup;
    let mut report = Report::default();
    lint_ruleset(&setup.files, &setup.rules, &mut report);
    assert!(report.to_string().contains("compared with a total over all the levels so far\n --> "), "{report}");
}

#[test]
fn a_level_with_a_par_gets_a_hint_for_its_shortest_win() {
    let data = Scratch::with(&[]);
    let mut options = data.load_options("expedition");
    options.choices.choose("level", "9");
    let mut app = game(&data, options, "");
    app.pass_screen("Expedition");
    app.press_and_settle("T");
    app.assert_shows("Hint: left, the first of 4 turns to a win.");
    app.assert_shows("earns one star");
    app.press_and_settle("Left Left Left Up");
    app.pass_screen("Hints used: one star");
    app.assert_shows("R restart");
}

#[test]
fn the_end_screen_of_a_level_with_a_par_offers_a_restart() {
    let data = game_with(r#"par: "par""#, "");
    let mut app = start(&data);
    win_after(&mut app, 9);
    app.assert_shows("Z undo R restart");
}
