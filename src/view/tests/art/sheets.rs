//! Sheets, tile sizes, turned sprites and walls that join.

use crate::pack::{Colour, Image, Images};
use crate::play::Play;
use crate::source::Report;
use crate::testing::{Scratch, load_from, load_report, play_words, start_toy, toy};
use crate::view::raster::{DrawItem, encode_png};
use crate::view::tests::helpers::{colour_of, items, layout, painted};
use crate::world::Cell;

/// A toy game on a canvas, with an image `art.png`, in which each pixel has its column as red and its row as green.
fn with_image(map: &str, patch: &str, (width, height): (i32, i32)) -> Scratch {
    let patch = format!(r#"{patch}, hud: {{ "blank": (x: 0, text: "") }}"#);
    let scratch = toy("turns", map, &patch, "fn decide(me, game) { ALL_WAYS[game.tick - 1] }");
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x as u8, y as u8, 9, 255])).collect();
    scratch.write("resources/art.png", encode_png(&Image::new(width, height, pixels)).unwrap());
    scratch
}

/// A drawn sprite: where its first pixel was in the file, its size, and its width on screen.
type Sprite = ((u8, u8), (i32, i32), i32);

fn sprites(play: &Play) -> Vec<Sprite> {
    let describe = |item| match item {
        DrawItem::Sprite(image, rect, _) => {
            Some(((image.pixels[0][0], image.pixels[0][1]), (image.width, image.height), rect.width))
        }
        _ => None,
    };
    items(play, 1.0, false).into_iter().filter_map(describe).collect()
}

const SHEET: &str = r#"sheets: { "s": (file: "art.png", grid: (8, 10), margin: 1, spacing: 2, names: { "x": (2, 1), "big": (3, 4, 16, 5) }) }"#;

