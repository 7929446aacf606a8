//! The bundled games on screens of awkward sizes, and on their canvases.

use super::helpers::{board_on, frame_for, load_assets, painted, picture_on, screen};
use crate::pack::{Image, PackFiles};
use crate::play::Play;
use crate::testing::{Scratch, load, load_from};
use crate::view::board::Camera;
use crate::view::hud::hud_overflows;
use crate::view::raster::{SCREENS, layout_problems};
use crate::view::scene::FrameRequest;

/// The games that once had only a canvas, in which mods have placed their items, each with a hash of the picture of its
/// start on that canvas. The pictures include the item of `PIXEL_ITEM`.
const CANVAS_GAMES: [(&str, u64); 12] = [
    ("antarctic", 0x48fc_f981_9c33_20c3),
    ("blast", 0x8284_58a7_6557_f453),
    ("caves", 0xce6a_bb55_74fa_b63b),
    ("delve", 0x8e79_4d86_e621_1a65),
    ("gems", 0x99e9_baa2_bb9b_7bcb),
    ("life", 0x60fb_3b86_e570_aabc),
    ("meadow", 0x2857_dd06_5964_7021),
    ("mines", 0x6679_a3d0_04fd_5a0b),
    ("snake", 0xadbd_18f1_1794_90de),
    ("sokoban", 0x7985_cd91_d1bd_4b8a),
    ("waka", 0x0153_2cac_8d9d_c5ad),
    ("waka-plus", 0x29f8_5df2_f75e_aa25),
];
/// A small phone, what touch buttons leave of a phone, and small windows, all without the line of key hints.
const SMALL_SCREENS: [(i32, i32); 5] = [(320, 544), (390, 406), (500, 366), (683, 360), (448, 552)];
const PIXEL_ITEM: &str = r#"(hud: { "mine": (x: 4, y: 100, text: "MINE") })"#;

/// The 64-bit FNV-1a hash of the red, green and blue bytes.
fn hash(image: &Image) -> u64 {
    let bytes = image.pixels.iter().flat_map(|pixel| &pixel[..3]);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn a_mod_that_places_an_item_by_pixel_keeps_its_picture() {
    for (name, expected) in CANVAS_GAMES {
        let scratch = Scratch::with(&[(&format!("rulesets/{name}.patch.ron"), PIXEL_ITEM)]);
        let play = Play::start(&load_from(&scratch.load_options(name)), 0).result.unwrap();
        assert_eq!(hash(&painted(&play)), expected, "{name}");
    }
}

#[test]
fn every_game_fits_a_small_phone_and_the_room_that_touch_buttons_leave() {
    for name in &PackFiles::bundled().rulesets() {
        let play = Play::start(&load(name), 0).result.unwrap();
        for (width, height) in SMALL_SCREENS {
            let surface = screen(width, height, 1.0);
            assert_eq!(layout_problems(&picture_on(&play, surface), true), [""; 0], "{name} at {width}x{height}");
            let board = board_on(&play, surface, Camera::default()).area();
            assert!(board.width * board.height >= width * height / 4, "{name} at {width}x{height}: {board:?}");
        }
    }
}

#[test]
fn no_game_has_a_hud_item_that_is_cut_off_or_shrunk_on_any_screen() {
    for name in &PackFiles::bundled().rulesets() {
        let play = Play::start(&load(name), 0).result.unwrap();
        let shaper = load_assets(&play).shaper;
        for (width, height) in SCREENS.map(|(width, height, _)| (width, height)).into_iter().chain(SMALL_SCREENS) {
            let frame = frame_for(&play, &FrameRequest::new(screen(width, height, 1.0)));
            let overflows = hud_overflows(&frame.hud, &shaper, |_| true);
            let warnings = overflows.iter().map(|overflow| overflow.warning(&format!("{width}x{height}")).message);
            assert_eq!(Vec::from_iter(warnings), [""; 0], "{name}");
        }
    }
}

#[test]
fn a_mod_may_replace_a_script_with_one_that_knows_nothing_of_the_panels() {
    let display = r#"fn animals_left(game) { "FEW" } fn food_chain(game) { "BIG EATS SMALL" }"#;
    let scratch = Scratch::with(&[("scripts/antarctic/display.rhai", display)]);
    let play = Play::start(&load_from(&scratch.load_options("antarctic")), 0).result.unwrap();
    assert!(picture_on(&play, screen(1366, 768, 1.0)).words().contains("FOOD CHAIN BIG EATS SMALL"));
}

#[test]
fn the_help_of_no_game_names_a_key() {
    for name in &PackFiles::bundled().rulesets() {
        let ruleset = std::fs::read_to_string(format!("{}/rulesets/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let help = ruleset.split_once("help: [").unwrap().1.split_once("],").unwrap().0;
        let is_letter = |word: &str| word.len() == 1 && word != "A" && word.starts_with(char::is_uppercase);
        let is_key = |word: &&str| is_letter(word) || ["Space", "Enter", "Esc", "Tab", "Shift", "click"].contains(word);
        assert_eq!(help.split([' ', '"', '.', ',']).find(is_key), None, "{name}");
    }
}

#[test]
fn a_game_of_a_fixed_size_uses_its_tree_before_it_would_shrink_its_canvas_for_a_mods_item() {
    let scratch = Scratch::with(&[("rulesets/waka.patch.ron", r#"(hud: { "mine": (side: "top", text: "MINE") })"#)]);
    let play = Play::start(&load_from(&scratch.load_options("waka")), 0).result.unwrap();
    for (height, is_on_canvas) in [(576, false), (700, true)] {
        let surface = screen(448, height, 1.0);
        assert_eq!(board_on(&play, surface, Camera::default()).room.is_on_canvas, is_on_canvas);
        assert!(picture_on(&play, surface).words().contains("MINE"));
    }
}

#[test]
fn a_phone_shows_the_whole_maze_but_follows_the_penguin() {
    for (name, scrolls) in [("waka-arcade", false), ("waka", false), ("waka-plus", false), ("antarctic", true)] {
        let play = Play::start(&load(name), 0).result.unwrap();
        for (width, height) in [(390, 640), (844, 366), (390, 406), (500, 366)] {
            let board = board_on(&play, screen(width, height, 3.0), Camera::default());
            assert_eq!(board.layout.scrolls(), scrolls, "{name} at {width}x{height}");
        }
    }
}
