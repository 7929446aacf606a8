//! Tests that `check` finds a misspelt property however a script has come by the entity.

use std::sync::Arc;

use crate::game::CompiledGame;
use crate::source::Report;
use crate::testing::toy;

const PATCH: &str =
    r#"variables: (boss: (), pack: [], notes: {}), kinds: { "b": (variables: (friend: ()), data: (worth: 1)) }"#;
/// Helpers for the cases. They include maps, one of them with the key that the cases misspell a variable as.
const HELPERS: &str = r#"
    fn decide(me, game) { }
    fn record() { #{ stat: 1 } }
    fn leader(game) { if game.count == 0 { return (); } game.first("b") }
    fn crowd(game) { let all = []; for b in game.all("b") { all.push(b); } all }
    fn remember(game) { game.boss = leader(game); game.pack.push(game.boss); game.boss.friend = game.first("a"); }
"#;

fn findings(body: &str, more: &str) -> String {
    let script = format!("{HELPERS}\n{more}\nfn end_tick(game) {{ if game.count > 500 {{ {body} }} }}");
    lint(PATCH, &script)
}

/// Lints a script as `check` does, even if the script would be refused for another reason.
fn lint(patch: &str, script: &str) -> String {
    let (pack, report) = (toy("turns", "ab", patch, script), &mut Report::default());
    let options = pack.load_options("toy");
    let (files, rules) = options.rules(report).unwrap();
    let setup = Arc::new(options.setup(&files, &rules, report).unwrap());
    let compiled = CompiledGame::unchecked(setup, options.runtime_options_without_bot(), report);
    compiled.unwrap_or_else(|_| panic!("{report}")).lint().to_string()
}

#[test]
fn a_property_that_no_kind_declares_is_found_on_any_entity() {
    for (body, more) in [
        (r#"let b = game.first("b"); b.stat = 1;"#, ""),
        (r#"game.count = game.first("b")?.stat ?? 0;"#, ""),
        (r#"for b in game.all("b") { b.stat += 1; }"#, ""),
        (r#"for (b, i) in crowd(game) { b.stat = i; }"#, ""),
        (r#"game.count = game.first("a").cell.entity("b").stat;"#, ""),
        (r#"let b = game.create("b", game.first("a").cell); b.stat = 1;"#, ""),
        (r#"game.count = game.all("b").filter(|b| b.stat > 0).len;"#, ""),
        (r#"game.count = crowd(game).filter(|b| b.n > 0).min_by(|b| b.n).stat;"#, ""),
        (r#"game.count = crowd(game).reduce(|sum, b| sum + b.stat, 0);"#, ""),
        (r#"game.count = crowd(game).order(|x, y| x.n - y.stat).len;"#, ""),
        (r#"game.count = game.all("b").map(|b| b.friend)[0].stat;"#, ""),
        (r#"let best = (); for b in game.all("b") { best = b; } best.stat = 1;"#, ""),
        (r#"let b = if game.count > 600 { game.first("a") } else { game.first("b") }; b.stat = 1;"#, ""),
        (r#"for b in [game.first("a")] + game.all("b") { b.stat = 1; }"#, ""),
        (r#"let pair = #{ who: game.first("b") }; game.count = pair.who.stat;"#, ""),
        ("game.boss.stat = 1;", ""),
        ("game.count = game.pack[0].stat;", ""),
        ("game.count = game.boss.friend.stat;", ""),
        ("game.count = leader(game).stat;", ""),
        ("hurt(leader(game), 3);", "fn hurt(victim, n) { victim.stat = n; if n > 0 { hurt(victim, n - 1); } }"),
        ("game.count = leader(game).power();", "fn power() { this.stat }"),
    ] {
        let found = findings(body, more);
        assert!(found.contains("no kind declares `stat`"), "{body}: {found}");
    }
    assert!(findings("game.count = leader(game).kind.wroth;", "").contains("did you mean `worth`"));
    assert!(findings("game.count = game.boss.worth;", "").contains("write `.kind.worth`"));
}

#[test]
fn a_name_that_nothing_has_is_found_on_any_value_in_a_game_without_maps() {
    let script =
        "fn decide(me, game) { } fn end_tick(game) { let hurt = |victim| victim.stat; game.count = hurt.call(1); }";
    let found = lint("", script);
    assert!(found.contains("no kind declares `stat`"), "{found}");
}

#[test]
fn a_value_that_may_be_a_map_or_have_the_property_is_left_alone() {
    for (body, more) in [
        ("game.count = record().stat + game.notes.anything;", ""),
        ("game.count = of(record()) + of(leader(game));", "fn of(thing) { thing.stat }"),
        ("game.count = of(record());", "fn of(me) { me.stat }"),
        ("game.count = of(leader(game)) + of(leader(game).cell);", "fn of(thing) { thing.x }"),
        ("game.count = crowd(game).map(|b| #{ stat: b.n })[0].stat + crowd(game).len;", ""),
        ("let thing = leader(game); thing = game.notes[game.log]; game.count = thing.stat;", ""),
        ("game.count = game.boss.n + game.pack[0].friend.n + leader(game).kind.worth;", ""),
    ] {
        assert_eq!(findings(body, more), "", "{body}");
    }
}
