//! Which starts the window deals.

use std::cell::Cell;
use std::collections::BTreeSet;

use crate::app::testing::menu;
use crate::game::{CompiledGame, Game};
use crate::play::deal;
use crate::testing::{Scratch, bundled, inputs, load, load_load_options, pixels, toy};

fn dealt_from(first_seed: u64, compiled: &CompiledGame) -> u64 {
    let next = Cell::new(first_seed);
    deal(compiled, || next.replace(next.get() + 1)).result.unwrap().seed
}

fn losing_first_moves(compiled: &CompiledGame, seed: u64) -> usize {
    let loses = |key: &&str| {
        let mut game = Game::start(compiled, seed).result.unwrap();
        game.tick(inputs(key, compiled).after(0)).result.unwrap();
        game.is_over()
    };
    ["left", "up", "right", "down"].into_iter().filter(loses).count()
}

#[test]
fn a_hopeless_sea_is_not_dealt() {
    let usual = load("antarctic");
    assert_eq!(losing_first_moves(&usual, 94), 4);
    assert_eq!([3, 94].map(|seed| dealt_from(seed, &usual) == seed), [true, false]);
    let mut load_options = bundled("antarctic");
    load_options.choices.preset = Some("dangerous".to_owned());
    let dangerous = load_load_options(&load_options);
    assert_eq!(losing_first_moves(&dangerous, 57), 4);
    assert_eq!(losing_first_moves(&dangerous, dealt_from(57, &dangerous)), 0);
}

#[test]
fn a_start_must_please_the_judge_and_leave_a_way_to_live() {
    let script = r#"fn decide(me, game) {}
        fn start(game) { game.luck = game.random(4); }
        fn is_not_0(game) { game.luck != 0 }
        fn never(game) { false }
        fn end_tick(game) { if game.pressed("go") || game.luck == 1 && game.tick == 3 { game.lose("doomed") } }"#;
    let lucks_dealt = |fair_start: &str| {
        let scratch = toy("turns", "a", &format!("variables: (luck: 0), fair_start: ({fair_start})"), script);
        let compiled = load_load_options(&scratch.load_options("toy"));
        let luck = |seed| {
            let game = Game::start(&compiled, dealt_from(seed, &compiled)).result.unwrap();
            game.rules().show(&game.state().values[game.rules().variable("luck").unwrap()])
        };
        Vec::from_iter(BTreeSet::from_iter((0..30).map(luck))).concat()
    };
    assert_eq!(lucks_dealt(r#"judge: "is_not_0", survive: 2"#), "123");
    assert_eq!(lucks_dealt("survive: 3"), "023");
    assert_eq!(lucks_dealt(r#"judge: "never""#), "0123");
}

#[test]
fn the_menu_and_a_restart_both_deal() {
    let data = Scratch::with(&[
        ("settings.json", r#"{"mods": ["m"]}"#),
        ("mods/m/scripts/antarctic/m.rhai", "fn aid_start_is_clear(game) { game.first(\"whale\").cell.x < 8 }"),
    ]);
    let mut app = menu(&data);
    app.choose("Penguin Hunt");
    for key in ["Enter", "R", "R", "R"] {
        app.tap(key);
        assert!(pixels(&app.play(), "whale")[0].0 < 8 * 16);
    }
}
