//! Cues with `next_move`, which show where entities would go.

use super::helpers::{colour_of, marked_cells, picture};
use crate::game::CueMarks;
use crate::limits;
use crate::pack::Colour;
use crate::play::Play;
use crate::testing::{Scratch, play_words, start_toy, toy};
use crate::world::{Cell, Way};

/// A game with a cue on every entity. Its arrow is red if it points down, and otherwise blue.
fn previewed(map: &str, decision: &str) -> Scratch {
    let patch = r#"
        palette: { "r": "red", "b": "blue" },
        sprites: { "arrow": (names: ["left", "up", "right", "down"], rows: ["b b b r"]) },
        cues: { "plan": (from: "everyone", next_move: true, look: (frames: "arrow:{way}")) }"#;
    let script = format!(
        r#"fn everyone(game) {{ ["a", "b"] }}
        fn rest(me, game) {{ game.count += 1; }}
        fn decide(me, game) {{ {decision} }}"#
    );
    toy("turns", map, patch, &script)
}

fn marks(play: &Play) -> CueMarks {
    play.game().with_read_only_scripts(|scripts| Ok(scripts.cues()?[0].clone())).result.unwrap()
}

#[test]
fn the_look_is_drawn_on_the_next_cell_and_faces_the_move() {
    let scratch = previewed("a.a ...", "if me.cell.x == 0 { DOWN } else { LEFT }");
    let play = start_toy(&scratch);
    assert_eq!([colour_of(&play, 0, 1), colour_of(&play, 1, 0)], [Colour::hex(0xff0000), Colour::hex(0x0000ff)]);
}

#[test]
fn an_entity_that_stays_acts_is_blocked_or_never_decides_has_no_mark() {
    let scratch = previewed("aaaab ..#..", r#"[(), act("rest"), DOWN, DOWN][me.cell.x]"#);
    assert_eq!(marks(&start_toy(&scratch)), CueMarks::Moves([(Cell::new(3, 1), Way::Down)].into()));
}

#[test]
fn a_preview_uses_up_no_random_numbers() {
    let scratch = previewed("..... ..... ..a.. ..... .....", "game.pick(me.open_ways)");
    let (mut watched, mut unwatched) = (start_toy(&scratch), start_toy(&scratch));
    for _ in 0..12 {
        let expected = marked_cells(watched.game(), &marks(&watched));
        play_words(&mut watched, "go");
        play_words(&mut unwatched, "go");
        let cell = watched.game().state().entities[0].cell;
        assert_eq!(expected, [(cell.x, cell.y)]);
    }
    assert_eq!(watched.game().hash(), unwatched.game().hash());
}

#[test]
fn a_failing_decision_is_reported_and_a_crowd_is_cut_short() {
    let scratch = previewed("a.", r#"throw "no plan""#);
    assert!(picture(&start_toy(&scratch)).err().unwrap().message.contains("no plan"));
    let scratch = previewed(&format!("{}.", "a".repeat(limits::MAX_PREVIEWED_MOVES + 9)), "RIGHT");
    let play = start_toy(&scratch);
    assert_eq!(marked_cells(play.game(), &marks(&play)).len(), limits::MAX_PREVIEWED_MOVES);
}
