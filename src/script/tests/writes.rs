//! A script's write is never lost silently: it takes effect, or it is an error that says what to write instead.

use crate::play::{LoadOptions, Play};
use crate::source::{Diagnostic, Report};
use crate::testing::{Scratch, toy, variable};

const DECLARED: &str = r#"
    variables: (xs: [3, 1, 2], rows: [[1], [2]], records: [{ "hp": 2, "n": 1, "bag": [], "armour": { "n": 1 } }], friends: [], stats: { "mp": 1 }),
    settings: { "ls": (default: [1, 2]) }, cell_variables: (heat: 0),
    kinds: { "a": (variables: (body: [1], armour: { "n": 1 }), data: (drops: [1, 2])) }"#;

const HELPERS: &str = "
    fn decide(me, game) {}
    fn numbers(game) { game.xs }
    fn first_record(game) { return game.records[0]; }
    fn hurt() { this.hp -= 1; }
    fn plus(list, item) { list.push(item); list }";

/// The toy game with `body` in its `start` hook, on line 2. A `|||` in `body` ends the hook, and functions follow it.
fn game_with(body: &str) -> Scratch {
    let (body, functions) = body.split_once("|||").unwrap_or((body, ""));
    let script = format!("fn start(game) {{ let me = game.first(\"a\");\n{body} }} {functions}\n{HELPERS}");
    toy("turns", "a.b", DECLARED, &script)
}

/// Starts the game, and also returns the lint's warnings. Compiled code and the interpreter must agree on the result.
fn start(body: &str) -> Result<(Play, String), Diagnostic> {
    let scratch = game_with(body);
    let [compiled, interpreted] = [false, true].map(|interpret| {
        let mut report = Report::default();
        let loaded = LoadOptions { interpret, ..scratch.load_options("toy") }.load(&mut report);
        let compiled = loaded.map_err(|_| report.errors().next().unwrap().clone())?;
        Ok((Play::start(&compiled, 0).result?, compiled.lint().to_string()))
    });
    let summary = |outcome: &Result<(Play, String), Diagnostic>| {
        outcome.as_ref().map(|(play, _)| play.game().hash()).map_err(|error| error.render(120))
    };
    assert_eq!(summary(&compiled), summary(&interpreted), "{body}");
    compiled
}