#[test]
fn a_frame_is_found_by_number_position_name_or_rectangle() {
    for (frame, expected) in [
        ("s:0", ((1, 1), (8, 10), 48)),
        ("s:4", ((11, 13), (8, 10), 48)),
        ("s:2,0", ((21, 1), (8, 10), 48)),
        ("s:x", ((21, 13), (8, 10), 48)),
        ("s:big", ((3, 4), (16, 5), 96)),
        ("s:5,6,4,4", ((5, 6), (4, 4), 24)),
    ] {
        let patch = format!(r#"{SHEET}, kinds: {{ "b": (look: (frames: "{frame}")) }}"#);
        assert_eq!(sprites(&start_toy(&with_image("b", &patch, (30, 24)))), [expected], "{frame}");
    }
    let patch = format!(r#"{SHEET}, kinds: {{ "b": (look: (frames: "s:2-3", every: 1)) }}"#);
    let scratch = with_image("b", &patch, (30, 24));
    let mut play = start_toy(&scratch);
    for corner in [(1, 13), (21, 1)] {
        play_words(&mut play, "go");
        assert_eq!(sprites(&play)[0].0, corner);
    }
}

#[test]
fn a_frame_that_its_sheet_lacks_is_an_error_at_its_location() {
    for (frame, cause) in [
        ("s:6", "3 columns and 2 rows, or 6 frames"),
        ("s:3,0", "column 3 of row 0, lies outside its sheet"),
        ("s:20,20,11,4", "is 30 by 24 pixels"),
        ("s:2147483647,0,2147483647,1", "outside its sheet"),
        ("s:4-7", "outside its sheet"),
        ("s:3-1", "a run must count up"),
        ("s:0,0,0,0", "above 0"),
        ("s:bog", "did you mean `big`"),
        ("z:1", "unknown sheet `z`"),
    ] {
        let scratch =
            with_image("b", &format!("{SHEET},\n kinds: {{ \"b\": (look: (frames: \"{frame}\")) }}"), (30, 24));
        let mut message = load_report(&scratch.load_options("toy"));
        if message.is_empty() {
            let (setup, mut report) = (load_from(&scratch.load_options("toy")).setup, Report::default());
            assert!(Images::load(&setup.files, &setup.rules, &mut report).is_err());
            message = report.to_string();
        }
        assert!(message.contains(cause) && message.contains("toy.patch.ron:2:"), "{frame}: {message}");
    }
}

/// The first pixel of `a` after a step in each direction.
fn corners_by_heading(look: &str) -> Vec<(u8, u8)> {
    let patch = format!(r#"{SHEET}, board: (diagonals: true), kinds: {{ "a": (look: ({look})) }}"#);
    let scratch = with_image("a", &patch, (30, 24));
    let mut play = start_toy(&scratch);
    let step = |_| {
        play_words(&mut play, "go");
        sprites(&play)[0].0
    };
    (0..8).map(step).collect()
}

#[test]
fn one_sprite_is_turned_or_mirrored_to_its_heading_or_each_heading_has_its_own() {
    let [plain, top_right, bottom_left, bottom_right] = [(0, 0), (29, 0), (0, 23), (29, 23)];
    let rotated = corners_by_heading(r#"frames: "art.png", rotate_from: "up""#);
    assert_eq!(rotated[..4], [top_right, plain, bottom_left, bottom_right]);
    let mirrored = corners_by_heading(r#"frames: "art.png", mirror_from: "right""#);
    assert_eq!(mirrored, [top_right, plain, plain, plain, top_right, plain, plain, top_right]);
    let [first, second, third] = [(1, 1), (11, 1), (21, 1)];
    let listed = corners_by_heading(r#"frames: (left: "s:0", right: "s:1", down_left: "s:2")"#);
    assert_eq!(listed, [first, first, second, first, first, second, second, third]);
}

#[test]
fn walls_pick_their_pieces_by_their_neighbours() {
    let map = "##. .## .#.";
    let numbered =
        r#"sheets: { "s": (file: "art.png", grid: 1) }, kinds: { "wall": (look: (joins: "wall", pieces: "s:0-15")) }"#;
    let scratch = with_image(map, numbered, (16, 1));
    let play = start_toy(&scratch);
    assert_eq!(Vec::from_iter(sprites(&play).iter().map(|sprite| sprite.0.0)), [2, 12, 7, 8, 1]);
    let named = r#"sheets: { "s": (file: "art.png", grid: 1) }, board: (wrap_y: true),
        kinds: { "wall": (look: (frames: "s:9", joins: "wall", pieces: { "right": "s:1", "down up": "s:2" })) }"#;
    let scratch = with_image(map, named, (16, 1));
    let play = start_toy(&scratch);
    assert_eq!(Vec::from_iter(sprites(&play).iter().map(|sprite| sprite.0.0)), [1, 9, 9, 9, 2]);
}

#[test]
fn a_fine_tile_in_a_small_cell_keeps_every_pixel() {
    let map = format!("b{}", ".".repeat(29));
    let scratch = with_image(&map, r#"window: (tile_size: 32), kinds: { "b": (look: (frames: "art.png")) }"#, (32, 32));
    let play = start_toy(&scratch);
    let (cell, picture) = (layout(&play).rect(Cell::default()), painted(&play));
    assert_eq!((cell.width, picture.width), (16, 960));
    for (x, y) in (0..32).flat_map(|x| (0..32).map(move |y| (x, y))) {
        assert_eq!(picture.pixels[((2 * cell.y + y) * 960 + 2 * cell.x + x) as usize], [x as u8, y as u8, 9, 255]);
    }
    let off_canvas = with_image(&map, "", (32, 32));
    off_canvas
        .write("rulesets/toy.patch.ron", r#"(window: (tile_size: 32), kinds: { "b": (look: (frames: "art.png")) })"#);
    assert_eq!(sprites(&start_toy(&off_canvas)), [((0, 0), (32, 32), 32)]);
    let scratch = with_image("b", r#"kinds: { "b": (look: (frames: "art.png", tile_size: 48)) }"#, (48, 48));
    let plain = start_toy(&scratch);
    assert_eq!((painted(&plain).width, colour_of(&plain, 0, 0)), (480, Colour([24, 24, 9, 255])));
}
