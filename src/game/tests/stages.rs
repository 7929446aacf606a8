//! Tests of turns with several steps, and of blocked moves.

use super::helpers::{failing_tick, play_toy};
use crate::testing::{pixels, start_toy, toy, variable};
use crate::world::Input;

const SLIDE: &str = r#"fn decide(me, game) { RIGHT }
    fn end_tick(game) { game.emit("slide"); if game.first("a").can_step(RIGHT) { game.again(); } }"#;

#[test]
fn a_staged_turn_is_one_tick_with_a_state_for_each_step() {
    let mut play = start_toy(&toy("turns", "a...#", r#"events: { "slide": () }"#, SLIDE));
    let output = play.advance(Input::default());
    let columns: Vec<i32> = play.game().stages().iter().map(|stage| stage.state.entities.raw[0].cell.x).collect();
    assert_eq!((play.tick(), columns, pixels(&play, "a"), output.events.len()), (1, vec![1, 2], vec![(48, 0)], 3));
}

#[test]
fn a_further_step_has_no_key_and_takes_no_time() {
    let script = r#"fn decide(me, game) {}
        fn start(game) { game.start_timer("ring", 1); }
        fn ring(game) { game.log += "ring "; }
        fn step(game) { game.log += `${game.pressed("go")} `; game.count += 1;
            if game.count < 3 { game.again("step"); } }"#;
    let play = play_toy(&toy("turns", "a", r#"on_press: "step""#, script), "go");
    assert_eq!(variable(&play, "log"), "true false false ");
}

#[test]
fn a_turn_that_never_ends_meets_a_limit_and_is_undone() {
    let script = "fn decide(me, game) { RIGHT }\nfn end_tick(game) { game.count += 1; game.again(); }";
    let mut play = start_toy(&toy("turns", "a..", "", script));
    let error = failing_tick(&mut play, "1");
    assert!(error.message.contains("1000 steps in one turn"), "{}", error.message);
    assert!(error.span.unwrap().to_string().contains("toy.rhai:2:"));
    assert!(play.game().stages().is_empty());
}

#[test]
fn a_blocked_step_calls_the_hooks_for_what_is_in_the_way() {
    let patch = r#"kinds: { "a": (blocked_by: ["wall", "b"], on_blocked: { "wall": "thud", "any": "halt" }) }"#;
    let script = r#"fn decide(me, game) { RIGHT }
        fn thud(me, game) { game.log += "thud "; } fn halt(me, game) { game.log += `${me.cell.y} `; }"#;
    let play = play_toy(&toy("turns", "a# ab .a a.", patch, script), "go");
    assert_eq!(variable(&play, "log"), "thud 0 1 2 ");
}
