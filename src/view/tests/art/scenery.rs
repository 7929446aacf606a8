//! The picture around the board, and behind a screen.

use crate::pack::{Colour, Image};
use crate::play::Play;
use crate::testing::{Scratch, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{Rasteriser, Surface, encode_png};
use crate::view::scene::{FrameRequest, Scene};
use crate::view::tests::helpers::{board_on, frame_for, load_assets, picture_on, pixel_at, screen};
use crate::view::{HudRecords, ScreenLayout, ScreenPainter, ScreenRequest};

const SKY: Colour = Colour::hex(0x0000ff);
const GROUND: Colour = Colour::hex(0x00ff00);
const BACKGROUND: Colour = Colour::hex(0x200000);

/// A game whose scenery is square, with the sky in its upper half.
fn game_with(fields: &str) -> (Scratch, Play) {
    let patch = format!(r##"window: (scenery: "view.png", background: "#200000"), {fields}"##);
    let scratch = toy("turns", "a. ..", &patch, "fn decide(me, game) {}");
    let pixels = (0..100 * 100).map(|index| if index < 100 * 50 { SKY.0 } else { GROUND.0 }).collect();
    scratch.write("resources/view.png", encode_png(&Image::new(100, 100, pixels)).unwrap());
    let play = start_toy(&scratch);
    (scratch, play)
}

fn paint(play: &Play, surface: Surface) -> Image {
    Rasteriser::default().paint(&picture_on(play, surface))
}

#[test]
fn scenery_covers_the_window_around_the_board_and_keeps_its_ground() {
    let (_files, play) = game_with("");
    let colours = |width, height| {
        let image = paint(&play, screen(width, height, 1.0));
        [(0, 0), (width - 1, height - 1), (width / 2, height / 2)].map(|point| pixel_at(&image, point))
    };
    assert_eq!(colours(400, 800), [SKY, GROUND, BACKGROUND]);
    assert_eq!(colours(1000, 400), [GROUND, GROUND, BACKGROUND]);
    let surface = screen(800, 800, 1.0);
    let board = board_on(&play, surface, Camera::default()).area();
    let edges = [(board.x - 1, board.y), (board.x, board.y), (board.right(), board.bottom() - 1)];
    assert_eq!(edges.map(|point| pixel_at(&paint(&play, surface), point)), [SKY, BACKGROUND, GROUND]);
}

#[test]
fn texts_keep_the_plain_background_behind_them() {
    let (_files, play) = game_with(r#"hud: { "note": (side: "left", text: "Note") }"#);
    let request = FrameRequest { footer_height: 30, ..FrameRequest::new(screen(800, 600, 1.0)) };
    let (frame, assets) = (frame_for(&play, &request), load_assets(&play));
    let list = Scene::new(play.game(), &assets, &frame, &Camera::default(), 1.0).picture().result.unwrap();
    let (image, note) = (Rasteriser::default().paint(&list), frame.hud.fixed_areas().next().unwrap());
    assert_eq!([(0, 569), (0, 570)].map(|point| pixel_at(&image, point)), [GROUND, BACKGROUND]);
    assert_eq!(pixel_at(&image, (note.x - 1, note.centre().1)), BACKGROUND);
}

#[test]
fn a_screen_has_its_own_scenery() {
    let (_files, play) =
        game_with(r#"screens: { "with": (on: "title", scenery: "view.png"), "without": (on: "title") }"#);
    let corner = |name: &str| {
        let (game, assets) = (play.game(), &load_assets(&play));
        let request = ScreenRequest {
            screen: game.rules().presentation.screen(name).unwrap(),
            game,
            assets,
            surface: screen(600, 600, 1.0),
            records: HudRecords::default(),
            age: None,
            instruction: "",
            earlier_error: None,
        };
        let layout = ScreenLayout::new(&request).0;
        let list = ScreenPainter { request, layout, reduce_motion: false, can_be_passed: false }.draw(|_| ());
        pixel_at(&Rasteriser::default().paint(&list), (0, 0))
    };
    assert_eq!([corner("with"), corner("without")], [SKY, BACKGROUND]);
}
