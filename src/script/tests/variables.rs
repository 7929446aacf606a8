//! Variables that hold lists, tables or long text, and cell variables.

use std::sync::Arc;

use crate::play::{Play, SavedGame};
use crate::testing::{Scratch, load_from, play_words, start_toy, toy, variable};
use crate::world::{Input, Value};

const DECLARED: &str = r#"variables: (pack: [1, 2], stats: { "hp": 3, "bag": [] }, other: ()),
    cell_variables: (heat: 5, wet: false), kinds: { "a": (variables: (body: [(0, 0)])) }"#;

/// The toy game with `body` in its `end_tick`, on line 3 of the script.
fn with_hook(body: &str) -> Scratch {
    let script = format!(
        "fn decide(me, game) {{}} fn double() {{ this += this; }}
         fn end_tick(game) {{ let me = game.first(\"a\");\n{body} }}"
    );
    toy("turns", "a.. ..b", DECLARED, &script)
}

#[test]
fn every_way_of_changing_a_list_or_table_is_kept() {
    for (change, name, expected) in [
        ("game.pack.push(3)", "pack", "[1, 2, 3]"),
        ("game.pack[0] = 7; game.pack[-1] += 1", "pack", "[7, 3]"),
        ("game.pack += [3]; game.pack += 4", "pack", "[1, 2, 3, 4]"),
        ("game.pack.pop().to_string()", "pack", "[1]"),
        ("game.count = game.pack.shift() + game.pack.shift()", "count", "3"),
        ("game.pack.double()", "pack", "[1, 2, 1, 2]"),
        ("game.pack.sort(|a, b| b - a)", "pack", "[2, 1]"),
        ("game.pack.retain(|n| n > 1)", "pack", "[2]"),
        ("game.pack.for_each(|| this *= 2)", "pack", "[2, 4]"),
        ("game.pack = [#{ hp: 1 }]; game.pack.for_each(|| this.hp += 1)", "pack", "[{hp: 2}]"),
        ("game.pack.push(game.pack.len)", "pack", "[1, 2, 2]"),
        ("for n in game.pack { game.pack.push(n) }", "pack", "[1, 2, 1, 2]"),
        ("[5].for_each(|| game.pack.push(this))", "pack", "[1, 2, 5]"),
        ("game.stats.hp -= 1; game.stats.bag.push(LEFT)", "stats", "{bag: [left], hp: 2}"),
        ("game.stats[\"mp\"] = me; game.stats.remove(\"bag\")", "stats", "{hp: 3, mp: a #0}"),
        ("me.body[0] = game.cell(2, 1); me.body.push(me.cell); game.other = me.body", "other", "[(2, 1), (0, 0)]"),
        ("game.first(\"a\").body.clear(); game.other = me.body", "other", "[]"),
        ("game.other = game.pack; game.other.push(3)", "pack", "[1, 2]"),
        ("game.other = game.area(\"b\"); game.other |= me.cell", "other", "an area of 2 cells"),
        ("game.log.pad(4096, \"x\"); game.count = game.log.len", "count", "4096"),
    ] {
        let mut play = start_toy(&with_hook(change));
        play_words(&mut play, "go");
        assert_eq!(variable(&play, name), expected, "{change}");
    }
}

#[test]
fn a_value_that_cannot_be_kept_is_an_error_at_its_line_and_the_tick_is_undone() {
    for (change, words) in [
        ("game.pack.pad(4097, 0)", "limit of 4096 items"),
        ("loop { game.stats.bag.push([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]) }", "limit of 4096 items"),
        ("game.pack.push(game.pack)", "cannot contain itself"),
        ("game.stats.bag = game.stats", "cannot contain itself"),
        ("game.other = [[[[[[[[[1]]]]]]]]]", "limit of 8 lists"),
        ("game.pack.push(0.5)", "fraction"),
        ("game.pack.push(|| 1)", "expected a whole number"),
        ("game.stats.mp += 1", "a key that a map lacks"),
        ("game.pack[2] = 1", "out of bounds"),
        ("game.log.pad(4097, \"x\")", "limit of 4096 bytes"),
        ("game.pack.for_each(|| { this += 1; game.pack.push(0) })", "one change would be lost"),
        ("let big = []; big.pad(4000, 0); for n in 0..200 { let b = game.create(\"a\", me); b.body = big; }", "500000"),
        ("let cell = game.cell(9, 9); cell.heat = 1", "off the board"),
        ("me.cell.wet = 1", "only true or false"),
        ("me.cell.heat = 3000000000", "only whole numbers"),
        ("game.board.area.add(\"heat\", 2147483647)", "only whole numbers"),
    ] {
        let mut play = start_toy(&with_hook(&format!("game.count = 1; me.cell.heat = 9; game.other = [1]; {change}")));
        let before = play.game().snapshot();
        let error = play.advance(Input::default()).result.expect_err(change);
        let location = error.span.as_ref().map(ToString::to_string).unwrap_or_default();
        assert!(error.message.contains(words) && location.contains("toy.rhai:3:"), "{change}: {}", error.render(120));
        assert_eq!(play.game().snapshot(), before, "{change}");
    }
}

#[test]
fn a_decision_can_read_a_list_but_not_change_it() {
    let tick = |decision: &str| {
        let scratch = toy("turns", "a..", DECLARED, &format!("fn decide(me, game) {{ {decision}; RIGHT }}"));
        start_toy(&scratch).advance(Input::default()).result.map_err(|error| error.message)
    };
    assert_eq!(tick("game.pack.len(); me.body.contains(me.cell); let doubled = game.pack.map(|n| n * 2)"), Ok(()));
    for change in ["game.pack.push(1)", "me.body.pop().x", "me.cell.heat += 1"] {
        assert!(tick(change).is_err_and(|message| message.contains("hook")), "{change}");
    }
}

#[test]
fn a_list_that_does_not_change_is_never_copied() {
    let mut play = start_toy(&with_hook("game.count += game.pack.len() + game.pack[0]; game.pack.contains(1);"));
    let list = |play: &Play| match &play.game().state().values[play.game().rules().variable("pack").unwrap()] {
        Value::List(list) => list.clone(),
        other => panic!("{other:?}"),
    };
    let first = list(&play);
    play_words(&mut play, "go go go");
    assert!(Arc::ptr_eq(&first, &list(&play)));
    assert_eq!(variable(&play, "count"), "9");
}

#[test]
fn every_kind_of_value_comes_back_from_a_save_and_through_a_reload() {
    let scratch = with_hook(
        r#"game.other = [(), true, -1, "text", UP, me.cell, me.kind, me, game.board.row(1), #{ x: 1, y: 2 }, #{ table: [] }];
        me.cell.heat = -70000; game.board.column(2).assign("wet", true);"#,
    );
    let mut play = start_toy(&scratch);
    play_words(&mut play, "go");
    let state = play.game().state().clone();
    let resumed = SavedGame::of(&play, None).resume(play.game().compiled()).unwrap();
    assert!(resumed.game().state().values == state.values && resumed.game().state().cell_values == state.cell_values);

    scratch.write("rulesets/toy.patch.ron", format!("({})", DECLARED.replace("(heat: 5,", "(first: 1, heat: 5,")));
    play.reload(&load_from(&scratch.load_options("toy"))).result.unwrap();
    assert_eq!(play.game().state().values, state.values);
    assert_eq!(play.game().state().cell_values.raw[1..], state.cell_values.raw);
}
