//! Pieces of a line that meet: the T's, crosses and blocks of Waka Waka's walls.

use crate::pack::{Image, MapChoice};
use crate::play::{LoadOptions, Play};
use crate::testing::{Scratch, bundled, load_from, load_report};
use crate::view::board::drawn_sides;
use crate::view::tests::helpers::{painted, start_on_map};
use crate::world::Cell;

/// A maze with T's, a cross, and a solid block that a wall leads to.
const MAZE: &str = "6111111111115 2p70200000002 2111111061502 2000200021202 2000211111302 2000200000002 4111111111113";
const WITHOUT_JUNCTIONS: &str = r#"(kinds: { "wall": (look: (junctions: None)) })"#;

/// Each piece of a wall as the box-drawing character for the sides to which it is drawn.
fn drawn_walls(play: &Play) -> Vec<String> {
    let (game, shapes) = (play.game(), Vec::from_iter("·╵╶└╷│┌├╴┘─┴┐┤┬┼".chars()));
    let shape = |cell: Cell| {
        let look = game.world().kinds_at(cell).iter().find_map(|kind| game.rules().kinds[kind].look.as_ref());
        look.and_then(|look| look.line_piece.as_ref()).map_or(' ', |piece| shapes[drawn_sides(game, cell, piece.sides)])
    };
    let size = game.state().grid_size;
    (0..size.height).map(|y| (0..size.width).map(|x| shape(Cell::new(x, y))).collect()).collect()
}

fn with_patch(patch: &str, ruleset: &str) -> (Scratch, LoadOptions) {
    let folder = Scratch::with(&[("rulesets/waka.patch.ron", patch)]);
    let options = LoadOptions { mods: vec![folder.path().to_owned()], ..bundled(ruleset) };
    (folder, options)
}

fn maze_with_patch(patch: &str) -> Image {
    let (_folder, options) = with_patch(patch, "waka");
    painted(&start_on_map(options, MAZE))
}

#[test]
fn walls_meet_in_ts_and_crosses_and_a_block_is_an_outline() {
    let expected = [
        "┌───┬───────┐",
        "│   │       │",
        "├───┼── ┌─┐ │",
        "│   │   │·│ │",
        "│   ├───┴─┘ │",
        "│   │       │",
        "└───┴───────┘",
    ];
    assert_eq!(drawn_walls(&start_on_map(bundled("waka"), MAZE)), expected);
}

#[test]
fn the_bundled_mazes_need_no_junctions() {
    for (ruleset, map) in [("waka", "classic"), ("waka", "garden"), ("waka", "vault"), ("waka-plus", "arcade")] {
        let picture = |options: LoadOptions| {
            let options = options.with_map(MapChoice::Named(map.to_owned()));
            painted(&Play::start(&load_from(&options), 0).result.unwrap())
        };
        let (_folder, plain) = with_patch(WITHOUT_JUNCTIONS, ruleset);
        assert!(picture(bundled(ruleset)) == picture(plain), "{map}");
    }
}

#[test]
fn junctions_are_drawn_unless_a_mod_has_replaced_only_the_frames() {
    assert!(maze_with_patch("()") != maze_with_patch(WITHOUT_JUNCTIONS));
    let kinds = ["wall", "wall_upright", "wall_up_left", "wall_up_right", "wall_down_left", "wall_down_right"];
    let dressed = |fields: &str| {
        let looks = kinds.map(|kind| format!(r#""{kind}": (look: (frames: "common/block.png", {fields}))"#));
        maze_with_patch(&format!("(kinds: {{ {} }})", looks.join(", ")))
    };
    assert!(dressed("") == dressed("junctions: None"));
    assert!(dressed("") != dressed(r#"junctions: "waka_junctions:0-15""#));
}

#[test]
fn a_mod_that_replaces_only_the_walls_files_gets_no_junctions_in_the_old_style() {
    let skinned = |patch: &str| {
        let (folder, options) = with_patch(patch, "waka");
        for number in 1..=6 {
            folder.write(
                &format!("resources/waka/wall_{number}.png"),
                include_bytes!("../../../../resources/common/block.png"),
            );
        }
        painted(&start_on_map(options, MAZE))
    };
    assert!(skinned("()") == skinned(WITHOUT_JUNCTIONS) && skinned("()") != maze_with_patch(WITHOUT_JUNCTIONS));
}

#[test]
fn junctions_without_sides_are_an_error() {
    let (_folder, options) = with_patch(r#"(kinds: { "fruit": (look: (junctions: "waka_junctions:0-15")) })"#, "waka");
    let report = load_report(&options);
    assert!(report.contains("`sides`"), "{report}");
}
