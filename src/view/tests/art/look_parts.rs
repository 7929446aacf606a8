//! Looks with parts, bars, conditions, sized text and rotation, and the heavy lines of the grid.

use crate::pack::{Colour, Image};
use crate::play::Play;
use crate::testing::{Scratch, load_report, play_words, start_toy, toy};
use crate::view::raster::{DrawItem, Framebuffer, Rasteriser, Rect, encode_png};
use crate::view::tests::helpers::{colour_at, colour_of, items, layout, picture};
use crate::world::Cell;

const RED: Colour = Colour::hex(0xff0000);
const BLUE: Colour = Colour::hex(0x0000ff);

/// A game with cells of 48 pixels, in which `b` has this look, and each turn runs `on_turn` with `me` as the first `b`.
/// `arrow.png` is red in its upper half and blue in its lower half.
fn with_look(map: &str, look: &str, on_turn: &str) -> Scratch {
    let patch = format!(
        r#"kinds: {{ "b": (variables: (state: "awake", aim: ()), data: (most: 8), look: ({look})) }},
        hud: {{ "blank": (x: 0, text: "") }}"#
    );
    let script = format!("fn decide(me, game) {{ }} fn end_tick(game) {{ let me = game.first(\"b\"); {on_turn} }}");
    let scratch = toy("turns", map, &patch, &script);
    let pixels = (0..256).map(|index| if index < 128 { RED.0 } else { BLUE.0 }).collect();
    scratch.write("resources/arrow.png", encode_png(&Image::new(16, 16, pixels)).unwrap());
    scratch
}

/// The rectangles that are filled with `colour`, measured from the centre of the cell (1, 1).
fn fills(play: &Play, colour: Colour) -> Vec<Rect> {
    let (x, y) = layout(play).rect(Cell::new(1, 1)).centre();
    let rect_of = |item| match item {
        DrawItem::Fill(rect, filled) if filled == colour && !rect.is_empty() => Some(rect.moved((-x, -y))),
        _ => None,
    };
    items(play, 1.0, false).into_iter().filter_map(rect_of).collect()
}

const MAP: &str = "... .b. ...";

#[test]
fn a_part_has_its_own_offset_and_scale_within_those_of_its_look() {
    let look =
        r#"tint: "blue", scale: 0.5, offset: (4, 0), parts: { "dot": (tint: "red", scale: 0.5, offset: (0, -8)) }"#;
    let play = start_toy(&with_look(MAP, look, ""));
    assert_eq!(fills(&play, BLUE), [Rect::new(0, -12, 24, 24)]);
    assert_eq!(fills(&play, RED), [Rect::new(6, -18, 12, 12)]);
}

