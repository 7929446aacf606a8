//! The values that the language and the API give, and the errors for mistakes, at run time and from the lint.

use proptest::prelude::*;

use crate::game::CompiledGame;
use crate::play::Play;
use crate::script::api::{Form, api_sections};
use crate::source::Diagnostic;
use crate::testing::{load_from, seeded, start_toy, toy, variable};

fn compile(map: &str, patch: &str, script: &str) -> CompiledGame {
    load_from(&toy("turns", map, patch, script).load_options("toy"))
}

/// The value of an expression in the `start` hook as text, or else the error's message.
fn evaluate_on(map: &str, wraps: bool, seed: u64, expression: &str) -> String {
    let script = format!(
        "const TABLE = [10, 20]; fn decide(me, game) {{}} fn value(me, game) {{ let board = game.board; {expression} }}
         fn start(game) {{ game.log = `${{value(game.first(\"a\"), game)}}`; }}"
    );
    let patch = format!("cell_variables: (heat: 0), board: (wrap_x: {wraps}, wrap_y: {wraps})");
    let started = Play::start(&compile(map, &patch, &script), seed).result;
    started.map_or_else(|error| error.message, |play| variable(&play, "log"))
}

fn evaluate(expression: &str) -> String {
    evaluate_on("a.#b .~#.", false, 0, expression)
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
        ("[me.way_to(\"ice\"), me.way_to(\"ice\", game.cell(1, 0))]", "[right, down]"),
        ("[me.walk_length(\"ice\"), me.walk_length(\"b\") == ()]", "[2, true]"),
        ("[me.walk_length(\"wall\"), me.walk_length(game.area(\"wall\")) == ()]", "[2, true]"),
        ("me.cell.around.filter(|cell| cell.on_board)", "[(1, 0), (0, 1), (1, 1)]"),
        ("(board.area - \"wall\").connected_to(game.cell(3, 1)).cells", "[(3, 0), (3, 1)]"),
        ("(board.area - \"wall\").connected_to(game.cell(2, 0)).len", "0"),
        ("let sum = 0; for cell in game.area(\"wall\") { sum += cell.x + cell.y; } sum", "5"),
        (
            "(board.area - game.cell(2, 1)).clear([\"wall\", \"b\"]); [game.count(\"wall\"), game.count(\"b\")]",
            "[1, 0]",
        ),
        ("game.shuffle([1, 2, 3, 4, 5, 6]) != [1, 2, 3, 4, 5, 6]", "true"),
        ("game.shuffle([1, 2, 3, 4, 5, 6]).order(|a, b| a - b)", "[1, 2, 3, 4, 5, 6]"),
        ("[me.cell.distance(game.cell(3, 4)), me.cell.steps_to(game.first(\"b\"))]", "[5.0, 3]"),
        ("board.clamp(game.cell(9, -9))", "(3, 0)"),
        ("[LEFT.opposite, UP.clockwise, UP.anticlockwise]", "[right, right, left]"),
        ("[LEFT == \"left\", me.heading == LEFT]", "[true, false]"),
        ("[[3, 1, 1].min_by(|n| n), [].max_by(|n| n) == ()]", "[1, true]"),
        ("let items = [2, 3, 1]; items.sort(|a, b| b - a); items", "[3, 2, 1]"),
        ("let text = \"a\"; text.pad(5, \"\"); text.pad(4, \"xy\"); text", "axyx"),
        (
            r#"switch me.kind { "b" => 1, "a" => switch[LEFT, 2] { ["left", 2] => "switch x", _ => 3 }, _ => 4 }"#,
            "switch x",
        ),
        (r#"switch LEFT { "left" if `${me.n}` == "0" => switch "x" { "y" => 1, "x" => "z" }, "up" => 2 }"#, "z"),
        ("let n = 2; switch n + 1 { 3 => switch -n { -2 => true }, 1..3 => 0 }", "true"),
        ("me.speed = 0.5; me.speed * 3", "1.5"),
        ("me.bench(); let away = [me.in_play, game.count(\"a\")]; me.reset(); away + [me.in_play]", "[false, 0, true]"),
    ] {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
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
        (false, "let walls = game.area(\"wall\"); walls.connected_to(walls.first).len", "1"),
        (false, "let walls = game.area(\"wall\"); walls.connected_around(walls.first).len", "3"),
        (false, "game.area(board.top_left).grown_around.len", "4"),
        (true, "game.area(board.top_left).grown_around.len", "9"),
        (true, "board.top_left.way_towards(board.top_right)", "left"),
    ] {
        assert_eq!(evaluate_on(".#.. ..#. ...#", wraps, 0, expression), expected, "{expression}");
    }
    let heated = r#"board.row(0).assign("heat", 2); board.column(0).add("heat", 1); let all = board.area;
        [all.sum("heat"), all.having("heat", 1..3).len, all.having("heat", [3]).first, game.cell(-1, 0).heat]"#;
    assert_eq!(evaluate_on(".#.. ..#. ...#", false, 0, heated), "[11, 5, (0, 0), 0]");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_method_of_an_area_agrees_with_asking_each_cell(width in 1..40_usize, height in 1..5_usize, wraps: bool, seed: u64) {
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
fn chance_draws_one_integer_and_compares_it() {
    let draws =
        |draw: &str| evaluate_on(".", false, 5, &format!("let all = []; for n in 0..300 {{ all.push({draw}) }} all"));
    assert_eq!(draws("game.chance(0.3)"), draws("game.random(1000000000) < 300000000"));
    assert!(!draws("game.chance(0)").contains("true") && !draws("game.chance(1)").contains("false"));
    assert_eq!(draws("game.chance(30)"), "a probability is from 0 to 1, not 30");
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
    // The `pow` of glibc rounds about one in ten of these powers differently from `libm`.
    let expected: Vec<f64> = (1..=100).map(|n| libm::pow(f64::from(n) / 7.0, 1.7)).collect();
    for power in ["x = x ** 1.7", "x **= 0.7 + 1"] {
        let script = format!(
            "let all = {expected:?}; let worst = 0.0;
             for n in 1..=100 {{ let x = n / 7.0; {power}; worst += (x - all[n - 1]).abs() * 1e20; }} worst"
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
    let error = Play::start(&compile("a", "", script), 0).result.err().unwrap();
    assert_eq!(error.span.unwrap().range.start, script.find("nope").unwrap());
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
        ("[LEFT, UP].sort()", "cannot compare a direction"),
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
        cases.iter().enumerate().map(|(n, case)| format!("fn case_{n}(me, game) {{ {case} }}\n")).collect();
    let script = format!(
        "{functions} const TABLE = [1]; fn decide(me, game) {{}} fn start_of(me, game) {{}}
         fn start(game) {{ print(call(Fn(`case_${{game.random(1_000_000) % {}}}`), game.first(\"a\"), game)); }}",
        cases.len()
    );
    let compiled = compile("a", "", &script);
    let mut messages = std::collections::BTreeSet::new();
    for seed in 0..4_000 {
        let started = Play::start(&compiled, seed);
        messages.extend(started.printed);
        messages.extend(started.result.err().map(|error| error.message));
    }
    assert!(messages.len() > 100, "{messages:#?}");
    let signs_of_rust = ["::", "i64", "f64", "<", "Immutable", "Dynamic"];
    messages.retain(|message| signs_of_rust.iter().any(|sign| message.contains(sign)));
    assert!(messages.is_empty(), "{messages:#?}");
}

#[test]
fn a_misspelt_case_of_a_switch_is_found_without_running_it() {
    for (switch, errors) in [
        (r#"me.kind { "a" => UP, "b" | "wall" => DOWN }"#, 0),
        (r#"me.kind { "a" => UP, "wal" => DOWN }"#, 1),
        (r#"me.heading { "up" => UP, () => DOWN }"#, 0),
        (r#"me.heading { "upp" => UP }"#, 1),
    ] {
        let lint = compile("a", "", &format!("fn decide(me, game) {{ switch {switch} }}")).lint();
        assert_eq!(lint.errors().count(), errors, "{switch}");
    }
}

#[test]
fn a_wrong_number_of_arguments_or_a_misspelt_hook_is_found_without_running_it() {
    for (script, expected) in [
        ("fn f(game) { game.random(1, 6); }", "it is written `game.random(bound)`"),
        ("fn f(game) { decide(game); }", "it is written `decide(me, game)`"),
        ("fn end_tik(game) {}", "nothing calls `end_tik`; did you mean `end_tick`?"),
    ] {
        let lint = compile("a", "", &format!("fn decide(me, game) {{}} {script}")).lint();
        assert!(lint.errors().any(|error| error.message.ends_with(expected)), "{script}: {lint}");
    }
}

#[test]
fn a_decision_cannot_write() {
    for statement in
        ["game.count = 1", "me.n += 1", "me.remove()", "me.step(RIGHT)", "game.win(\"\")", "me.cell.clear(\"ice\")"]
    {
        let mut play = start_toy(&toy("real_time", "a.", "", &format!("fn decide(me, game) {{ {statement}; }}")));
        let error = play.advance(Default::default()).result.unwrap_err();
        assert!(error.message.starts_with("a decision only reads"), "{statement}: {}", error.message);
    }
}

/// The errors that the lint finds in a function that never runs.
fn lint_errors(body: &str) -> Vec<String> {
    let patch = r#"kinds: { "a": (data: (table: (heading: "north"))) }"#;
    let script = format!("fn decide(me, game) {{}} fn unused(me, game) {{ {body} }}");
    let lint = compile("a", patch, &script).lint();
    let describe = |error: &Diagnostic| format!("{} at {}", error.message, error.span.as_ref().unwrap().text());
    lint.errors().map(describe).collect()
}

#[test]
fn a_misspelt_name_is_found_in_every_argument_that_takes_one() {
    let mut checked = 0;
    for declaration in api_sections().iter().flat_map(|section| &section.declarations) {
        for (index, _) in declaration.parameters.iter().enumerate().filter(|(_, parameter)| parameter.role.is_some()) {
            let mut arguments = vec!["other"; declaration.parameters.len()];
            arguments[index] = "\"zzz\"";
            let name = &declaration.name;
            let as_function = format!("{name}({})", arguments.join(", "));
            let calls = match declaration.form {
                Form::Function => vec![as_function],
                Form::Method => vec![as_function, format!("other.{name}({})", arguments[1..].join(", "))],
                Form::Setter => vec![format!("me.{name} = {};", arguments[1])],
                Form::Operator => vec![format!("game.board.area {name} {}", arguments[1])],
                Form::Getter => Vec::new(),
            };
            for call in calls {
                let errors = lint_errors(&call);
                let is_reported = errors.len() == 1 && errors[0].contains("`zzz`") && errors[0].ends_with("at \"");
                assert!(is_reported, "{call}: {errors:?}");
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
