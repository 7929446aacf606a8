//! Tests of motion, contacts, timers and input files.

use proptest::collection::vec;
use proptest::prelude::*;

use super::helpers::{failing_tick, play_toy};
use crate::game::game::Game;
use crate::game::input::{InputLog, InputOrigin, parse_inputs};
use crate::limits;
use crate::pack::EventId;
use crate::script::EmittedEvent;
use crate::source::TextFile;
use crate::testing::{inputs, load, load_from, pixels, play_words, seeded, start_toy, toy, variable};
use crate::world::{ActionId, Button, Input, Player};

const GO_RIGHT: &str = "fn decide(me, game) { RIGHT }";

fn ids(events: &[EmittedEvent]) -> Vec<EventId> {
    events.iter().map(|emitted| emitted.event).collect()
}

#[test]
fn a_fractional_speed_is_exact_over_many_cells() {
    for (speed, ticks, x) in [("1.5", 64, 96), ("3", 32, 96), ("0.25", 130, 32), ("16", 5, 80)] {
        let patch = format!(r#"kinds: {{ "a": (speed: {speed}) }}"#);
        let play = play_toy(&toy("real_time", "a.........", &patch, GO_RIGHT), &ticks.to_string());
        assert_eq!(pixels(&play, "a"), [(x, 0)], "at speed {speed}");
    }
}

#[test]
fn no_speed_carries_anyone_through_a_wall_or_off_the_board() {
    for speed in 1..=16 {
        let patch = format!(r#"kinds: {{ "a": (speed: {speed}) }}"#);
        let play = play_toy(&toy("real_time", "a..#. a....", &patch, GO_RIGHT), "100");
        assert_eq!(pixels(&play, "a"), [(32, 0), (64, 16)], "at speed {speed}");
    }
}

#[test]
fn the_last_of_many_kinds_blocks_and_moves_like_the_first() {
    let padding: String =
        (0..123).map(|number| format!(r#""k{number}": (layer: "ground", before: "wall"),"#)).collect();
    let patch = format!(r#"kinds: {{ {padding} "a": (blocked_by: ["wall", "a"]) }}"#);
    let play = play_toy(&toy("turns", "a.# aa.", &patch, GO_RIGHT), "go go go");
    assert_eq!(pixels(&play, "a"), [(16, 0), (16, 16), (32, 16)]);
}

#[test]
fn each_axis_wraps_on_its_own() {
    let script = "fn decide(me, game) { if me.id == 0 { LEFT } else { UP } }";
    let play = play_toy(&toy("real_time", "a.a ...", "board: (wrap_x: true)", script), "8");
    assert_eq!(pixels(&play, "a"), [(32, 0), (32, 0)]);
}

#[test]
fn an_entity_first_acts_in_the_tick_after_its_creation() {
    let script = r#"fn decide(me, game) { if game.tick == 1 { act("breed") } else { DOWN } }
                    fn breed(me, game) { game.create("a", me.cell.next(RIGHT)); }"#;
    let mut play = play_toy(&toy("turns", "a... ....", "", script), "go");
    assert_eq!(pixels(&play, "a"), [(0, 0), (16, 0)]);
    play_words(&mut play, "go");
    assert_eq!(pixels(&play, "a"), [(0, 16), (16, 16)]);
}

#[test]
fn swapping_cells_is_a_contact_but_a_jump_is_not() {
    let patch = r#"resolve: "after_all_moves", kinds: { "a": (on_contact: { "b": "meet" }), "b": (decide: "dodge") }"#;
    for (dodge, contacts) in [("LEFT", "1"), (r#"act("jump")"#, "0")] {
        let script = format!(
            "{GO_RIGHT} fn dodge(me, game) {{ {dodge} }} fn jump(me, game) {{ me.place(game.cell(0, 0)); }}
             fn meet(me, other, game) {{ game.count += 1; }}"
        );
        let play = play_toy(&toy("turns", "ab", patch, &script), "go");
        assert_eq!((pixels(&play, "b"), variable(&play, "count").as_str()), (vec![(0, 0)], contacts));
    }
}

#[test]
fn a_hook_can_slide_an_entity_on_within_one_turn() {
    let script = format!("{GO_RIGHT} fn slide(me, game) {{ me.step(me.heading); }}");
    let play = play_toy(&toy("turns", "a~~~..", r#"kinds: { "a": (on_enter: { "ice": "slide" }) }"#, &script), "go");
    assert_eq!(pixels(&play, "a"), [(64, 0)]);
}

#[test]
fn a_hook_can_stop_the_tick_and_what_it_did_stays() {
    let script = r#"fn decide(me, game) { if me.id == 0 && game.tick == 1 { act("wait") } else { RIGHT } }
        fn wait(me, game) { game.stop_tick(); game.log = "waited"; } fn end_tick(game) { game.count += 1; }"#;
    let play = play_toy(&toy("turns", "a.. a..", "", script), "go go");
    assert_eq!(pixels(&play, "a"), [(16, 0), (16, 16)]);
    assert_eq!([variable(&play, "log"), variable(&play, "count")], ["waited", "1"]);
}

#[test]
fn timers_that_a_stopped_tick_skipped_fire_in_the_next() {
    let script = r#"fn decide(me, game) {} fn start(game) { game.start_timer("halt", 1); game.start_timer("ring", 1); }
        fn halt(game) { game.stop_tick(); } fn ring(game) { game.count = game.tick; }"#;
    let play = play_toy(&toy("real_time", "a", "", script), "9");
    assert_eq!(variable(&play, "count"), "3");
}

#[test]
fn an_entity_placed_on_another_rides_along_at_its_speed() {
    let script = r#"fn decide(me, game) { RIGHT }
        fn end_tick(game) { if game.tick == 3 { let rider = game.first("b");
            rider.place_on(game.first("a")); rider.speed = 1.5; } }"#;
    let patch = r#"kinds: { "a": (speed: 1.5), "b": (decide: "decide", speed: 0) }"#;
    let play = play_toy(&toy("real_time", "a..... b.....", patch, script), "40");
    assert_eq!((pixels(&play, "a"), pixels(&play, "b")), (vec![(60, 0)], vec![(60, 0)]));
}

#[test]
fn letters_can_have_run_lengths() {
    let compiled = load("sokoban");
    assert_eq!(inputs("3r2(lU)d 0l 12D", &compiled), inputs("rrrlUlUd DDDDDDDDDDDD", &compiled));
    for (text, cause) in [("2(lr", "`(` is not part of"), ("r3", "`3` is not part of"), ("9999(9999(r))", "limit")] {
        let source = TextFile::new("keys.txt", text);
        let error = parse_inputs(&source, &compiled.setup.rules, InputOrigin::Person(None)).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {}", error.message);
    }
}

#[test]
fn timers_fire_after_their_ticks_and_wait_while_paused() {
    let script = r#"fn decide(me, game) {}
        fn start(game) { game.start_timer("ring", 2); game.start_timer("late", 3);
            game.first("b").start_timer("own", 9); }
        fn ring(game) { game.log += `r${game.tick} `; game.pause_timer("late");
            game.start_timer("wake", 4); game.first("b").remove(); }
        fn wake(game) { game.log += `w${game.tick} `; game.resume_timer("late"); }
        fn late(game) { game.log += `l${game.tick}`; }
        fn own(me, game) { game.log += "never"; }"#;
    let play = play_toy(&toy("real_time", "ab", "", script), "20");
    assert_eq!(variable(&play, "log"), "r3 w7 l8");
}

#[test]
fn a_failed_tick_leaves_no_trace() {
    let script = r#"fn decide(me, game) { game.pick([RIGHT]) }
        fn end_tick(game) { game.count += 1; game.create("b", game.cell(0, 0));
            game.create("wall", game.cell(3, 0)); if game.tick == 2 { throw "no"; } }"#;
    let mut play = play_toy(&toy("turns", "a...", "", script), "go");
    assert_eq!((failing_tick(&mut play, "go").message.as_str(), play.range()), ("no", 0..=1));
    assert_eq!(pixels(&play, "b").len(), 1);
}

#[test]
fn a_tick_returns_its_own_events_and_prints_and_a_failed_one_only_its_prints() {
    let script = r#"const LOADED = print("loading"); fn decide(me, game) {} fn start(game) { print("start"); }
        fn end_tick(game) { print(game.tick); game.emit("ping");
            if game.count == 0 && game.tick == 2 { throw "no"; } }"#;
    let compiled = load_from(&toy("turns", "a", r#"events: { "ping": () }"#, script).load_options("toy"));
    let ping = compiled.setup.rules.presentation.event("ping").unwrap();
    let started = Game::start(&compiled, 0);
    assert_eq!((ids(&started.events), started.printed.join(" ")), (vec![EventId::START], "loading start".to_owned()));
    let mut game = started.result.unwrap();
    for (is_ok, events, printed) in [(true, vec![ping], "1"), (false, vec![], "2"), (false, vec![], "2")] {
        let output = game.tick(Input::default());
        assert_eq!((output.result.is_ok(), ids(&output.events)), (is_ok, events));
        assert_eq!(output.printed, [printed]);
    }
}

#[test]
fn the_deepest_script_runs_on_a_thread_with_a_small_stack() {
    let nested = format!("{}[1].map(|x| deep(n + 1)){}", "[".repeat(25), "]".repeat(25));
    let script = format!(
        "const NEST = {{ let a = []; for i in 0..3000 {{ a = [a]; }} a }};
         fn deep(n) {{ {nested} }} fn decide(me, game) {{ deep(0) }}"
    );
    let play_a_tick = move || {
        let mut play = start_toy(&toy("turns", "a", "", &script));
        play.game().compiled().lint();
        play.advance(Input::default()).result.unwrap_err().message
    };
    let message = std::thread::Builder::new().stack_size(128 * 1024).spawn(play_a_tick).unwrap().join().unwrap();
    assert!(message.contains("call depth limit"), "{message}");
}

#[test]
fn ids_and_variables_survive_when_removed_entities_are_compacted_away() {
    let script = r#"fn decide(me, game) {}
        fn end_tick(game) { game.first("b").remove(); let b = game.create("b", game.cell(1, 0));
            b.n = b.id; game.log = `${game.first("b").n}`; }"#;
    let play = play_toy(&toy("turns", "bb", "", script), &"go ".repeat(500));
    assert_eq!(variable(&play, "log"), "500");
    assert!(play.game().state().entities.len() < 40);
}

#[test]
fn input_words_hold_release_and_name_players() {
    let compiled = load("blast");
    let log = inputs("+left 2 2:up,bomb # remark\n -left LL", &compiled);
    let describe = |input: Input| {
        let word = |button| {
            format!("{}{}", if input.is_pressed(button) { "!" } else { "" }, compiled.setup.rules.button_name(button))
        };
        input.held_buttons().map(word).collect::<Vec<_>>().join(" ")
    };
    let ticks: Vec<String> = (0..log.ticks()).map(|done| describe(log.input_after_tick(done))).collect();
    assert_eq!(ticks, ["!left", "left", "left", "left !bomb !2:up", "", "!left", "!left"]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_inputs_survive_being_written_and_parsed(
        spans in vec((vec((0u8..2, 0usize..5, any::<bool>()), 0..4), 1u64..4), 0..30),
    ) {
        let compiled = load("blast");
        let mut log = InputLog::default();
        for (buttons, ticks) in spans {
            let mut input = Input::default();
            for (player, action, is_press) in buttons {
                let button = Button { player: Player(player), action: ActionId::new(action) };
                if is_press { input.press(button) } else { input.hold(button) }
            }
            log.push(input, ticks);
        }
        prop_assert_eq!(&inputs(&log.words(0, log.ticks(), &compiled.setup.rules).join(" "), &compiled), &log);
    }

    #[test]
    fn any_input_text_is_parsed_or_gives_a_located_error(
        text in "([-+=,:#.() \n]|[0-9]{1,24}|left|bomb|[lurdLU]|\\PC){0,30}",
    ) {
        match parse_inputs(&TextFile::new("keys.txt", text), &load("blast").setup.rules, InputOrigin::Person(None)) {
            Ok(log) => prop_assert!(log.ticks() <= limits::MAX_TICKS && log.bytes() < 10_000),
            Err(error) => prop_assert!(error.render(80).contains("keys.txt:")),
        }
    }
}