#[test]
fn a_part_lies_over_its_look_unless_it_is_behind_and_a_look_of_only_parts_has_no_square() {
    for (look, expected) in [
        (r#"tint: "blue", parts: { "p": (tint: "red") }"#, RED),
        (r#"tint: "blue", parts: { "p": (tint: "red", behind: true) }"#, BLUE),
        (r#"parts: { "p": (tint: "red", behind: true) }"#, RED),
    ] {
        assert_eq!(colour_of(&start_toy(&with_look(MAP, look, "")), 1, 1), expected, "{look}");
    }
}

#[test]
fn a_bar_fills_with_its_variable_up_to_a_maximum_from_the_kinds_data() {
    let look = r#"bar: "n", max: "most", size: (16, 4), bar_colour: "red", bar_background: "blue""#;
    let scratch = with_look(MAP, look, "me.n = [1, 4, 8, 99, -5][game.tick - 1];");
    let mut play = start_toy(&scratch);
    assert_eq!((fills(&play, BLUE), fills(&play, RED)), (vec![Rect::new(-24, -6, 48, 12)], vec![]));
    for expected in [vec![6], vec![22], vec![44], vec![44], vec![]] {
        play_words(&mut play, "go");
        assert_eq!(fills(&play, RED).iter().map(|rect| rect.width).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn an_upright_bar_fills_from_the_bottom_and_blends_its_colours() {
    let scratch = with_look(MAP, r#"bar: "n", max: 2, size: (4, 16), bar_colour: ["red", "blue"]"#, "me.n = 1;");
    let mut play = start_toy(&scratch);
    play_words(&mut play, "go");
    assert_eq!(fills(&play, Colour::hex(0x800080)), [Rect::new(-4, 0, 8, 22)]);
}

#[test]
fn a_look_is_drawn_only_while_its_conditions_hold() {
    for (when, before, after) in [
        (r#""n""#, false, true),
        ("(n: false)", true, false),
        ("(n: 3)", false, true),
        ("(n: [0, 1])", true, false),
        (r#"(state: "asleep")"#, false, true),
        (r#"(aim: "left")"#, false, true),
        (r#"(n: (above: 0, below: "most"))"#, false, true),
        ("(n: (below: 3))", true, false),
        ("(n: (at_least: 3, at_most: 3))", false, true),
        (r#"(n: 3, state: "awake")"#, false, false),
        (r#""count""#, false, true),
    ] {
        let look = format!(r#"parts: {{ "p": (tint: "red", when: {when}) }}"#);
        let scratch = with_look(MAP, &look, r#"me.n = 3; me.state = "asleep"; me.aim = LEFT; game.count = 1;"#);
        let mut play = start_toy(&scratch);
        assert_eq!(colour_of(&play, 1, 1) == RED, before, "{when}");
        play_words(&mut play, "go");
        assert_eq!(colour_of(&play, 1, 1) == RED, after, "{when}");
    }
}

#[test]
fn text_with_a_size_keeps_its_lines_and_its_alignment() {
    let look = r#"text: "ab\n{state} now", text_size: 3.3, text_align: "left", text_width: 12, offset: (-8, 0)"#;
    let play = start_toy(&with_look(MAP, look, ""));
    let cell = layout(&play).rect(Cell::new(1, 1));
    let describe = |item| match item {
        DrawItem::Text(text) => {
            Some((text.line.text.trim().to_owned(), text.style.size, text.x, text.baseline - cell.y))
        }
        _ => None,
    };
    let lines: Vec<_> = items(&play, 1.0, false).into_iter().filter_map(describe).take(3).collect();
    let line = |text: &str, baseline| (text.to_owned(), 10, cell.x, baseline);
    assert_eq!(lines, [line("ab", 15), line("awake", 27), line("now", 39)]);
}

/// The side of the cell (1, 1) that shows the red half of `arrow.png`.
fn red_side(play: &Play) -> Vec<&'static str> {
    let (x, y) = layout(play).rect(Cell::new(1, 1)).centre();
    let sides = [("left", (-18, 0)), ("up", (0, -18)), ("right", (18, 0)), ("down", (0, 18))];
    let is_red = |(dx, dy): (i32, i32)| {
        colour_at(play, (x + dx - 3, y + dy - 3)) == RED && colour_at(play, (x + dx + 3, y + dy + 3)) == RED
    };
    sides.into_iter().filter(|&(_, offset)| is_red(offset)).map(|(name, _)| name).collect()
}

#[test]
fn a_look_turns_by_degrees_or_towards_a_direction_a_cell_or_an_entity() {
    for (more, aim, expected) in [
        ("", "()", vec!["up"]),
        ("", "90", vec!["right"]),
        ("", "-450", vec!["left"]),
        ("", "DOWN", vec!["down"]),
        ("", "game.cell(2, 2)", vec!["right", "down"]),
        ("", r#"game.first("a")"#, vec!["left"]),
        // The image's lower half is its front, so its red half points away from the target.
        (r#"rotate_from: "down""#, r#"game.first("a")"#, vec!["right"]),
    ] {
        let look = format!(r#"frames: "arrow.png", rotation: "aim", {more}"#);
        let scratch = with_look("... ab. ...", &look, &format!("me.aim = {aim};"));
        let mut play = start_toy(&scratch);
        play_words(&mut play, "go");
        assert_eq!(red_side(&play), expected, "{aim} {more}");
    }
    assert_eq!(red_side(&start_toy(&with_look(MAP, r#"frames: "arrow.png", rotation: 180"#, ""))), ["down"]);
}

#[test]
fn a_turning_look_is_repainted_in_parts_as_it_is_painted_whole() {
    let scratch = with_look(MAP, r#"frames: "arrow.png", rotation: "n", scale: 2.3"#, "me.n += 37;");
    let (mut play, mut framebuffer) = (start_toy(&scratch), Framebuffer::default());
    for _ in 0..10 {
        play_words(&mut play, "go");
        let list = picture(&play).unwrap();
        let whole = Rasteriser::default().paint(&list);
        framebuffer.assert_updates_to(list, &whole);
    }
}

#[test]
fn a_rotation_by_text_is_an_error_that_names_the_variable() {
    let play = start_toy(&with_look(MAP, r#"rotation: "state""#, ""));
    assert!(picture(&play).err().unwrap().message.contains("cannot rotate this look by the variable `state`"));
}

#[test]
fn a_bad_field_of_a_look_is_an_error_at_its_location() {
    let many = (0..13).map(|index| format!(r#""p{index}": ()"#)).collect::<Vec<_>>().join(", ");
    for (look, cause) in [
        (r#"parts: { "p": (bar: "helth", max: 3) }"#, "unknown variable `helth`"),
        (r#"bar: "n""#, "the field `max` is missing"),
        (r#"bar: "n", max: 0"#, "a whole number of 1 or more"),
        (r#"when: (stat: "asleep")"#, "did you mean `state`"),
        ("when: (n: (under: 3))", "unknown comparison `under`"),
        ("when: 3", "a variable's name in quotes"),
        (r#"rotation: "angle""#, "unknown variable `angle`"),
        ("offset: 3", "two numbers, as in `(x, y)`"),
        ("offset: (0, 999)", "from -128 to 128"),
        (r#"text: "a", text_align: "left""#, "the field `text_size` is missing"),
        (r#"parts: { "p": (parts: {}) }"#, "unknown field `parts`"),
        (&format!("parts: {{ {many} }}"), "past the limit of 12 entries"),
    ] {
        let report = load_report(&with_look(MAP, look, "").load_options("toy"));
        assert!(report.contains(cause) && report.contains("toy.patch.ron:1:"), "{look}: {report}");
    }
}

#[test]
fn heavy_grid_lines_frame_every_block_of_cells_and_can_lie_over_the_tiles() {
    for (on_top, is_seen) in [(true, true), (false, false)] {
        let patch = format!(
            r#"kinds: {{ "ice": (look: (tint: "white")) }}, hud: {{ "blank": (x: 0, text: "") }},
            window: (grid: (colour: "blue", heavy_every: (3, 2), heavy_colour: "red", on_top: {on_top}))"#
        );
        let play = start_toy(&toy("turns", "~~~~~~ ~~~~~~ ~~~~~~ ~~~~~~", &patch, "fn decide(me, game) { }"));
        let board = layout(&play).board;
        let starts = |is_upright: bool| -> Vec<i32> {
            let lines = fills(&play, RED).into_iter().filter(|line| (line.height > line.width) == is_upright);
            lines.map(|line| (if is_upright { line.x } else { line.y } + 73) / 48).collect()
        };
        assert_eq!((starts(true), starts(false)), (vec![0, 3, 6], vec![0, 2, 4]));
        assert_eq!(colour_at(&play, (board.x + 3 * 48 + 1, board.y + 20)) == RED, is_seen);
        assert_eq!(colour_at(&play, (board.x + 48, board.y + 20)) == BLUE, is_seen);
    }
}
