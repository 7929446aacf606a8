//! Files such as `art@4x.png`, which are drawn in place of `art.png` whenever that would be enlarged.

use crate::batch::check_pack;
use crate::pack::{Colour, Image, Images, PackFiles, needed_files};
use crate::play::Play;
use crate::source::Report;
use crate::testing::{Scratch, load_from, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{Rasteriser, encode_png};
use crate::view::tests::helpers::{board_on, load_assets, picture_on, pixel_at, plain_png, screen};
use crate::world::Cell;

const RED: Colour = Colour::hex(0xff0000);
const GREEN: Colour = Colour::hex(0x00ff00);
const BLUE: Colour = Colour::hex(0x0000ff);

/// A game of 20 by 20 cells, whose first cell has a red image of 16 pixels.
fn game_with_look(look: &str, more: &str) -> Scratch {
    let map = format!("a{} {}", ".".repeat(19), vec![".".repeat(20); 19].join(" "));
    let patch = format!(r#"kinds: {{ "a": (look: ({look})) }}, {more}"#);
    let scratch = toy("turns", &map, &patch, "fn decide(me, game) {}");
    scratch.write("resources/art.png", plain_png(16, 16, RED));
    scratch
}

/// The size of a cell and the colour near its top left corner, on a square screen of this side.
fn first_cell(play: &Play, side: i32) -> (i32, Colour) {
    let surface = screen(side, side, 1.0);
    let cell = board_on(play, surface, Camera::default()).rect(Cell::new(0, 0));
    (cell.width, pixel_at(&Rasteriser::default().paint(&picture_on(play, surface)), (cell.x + 3, cell.y + 3)))
}

fn warnings(scratch: &Scratch) -> String {
    let mut report = Report::default();
    _ = check_pack(&scratch.load_options("toy"), 0, &mut report);
    report.to_string()
}

#[test]
fn the_largest_version_is_drawn_only_if_the_image_would_be_enlarged() {
    let scratch = game_with_look(r#"frames: "art.png""#, "");
    scratch.write("resources/art@2x.png", plain_png(32, 32, GREEN));
    scratch.write("resources/art@4x.png", plain_png(64, 64, BLUE));
    let play = start_toy(&scratch);
    assert_eq!([first_cell(&play, 340), first_cell(&play, 680)], [(16, RED), (32, BLUE)]);
    assert!(warnings(&scratch).contains("art@2x.png") && !warnings(&scratch).contains("art@4x.png:"));
}

#[test]
fn a_sheets_frames_are_cut_and_turned_alike_in_both_versions() {
    let look = r#"frames: "s:3", rotate_from: "left", facing: "right""#;
    let scratch = game_with_look(look, r#"sheets: { "s": (file: "art.png", grid: 8) }"#);
    // Only the bottom right corner of the last frame is green, and half a turn brings that to the top left.
    let pixel = |index: i32| if index % 32 >= 24 && index / 32 >= 24 { GREEN.0 } else { BLUE.0 };
    scratch.write("resources/art@2x.png", encode_png(&Image::new(32, 32, (0..32 * 32).map(pixel).collect())).unwrap());
    assert_eq!(first_cell(&start_toy(&scratch), 680), (32, GREEN));
}

#[test]
fn a_damaged_version_or_one_of_the_wrong_size_is_reported_and_not_drawn() {
    let scratch = game_with_look(r#"frames: "art.png""#, "");
    scratch.write("resources/art@4x.png", plain_png(64, 60, BLUE));
    assert_eq!(first_cell(&start_toy(&scratch), 680), (32, RED));
    let expected = "resources/art@4x.png is not used, because it is 64 by 60 pixels, and should be 64 by 64";
    assert!(warnings(&scratch).contains(expected), "{}", warnings(&scratch));
    scratch.write("resources/art@4x.png", "not a picture");
    assert_eq!(first_cell(&start_toy(&scratch), 680), (32, RED));
    assert!(warnings(&scratch).contains("is not a readable PNG"), "{}", warnings(&scratch));
}

#[test]
fn a_version_without_its_small_image_says_that_it_needs_one() {
    let scratch = game_with_look(r#"frames: "bat.png""#, "");
    scratch.write("resources/bat@4x.png", plain_png(64, 64, BLUE));
    let report = warnings(&scratch);
    assert_eq!(report.matches("only a high-resolution version, and needs the small image").count(), 2, "{report}");
    assert!(!report.contains("did you mean"), "{report}");
}

#[test]
fn a_replaced_image_does_not_show_the_originals_version() {
    const FISH: &str = "resources/antarctic/fish_left.png";
    const LARGE_FISH: &str = "resources/antarctic/fish_left@8x.png";
    let bundled = |path| PackFiles::bundled().read_media(path).unwrap().1;
    let has_version = |files: &[(&str, Vec<u8>)]| {
        let scratch = game_with_look(r#"frames: "antarctic/fish_left.png""#, "");
        for (path, bytes) in files {
            scratch.write(path, bytes);
        }
        let play = start_toy(&scratch);
        let (setup, images): (_, Images) = (play.game().setup(), load_assets(&play).images);
        let is_drawn = images.get(setup.rules.presentation.images.last_idx()).image.high_resolution.is_some();
        let setup = &load_from(&scratch.load_options("toy")).setup;
        let is_exported = needed_files(&setup.files, &setup.rules, &[]).iter().any(|paths| paths.contains(LARGE_FISH));
        assert_eq!(is_drawn, is_exported);
        is_drawn
    };
    let redrawn = || (FISH, plain_png(16, 16, RED));
    assert!(has_version(&[]));
    assert!(has_version(&[(FISH, bundled(FISH)), (LARGE_FISH, bundled(LARGE_FISH))]));
    assert!(has_version(&[redrawn(), (LARGE_FISH, plain_png(128, 128, RED))]));
    assert!(!has_version(&[redrawn()]));
    assert!(!has_version(&[redrawn(), (LARGE_FISH, bundled(LARGE_FISH))]));
}
