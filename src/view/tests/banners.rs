//! Where banners and end screens go.

use super::helpers::load_assets;
use crate::play::{Bot, Play};
use crate::testing::{bundled, load_from, play_words, start_toy, toy};
use crate::view::raster::{DrawList, Rasteriser};
use crate::view::scene::{Effects, Scene};
use crate::world::{Cell, KindSet, Presence};

/// The cells whose pixels `draw_on_top` changes, among `extra_cells` and the cells of all entities that decide.
fn covered_by(draw_on_top: impl Fn(&Scene, &mut DrawList), play: &Play, extra_cells: &[Cell]) -> Vec<Cell> {
    let assets = load_assets(play);
    let effects = Effects::at(play.game());
    let shown = effects.frozen_moment().unwrap_or(play.game());
    let scene = Scene { present: play.game(), effects: Some(&effects), ..Scene::still(shown, &assets) };
    let (mut list, _) = scene.draw();
    let plain = Rasteriser::default().paint(&list);
    draw_on_top(&scene, &mut list);
    let covered = Rasteriser::default().paint(&list);
    assert!(plain != covered);
    let is_covered = |&cell: &Cell| {
        let (x, y) = scene.layout.rect(cell).centre();
        let index = ((y * plain.width + x) * list.density) as usize;
        plain.pixels[index] != covered.pixels[index]
    };
    let entities = shown.world().entities_of(KindSet::ALL, Presence::OnBoard);
    let movers = entities.filter(|entity| shown.rules().kinds[entity.key.kind].decide.is_some());
    movers.map(|entity| entity.cell).chain(extra_cells.iter().copied()).filter(is_covered).collect()
}

fn ending(scene: &Scene, list: &mut DrawList) {
    scene.draw_end_screen(list, &[], 200);
}

fn banner(scene: &Scene, list: &mut DrawList) {
    scene.draw_banner(list, "WAIT FOR IT");
}

#[test]
fn no_mover_is_covered_however_a_game_ends() {
    for name in ["waka-plus", "antarctic", "snake", "blast"] {
        let mut options = bundled(name);
        options.bot = Some("random".to_owned());
        let compiled = load_from(&options);
        for seed in 0..5 {
            let mut play = Play::start(&compiled, seed).result.unwrap();
            let mut bot = Bot::of(play.game(), seed).unwrap();
            while !play.game().is_over() {
                play.advance(bot.input(play.game()).result.unwrap()).result.unwrap();
            }
            assert_eq!([ending, banner].map(|draw| covered_by(draw, &play, &[])), [[], []], "{name} {seed}");
        }
    }
}

#[test]
fn the_cell_of_the_ending_stays_in_view_and_so_does_a_board_with_no_room_at_all() {
    let script =
        r#"fn decide(me, game) {} fn end_tick(game) { game.emit_at("won", game.cell(15, 14)); game.win("x"); }"#;
    for cell in [".", "a"] {
        let map = vec![cell.repeat(30); 29].join(" ");
        let scratch = toy("turns", &map, r#"window: (top: 0), kinds: { "a": (look: (tint: "red")) }"#, script);
        let mut play = start_toy(&scratch);
        play_words(&mut play, "go");
        assert_eq!([ending, banner].map(|draw| covered_by(draw, &play, &[Cell::new(15, 14)])), [[], []]);
    }
}