fn assert_refused(cases: &[(&str, &str)]) {
    let is_on_line_2 = |error: &Diagnostic| error.span.as_ref().is_some_and(|span| span.line_number() == 2);
    let mut misses = Vec::new();
    for (body, words) in cases {
        match start(body) {
            Ok(_) => misses.push(format!("{body}\n  was accepted")),
            Err(error) if error.message.contains(words) && is_on_line_2(&error) => {}
            Err(error) => misses.push(format!("{body}\n{}", error.render(120))),
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_change_of_a_temporary_copy_is_an_error() {
    assert_refused(&[
        ("game.records.filter(|it| it.hp > 0).for_each(|| this.hp -= 1);", "copy that `filter` gives"),
        ("game.records.filter(|it| it.hp > 0).for_each(hurt);", "copy that `filter` gives"),
        (
            "game.records.filter(|it| true).for_each(|| { this.hp -= 1; if this.hp == 0 { game.count += 1; } });",
            "`filter`",
        ),
        ("game.records.find(|it| it.hp > 0).bag.push(1);", "copy that `find` gives"),
        ("game.records.find(|it| it.hp > 0).hurt();", "copy that `find` gives"),
        ("game.records.min_by(|it| it.hp).set(\"hp\", 0);", "copy that `min_by` gives"),
        ("game.pick(game.rows).push(1);", "copy that `pick` gives"),
        ("game.rows.get(0).push(5);", "copy that `get` gives"),
        ("game.count = game.rows.get(0).pop();", "copy that `get` gives"),
        ("game.stats.values().clear();", "copy that `values` gives"),
        ("(if game.tick > 0 { game.xs } else { me.body }).push(5);", "copy that the `if` gives"),
        ("game.count = (if game.tick > 0 { game.xs } else { me.body }).pop();", "copy that the `if` gives"),
        ("(switch game.tick { 0 => game.xs, _ => me.body }).sort();", "copy that the `switch` gives"),
        ("(game.xs ?? []).push(1);", "only the copy"),
        ("(game.xs + [1]).sort();", "only the copy"),
        ("[game.xs, me.body].for_each(|| this.clear());", "only the copy"),
        ("numbers(game).push(1);", "copy that `numbers` gives"),
        ("game.count = numbers(game).shift();", "copy that `numbers` gives"),
        ("me.open_ways.push(UP);", "copy that `open_ways` gives"),
        ("game.settings.ls[0] = 7;", "`ls` is fixed by the ruleset"),
        ("game.settings.ls.push(7);", "`ls` is fixed by the ruleset"),
        ("let settings = game.settings; settings.ls[0] += 1;", "`ls` is fixed by the ruleset"),
        ("game.count = me.kind.drops.pop();", "`drops` is fixed by the ruleset"),
        ("push(game.xs, 1);", "write it as a method"),
        ("for_each(game.records, || this.hp -= 1);", "write it as a method"),
        ("let f = || this.hp -= 1; game.records.filter(|it| true).for_each(f);", "copy that `filter` gives"),
        ("game.records.filter(|it| true).for_each(Fn(\"hurt\"));", "copy that `filter` gives"),
        ("let xs = []; let add = || xs.len; push(xs, 1); game.xs = xs;", "write it as a method"),
        ("loop { break game.rows.get(0).push(1); }", "copy that `get` gives"),
    ]);
}

#[test]
fn a_change_of_a_variable_that_holds_a_copy_and_goes_nowhere_is_an_error() {
    assert_refused(&[
        ("let xs = game.xs; xs.push(1);", "copy in `xs`"),
        ("let xs = game.xs; xs += [3];", "copy in `xs`"),
        ("let xs = game.xs; xs[0] = 1; xs[1] = 2;", "copy in `xs`"),
        ("let xs = game.xs; game.count = xs.pop();", "copy in `xs`"),
        ("let xs = game.xs; if game.count > 0 { xs.push(1); } else { game.xs = xs; }", "copy in `xs`"),
        ("let xs = game.xs; for i in 0..2 { me.body.push(xs.pop()); }", "copy in `xs`"),
        ("let xs = game.xs; for i in 0..xs.len { xs[i] -= 1; }", "copy in `xs`"),
        ("let stats = game.stats; for x in game.xs { stats.mp = stats.mp - x; }", "copy in `stats`"),
        ("visit([], 2); ||| fn visit(seen, n) { seen.push(n); if n > 0 { visit(seen, n - 1); } }", "copy in `seen`"),
        ("hit(game, game.stats); ||| fn hit(game, s) { s.mp -= 1; if s.mp == 0 { game.lose(\"\"); } }", "copy in `s`"),
        ("let n = me.n; if n < 5 { n += 1; }", "copy in `n`"),
        ("let record = first_record(game); record.hp = 0;", "copy in `record`"),
        ("let record = game.records.find(|it| it.hp > 0); record.hp = 5;", "assign it back"),
        ("let alive = game.records.filter(|it| it.hp > 0); alive.for_each(|| this.hp -= 1);", "copy in `alive`"),
        ("for row in game.rows { row.push(1); }", "loop over the indexes"),
        ("for x in game.xs { x += 1; }", "loop over the indexes"),
        ("for record in game.records { record.hurt(); }", "loop over the indexes"),
        ("for record in game.records { record.hp -= 1; if record.hp == 0 { game.count += 1; } }", "copy in `record`"),
        ("game.records.map(|record| { record.hp -= 1; record });", "a closure gets copies"),
        ("add(game.xs, 1); ||| fn add(list, item) { list.push(item); }", "a function gets copies"),
        ("add(game.xs, 1); ||| fn add(list, item) { list.push(item); list }", "a function gets copies"),
        ("for record in game.records { record.call(hurt); }", "loop over the indexes"),
        ("game.count = draw(game.xs); ||| fn draw(deck) { deck.pop() }", "a function gets copies"),
        // Entities have an `n` too, so only running these scripts shows that the items are tables.
        ("for item in game.records { item.n += 1; }", "copy of a table"),
        ("for item in game.records { item.armour.n += 1; }", "copy of a table"),
        ("for item in game.records { item.raise(); } ||| fn raise() { this.n += 1; }", "copy of a table"),
        ("game.records.filter(|it| true).for_each(|| this.n += 1);", "copy of a table"),
    ]);
}

#[test]
fn many_reads_before_a_change_do_not_hide_that_it_is_lost() {
    let body = format!("let xs = game.xs; {} xs.push(1);", "game.count += xs.len;".repeat(200));
    assert_refused(&[(&body, "copy in `xs`")]);
}

#[test]
fn using_the_result_of_a_method_that_has_none_is_an_error() {
    assert_refused(&[
        ("game.xs = game.xs.sort();", "`sort` changes its value in place"),
        ("game.xs = game.xs.sort(|a, b| b - a);", "`sort` changes its value in place"),
        ("game.xs = game.xs.push(1);", "`push` changes its value in place"),
        ("let xs = game.xs.reverse(); game.xs = xs;", "`reverse` changes its value in place"),
        ("game.log = game.log.trim();", "`trim` changes its value in place"),
        ("game.log = game.log.replace(\"a\", \"b\");", "`replace` changes its value in place"),
        ("game.log = game.log.remove(\"a\");", "`remove` changes its value in place"),
        ("game.rows.push(game.xs.dedup());", "`dedup` changes its value in place"),
        ("game.stats = #{ xs: game.xs.clear() };", "`clear` changes its value in place"),
        ("game.xs = if game.tick == 0 { game.xs.sort() } else { [] };", "`sort` changes its value in place"),
        ("game.xs = game.xs.for_each(|| this += 1);", "`for_each` changes its value in place"),
        ("game.xs = sorted(); ||| fn sorted() { let xs = [2, 1]; xs.sort() }", "`sort` changes its value in place"),
        ("game.xs = sorted(game); ||| fn sorted(game) { game.xs.sort() }", "`sort` changes its value in place"),
        ("game.xs = if true { game.xs.sort(); } else { [] };", "`sort` changes its value in place"),
        ("let rest = game.log.remove(\"a\"); game.log = rest;", "`remove` changes its value in place"),
        ("game.rows = game.rows.map(|row| row.sort());", "`sort` changes its value in place"),
        ("game.xs = game.xs.retain(|x| x > 1);", "returns the items that it removed"),
    ]);
}

#[test]
fn dropping_the_result_of_a_function_that_changes_nothing_is_an_error() {
    assert_refused(&[
        ("game.shuffle(game.xs);", "`shuffle` changes nothing"),
        ("if game.tick == 0 { game.shuffle(game.xs) }", "`shuffle` changes nothing"),
        ("game.xs.filter(|x| x > 1);", "write `.retain(..);`"),
        ("game.xs.map(|x| x + 1);", "`map` changes nothing"),
        ("game.xs.order(|a, b| a - b);", "`order` changes nothing"),
        ("game.log.to_upper();", "`to_upper` changes nothing"),
        ("act(\"decide\");", "unless a decision returns it"),
    ]);
}

#[test]
fn a_script_that_keeps_its_changes_or_only_reads_a_copy_runs_without_a_warning() {
    let mut misses = Vec::new();
    for (body, name, expected) in [
        ("game.count = for i in 0..3 { if i == 1 { break game.xs.remove(i).abs(); } };", "xs", "[3, 2]"),
        ("let xs = game.xs; xs.push(1); game.xs = xs;", "xs", "[3, 1, 2, 1]"),
        ("let xs = game.xs; xs.push(4); keep(game, xs); ||| fn keep(game, xs) { game.xs = xs; }", "xs", "[3, 1, 2, 4]"),
        ("game.xs = game.records[0].bag.retain(|x| true);", "xs", "[]"),
        (
            "let n = me.n; for i in 0..2 { n = lay(game, n); } ||| fn lay(game, n) { game.xs.push(n); n + 1 }",
            "xs",
            "[3, 1, 2, 0, 1]",
        ),
        ("let xs = game.xs; let share = |x| x * xs.len; game.xs = xs.map(share);", "xs", "[9, 3, 6]"),
        ("let xs = game.xs; let share = |x| x * xs.len; game.xs = xs.map(|x| share.call(x));", "xs", "[9, 3, 6]"),
        ("game.xs = plus(game.xs, 4);", "xs", "[3, 1, 2, 4]"),
        ("let xs = game.xs; xs.sort(); game.count = xs[0];", "count", "1"),
        ("let xs = copy(game.xs); while xs.len > 1 { game.count += xs.shift(); }", "count", "4"),
        ("let xs = copy(game.xs); game.count = xs.pop();", "count", "2"),
        ("let n = me.n; n += 1; game.count = n; n += 1;", "count", "1"),
        ("game.count = game.xs.filter(|x| x > 1).pop();", "count", "2"),
        ("game.log = \"a,b\".split(\",\").pop();", "log", "b"),
        (
            "for (record, i) in game.records { record.hp -= 1; game.records[i] = record; } game.count = game.records[0].hp;",
            "count",
            "1",
        ),
        ("game.records = game.records.map(|it| { it.hp = 7; it }); game.count = game.records[0].hp;", "count", "7"),
        ("game.records[0].hurt(); game.records.for_each(hurt); game.count = game.records[0].hp;", "count", "0"),
        ("game.rows.for_each(|| this.for_each(|| this += 1));", "rows", "[[2], [3]]"),
        (
            "game.friends = game.all(\"a\"); for friend in game.friends { friend.n += 4; } game.count = me.n;",
            "count",
            "4",
        ),
        (
            "game.friends = [me]; game.friends.filter(|it| true).for_each(|| this.n += 4); game.count = me.n;",
            "count",
            "4",
        ),
        ("game.all(\"a\").filter(|it| it.n == 0).for_each(|| this.body.push(5)); game.xs = me.body;", "xs", "[1, 5]"),
        (
            "for cell in me.cell.neighbours { if cell.on_board { cell.heat = 2; } } game.count = game.cell(1, 0).heat;",
            "count",
            "2",
        ),
        (
            "game.friends = [me]; for it in game.friends { it.armour.n += 1; } for it in game.friends { it.raise(); } game.count = me.armour.n + me.n; \
            ||| fn raise() { this.n += 1; }",
            "count",
            "3",
        ),
        ("hit(game); ||| fn hit(game) { game.count -= 1; max(game.count, 0) }", "count", "-1"),
        ("game.xs.filter(|x| { game.count += x; false });", "count", "6"),
        ("game.count = last(copy(game.xs)); ||| fn last(list) { list.pop() }", "count", "2"),
        ("game.first(\"b\").remove(); game.count = game.count(\"b\");", "count", "0"),
        ("let total = 0; game.xs.map(|x| total += x); game.count = total;", "count", "6"),
        ("let seen = []; let note = |x| seen.push(x); note.call(4); game.xs = seen;", "xs", "[4]"),
        (
            "game.log = add(game) ?? \"ok\"; ||| fn add(game) { if game.tick > 0 { return \"no\"; } game.xs.push(1) }",
            "log",
            "ok",
        ),
        (
            "let rows = [[1, 2], [3, 4]]; game.rows = rows[0].map(|_cell, x| rows.map(|row| row[x]));",
            "rows",
            "[[1, 3], [2, 4]]",
        ),
        ("let xs = game.xs; game.xs = xs.filter(|x| x < xs.len);", "xs", "[1, 2]"),
        ("game.count = [\"x\", \"hurt\", \"numbers\"].index_of(\"numbers\");", "count", "2"),
    ] {
        let found = start(body).map(|(play, warnings)| variable(&play, name) + warnings.as_str());
        if found.as_deref() != Ok(expected) {
            misses.push(format!("{body}\n{}", found.unwrap_or_else(|error| error.render(120))));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_change_that_may_be_meant_to_have_no_effect_gets_a_warning() {
    for (body, words) in [
        ("let xs = []; xs.push(1);", "copy in `xs`"),
        ("let rows = game.rows; rows[0][0] = 5; game.count = rows[0][0];", "copy in `rows`"),
        ("let xs = game.xs; xs.push(9); if xs.len > 3 { game.count = 1; }", "copy in `xs`"),
        ("for item in game.records { item.n -= 1; game.count += item.n; }", "copy in `item`"),
        ("let xs = game.xs; for x in [7, 8] { if !xs.contains(x) { xs.push(x); } }", "copy in `xs`"),
        ("let xs = game.xs; game.count = xs.pop(); if xs.is_empty { game.win(\"\"); }", "copy in `xs`"),
        (
            "for it in game.records { it.hp -= 1; if dead(it) { game.count += 1; } } ||| fn dead(it) { it.hp < 1 }",
            "copy in `it`",
        ),
        (
            "if kills(game.stats) { game.count = 1; } ||| fn kills(s) { s.mp -= 3; if s.mp < 1 { return true; } false }",
            "pass `copy(..)`",
        ),
        ("game.xs.for_each(|x| game.count += x);", "the item is `this`"),
        ("max(game.count, 0);", "its result is dropped"),
        ("game.count == 1;", "did you mean `=`"),
    ] {
        let (_, warnings) = start(body).unwrap_or_else(|error| panic!("{}", error.render(120)));
        assert!(warnings.starts_with("warning") && warnings.contains(words), "{body}: {warnings}");
    }
}

#[test]
fn a_closure_that_uses_the_variable_that_its_method_is_changing_is_an_error_that_names_it() {
    assert_refused(&[
        ("let xs = game.xs; xs.retain(|x| x < xs.len); game.xs = xs;", "`xs`"),
        ("let xs = game.xs; xs.for_each(|| this += xs[0]); game.xs = xs;", "`xs`"),
    ]);
}
