//! Effects that go from one place to another: shots and beams.

use super::helpers::{layout, load_assets, usual_surface};
use crate::pack::{Colour, Image};
use crate::play::Play;
use crate::testing::{Scratch, start_toy, toy};
use crate::view::raster::Rasteriser;
use crate::view::scene::{Effects, Scene, draw_still};
use crate::world::{Cell, Input};

/// A game in which each turn runs `on_turn`, and whose event `shot` has this effect, which lasts 40 frames.
fn with_effect(patch: &str, effect: &str, on_turn: &str) -> Scratch {
    let patch = format!(
        r#"events: {{ "shot": (effect: (lasts: 40, {effect})) }}, hud: {{ "blank": (x: 0, text: "") }}, {patch}"#
    );
    let script = format!("fn decide(me, game) {{ }} fn end_tick(game) {{ {on_turn} }}");
    toy("turns", "..... ..... a...b ..... .....", &patch, &script)
}

/// Plays one turn, and returns the cells whose centres are not black after this many frames.
fn marked_cells(scratch: &Scratch, frames: u32) -> Vec<(i32, i32)> {
    let mut play = start_toy(scratch);
    let (_, events) = play.advance(Input::default()).with_events(|_| {}).unwrap();
    let mut effects = Effects::default();
    effects.start(&events, play.game(), true);
    effects.advance(frames);
    let (image, layout) = (paint(&play, &effects), layout(&play));
    let is_marked = |&(x, y): &(i32, i32)| {
        let (x, y) = layout.rect(Cell::new(x, y)).centre();
        Colour(image.pixels[(y * image.width + x) as usize]) != Colour::BLACK
    };
    (0..5).flat_map(|y| (0..5).map(move |x| (x, y))).filter(is_marked).collect()
}

fn paint(play: &Play, effects: &Effects) -> Image {
    let assets = load_assets(play);
    let draw = |scene: Scene| Scene { effects: Some(effects), ..scene }.picture();
    Rasteriser::default().paint(&draw_still(play.game(), &assets, usual_surface(play, &assets), draw).result.unwrap())
}

const DOT: &str = r#"look: (tint: "red", scale: 0.3)"#;
const SHOOT: &str = r#"game.emit_between("shot", game.first("a"), game.first("b"));"#;

#[test]
fn a_look_flies_from_the_first_place_to_the_second() {
    let scratch = with_effect("", DOT, SHOOT);
    let path = [0, 10, 30, 39, 40].map(|frames| marked_cells(&scratch, frames));
    assert_eq!(path, [vec![(0, 2)], vec![(1, 2)], vec![(3, 2)], vec![(4, 2)], vec![]]);
}

#[test]
fn a_flight_can_rise_in_an_arc_and_takes_the_short_way_across_an_edge() {
    assert_eq!(marked_cells(&with_effect("", &format!("{DOT}, arc: 32"), SHOOT), 20), [(2, 0)]);
    let shoot = r#"game.emit_between("shot", game.cell(1, 0), game.cell(4, 0));"#;
    assert_eq!(marked_cells(&with_effect("board: (wrap_x: true)", DOT, shoot), 20), [(0, 0)]);
    let shoot = r#"game.emit_between("shot", game.cell(1, 0), game.cell(8, 0));"#;
    let scratch = with_effect("board: (wrap_x: true)", r#"beam: "cyan""#, shoot);
    scratch.write("resources/toy/map.txt", "..........\n".repeat(5));
    assert!(marked_cells(&scratch, 1).starts_with(&[(0, 0)]) && !marked_cells(&scratch, 1).contains(&(2, 0)));
}

#[test]
fn a_shot_still_arrives_if_its_target_is_removed() {
    let scratch = with_effect("", DOT, &format!(r#"{SHOOT} game.first("b").remove();"#));
    assert_eq!(marked_cells(&scratch, 30), [(3, 2)]);
}

#[test]
fn two_shooters_each_get_a_beam_to_one_target() {
    let shoot =
        r#"for from in [game.cell(0, 0), game.cell(4, 2)] { game.emit_between("shot", from, game.cell(2, 2)); }"#;
    let marked = marked_cells(&with_effect("", r#"beam: "cyan""#, shoot), 1);
    assert!(marked.contains(&(1, 1)) && marked.contains(&(3, 2)) && marked.len() <= 5, "{marked:?}");
}

#[test]
fn a_shot_from_out_of_sight_shows_only_once_it_is_in_sight() {
    let sight = r#"variables: (seen: ()), window: (sight: (visible: "seen"))"#;
    let on_turn = format!("game.seen = game.board.column(3) | game.board.column(4); {SHOOT}");
    let scratch = with_effect(sight, &format!(r#"{DOT}, beam: "cyan""#), &on_turn);
    assert_eq!([10, 30].map(|frames| marked_cells(&scratch, frames)), [vec![], vec![(3, 2)]]);
}

#[test]
fn a_beam_may_start_far_off_the_board() {
    let shoot = r#"game.emit_between("shot", game.cell(-1000000, 2), game.cell(2, 2));"#;
    let marked = marked_cells(&with_effect("", &format!(r#"{DOT}, beam: "cyan""#), shoot), 1);
    assert!(marked.starts_with(&[(0, 2), (1, 2)]) && marked.len() <= 3, "{marked:?}");
}
