//! How time passes in a game: pausing, speed, stepping, undo, and turns that are shown in stages.

use super::timeline::timeline_area;
use crate::app::input::InputEvent;
use crate::app::testing::SETTLE_FRAMES;
use crate::app::tests::helpers::{bundled_game, toy_game};
use crate::testing::{pixels, variable};

#[test]
fn losing_focus_pauses_and_drops_waiting_presses() {
    for (ruleset, resumes) in [("waka", false), ("antarctic", true)] {
        let (_data, mut app) = bundled_game(ruleset, "");
        app.tap("Right Right");
        app.handle(&InputEvent::Focus(false));
        app.run(SETTLE_FRAMES);
        app.assert_shows("PAUSED");
        app.handle(&InputEvent::Focus(true));
        app.run(SETTLE_FRAMES);
        assert_eq!((app.tick(), !app.title().contains("paused")), (0, resumes), "{ruleset}");
    }
}

#[test]
fn time_goes_slower_faster_backwards_and_step_by_step() {
    let (_data, mut app) = bundled_game("waka", "");
    app.run(90);
    for (keys, frames, tick) in
        [("[ [", 40, 10), ("] ] ]", 20, 50), ("[ , ,", 9, 48), (". . .", 9, 51), ("Home", 9, 0), ("End P", 9, 60)]
    {
        app.tap(keys);
        app.run(frames);
        assert_eq!(app.tick(), tick, "{keys}");
    }
    app.hold("Z", 9);
    assert_eq!(app.tick(), 40);
    app.tap(",");
    let timeline = timeline_area(&mut app);
    app.click((timeline.right() - 1, timeline.centre().1));
    assert_eq!(app.tick(), 60);
}

#[test]
fn turns_are_undone_and_redone_also_from_the_end_screen() {
    let (_data, mut app) = bundled_game("sokoban", "###### #@$-.# ######");
    for key in ["Right", "Up", "Up", "Z", "Right", "Right"] {
        app.tap(key);
        app.run(40);
    }
    app.assert_shows("Every box is on a goal");
    app.tap("Z");
    assert_eq!((variable(&app.play(), "pushes").as_str(), app.play().game().is_over()), ("1", false));
    app.tap("X");
    assert!(app.play().game().is_over());
}

#[test]
fn stages_are_shown_one_by_one_and_undone_together() {
    let script = r#"fn decide(me, game) { RIGHT }
        fn end_tick(game) { game.count += 1; if game.count < 3 { game.again(); } else { game.win("Done"); } }"#;
    let (_data, mut app) = toy_game("turns", "a....", r#"hud: { "count": (text: "{count}") }"#, script);
    app.tap("G");
    let mut seen = Vec::new();
    for _ in 0..SETTLE_FRAMES {
        app.run(1);
        let words = app.draw().words();
        seen.push(format!("{}{}", &words[..1], if words.contains("Done") { " Done" } else { "" }));
    }
    seen.dedup();
    assert_eq!(seen, ["1", "2", "3", "3 Done"]);
    app.press("Z");
    assert_eq!((app.tick(), pixels(&app.play(), "a")), (0, vec![(0, 0)]));

    app.tap("G");
    app.run(2);
    app.tap("Z");
    app.run(1);
    assert!(app.draw().words().starts_with('0'));
}

#[test]
fn a_reload_in_the_middle_of_a_turn_shows_its_end() {
    let script =
        "fn decide(me, game) { RIGHT } fn end_tick(game) { game.count += 1; if game.count < 9 { game.again(); } }";
    let (data, mut app) = toy_game("turns", "a..", r#"kinds: { "a": (look: (frames: "gems/ruby.png")) }"#, script);
    app.press("G");
    data.write("rulesets/toy.patch.ron", r#"(hud: { "count": (text: "{count}") })"#);
    app.reload_changed_files();
    assert!(app.draw().words().starts_with('9'));
}

#[test]
fn a_real_time_tick_can_take_several_frames() {
    let (_data, mut app) = toy_game("real_time", "b", "window: (frames_per_tick: 5)", "fn decide(me, game) {}");
    app.run(50);
    assert_eq!(app.tick(), 10);
}
