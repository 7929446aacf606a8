//! Tests of actions that point at a cell, or that repeat.

use proptest::collection::vec;
use proptest::prelude::*;

use super::helpers::{failing_tick, play_toy};
use crate::game::input::{InputLog, InputOrigin, parse_inputs};
use crate::source::TextFile;
use crate::testing::{Scratch, inputs, load_from, seeded, start_toy, toy, variable};
use crate::world::{ActionId, Button, Cell, Input, Player, Pointer};

fn pointing_toy() -> Scratch {
    let patch = r#"actions: { "go": (keys: "MouseLeft"), "stop": (repeat: (after: 3, every: 2)),
        "pull": (pointer: "drag") }, on_press: "note""#;
    let script = r#"fn decide(me, game) {}
        fn note(game) { if game.pressed("stop") { game.log += `${game.tick} `; } }
        fn end_tick(game) { if game.holds("go") { game.log += `${game.dragged_from.x}>${game.pointer.x} `; } }"#;
    toy("real_time", "..... .....", patch, script)
}

#[test]
fn scripts_see_presses_holds_and_drags() {
    let log_after = |words| variable(&play_toy(&pointing_toy(), words), "log");
    assert_eq!(log_after("go@1,0 5 go@0,0..4,1"), "1>1 0>4 ");
    assert_eq!(log_after("+go@1,0 1 @3,0 1 -go 5"), "1>1 1>1 1>3 3>3 ");
}

#[test]
fn a_held_key_repeats_until_it_is_let_go() {
    let log_after = |words| variable(&play_toy(&pointing_toy(), words), "log");
    assert_eq!(log_after("+stop 7 -stop 9"), "1 4 6 8 ");
    assert_eq!(log_after("+stop 1 +stop 3"), "1 3 6 ");
}

#[test]
fn a_cell_that_is_missing_or_off_the_board_is_an_error_at_its_word() {
    let scratch = pointing_toy();
    let setup = load_from(&scratch.load_options("toy")).setup;
    for (word, cause) in [
        ("go", "needs a cell"),
        ("go@5,0", "(5, 0) is off the board"),
        ("go@0,-1..1,1", "(0, -1) is off the board"),
        ("go@1", "expected a column and a row"),
        ("go@1,99999999999", "expected a column and a row"),
        ("pull@1,1", "two different cells"),
        ("stop@1,1", "no action that takes a cell"),
    ] {
        let source = TextFile::new("keys", format!("stop\n {word}"));
        let error = parse_inputs(&source, &setup.rules, InputOrigin::Person(Some(setup.grid_size))).unwrap_err();
        assert!(error.message.contains(cause), "{word}: {}", error.message);
        assert_eq!(error.span.unwrap().to_string(), "keys:2:2");
    }
    let mut play = start_toy(&scratch);
    assert!(failing_tick(&mut play, "go@5,0").message.contains("off the board"));
    assert_eq!(play.tick(), 0);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn inputs_with_cells_survive_being_written_and_parsed(ticks in vec((0..3, 0..3, 0..2, 0..2, 1..3_u64), 0..12)) {
        let compiled = load_from(&pointing_toy().load_options("toy"));
        let mut log = InputLog::default();
        for (go, stop, from, to, length) in ticks {
            let mut input = Input::default();
            for (action, state) in [go, stop].into_iter().enumerate() {
                let button = Button { player: Player(0), action: ActionId::new(action) };
                match state {
                    1 => input.hold(button),
                    2 => input.press(button),
                    _ => {}
                }
            }
            if go > 0 {
                input.pointer = Some(Pointer { from: Cell::new(from, 0), cell: Cell::new(to, 0) });
            }
            log.push(input, length);
        }
        let words = log.words(0, log.ticks(), &compiled.setup.rules).join(" ");
        prop_assert_eq!(inputs(&words, &compiled), log, "{}", words);
    }
}
