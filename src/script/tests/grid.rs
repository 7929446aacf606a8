//! The verbs that work on many cells, and chance.

use proptest::prelude::*;

use crate::play::Play;
use crate::testing::{load_load_options, seeded, toy, variable};

fn evaluate_on(map: &str, wraps: bool, seed: u64, expression: &str) -> String {
    let script = format!(
        "fn decide(me, game) {{}} fn value(game) {{ let board = game.board; {expression} }} fn start(game) {{ game.log = `${{value(game)}}`; }}"
    );
    let patch = format!("cell_variables: (heat: 0), board: (wrap_x: {wraps}, wrap_y: {wraps})");
    let scratch = toy("turns", map, &patch, &script);
    let started = Play::start(&load_load_options(&scratch.load_options("toy")), seed).result;
    started.map_or_else(|fault| fault.message, |play| variable(&play, "log"))
}

#[test]
fn areas_and_rays_have_the_cells_that_the_reference_gives() {
    for (wraps, expression, expected) in [
        (false, "(board.row(1) & board.column(3)).cells", "[(3, 1)]"),
        (false, "[board.row(3).len, board.column(-1).len]", "[0, 0]"),
        (false, "board.rectangle(game.cell(9, 1), game.cell(3, -4)).cells", "[(3, 0), (3, 1)]"),
        (false, "game.area(\"wall\").shifted(RIGHT).cells", "[(2, 0), (3, 1)]"),
        (true, "game.area(\"wall\").shifted(2, -1).cells", "[(0, 0), (1, 1), (3, 2)]"),
        (false, "(board.row(0) ^ board.column(0)).len", "5"),
        (false, "[board.row(0) == board.row(0), board.row(0) != board.row(1)]", "[true, true]"),
        (false, "game.cell(0, 1).ray(RIGHT)", "[(1, 1), (2, 1), (3, 1)]"),
        (false, "game.cell(0, 1).ray(RIGHT, \"wall\")", "[(1, 1)]"),
        (true, "game.cell(0, 1).ray(UP)", "[(0, 0), (0, 2)]"),
        (false, "[game.cell(1, 1).count_around(\"wall\"), game.cell(2, 0).count_neighbours(\"wall\")]", "[2, 2]"),
        (
            false,
            "let walls = game.area(\"wall\"); [walls.connected_to(walls.first).len, walls.connected_around(walls.first).len]",
            "[1, 3]",
        ),
        (false, "game.area(board.top_left).grown_around.len", "4"),
        (true, "game.area(board.top_left).grown_around.len", "9"),
        (true, "board.top_left.way_towards(board.top_right)", "left"),
        (
            false,
            "board.row(0).assign(\"heat\", 2); board.column(0).add(\"heat\", 1); [board.area.sum(\"heat\"), board.area.having(\"heat\", 1..3).len, board.area.having(\"heat\", [3]).first, game.cell(-1, 0).heat]",
            "[11, 5, (0, 0), 0]",
        ),
    ] {
        assert_eq!(evaluate_on(".#.. ..#. ...#", wraps, 0, expression), expected, "{expression}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_verb_on_an_area_agrees_with_asking_each_cell(width in 1..40_usize, height in 1..5_usize, wraps: bool, seed: u64) {
        let expression = r#"
            game.scatter("wall", board.area.len / 3);
            let walls = game.area("wall");
            let all = board.area.cells;
            let dx = game.random(9) - 4;
            let dy = game.random(9) - 4;
            [
                board.area.with_around("wall", 2..4) == game.area(all.filter(|cell| cell.count_around("wall") in 2..4)),
                board.area.with_neighbours(walls, 1) == game.area(all.filter(|cell| cell.count_neighbours(walls) == 1)),
                walls.shifted(dx, dy) == game.area(walls.cells.map(|cell| cell.offset(dx, dy))),
                walls.grown_around == (walls | all.filter(|cell| cell.around.some(|near| near.has("wall")))),
            ]"#;
        let map = vec![".".repeat(width); height].join(" ");
        prop_assert_eq!(evaluate_on(&map, wraps, seed, expression), "[true, true, true, true]");
    }
}

#[test]
fn chance_is_one_whole_draw_against_a_whole_bound() {
    let draws =
        |draw: &str| evaluate_on(".", false, 5, &format!("let all = []; for n in 0..300 {{ all.push({draw}) }} all"));
    assert_eq!(draws("game.chance(0.3)"), draws("game.random(1000000000) < 300000000"));
    assert!(!draws("game.chance(0)").contains("true") && !draws("game.chance(1)").contains("false"));
    assert_eq!(draws("game.chance(30)"), "a probability is from 0 to 1, not 30");
}
