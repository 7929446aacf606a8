//! Tests of the eight directions, and of the field of view.

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::{prop_assert_eq, proptest};

use super::helpers::{failing_tick, play_toy};
use crate::play::LoadOptions;
use crate::testing::{load_from, load_report, pixels, seeded, start_toy, toy, variable};
use crate::world::{Cell, GridSize};

#[test]
fn hooks_and_walls_work_on_diagonals() {
    let patch = r#"board: (diagonals: true), actions: { "down_right": (keys: "N") }, kinds: { "a": (player: 1,
        on_enter: { "ice": "slip" }, on_contact: { "b": "meet" }, on_blocked: { "wall": "bump" }) }"#;
    let script = r#"fn decide(me, game) { me.pressed_way }
        fn slip(me, game) { game.log += "slip "; }
        fn meet(me, other, game) { game.log += "meet "; }
        fn bump(me, game) { game.log += `bump ${me.heading} ${me.heading.opposite} ${me.heading.clockwise}`; }"#;
    let play = play_toy(&toy("turns", "a#.. #~.. ..b. ...#", patch, script), "down_right down_right down_right");
    assert_eq!(variable(&play, "log"), "slip meet bump down_right up_left down_left");
    assert_eq!(pixels(&play, "a"), [(32, 32)]);
}

#[test]
fn walks_and_distances_use_diagonals_only_on_boards_that_enable_them() {
    let script = r#"fn decide(me, game) {}
        fn start(game) {
            let a = game.first("a");
            let b = game.first("b");
            game.log = `${WAYS.len} ${a.open_ways.len} ${a.way_to(b)} ${a.walk_length(b)} ${a.reach.len} `;
            game.log += `${a.cell.steps_to(b)} ${a.cell.way_towards(b)} ${a.cell.ray(DOWN_RIGHT).len}`;
        }"#;
    let log = |patch| variable(&start_toy(&toy("turns", "a..#. ....# ..b##", patch, script)), "log");
    assert_eq!(log("board: (diagonals: true)"), "4 3 down_right 2 11 2 down_right 2");
    assert_eq!(log(""), "4 2 right 4 10 4 right 2");
}

#[test]
fn a_diagonal_step_on_any_other_board_is_refused() {
    for script in [
        "fn decide(me, game) { UP_LEFT }",
        r#"fn decide(me, game) {} fn end_tick(game) { game.first("a").step("up_left") }"#,
        r#"fn decide(me, game) {} fn end_tick(game) { let a = game.first("a"); a.heading = UP_LEFT; }"#,
    ] {
        let mut play = start_toy(&toy("real_time", ".. .a", "", script));
        let error = failing_tick(&mut play, "1");
        assert!(error.message.contains("diagonals: true"), "{}", error.message);
    }
    let report = |clock, patch| load_report(&toy(clock, "a", patch, "fn decide(me, game) {}").load_options("toy"));
    assert!(report("real_time", "board: (diagonals: true)").contains("only a turn-based game"));
    assert!(report("turns", r#"kinds: { "a": (heading: "up_left") }"#).contains("toy.patch.ron:1:"));
}

#[test]
fn a_packs_own_names_take_priority_over_the_apis() {
    let script = r#"const ALL_WAYS = 8; fn decide(me, game) {} fn load_map(game, name) { 5 }
        fn press(game) { game.log = `${ALL_WAYS} ${game.level} ${game.pressed_way} ${load_map(game, "x")}`; }"#;
    let patch = r#"variables: (level: 9), on_press: "press", actions: { "up_left": (keys: "Y") }"#;
    let scratch = toy("turns", "a", patch, script);
    scratch.write("scripts/toy/bots/old.rhai", r#"const UP_LEFT = "up_left"; fn choose_action(me, game) { UP_LEFT }"#);
    let compiled = load_from(&LoadOptions { bot: Some("old".into()), ..scratch.load_options("toy") });
    assert_eq!(compiled.lint().to_string(), "");
    let play = play_toy(&scratch, "up_left");
    assert_eq!(variable(&play, "log"), "8 9  5");
}

#[test]
fn a_wall_is_seen_and_casts_a_shadow() {
    let script = r#"fn decide(me, game) {}
        fn start(game) {
            let seen = game.first("a").visible(4, "wall");
            for cell in game.board.area { game.log += if cell in seen { "o" } else { "-" }; }
        }"#;
    let seen = |map, patch| variable(&start_toy(&toy("turns", map, patch, script)), "log");
    assert_eq!(seen("...... a.#... ......", ""), "ooooo-ooo---ooooo-");
    assert_eq!(seen("a#.........", "board: (wrap_x: true)"), "oo-----oooo");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn of_two_open_cells_each_sees_the_other_or_neither_does(walls in vec(weighted(0.25), 99), wraps: bool) {
        let size = GridSize::new(11, 9, (wraps, wraps)).unwrap();
        let is_clear = |cell: Cell| size.index_of(cell).is_some_and(|index| !walls[index]);
        let open: Vec<usize> = (0..99).filter(|&index| !walls[index]).collect();
        let views: Vec<_> = (0..99).map(|index| size.visible_from(size.cell_at(index), 6, is_clear)).collect();
        for (&one, &other) in open.iter().flat_map(|one| open.iter().map(move |other| (one, other))) {
            prop_assert_eq!(views[one][other], views[other][one]);
        }
    }
}
