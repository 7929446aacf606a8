//! How the window chooses a seed that passes the ruleset's `fair_start` checks.

use std::cell::Cell;
use std::collections::BTreeSet;

use crate::app::tests::helpers::menu_at;
use crate::game::{CompiledGame, Game};
use crate::play::start_fair_game;
use crate::testing::{Scratch, bundled, inputs, load, load_from, pixels, toy};

/// Returns the seed that the window would play if it tried `first_seed`, `first_seed + 1` and so on.
fn first_fair_seed(first_seed: u64, compiled: &CompiledGame) -> u64 {
    let next = Cell::new(first_seed);
    start_fair_game(compiled, || next.replace(next.get() + 1)).result.unwrap().seed
}

fn losing_first_moves(compiled: &CompiledGame, seed: u64) -> usize {
    let loses = |key: &&str| {
        let mut game = Game::start(compiled, seed).result.unwrap();
        game.tick(inputs(key, compiled).input_after_tick(0)).result.unwrap();
        game.is_over()
    };
    ["left", "up", "right", "down"].into_iter().filter(loses).count()
}

#[test]
fn a_start_that_loses_on_every_first_move_is_skipped() {
    let usual = load("antarctic");
    assert_eq!(losing_first_moves(&usual, 94), 4);
    assert_eq!([3, 94].map(|seed| first_fair_seed(seed, &usual) == seed), [true, false]);
    let mut options = bundled("antarctic");
    options.choices.preset = Some("dangerous".to_owned());
    let dangerous = load_from(&options);
    assert_eq!(losing_first_moves(&dangerous, 57), 4);
    assert_eq!(losing_first_moves(&dangerous, first_fair_seed(57, &dangerous)), 0);
}

#[test]
fn a_start_must_pass_the_judge_and_be_survivable_unless_none_does() {
    let script = r#"fn decide(me, game) {}
        fn start(game) { game.luck = game.random(4); }
        fn is_not_0(game) { game.luck != 0 }
        fn never(game) { false }
        fn end_tick(game) { if game.pressed("go") || game.luck == 1 && game.tick == 3 { game.lose("doomed") } }"#;
    let accepted_luck_values = |fair_start: &str| {
        let scratch = toy("turns", "a", &format!("variables: (luck: 0), fair_start: ({fair_start})"), script);
        let compiled = load_from(&scratch.load_options("toy"));
        let luck = |seed| {
            let game = Game::start(&compiled, first_fair_seed(seed, &compiled)).result.unwrap();
            game.rules().format_value(&game.state().values[game.rules().variable("luck").unwrap()])
        };
        Vec::from_iter(BTreeSet::from_iter((0..30).map(luck))).concat()
    };
    assert_eq!(accepted_luck_values(r#"judge: "is_not_0", survive: 2"#), "123");
    assert_eq!(accepted_luck_values("survive: 3"), "023");
    assert_eq!(accepted_luck_values(r#"judge: "never""#), "0123");
}

#[test]
fn the_menu_and_a_restart_both_choose_a_fair_start() {
    let data = Scratch::with(&[
        ("settings.json", r#"{"mods": ["m"]}"#),
        ("mods/m/scripts/antarctic/m.rhai", "fn aid_start_is_clear(game) { game.first(\"whale\").cell.x < 8 }"),
    ]);
    let mut app = menu_at(&data, "Penguin Hunt");
    for key in ["Enter", "R", "R", "R"] {
        app.tap(key);
        assert!(pixels(&app.play(), "whale")[0].0 < 8 * 16);
    }
}
