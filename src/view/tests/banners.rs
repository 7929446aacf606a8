//! Where banners and end screens go.

use super::helpers::load_assets;
use crate::pack::Colour;
use crate::play::{Bot, Play};
use crate::testing::{bundled, load_from, play_words, start_toy, toy};
use crate::view::board::Camera;
use crate::view::raster::{DrawItem, DrawList, Rect, Surface};
use crate::view::scene::{Effects, EndScreenExtras, FrameLayout, FrameRequest, Scene};
use crate::view::text::Face;
use crate::world::{Cell, KindSet, Presence};

/// The width and height of a screen, and the height of its footer.
type Screen = (i32, i32, i32);

const WINDOW: Screen = (800, 600, 26);
const PHONE: Screen = (390, 430, 0);
const CANVAS: &str = r#"hud: { "count": (x: 4, y: 4, text: "{count}") }"#;
const TREE: &str = r#"hud: { "count": (side: "top", text: "{count}") }"#;

/// Draws on an empty list what `draw` puts over a game, and has `inspect` look at the result.
fn drawn_over<T>(
    play: &Play,
    (width, height, footer_height): Screen,
    draw: impl Fn(&Scene, &mut DrawList),
    inspect: impl FnOnce(&Scene, &DrawList) -> T,
) -> T {
    let (assets, surface) = (load_assets(play), Surface::of_picture(width, height, 1));
    let effects = Effects::at(play.game());
    let shown = effects.frozen_moment().unwrap_or(play.game());
    let (frame, _) =
        FrameLayout::new(play.game(), &assets, &FrameRequest { footer_height, ..FrameRequest::new(surface) });
    let scene = Scene::new(shown, &assets, &frame, &Camera::default(), 1.0);
    let scene = Scene { present: play.game(), effects: Some(&effects), ..scene };
    let mut list = DrawList::new(surface, Colour::BLACK, &assets.shaper);
    draw(&scene, &mut list);
    inspect(&scene, &list)
}

/// The areas of the boxes in a list that hide what is under them.
fn boxes(list: &DrawList) -> Vec<Rect> {
    let area = |item: &DrawItem| match *item {
        DrawItem::Fill(rect, colour) | DrawItem::RoundedBox { rect, colour, .. } if colour.0[3] > 200 => Some(rect),
        _ => None,
    };
    list.items.iter().filter_map(area).collect()
}

/// The cells that `draw` covers, among `extra_cells` and the cells of all entities that decide.
fn covered_by(draw: impl Fn(&Scene, &mut DrawList), play: &Play, screen: Screen, extra_cells: &[Cell]) -> Vec<Cell> {
    drawn_over(play, screen, draw, |scene, list| {
        let (boxes, shown) = (boxes(list), scene.game);
        assert!(!boxes.is_empty() && !list.words().is_empty());
        let is_covered = |&cell: &Cell| {
            let centre = scene.board.rect(cell).centre();
            scene.board.area().contains(centre) && boxes.iter().any(|area| area.contains(centre))
        };
        let entities = shown.world().entities_of(KindSet::ALL, Presence::OnBoard);
        let movers = entities.filter(|entity| shown.rules().kinds[entity.key.kind].decide.is_some());
        movers.map(|entity| entity.cell).chain(extra_cells.iter().copied()).filter(is_covered).collect()
    })
}

fn ending(scene: &Scene, list: &mut DrawList) {
    scene.draw_end_screen(list, EndScreenExtras { remarks: &[], buttons_size: &|_| (280, 44) }, &scene.panel_placer());
}

fn banner(scene: &Scene, list: &mut DrawList) {
    scene.draw_banner(list, "WAIT FOR IT", &mut scene.panel_placer());
}

/// A finished game on a board of 30 by 29 cells. Each of the `crowded_rows` in the middle is full of movers.
fn finished_game(crowded_rows: usize, patch: &str) -> Play {
    let script =
        r#"fn decide(me, game) {} fn end_tick(game) { game.emit_at("won", game.cell(15, 14)); game.win("x"); }"#;
    let row = |y: usize| if 2 * y.abs_diff(14) < crowded_rows { "a" } else { "." }.repeat(30);
    let map = (0..29).map(row).collect::<Vec<_>>().join(" ");
    let mut play = start_toy(&toy("turns", &map, patch, script));
    play_words(&mut play, "go");
    play
}

#[test]
fn no_mover_is_covered_however_a_game_ends() {
    for name in ["waka-plus", "waka-arcade", "antarctic", "snake", "blast"] {
        let mut options = bundled(name);
        options.bot = Some("random".to_owned());
        let compiled = load_from(&options);
        for seed in 0..5 {
            let mut play = Play::start(&compiled, seed).result.unwrap();
            let mut bot = Bot::of(play.game(), seed).unwrap();
            while !play.game().is_over() {
                play.advance(bot.input(play.game()).result.unwrap()).result.unwrap();
            }
            for screen in [WINDOW, (448, 576, 26)] {
                let covered = [ending, banner].map(|draw| covered_by(draw, &play, screen, &[]));
                assert_eq!(covered, [[], []], "{name} {seed} {screen:?}");
            }
        }
    }
}

#[test]
fn the_cell_of_the_ending_stays_in_view_and_so_does_a_board_with_no_room_at_all() {
    for hud in [CANVAS, TREE] {
        for crowded_rows in [0, 29] {
            let play = finished_game(crowded_rows, &format!("window: (top: 0), {hud}"));
            let covered = [ending, banner].map(|draw| covered_by(draw, &play, (500, 520, 26), &[Cell::new(15, 14)]));
            assert_eq!(covered, [[], []], "{hud} {crowded_rows}");
        }
    }
}

#[test]
fn the_end_screen_shrinks_as_the_board_fills_and_without_a_footer_it_keeps_its_buttons() {
    let height = |rows, screen| drawn_over(&finished_game(rows, TREE), screen, ending, |_, list| boxes(list)[0].height);
    let heights = [0, 15, 23, 29].map(|rows| height(rows, (500, 540, 26)));
    assert!(heights.is_sorted_by(|larger, smaller| larger > smaller), "{heights:?}");
    assert_eq!(heights[3], 26);
    assert!(height(29, PHONE) > 44);
}

#[test]
fn a_banner_on_a_canvas_has_the_pixel_font_and_scales_with_the_canvas() {
    let play = start_toy(&toy("turns", "b", &format!("window: (banner_y: 100), {CANVAS}"), "fn decide(me, game) {}"));
    for scale in [1, 2] {
        drawn_over(&play, (480 * scale, 480 * scale, 0), banner, |_, list| {
            assert_eq!(boxes(list), [Rect::new(170 * scale, 90 * scale, 140 * scale, 20 * scale)]);
            assert!(matches!(&list.items[1], DrawItem::Text(text) if text.style.face == Face::Pixel));
        });
    }
}

#[test]
fn a_banner_without_a_canvas_is_at_the_same_fraction_of_any_height() {
    let patch = format!("window: (banner_y: 120), {TREE}");
    let play = start_toy(&toy("turns", &["b........"; 9].join(" "), &patch, "fn decide(me, game) {}"));
    for screen in [WINDOW, PHONE] {
        drawn_over(&play, screen, banner, |scene, list| {
            let stage = scene.frame.stage;
            assert_eq!(boxes(list)[0].centre(), (stage.centre().0, stage.y + stage.height / 4));
            assert!(matches!(&list.items[1], DrawItem::Text(text) if text.style.face == Face::Game));
        });
    }
}
