//! Levels that unlock in order, and titles that stay hidden.

use crate::app::app::App;
use crate::app::testing::game;
use crate::app::tests::helpers::{menu_at, with_setting};
use crate::testing::{Scratch, toy};

const SCRIPT: &str = r#"fn decide(me, game) {} fn end_tick(game) { game.win("Done"); }"#;
const LEVELS: &str = ";Ash a  ;Birch a.  ;Cedar a..  ;Damson a...";

fn locked_game(more: &str) -> Scratch {
    toy("turns", LEVELS, &format!(r#"map: (levels: (unlock: "in_order", hide_titles: true)), {more}"#), SCRIPT)
}

fn start(data: &Scratch) -> App {
    game(data, data.load_options("toy"), "")
}

/// The numbers, from 1 to `count`, of the levels that the picker starts.
fn open_levels(data: &Scratch, count: usize) -> Vec<usize> {
    let opens = |level: &usize| {
        let mut app = start(data);
        app.press(&format!("O {level} Enter"));
        !app.draw().words().contains("is locked") && app.play().game().level() == *level
    };
    (1..=count).filter(opens).collect()
}

#[test]
fn a_win_unlocks_the_next_level_and_shows_the_title() {
    for more in ["", r#"carry: ["count"]"#] {
        let data = locked_game(more);
        let mut app = start(&data);
        app.press("N");
        app.assert_shows("Level 2 is locked");
        assert_eq!(open_levels(&data, 4), [1]);
        app.press_and_settle("G");
        app.press("O");
        app.assert_shows("1 Ash SOLVED");
        app.assert_shows("2 ??? 3 Locked ???");
        app.assert_not_shown("Birch");
        for screen in [(1366, 768, false), (390, 664, true)] {
            app.use_screen(screen);
            app.run(30);
            app.assert_fits("locked-levels");
        }
        assert_eq!(open_levels(&data, 4), [1, 2]);
        let mut app = start(&data);
        app.press("N N");
        assert_eq!(app.play().game().level(), 2);
    }
}

#[test]
fn what_was_reached_stays_open_whatever_the_author_changes() {
    let data = locked_game("");
    let mut app = start(&data);
    app.press_and_settle("G");
    app.press_and_settle("Enter G");
    app.close();
    for (levels, expected) in [
        // Every level is redrawn and renamed.
        ("~a  ~a.  ~a..  ~a...", &[1, 2, 3][..]),
        // Three levels are inserted before the one that was reached, which is redrawn.
        (";Ash a  ;Birch a.  ;X ~a  ;Y ~~a  ;Z ~~~a  ;Cedar a~~  ;Damson a...", &[1, 2, 3, 6]),
        // The level that was reached is renamed and moved to the end.
        ("a  a.  a~  a...  a..", &[1, 2, 3, 5]),
    ] {
        data.write("resources/toy/map.txt", levels.replace(' ', "\n"));
        assert_eq!(open_levels(&data, levels.split("  ").count()), expected, "{levels}");
    }
}

#[test]
fn levels_that_were_solved_before_the_game_had_locks_count() {
    let data = toy("turns", LEVELS, "map: (levels: ())", SCRIPT);
    start(&data).press_and_settle("N G");
    data.write("rulesets/toy.patch.ron", r#"(map: (levels: (unlock: "in_order")))"#);
    assert_eq!(open_levels(&data, 4), [1, 2, 3]);
}

#[test]
fn only_a_modder_can_set_a_locked_level() {
    let data = locked_game("");
    let app = game(&data, with_setting(data.load_options("toy"), "level", "4"), "");
    assert_eq!(app.play().game().level(), 4);

    let data = Scratch::with(&[("mods/locks/rulesets/sokoban.patch.ron", r#"(map: (levels: (unlock: "in_order")))"#)]);
    data.write("settings.json", r#"{"mods": ["locks"]}"#);
    let mut app = menu_at(&data, "Sokoban");
    app.tap("Tab");
    app.assert_not_shown("Level 1");
    app.click_on("Choose a level");
    app.press("2 Enter");
    app.assert_shows("Level 2 is locked");
}

#[test]
fn another_game_of_the_same_name_has_its_own_unlocked_levels() {
    let data = locked_game("");
    let ruleset = std::fs::read_to_string(data.path().join("rulesets/toy.ron")).unwrap();
    let set_id = |id: &str| data.write("rulesets/toy.ron", ruleset.replacen('(', &format!(r#"(id: "{id}","#), 1));
    set_id("one");
    start(&data).press_and_settle("G");
    for (id, expected) in [("two", &[1][..]), ("one", &[1, 2])] {
        set_id(id);
        assert_eq!(open_levels(&data, 4), expected);
    }
}
