//! The language, the API, and the reuse of decisions.

use crate::play::{LoadOptions, Play};
use crate::script::api::{Form, api_sections};
use crate::source::Diagnostic;
use crate::testing::{load_load_options, pixels, play_words, start_toy, toy, variable};
use crate::world::Input;

/// What a hook's expression comes to, on a small board.
fn evaluate(expression: &str) -> String {
    let script = format!(
        "const TABLE = [10, 20]; fn decide(me, game) {{}}
         fn value(me, game) {{ {expression} }} fn start(game) {{ game.log = `${{value(game.first(\"a\"), game)}}`; }}"
    );
    let scratch = toy("turns", "a.#b .~#.", "", &script);
    Play::start(&load_load_options(&scratch.load_options("toy")), 0)
        .result
        .map_or_else(|fault| fault.message, |play| variable(&play, "log"))
}

#[test]
fn expressions_have_the_values_that_the_reference_gives() {
    for (expression, expected) in [
        ("me.open_ways", "[right, down]"),
        ("me.open_ways.filter(|way| me.look(way).is_empty && me.cell.next(way).x > 0)", "[right]"),
        ("let f = || me.n; me.n = 4; f.call()", "4"),
        ("let cell = me.cell; [1, 2].for_each(|| cell = cell.next(RIGHT)); cell", "(2, 0)"),
        (
            "let cell = me.cell; for i in 0..2 { WAYS.some(|way| cell.next(way).on_board); cell = cell.next(RIGHT); } cell",
            "(2, 0)",
        ),
        ("let total = 0; [1, 2].for_each(|| total += this + TABLE[0]); total", "23"),
        ("[0, 1].map(|at| TABLE[at] + 1)", "[11, 21]"),
        ("[me.reach.len, (me.reach & game.area(\"ice\")).first, game.board.edge.len]", "[4, (1, 1), 8]"),
        (
            "[me.way_to(\"ice\"), me.walk_length(\"ice\"), me.way_to(\"ice\", game.cell(1, 0)), me.walk_length(\"b\") == ()]",
            "[right, 2, down, true]",
        ),
        ("[me.walk_length(\"wall\"), me.walk_length(game.area(\"wall\")) == ()]", "[2, true]"),
        ("me.cell.around.filter(|cell| cell.on_board)", "[(1, 0), (0, 1), (1, 1)]"),
        (
            "let floor = game.board.area - \"wall\"; [floor.connected_to(game.cell(3, 1)).cells, floor.connected_to(game.cell(2, 0)).len]",
            "[[(3, 0), (3, 1)], 0]",
        ),
        ("let sum = 0; for cell in game.area(\"wall\") { sum += cell.x + cell.y; } sum", "5"),
        (
            "(game.board.area - game.cell(2, 1)).clear([\"wall\", \"b\"]); [game.count(\"wall\"), game.count(\"b\")]",
            "[1, 0]",
        ),
        (
            "let mixed = game.shuffle([1, 2, 3, 4, 5, 6]); let sorted = mixed.order(|a, b| a - b); [mixed != sorted, sorted]",
            "[true, [1, 2, 3, 4, 5, 6]]",
        ),
        (
            "[me.cell.distance(game.cell(3, 4)), me.cell.steps_to(game.first(\"b\")), game.board.clamp(game.cell(9, -9))]",
            "[5.0, 3, (3, 0)]",
        ),
        (
            "[LEFT.opposite, UP.clockwise, UP.anticlockwise, LEFT == \"left\", me.heading == LEFT]",
            "[right, right, left, true, false]",
        ),
        ("[[3, 1, 1].min_by(|n| n), [].max_by(|n| n) == ()]", "[1, true]"),
        ("let items = [2, 3, 1]; items.sort(|a, b| b - a); items", "[3, 2, 1]"),
        ("let text = \"a\"; text.pad(5, \"\"); text.pad(4, \"xy\"); text", "axyx"),
        (
            "switch me.kind { \"b\" => 1, \"a\" => switch[LEFT, 2] { [\"left\", 2] => \"switch x\", _ => 3 }, _ => 4 }",
            "switch x",
        ),
        (
            "switch LEFT { \"left\" if `${me.n}` == \"0\" => switch \"x\" { \"y\" => 1, \"x\" => \"z\" }, \"up\" => 2 }",
            "z",
        ),
        ("let n = 2; switch n + 1 { 3 => switch -n { -2 => true }, 1..3 => 0 }", "true"),
        ("me.speed = 0.5; me.speed * 3", "1.5"),
        ("me.bench(); let away = [me.in_play, game.count(\"a\")]; me.reset(); away + [me.in_play]", "[false, 0, true]"),
    ] {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
}

#[test]
fn a_misspelt_name_is_an_error_with_a_suggestion() {
    for (expression, expected) in [
        ("game.cuont", "unknown game variable `cuont`; did you mean `count`?"),
        ("game.cuont = 1", "unknown game variable `cuont`; did you mean `count`?"),
        ("me.headng", "unknown entity variable `headng`; did you mean `heading`?"),
        ("me.kind == \"wal\"", "unknown kind `wal`; did you mean `wall`?"),
        ("\"wal\" != me.kind", "unknown kind `wal`; did you mean `wall`?"),
        ("me.cell.has(\"ixe\")", "unknown kind or tag `ixe`; did you mean `ice`?"),
        ("LEFT == \"lfet\"", "unknown direction `lfet`; did you mean `left`?"),
        (
            "let k = me.kind; switch k { \"a\" => { 1 } \"b\" | \"wal\" => 2 }",
            "unknown kind `wal`; did you mean `wall`?",
        ),
        (
            "switch 1 { 1 => switch(LEFT) { \"lfet\" if true => `${1}` } }",
            "unknown direction `lfet`; did you mean `left`?",
        ),
        ("me.can_stp(LEFT)", "unknown function `can_stp`; did you mean `can_step`?"),
        ("game.start_timer(\"strat\", 1)", "no script defines `fn strat(game)`; did you mean `start`?"),
        ("me.cell.x = 3", "`x` can be read but not assigned"),
        ("me.cell.entity(\"b\").cell", "cannot use `.cell` here: the value is (), which means that nothing was found"),
        ("game.all(\"wall\")", "`wall` is a tile, not an entity; use `game.area` or `cell.has` for tiles"),
        ("game.win()", "it is written `game.win(reason)`"),
        ("me.has(\"ice\")", "it is written `cell.has(kinds)`, so use the entity's `.cell`"),
        ("value(me)", "it is written `value(me, game)`"),
        ("let x = 3; x.n", "a whole number has no property `n`"),
        ("me.name", "`name` belongs to the entity's kind; write `.kind.name`"),
        ("me.n = [1..2]", "found a range"),
    ] {
        let message = evaluate(expression);
        assert!(message.ends_with(expected), "{expression}: {message}");
    }
}

#[test]
fn a_method_that_only_reads_gives_on_a_constant_what_rhai_gives_on_a_variable() {
    let mut calls = ["order()", "order_desc()", "len()", "contains(3)", "map(|n| n + 1)"].map(str::to_owned).to_vec();
    for a in [-9, -1, 0, 1, 3, i64::MAX] {
        calls.extend([format!("get({a})"), format!("extract({a})")]);
        for b in [-1, 0, 2, i64::MAX] {
            calls.extend([format!("extract({a}, {b})"), format!("extract({a}..{b})"), format!("extract({a}..={b})")]);
        }
    }
    let rhai = rhai::Engine::new();
    for calls in calls.chunks(8) {
        let script = format!("items = [3, 1, 2]; `${{[items.{}]}}`", calls.join(", items."));
        let expected: String = rhai.eval(&format!("let {script}")).unwrap();
        assert_eq!(evaluate(&format!("const {script}")), expected, "{script}");
    }
    for (expression, expected) in [
        ("WAYS.get(1)", "up"),
        ("const R = 1..3; const S = 1..=3; [R.contains(3), S.contains(3)]", "[false, true]"),
        ("let sum = 0; TABLE.for_each(|at| sum += this + at); sum", "31"),
        ("let items = [1, 2]; items.for_each(|| this *= 2); items", "[2, 4]"),
        ("const ROWS = [[1]]; let row = ROWS.get(0); row.push(2); [row, ROWS]", "[[1, 2], [[1]]]"),
        ("TABLE.push(1)", "`push` would change a constant; copy it to a variable with `let` first"),
    ] {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
    assert!(evaluate("const A = [1]; A.for_each(|| this = 5); A").contains("constant"));
}

#[test]
fn a_power_is_the_same_on_every_system() {
    // glibc rounds about one in ten of these the other way.
    let expected: Vec<u64> = (1..=100).map(|n| libm::pow(f64::from(n) / 7.0, 1.7).to_bits()).collect();
    let expected: Vec<String> = expected.iter().map(|&bits| format!("{:?}", f64::from_bits(bits))).collect();
    for power in ["x = x ** 1.7", "x **= 0.7 + 1"] {
        let script = format!(
            "let all = [{}]; let worst = 0.0;
             for n in 1..=100 {{ let x = n / 7.0; {power}; worst += (x - all[n - 1]).abs() * 1e20; }} worst",
            expected.join(", ")
        );
        assert_eq!(evaluate(&script), "0.0", "{power}");
    }
    for (expression, expected) in [
        ("[2**3**2, -2 ** 2, 2 * 3 ** 2 + 1, 4 ** 0.5, 2.0 ** -1, `é${3 ** 2}`]", "[512, 4, 19, 2.0, 0.5, \"é9\"]"),
        ("let a = [2, 3]; a[0] **= max(1, 2) + 1; switch 1 { 1 => a[1] **= 2, _ => 0 } a", "[8, 9]"),
        ("let x = 4; if true { x **= if x > 1 { 0.5 } else { 2 } } x", "2.0"),
        ("switch 2 ** 1 { 2 => switch me.kind { \"a\" => [3].map(|n| n ** n) } }", "[27]"),
        ("() ** 2", "`**` cannot be used with () and a whole number"),
        ("2 ** 64", "overflow: the result is too large for a whole number"),
    ] {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
}

#[test]
fn an_error_after_a_power_has_its_own_column() {
    let script = "fn start(game) { let x = 2 ** 2; x **= 2 ** 1; game.nope } fn decide(me, game) {}";
    let fault =
        Play::start(&load_load_options(&toy("turns", "a", "", script).load_options("toy")), 0).result.err().unwrap();
    assert_eq!(fault.span.unwrap().range.start, script.find("nope").unwrap());
}

#[test]
fn a_wrong_type_is_named_in_the_manuals_words() {
    let area = "a map's key is text, not a cell; for a set of cells use an area";
    for (expression, expected) in [
        ("let seen = #{}; seen[me.cell] = true", area),
        ("let seen = #{}; me.cell in seen", area),
        ("let seen = #{}; seen.set(me.cell, 1); seen", area),
        ("let seen = #{}; seen[me.id]", "a map's key is text, not a whole number; write `to_string(key)`"),
        ("TABLE[me]", "expected a whole number, found an entity"),
        ("if me.n { 1 }", "expected true or false, found a whole number"),
        ("TABLE.filter(|n| n).len; me.cell + 1.5", "`+` cannot be used with a cell and a number with a fraction"),
        ("me.cell[0]", "`[..]` cannot be used on a cell"),
        ("[LEFT, UP].sort()", "there is no order for a direction"),
        ("me.n = 1..2", "expected a whole number, true, false, text"),
        ("1e30.to_int() + 1", "overflow: the result is too large for a whole number"),
    ] {
        let message = evaluate(expression);
        assert!(message.starts_with(expected), "{expression}: {message}");
    }
}

#[test]
fn no_misuse_of_any_value_shows_a_rust_type() {
    let values = "me me.cell me.kind me.reach game game.board game.settings LEFT act(\"start_of\") 1 1.5 'c' \"t\" () \
        (1..2) (1..=2) range(0,9,2) \"t\".chars() 5.bits() [1] #{} Fn(\"f\")";
    let uses = [
        "v.nope",
        "v.nope = 1",
        "v[v]",
        "v[0] = v",
        "TABLE[v]",
        "let m = #{}; m[v]",
        "if v {}",
        "for x in v {}",
        "v - me",
        "v.len(1, 2)",
        "me.step(v)",
        "[v, v].sort()",
        "[1, 2].dedup(|a, b| v)",
        "v.call()",
        "throw v",
        "`${v} ${[v]}`",
    ];
    let cases: Vec<String> =
        values.split_whitespace().flat_map(|value| uses.map(|usage| format!("let v = {value}; {usage}"))).collect();
    let functions: String =
        cases.iter().enumerate().map(|(at, case)| format!("fn case_{at}(me, game) {{ {case} }}\n")).collect();
    let script = format!(
        "{functions} const TABLE = [1]; fn decide(me, game) {{}} fn start_of(me, game) {{}}
         fn start(game) {{ print(call(Fn(`case_${{game.random(1_000_000) % {}}}`), game.first(\"a\"), game)); }}",
        cases.len()
    );
    let compiled = load_load_options(&toy("turns", "a", "", &script).load_options("toy"));
    let mut messages = std::collections::BTreeSet::new();
    for seed in 0..4_000 {
        let started = Play::start(&compiled, seed);
        messages.extend(started.printed);
        messages.extend(started.result.err().map(|fault| fault.message));
    }
    assert!(messages.len() > 100, "{messages:#?}");
    messages
        .retain(|message| ["::", "i64", "f64", "<", "Immutable", "Dynamic"].iter().any(|rust| message.contains(rust)));
    assert!(messages.is_empty(), "{messages:#?}");
}

#[test]
fn a_misspelt_case_of_a_switch_is_found_without_running_it() {
    for (switch, faults) in [
        (r#"me.kind { "a" => UP, "b" | "wall" => DOWN }"#, 0),
        (r#"me.kind { "a" => UP, "wal" => DOWN }"#, 1),
        (r#"me.heading { "up" => UP, () => DOWN }"#, 0),
        (r#"me.heading { "upp" => UP }"#, 1),
    ] {
        let scratch = toy("turns", "a", "", &format!("fn decide(me, game) {{ switch {switch} }}"));
        assert_eq!(load_load_options(&scratch.load_options("toy")).lint().errors().count(), faults, "{switch}");
    }
}

#[test]
fn a_wrong_number_of_arguments_or_a_misspelt_hook_is_found_without_running_it() {
    for (script, expected) in [
        ("fn f(game) { game.random(1, 6); }", "it is written `game.random(bound)`"),
        ("fn f(game) { decide(game); }", "it is written `decide(me, game)`"),
        ("fn end_tik(game) {}", "nothing calls `end_tik`; did you mean `end_tick`?"),
    ] {
        let scratch = toy("turns", "a", "", &format!("fn decide(me, game) {{}} {script}"));
        let lint = load_load_options(&scratch.load_options("toy")).lint();
        assert!(lint.errors().any(|fault| fault.message.ends_with(expected)), "{script}: {lint}");
    }
}

#[test]
fn a_decision_cannot_write() {
    for statement in
        ["game.count = 1", "me.n += 1", "me.remove()", "me.step(RIGHT)", "game.win(\"\")", "me.cell.clear(\"ice\")"]
    {
        let mut play = start_toy(&toy("real_time", "a.", "", &format!("fn decide(me, game) {{ {statement}; }}")));
        let fault = play.advance(Default::default()).result.unwrap_err();
        assert!(fault.message.starts_with("a decision only reads"), "{statement}: {}", fault.message);
    }
}

#[test]
fn a_decision_that_prints_does_so_every_time() {
    let mut play = start_toy(&toy("real_time", "a a", "", "fn decide(me, game) { print(\"hi\"); }"));
    for _ in 0..5 {
        assert_eq!(play.advance(Input::default()).printed, ["hi"; 2]);
    }
}

#[test]
fn reuse_is_invisible_whatever_a_decision_reads() {
    let end = r#"fn end_tick(game) { game.count += 1; for a in game.all("a") { a.n = (a.n + a.id) % 3; } if game.tick % 7 == 0 { game.first("b").step(WAYS[game.random(4)]); } }
                 fn leap(me, game, cell) { if cell.on_board { me.place(cell); } }"#;
    for decision in [
        "game.pick(WAYS)",
        "WAYS[game.count % 4]",
        "WAYS[(me.n + game.tick / 5) % 4]",
        "WAYS[me.id % 4]",
        "WAYS[(me.cell.x * 3 + me.cell.y) % 4]",
        "if me.cell.next(RIGHT) == game.first(\"b\").cell { UP } else { RIGHT }",
        "if me.cell.next(LEFT).entity(\"a\") == game.first(\"a\") { UP } else { me.heading?.clockwise ?? LEFT }",
        "me.way_to(\"b\")",
        "WAYS[game.all(\"a\").filter(|a| a.n == 1).len % 4]",
        "WAYS[`${me.cell}`.len % 4]",
        "act(\"leap\", me.cell.offset(2, 1))",
        "WAYS.find(|way| !me.cell.next(way).is_next_to([\"b\", \"wall\"]) && me.look(way).is_empty)",
    ] {
        let patch = r#"board: (wrap_x: true, wrap_y: true)"#;
        let scratch = toy(
            "turns",
            "a..#...a...a .a....b..... ...a..#..a..",
            patch,
            &format!("fn decide(me, game) {{ {decision} }} {end}"),
        );
        let [with, without] = [false, true].map(|no_reuse| {
            let mut play = Play::start(&load_load_options(&LoadOptions { no_reuse, ..scratch.load_options("toy") }), 1)
                .result
                .unwrap();
            let turn = |_| {
                play_words(&mut play, "go");
                pixels(&play, "a")
            };
            (0..60).map(turn).collect::<Vec<_>>()
        });
        assert_eq!(with, without, "{decision}");
    }
}

#[test]
fn a_reused_decision_is_charged_what_it_first_cost() {
    let scratch = toy("real_time", &"a".repeat(200), "", "fn decide(me, game) { for i in 0..200000 {} }");
    let [with, without] = [false, true].map(|no_reuse| {
        let mut play = Play::start(&load_load_options(&LoadOptions { no_reuse, ..scratch.load_options("toy") }), 0)
            .result
            .unwrap();
        play.advance(Default::default()).result.unwrap_err()
    });
    assert!(with.message.contains("operations in one tick"), "{}", with.message);
    assert_eq!(with.render(80), without.render(80));
}

/// The errors that the lint finds in a function that never runs.
fn lint_errors(body: &str) -> Vec<String> {
    let patch = r#"kinds: { "a": (data: (table: (heading: "north"))) }"#;
    let script = format!("fn decide(me, game) {{}} fn unused(me, game) {{ {body} }}");
    let lint = load_load_options(&toy("turns", "a", patch, &script).load_options("toy")).lint();
    let describe = |error: &Diagnostic| format!("{} at {}", error.message, error.span.as_ref().unwrap().text());
    lint.errors().map(describe).collect()
}

#[test]
fn a_misspelt_name_is_found_in_every_argument_that_takes_one() {
    let mut checked = 0;
    for declaration in api_sections().iter().flat_map(|section| &section.declarations) {
        for (at, _) in declaration.parameters.iter().enumerate().filter(|(_, parameter)| parameter.role.is_some()) {
            let mut arguments = vec!["other"; declaration.parameters.len()];
            arguments[at] = "\"zzz\"";
            let name = &declaration.name;
            let calls = match declaration.form {
                Form::Function => vec![format!("{name}({})", arguments.join(", "))],
                Form::Method => vec![
                    format!("{name}({})", arguments.join(", ")),
                    format!("other.{name}({})", arguments[1..].join(", ")),
                ],
                Form::Setter => vec![format!("me.{name} = {};", arguments[1])],
                Form::Operator => vec![format!("game.board.area {name} {}", arguments[1])],
                Form::Getter => Vec::new(),
            };
            for call in calls {
                let errors = lint_errors(&call);
                assert!(
                    errors.len() == 1 && errors[0].contains("`zzz`") && errors[0].ends_with("at \""),
                    "{call}: {errors:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 80, "{checked}");
}

#[test]
fn a_misspelt_name_in_a_branch_that_does_not_run_gets_a_suggestion() {
    for (body, meant) in [
        (r#"me.way_to("wal")"#, "wall"),
        (r#"me.way_to("b", ["ice", "wal"])"#, "wall"),
        (r#"me.cell.clear("wal")"#, "wall"),
        (r#"me.step("lfet");"#, "left"),
        (r#"me.step(me.heading ?? "lfet");"#, "left"),
        (r#"me.step(if me.id > 1 { "up" } else if me.id > 0 { "lfet" } else { UP });"#, "left"),
        (r#"game.fill("ice", "wal")"#, "wall"),
        (r#"me.heading == "lfet""#, "left"),
        (r#""wal" != me.look(UP)"#, "wall"),
        (r#"game.first("b").kind == "wal""#, "wall"),
        (r#"(me.reach - "ice") & "wal""#, "wall"),
        (r#"switch me.look(UP) { "wal" => 1 }"#, "wall"),
    ] {
        let errors = lint_errors(body);
        assert!(errors.len() == 1 && errors[0].contains(&format!("did you mean `{meant}`?")), "{body}: {errors:?}");
    }
}

#[test]
fn text_that_only_looks_like_an_argument_of_the_api_is_left_alone() {
    for body in [
        r#"step("anywhere") } fn step(way) {"#,
        r#"me.step("anywhere") } fn step(way) { this"#,
        r#"let robot = #{ step: |way| way }; robot.step("anywhere")"#,
        r#"let robot = #{}; robot.step = |way| way; robot.step("anywhere")"#,
        r#"let ship = #{}; ship.heading = "north"; ship.heading == "north""#,
        r#"let ship = #{}; ship["kind"] = "sloop"; ship.kind == "sloop""#,
        r#"me.kind.table.heading == "north""#,
        r#"game.log - "x" == me.kind.name + "y""#,
        r#"refuse(me, "wal"); game.win("wal"); me.cell.has(["any", "wall"]); me.kind == "nothing""#,
    ] {
        assert_eq!(lint_errors(body), [""; 0], "{body}");
    }
}
