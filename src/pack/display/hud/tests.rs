//! Tests of how a HUD's items are read into a tree, and of what is said about wrong ones.

use super::hud_forms::Hud;
use super::hud_place::HudPlace;
use super::hud_tree::HudTree;
use crate::pack::lint::lint_ruleset;
use crate::play::LoadOptions;
use crate::source::Report;
use crate::testing::{Scratch, load_from, toy};

const SCRIPT: &str = "fn decide(me, game) {} fn ready(game) { true }";
const PANELS: &str = r#"
    "top": (side: "top", layout: "row"),
    "one": (in: "top", text: "1"),
    "inner": (in: "top", layout: "column", width: 80, background: "red"),
    "two": (in: "inner", text: "2"),
    "low": (side: "bottom", text: "3")"#;

/// The toy game with `items` as its HUD, and a game `child` that extends it with the fields `changes`.
fn child_game(items: &str, changes: &str) -> (Scratch, LoadOptions) {
    let fields = r#"cell_variables: (heat: 0), actions: { "aim": (keys: "MouseLeft") }"#;
    let scratch = toy("turns", "a", &format!("{fields},\nhud: {{\n{items} }}"), SCRIPT);
    scratch.write("rulesets/child.ron", format!(r#"(extends: "toy", {changes})"#));
    let options = scratch.load_options("child");
    (scratch, options)
}

/// The names of the items that can be shown, with each panel's items in brackets after it.
fn outline(items: &str, changes: &str) -> String {
    fn names(tree: &HudTree, indices: &[usize]) -> String {
        let name = |&index: &usize| match &tree.children[index][..] {
            [] => tree.items[index].name.clone(),
            children => format!("{}({})", tree.items[index].name, names(tree, children)),
        };
        indices.iter().map(name).collect::<Vec<_>>().join(" ")
    }
    let game = load_from(&child_game(items, changes).1);
    let tree = game.setup.rules.presentation.hud.trees().next().unwrap();
    names(tree, &tree.roots)
}

/// Each error and warning, as the text that it points at followed by its message and notes.
fn findings(items: &str, changes: &str) -> Vec<String> {
    let mut report = Report::default();
    if let Ok(game) = child_game(items, changes).1.load(&mut report) {
        lint_ruleset(&game.setup.files, &game.setup.rules, &mut report);
    }
    report.diagnostics.retain(|found| !found.message.contains("nothing uses it"));
    let lines = report.diagnostics.iter().map(|found| {
        let level = if found.is_error { "error" } else { "warning" };
        format!("{level} at {}: {} {}", found.span.as_ref().unwrap().text(), found.message, found.notes.join(" "))
    });
    lines.collect()
}

#[track_caller]
fn assert_finds(items: &str, changes: &str, expected: &str) {
    let found = findings(items, changes);
    assert!(found.len() == 1 && found[0].contains(expected), "{items} {changes}: {found:#?}");
}

#[test]
fn a_layer_adds_moves_orders_and_removes_items_by_name() {
    for (changes, expected) in [
        ("", "top(one inner(two)) low"),
        (r#""new": (in: "inner", text: "4")"#, "top(one inner(two new)) low"),
        (r#""new": (in: "top", before: "inner", text: "4")"#, "top(one new inner(two)) low"),
        (r#""low": (before: "top")"#, "low top(one inner(two))"),
        (r#""low": (in: "inner", before: "two")"#, "top(one inner(low two))"),
        (r#""one": (side: "left")"#, "top(inner(two)) one low"),
        (r#""inner": None"#, "top(one) low"),
        (r#""top": None"#, "low"),
        (r#""top": None, "two": (side: "right")"#, "two low"),
        (r#""one": None, "new": (in: "top", before: "one", text: "4")"#, "top(inner(two) new) low"),
        (
            r#""a": (in: "top", before: "b", text: "a"), "b": (in: "top", before: "one", text: "b")"#,
            "top(a b one inner(two)) low",
        ),
    ] {
        let changes = format!("hud: {{ {changes} }}");
        assert_eq!(outline(PANELS, &changes), expected, "{changes}");
        assert_eq!(findings(PANELS, &changes), [""; 0], "{changes}");
    }
}

#[test]
fn the_highest_layer_decides_whether_an_item_is_placed_by_pixel() {
    let has_canvas = |items: &str, changes: &str| {
        let game = load_from(&child_game(items, &format!("hud: {{ {changes} }}")).1);
        let hud = &game.setup.rules.presentation.hud;
        let has_pixel_item = hud.items().any(|item| matches!(item.place, HudPlace::Canvas { .. }));
        assert_eq!(matches!(hud, Hud::Canvas(_)), has_pixel_item);
        has_pixel_item
    };
    assert!(!has_canvas(PANELS, ""));
    assert!(has_canvas(PANELS, r#""two": (y: 9)"#));
    assert!(has_canvas(PANELS, r#""new": (text: "at the origin")"#));
    assert!(!has_canvas(r#""a": (x: 4, y: 4, text: "a")"#, r#""a": (side: "pointer")"#));
}

#[test]
fn a_wrong_item_gets_one_error_that_points_at_its_cause() {
    for (item, expected) in [
        (r#"in: "tpo", text: """#, r#"at "tpo": unknown HUD item `tpo`; did you mean `top`?"#),
        (r#"in: "top", before: "oen", text: """#, r#"at "oen": unknown HUD item `oen`"#),
        (r#"in: "one", text: """#, r#"at "one": `one` is not a panel"#),
        (r#"in: "it", layout: "row""#, r#"at "it": this puts `it` inside itself"#),
        (r#"in: "top", side: "left", text: """#, r#"at "top": an item goes either `in` a panel or on a `side`"#),
        (r#"side: "lefft", text: """#, r#"at "lefft": unknown side `lefft`; did you mean `left`?"#),
        (r#"side: "top", layout: "rwo""#, r#"at "rwo": unknown layout `rwo`"#),
        (r#"side: "top""#, r#"at (side: "top"): a HUD item needs one of `button`, `bar`"#),
        (r#"text: "", list: "log""#, "at list: a HUD item cannot have both `text` and `list`"),
        (r#"from: "ready", button: "go", text: """#, "at text: a HUD item cannot have both `from` and `text`"),
        (r#"bar: "count""#, r#"at (bar: "count"): a `bar` needs a `max`"#),
        (r#"icons: "common/gem.png""#, "`icons` needs a `count`"),
        (r#"bar: "count", max: [1]"#, "at [1]: expected a number, the name of a variable or function in quotes"),
        (r#"text: "", when: "count > 1""#, r#"at "count > 1": `count > 1` is not a name"#),
        (r#"text: "", when: "{count}""#, "write the name of a variable without braces"),
        (r#"text: "", when: "cuont""#, r#"at "cuont": unknown variable or function `cuont`; did you mean `count`?"#),
        (r#"list: "raedy""#, r#"at "raedy": unknown variable or function `raedy`; did you mean `ready`?"#),
        (r#"table: "party""#, "define `fn party(game)`"),
        (r#"bar: "wall", max: 9"#, "to count a kind, write `count:wall`"),
        (r#"bar: 1, max: "heat""#, "write `sum:heat`"),
        (r#"bar: 1, max: "best""#, "only text can show `{best}`"),
        (r#"bar: "a.m", max: 9"#, r#"at "a.m": unknown entity variable `m`"#),
        (r#"button: "go", enabled: "decide""#, "wrong number of parameters (2); expected `fn decide(game)`"),
        (r#"from: "cuont""#, r#"at "cuont": no script defines `fn cuont(game)`"#),
        (r#"button: "stpo""#, r#"at "stpo": unknown action `stpo`; did you mean `stop`?"#),
        (r#"button: "aim""#, r#"at "aim": `aim` points at a cell, so a button cannot press it"#),
        (r#"text: "", tooltip: "{cuont}""#, r#"at "{cuont}": unknown variable `cuont`"#),
        (r#"table: "log", columns: { "a": 1 }"#, "at 1: expected text in quotes"),
        (r#"text: "", padding: 65"#, "at 65: expected a whole number from 0 to 64"),
        (r#"text: "", backgruond: "red""#, "at backgruond: unknown field `backgruond`; did you mean `background`?"),
    ] {
        assert_finds(&format!(r#"{PANELS}, "it": ({item})"#), "", expected);
    }
    assert_finds(PANELS, r#"hud: { "one": (from: "ready") }"#, "the `text` of a lower layer, add `text: None`");
}

#[test]
fn a_misspelt_change_to_an_item_gets_a_suggestion() {
    for (change, expected) in [
        ("(size: 2)", "error at innre: no layer below has the HUD item `innre`"),
        (r#"(side: "left")"#, "no layer below has the HUD item `innre`"),
        (r#"(text: "4")"#, "this HUD item has no place"),
        ("None", "this removes nothing: no layer below has `hud.innre`"),
    ] {
        let changes = format!(r#"hud: {{ "innre": {change} }}"#);
        assert_finds(PANELS, &changes, &format!("{expected}; did you mean `inner`?"));
    }
    let new_item = findings(PANELS, r#"hud: { "inner2": (side: "top", bar: 1) }"#);
    assert!(new_item.len() == 1 && !new_item[0].contains("did you mean"), "{new_item:?}");
}

#[test]
fn a_cycle_or_too_deep_a_tree_gets_one_error() {
    let chain = |length: usize, first_place: &str| {
        let panel = |index| format!(r#""p{index}": (in: "p{}", layout: "row"),"#, index - 1);
        format!(r#""p0": ({first_place}, layout: "row"), {}"#, (1..length).map(panel).collect::<String>())
    };
    assert_eq!(findings(&chain(9, r#"side: "top""#), ""), [""; 0]);
    assert_finds(&chain(256, r#"side: "top""#), "", r#"error at "p8": past the limit of 8 panels"#);
    assert_finds(&chain(256, r#"in: "p255""#), "", "this puts `p255` inside itself");
    assert_finds(&chain(20, r#"in: "p1""#), "", r#"error at "p0": this puts `p1` inside itself"#);
    assert_finds(PANELS, r#"hud: { "top": (in: "inner") }"#, "inside itself");
}

#[test]
fn a_field_that_has_no_effect_gets_a_warning() {
    for (item, expected) in [
        (r#"x: 0, text: "", enabled: false"#, "at enabled: `enabled` has no effect on an item without `button`"),
        (
            r#"x: 0, list: "log", columns: { "a": "A" }"#,
            "at columns: `columns` has no effect on an item without `table`",
        ),
        (
            r#"x: 0, text: "", lines: 2"#,
            "at lines: `lines` has no effect on an item without `list` or `table` or `log`",
        ),
        (r#"x: 0, button: "go", gap: 2"#, "at gap: `gap` has no effect on an item without `layout`"),
        (r#"x: 0, text: "", icons: "common/gem.png""#, "at icons: `icons` has no effect without `count`"),
        (r#"x: 1, side: "top", text: """#, "at side: `side` has no effect on an item that has `x` or `y`"),
        (r#"in: "top", before: "two", text: """#, r#"at "two": `two` is in another panel"#),
        (r#"in: "top", before: "it", text: """#, r#"at "it": this puts `it` before itself"#),
    ] {
        assert_finds(&format!(r#"{PANELS}, "it": ({item})"#), "", &format!("warning {expected}"));
    }
    let each_before_the_other = r#"hud: { "one": (before: "inner"), "inner": (before: "one") }"#;
    assert_finds(PANELS, each_before_the_other, "this puts `inner` before itself");
    assert_eq!(outline(PANELS, each_before_the_other), "top(one inner(two)) low");
}

#[test]
fn a_layer_can_turn_an_item_into_another_type_and_leave_its_other_fields() {
    let icons = r#""it": (x: 4, icons: "common/gem.png", count: "count", most: 3, width: 20)"#;
    for fields in [r#"text: "a", count: None"#, r#"text: "a", icons: None"#, "text: None, count: None"] {
        assert_eq!(findings(icons, &format!(r#"hud: {{ "it": ({fields}) }}"#)), [""; 0], "{fields}");
    }
}

#[test]
fn an_item_of_a_tree_goes_away_with_what_it_shows() {
    let items = r#""top": (side: "top", layout: "row"),
        "stop": (in: "top", button: "stop"),
        "go": (in: "top", button: "go", enabled: "count", tooltip: "{icon:ice}"),
        "icon": (in: "top", text: "{icon:ice} {b.n}"),
        "heat": (in: "top", plot: { "sum:heat": "red" }),
        "panel": (side: "left", layout: "row", when: "count"),
        "bar": (in: "panel", bar: "count:b", max: 5)"#;
    for (changes, expected) in [
        (r#"actions: { "stop": None }"#, "top(go icon heat) panel(bar)"),
        (r#"actions: { "stop": (keys: "MouseRight") }"#, "top(go icon heat) panel(bar)"),
        (r#"kinds: { "ice": None }, map: (legend: { "~": None })"#, "top(stop go heat) panel(bar)"),
        ("cell_variables: (heat: None)", "top(stop go icon) panel(bar)"),
        ("variables: (count: None)", "top(stop go icon heat)"),
    ] {
        assert_eq!(outline(items, changes), expected, "{changes}");
    }
    let own_mistake = r#"actions: { "stop": None }, hud: { "mine": (side: "top", button: "stop") }"#;
    assert_finds(items, own_mistake, "unknown action `stop`");
    assert_finds(r#""it": (x: 1, text: "{count}")"#, "variables: (count: None)", "unknown variable `count`");
}

#[test]
fn a_new_variable_does_not_take_the_place_of_a_function_that_a_lower_layer_names() {
    let changes = r#"variables: (ready: false), hud: { "mine": (side: "top", text: "", when: "ready") }"#;
    let game = load_from(&child_game(r#""it": (side: "top", text: "", when: "ready")"#, changes).1);
    let calls = game.setup.rules.presentation.hud.items().map(|item| item.functions().count());
    assert_eq!(Vec::from_iter(calls), [1, 0]);
}
