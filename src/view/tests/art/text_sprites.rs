//! Sprites that are written as text: their frames, their colours through layers, and their errors.

use crate::pack::{Image, lint_ruleset};
use crate::play::{LoadOptions, Play};
use crate::source::Report;
use crate::testing::{Scratch, load_from, load_report, play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::DrawItem;
use crate::view::tests::helpers::{board_on, items, layout, load_assets, screen};
use crate::world::Cell;

const PALETTE: &str = r#"palette: { "r": "red", "b": "blue" }"#;

/// A toy game in which the kind `a` has this look, and walks left, up, right and down.
fn game(sprites: &str, look: &str) -> Scratch {
    let patch = format!("{PALETTE},\nsprites: {{\n{sprites}\n}}, kinds: {{ \"a\": (look: ({look})) }}");
    toy("turns", "... .a. ...", &patch, "fn decide(me, game) { ALL_WAYS[game.tick - 1] }")
}

/// An image as rows of `r`, `g`, `b`, `w` and `.`, with a slash between rows.
fn spell(image: &Image) -> String {
    let letter = |pixel: &[u8; 4]| match pixel {
        [.., 0] => '.',
        [255, 0, 0, _] => 'r',
        [0, 255, 0, _] => 'g',
        [0, 0, 255, _] => 'b',
        _ => 'w',
    };
    Vec::from_iter(image.pixels.chunks(image.width as usize).map(|row| String::from_iter(row.iter().map(letter))))
        .join("/")
}

fn drawn(play: &Play) -> Vec<String> {
    let image = |item| if let DrawItem::Sprite(image, ..) = item { Some(spell(&image)) } else { None };
    items(play, 1.0, false).into_iter().filter_map(image).collect()
}

fn warnings(options: &LoadOptions) -> String {
    let compiled = load_from(options);
    let mut report = Report::default();
    lint_ruleset(&compiled.setup.files, &compiled.setup.rules, &mut report);
    report.to_string()
}

#[test]
fn frames_are_found_by_sprite_number_run_name_and_heading() {
    let sprite = r#""s": (names: ["left", "up", "right", "down"], rows: ["r. .r", "..  ..", "", "b. .b", "bb bb"])"#;
    for (frames, first, second) in [
        ("s", "r./..", ".r/.."),
        ("s:2", "b./bb", "b./bb"),
        ("s:2-3", "b./bb", ".b/bb"),
        ("s:up", ".r/..", ".r/.."),
        ("s:{way}", ".b/bb", "r./.."),
    ] {
        let mut play = start_toy(&game(sprite, &format!(r#"frames: "{frames}", every: 1"#)));
        assert_eq!(drawn(&play), [first], "{frames}");
        play_words(&mut play, "go");
        assert_eq!(drawn(&play), [second], "{frames}");
    }
}

#[test]
fn like_makes_a_recoloured_copy() {
    let sprites = r#""s": (palette: { "x": "white" }, rows: "rbx"), "t": (like: "s", palette: { "r": "lime" }),
        "u": (like: "t", palette: { "x": "r", "b": "." })"#;
    for (name, expected) in [("s", "rbw"), ("t", "gbw"), ("u", "g.r")] {
        assert_eq!(drawn(&start_toy(&game(sprites, &format!("frames: {name:?}")))), [expected]);
    }
}

#[test]
fn small_art_fills_its_cell_with_even_pixels_on_any_screen() {
    for side in [5, 8, 12] {
        let sprite = format!(r#""s": (rows: {:?})"#, vec!["r".repeat(side); side]);
        let scratch = game(&sprite, r#"frames: "s""#);
        scratch.write("resources/toy/map.txt", format!("a{}", "...............\n.".repeat(11) + "..............."));
        let play = start_toy(&scratch);
        assert_eq!(load_assets(&play).tile_size, side as i32);
        for surface in [screen(1366, 768, 1.0), screen(1920, 1080, 1.0), screen(800, 600, 1.0), screen(390, 664, 3.0)] {
            let cell = board_on(&play, surface, Camera::default()).layout.rect(Cell::new(0, 0));
            assert_eq!(cell.width % side as i32, 0, "{side} on {surface:?}");
        }
        let patch = std::fs::read_to_string(scratch.path().join("rulesets/toy.patch.ron")).unwrap();
        scratch.write("rulesets/toy.patch.ron", patch.replacen('(', r#"(hud: { "t": (x: 0, text: "") }, "#, 1));
        assert_eq!(layout(&start_toy(&scratch)).rect(Cell::new(0, 0)).width % side as i32, 0, "{side} on a canvas");
    }
}

#[test]
fn the_hud_shows_a_sprites_first_frame_at_the_size_of_a_usual_image() {
    let patch = format!(r#"{PALETTE}, sprites: {{ "s": (rows: "rb.rr bbbbb") }}, hud: {{ "i": (image: "s") }}"#);
    let play = start_toy(&toy("turns", "b", &patch, "fn decide(me, game) {}"));
    assert_eq!(drawn(&play), [["rrrrbbbb....rrrrrrrr"; 4].join("/")]);
}

/// Loads a game that draws the sprites `own`, `one` and `two`, with a mod for each of `patches`.
fn with_mods(patches: &[&str]) -> (LoadOptions, Vec<Scratch>) {
    let base = toy("turns", "#ab", "", "fn decide(me, game) {}");
    let ruleset = std::fs::read_to_string(base.path().join("rulesets/toy.ron")).unwrap();
    let art = format!(r#"{PALETTE}, sprites: {{ "own": (rows: "rb") }}, layers:"#);
    let ruleset =
        ruleset.replacen("layers:", &art, 1).replacen("tile: true,", r#"tile: true, look: (frames: "own"),"#, 1);
    base.write("rulesets/toy.ron", ruleset);
    let mut options = base.load_options("toy");
    let mut folders = vec![base];
    for (index, patch) in patches.iter().enumerate() {
        let manifest = format!(r#"(name: "mod{index}", version: "1")"#);
        folders.push(Scratch::with(&[("mod.ron", &manifest), ("rulesets/toy.patch.ron", &format!("({patch})"))]));
        options.mods.extend(folders[index + 1].load_options("toy").mods);
    }
    (options, folders)
}

fn drawn_with_mods(patches: &[&str]) -> Vec<String> {
    let (options, _folders) = with_mods(patches);
    assert_eq!(warnings(&options), "");
    drawn(&Play::start(&load_from(&options), 0).result.unwrap())
}

#[test]
fn a_mod_recolours_or_replaces_a_sprite_by_name() {
    assert_eq!(drawn_with_mods(&[r#"palette: { "r": "lime" }"#]), ["gb"]);
    assert_eq!(drawn_with_mods(&[r#"sprites: { "own": (palette: { "b": "lime" }) }"#]), ["rg"]);
    assert_eq!(drawn_with_mods(&[r#"sprites: { "own": (rows: ["b", "r"]) }"#]), ["b/r"]);
    assert_eq!(drawn_with_mods(&[r#"sprites: { "own": (like: "new"), "new": (rows: "bbb") }"#]), ["bbb"]);
}

#[test]
fn two_mods_can_use_one_character_for_their_own_colours() {
    let adding = |kind: &str, colour: &str| {
        format!(
            r#"palette: {{ "k": "{colour}" }}, sprites: {{ "{kind}": (rows: "kr") }},
            kinds: {{ "{kind}": (look: (frames: "{kind}")) }}"#
        )
    };
    let (first, second) = (adding("a", "lime"), adding("b", "white"));
    assert_eq!(drawn_with_mods(&[&first, &second]), ["rb", "wr", "gr"]);
    assert_eq!(drawn_with_mods(&[r#"palette: { "r": "blue" }"#, &second, &first]), ["bb", "wb", "gb"]);
    let (options, _folders) = with_mods(&[&first, &first]);
    assert!(load_report(&options).contains("both declare the sprite `a`"));
    let (options, _folders) = with_mods(&[r#"palette: { "r": "blue" }"#, r#"palette: { "r": "lime" }"#]);
    assert!(warnings(&options).contains("collide on `palette.r`"));
}

#[test]
fn a_broken_sprite_gets_one_error_at_its_row_and_column() {
    let wide = format!(r#""s": (rows: "{}")"#, "r".repeat(129));
    let long = format!(r#""s": (rows: "{}")"#, "r ".repeat(257));
    for (sprite, column, cause) in [
        (r#""s": (rows: ["rr", "rrr"])"#, 23, "width of 3, but the sprite's first row has 2"),
        (r#""s": (rows: ["rr rr", "r rr"])"#, 25, "width of 1"),
        (r#""s": (rows: ["rr", "r r"])"#, 23, "the first row has 1 frame, but this one has 2"),
        (r#""s": (rows: ["r", "r", "", "r"])"#, 28, "height of 1, but the first has 2"),
        (r#""s": (rows: ["rr", "rx"])"#, 22, "no palette has a colour for `x`"),
        (r#""s": (palette: { "\\": "red" }, rows: "\\éx")"#, 42, "no palette has a colour for `é`"),
        (r#""s": (palette: { "x": "rde" }, rows: "x")"#, 23, "unknown colour `rde`"),
        (r#""s": (palette: { "xy": "red" }, rows: "r")"#, 19, "must be one character"),
        (r#""s": (palette: { ".": "red" }, rows: "r")"#, 19, "always transparent"),
        (r#""s": (names: ["a", "a"], rows: "r r")"#, 20, "two frames are named `a`"),
        (r#""s": (names: ["a"], rows: "r r")"#, 14, "has 2 frames, but `names` has 1"),
        (r#""s": (rows: [])"#, 13, "at least one row"),
        (r#""s": ()"#, 2, "needs `rows`"),
        (r#""s": (like: "s")"#, 13, "in a circle"),
        (r#""s": (like: "coni"), "coin": (rows: "r")"#, 13, "did you mean `coin`?"),
        (r#""s": (rows: "r"), "t.png": (rows: "r")"#, 20, "cannot be the name of a sprite"),
        (&wide, 142, "limit of 128 by 128 pixels"),
        (&long, 526, "limit of 256 frames"),
    ] {
        let report = load_report(&game(sprite, r#"frames: "s""#).load_options("toy"));
        assert!(report.contains(cause) && report.contains(&format!("ron:3:{column}\n")), "{sprite}: {report}");
        assert_eq!(report.matches("error").count(), 1, "{report}");
    }
}

#[test]
fn copies_count_towards_the_limit_on_pixels() {
    let copies = String::from_iter((0..64).map(|index| format!(r#", "copy{index}": (like: "s")"#)));
    let sprites = format!(r#""s": (rows: {:?}){copies}"#, vec!["r".repeat(128); 128]);
    let report = load_report(&game(&sprites, r#"frames: "s""#).load_options("toy"));
    assert!(report.contains("past the limit of 1048576 pixels"), "{report}");
}

#[test]
fn a_misspelt_or_unused_name_is_reported() {
    for (frames, cause) in
        [("coni", "did you mean `coin`?"), ("coni:0", "did you mean `coin`?"), ("coin:2", "2 frames")]
    {
        let scratch = game(r#""coin": (rows: "r b")"#, &format!("frames: {frames:?}"));
        let report = load_report(&scratch.load_options("toy"));
        assert!(report.contains(cause), "{report}");
    }
    let (options, _folders) = with_mods(&[r#"sprites: { "owl": (rows: "r"), "own": (palette: { "R": "red" }) }"#]);
    let report = warnings(&options);
    assert!(report.contains("nothing uses the sprite `owl`; did you mean `own`?"), "{report}");
    assert!(report.contains("no pixel `R` to recolour"), "{report}");
    assert_eq!(drawn_with_mods(&[r#"kinds: { "wall": (look: (frames: None)) }"#]), [""; 0]);
}
