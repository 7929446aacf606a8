//! Where a HUD's items go on screens of different shapes.

use crate::play::Play;
use crate::testing::{play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{DrawItem, Rect, Surface, layout_problems};
use crate::view::scene::{FrameLayout, FrameRequest};
use crate::view::tests::helpers::{board_on, frame_for, load_assets, picture_on, screen};

/// A game on a square board, in which `count` goes up by one in each turn.
fn with_hud(items: &str, other_fields: &str) -> Play {
    let script = r#"fn decide(me, game) {} fn end_tick(game) { game.count += 1; }
        fn is_odd(game) { game.count % 2 == 1 }"#;
    let map = format!("a.........{}", " ..........".repeat(9));
    start_toy(&toy("turns", &map, &format!("hud: {{ {items} }}, {other_fields}"), script))
}

fn buttons_in(panel: &str, count: usize) -> String {
    (0..count).map(|index| format!(r#""b{index}": (in: "{panel}", button: "go"),"#)).collect()
}

fn button_areas(frame: &FrameLayout) -> Vec<Rect> {
    frame.hud.buttons().map(|button| button.area).collect()
}

fn frame_on(play: &Play, surface: Surface) -> FrameLayout {
    frame_for(play, &FrameRequest::new(surface))
}

fn side_of_first_button(play: &Play, surface: Surface) -> &'static str {
    let (button, board) =
        (button_areas(&frame_on(play, surface))[0], board_on(play, surface, Camera::default()).area());
    match button {
        _ if button.bottom() <= board.y => "top",
        _ if button.y >= board.bottom() => "bottom",
        _ if button.right() <= board.x => "left",
        _ if button.x >= board.right() => "right",
        _ => "over",
    }
}

#[test]
fn an_item_moves_to_the_side_where_it_leaves_a_larger_board() {
    let screens = [screen(1366, 768, 1.0), screen(390, 664, 3.0), screen(844, 390, 3.0)];
    for (side, expected) in [
        ("top", ["top", "top", "left"]),
        ("bottom", ["bottom", "bottom", "right"]),
        ("left", ["left", "top", "left"]),
        ("right", ["right", "bottom", "right"]),
    ] {
        let play = with_hud(&format!(r#""b": (side: "{side}", button: "go")"#), "");
        assert_eq!(screens.map(|surface| side_of_first_button(&play, surface)), expected, "{side}");
    }
}

#[test]
fn a_strip_stays_where_it_is_if_moving_would_not_enlarge_the_board() {
    let wide_board = start_toy(&toy(
        "turns",
        &".".repeat(40),
        r#"hud: { "b": (side: "top", button: "go") }"#,
        "fn decide(me, game) {}",
    ));
    assert_eq!(side_of_first_button(&wide_board, screen(844, 390, 3.0)), "top");
}

#[test]
fn buttons_that_are_too_many_for_a_column_go_in_a_strip() {
    for side in ["bottom", "right"] {
        let layout = if side == "bottom" { "row" } else { "column" };
        let play = with_hud(&format!(r#""p": (side: "{side}", layout: "{layout}"), {}"#, buttons_in("p", 12)), "");
        let phone = screen(844, 390, 1.0);
        assert_eq!(side_of_first_button(&play, phone), "bottom");
        assert_eq!(layout_problems(&picture_on(&play, phone), true), [""; 0]);
    }
}

#[test]
fn a_side_that_fits_nowhere_shrinks_until_every_button_is_on_the_screen() {
    let play = with_hud(&format!(r#""p": (side: "top", layout: "column"), {}"#, buttons_in("p", 10)), "");
    let phone = screen(390, 500, 1.0);
    let areas = button_areas(&frame_on(&play, phone));
    assert_eq!(areas.len(), 10);
    assert!(areas.iter().all(|area| area.height >= 22 && phone.bounds().contains(area.centre())), "{areas:?}");
    assert!(areas.windows(2).all(|pair| pair[0].bottom() <= pair[1].y), "{areas:?}");
}

#[test]
fn the_board_stays_still_once_an_item_that_comes_and_goes_has_been_shown() {
    let items = r#""a": (side: "top", layout: "row"), "n": (in: "a", text: "{count}"),
        "b": (in: "a", when: "is_odd", size: 4, text: "A long line of very large words")"#;
    for surface in [screen(390, 664, 1.0), screen(844, 390, 1.0), screen(1366, 768, 1.0)] {
        let (mut play, mut request) = (with_hud(items, ""), FrameRequest::new(surface));
        let mut stages = Vec::new();
        for _ in 0..5 {
            let frame = frame_for(&play, &request);
            request.earlier_thickness = frame.hud_thickness;
            stages.push(frame.stage);
            play_words(&mut play, "go");
        }
        assert_ne!(stages[0], stages[1]);
        assert_eq!(stages[1..], [stages[1]; 4]);
    }
}

#[test]
fn zooming_out_moves_neither_the_hud_nor_the_room_of_the_board() {
    let play = with_hud(r#""b": (side: "top", button: "go")"#, r#"window: (follow: "a", min_cell_size: 64)"#);
    let (phone, mut camera) = (screen(390, 664, 1.0), Camera::default());
    let usual = frame_on(&play, phone);
    camera.zoom(false, (0, 0), &board_on(&play, phone, camera), play.game(), &load_assets(&play));
    let zoomed = frame_for(&play, &FrameRequest { camera, ..FrameRequest::new(phone) });
    assert!(camera.is_zoomed());
    assert_eq!((button_areas(&zoomed), zoomed.stage), (button_areas(&usual), usual.stage));
}

#[test]
fn a_hud_over_the_board_takes_no_room_from_it() {
    let play = with_hud(r#""b": (side: "top", button: "go")"#, "window: (hud_over_board: true)");
    assert_eq!(side_of_first_button(&play, screen(640, 640, 1.0)), "over");
}

#[test]
fn text_that_was_aligned_for_a_strip_starts_at_the_left_of_a_column() {
    let items = r#""p": (side: "top", layout: "row"), "a": (in: "p", size: 3, text: "A long one"),
        "b": (in: "p", align: "right", text: "A short")"#;
    let picture = picture_on(&with_hud(items, ""), screen(844, 390, 1.0));
    let left_end = |item: &DrawItem| if let DrawItem::Text(text) = item { Some(text.x) } else { None };
    let left_ends: Vec<i32> = picture.items.iter().filter_map(left_end).collect();
    assert_eq!(left_ends, [left_ends[0]; 2]);
}

#[test]
fn small_buttons_on_a_canvas_can_be_tapped_without_taking_each_others_taps() {
    let button =
        |x: i32| format!(r#""b{x}": (x: {x}, y: 40, width: 20, height: 20, padding: 0, button: "go", text: "+"),"#);
    let play = with_hud(&[40, 64, 300].map(button).concat(), "");
    let areas = button_areas(&frame_on(&play, screen(390, 664, 3.0)));
    assert_eq!((areas[2].width, areas[2].height), (44, 44));
    assert!(areas[0].overlap(areas[1]).is_empty() && areas[0].width > 28 && areas[1].height == 44, "{areas:?}");
}

#[test]
fn labels_can_be_read_on_any_bar_and_any_background() {
    let items = r##""p": (side: "top", layout: "column"), "faint": (in: "p", text: "Faint", colour: "#808080"),
        "light": (in: "p", bar: 1, max: 2, text: "Half of a bar", colour: "white"),
        "dark": (in: "p", bar: 1, max: 2, text: "Half of a bar", colour: "navy", background: "yellow")"##;
    for window in [r#"window: (background: "white", text: "black")"#, r##"window: (background: "#404040")"##] {
        assert_eq!(layout_problems(&picture_on(&with_hud(items, window), screen(390, 664, 1.0)), false), [""; 0]);
    }
}

#[test]
fn images_and_icons_have_pixels_of_equal_size_at_any_density() {
    let items = r#""i": (side: "top", image: "waka/fruit.png"), "t": (side: "top", size: 2, text: "{icon:b}")"#;
    let play = with_hud(items, r#"kinds: { "b": (look: (frames: "waka/fruit.png")) }"#);
    for density in [1.0, 1.25, 2.625, 3.0] {
        let mut sprites = 0;
        for item in picture_on(&play, screen(800, 700, density)).items {
            if let DrawItem::Sprite(image, rect, _) = item {
                assert_eq!(rect.width % image.width, 0, "{density}");
                sprites += 1;
            }
        }
        assert_eq!(sprites, 2);
    }
}

#[test]
fn a_crowded_hud_leaves_room_for_the_board_on_a_screen_of_any_shape() {
    let mut items =
        format!(r#""p": (side: "left", layout: "column", width: 2000, padding: 64), {}"#, buttons_in("p", 60));
    for side in ["top", "bottom", "right"] {
        items += &format!(r#""{side}": (side: "{side}", size: 8, text: "{}"),"#, "word ".repeat(30));
    }
    let play = with_hud(&items, "");
    for (width, height) in [(256, 256), (4000, 256), (256, 4000), (1, 1)] {
        let surface = screen(width, height, 1.0);
        let (stage, bounds) = (frame_on(&play, surface).stage, surface.bounds());
        assert!(stage.width >= bounds.width * 2 / 5 && stage.height >= bounds.height * 2 / 5, "{stage:?}");
        picture_on(&play, surface);
    }
}
