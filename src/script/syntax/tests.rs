//! Tests that the walk reaches every kind of node, and that inserted text does not change how expressions group.

use std::collections::BTreeSet;

use rhai::{Dynamic, Engine, Expr, OptimizationLevel, Stmt};

use super::chain::{Chain, ChainLink};
use super::tree::{SyntaxNode, SyntaxTree};
use super::walk::Syntax;
use crate::play::{LoadOptions, Play};
use crate::source::LayerId;
use crate::testing::{load_from, toy, variable};

/// A script that uses all of Rhai's syntax. Each `@` marks where an expression can stand.
const EVERY_CONSTRUCT: &str = r#"
    import @ as other;
    const TOP = @;
    export TOP;
    fn all(a) {
        let b = @; const C = @;
        a = @; a += @; a[@] = @; a.b[@].c = @;
        if @ { @ } else if @ { @ } else { @ }
        switch @ { 1 => @, 2 | 3 if @ => { @ } 4..9 => @, _ => @ }
        while @ { @; continue; }
        loop { break @; }
        do { @ } while @; do { @ } until @;
        for (item, index) in @ { @; break @; }
        try { @ } catch (error) { @ }
        { @ } ;
        called(@, @); super_like::called(@);
        b = [@, [@]]; b = #{ key: @, inner: #{ key: @ } }; b = `text ${@} and ${@}`;
        b = (@).method(@).property[@].method(@, @)?.more(@)?[@];
        b = @ && @ || @; b = @ ?? @; b = -@ + @ * !@; b = @ in @; b = @..@;
        b = || @; b = |x| { @; return @; }; b = |x| a.map(|y| [b, x, y, @]);
        b = if @ { @ }; b = switch @ { _ => @ }; b = loop { break switch @ { 1 => for x in @ { break @; } }; };
        b = [(), true, 1, 1.5, 'c', "text", this];
        throw @;
        return @;
    }"#;

fn tree_of(script: &str) -> SyntaxTree {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None).set_max_expr_depths(0, 0);
    SyntaxTree::new(engine.compile(script).unwrap(), LayerId::default())
}

/// `EVERY_CONSTRUCT` with a different variable in place of each `@`, and the names of those variables.
fn with_markers() -> (String, Vec<String>) {
    let mut parts = EVERY_CONSTRUCT.split('@');
    let first = parts.next().unwrap().to_owned();
    let names: Vec<String> = (0..parts.clone().count()).map(|index| format!("marker{index}")).collect();
    (names.iter().zip(parts).fold(first, |script, (name, part)| format!("{script}{name}{part}")), names)
}

#[test]
fn the_walk_reaches_every_expression_once_and_in_the_order_of_the_source() {
    let (script, expected) = with_markers();
    let tree = tree_of(&script);
    let markers = tree.nodes().filter_map(SyntaxNode::variable_name).filter(|name| name.starts_with("marker"));
    assert_eq!(Vec::from_iter(markers), expected);
}

#[test]
fn the_script_for_the_walk_has_every_kind_of_node() {
    let tree = tree_of(&with_markers().0);
    let kinds = |of: fn(SyntaxNode) -> Option<String>| tree.nodes().filter_map(of).collect::<BTreeSet<_>>().len();
    // Rhai has 17 kinds of statement and 21 of expression. `Share` and `DynamicConstant` are only parts of closures,
    // the parser drops `Noop`, and the statement `FnCall` only comes from the optimiser, which is switched off.
    let statements = kinds(|node| node.statement().map(|s| format!("{:?}", std::mem::discriminant::<Stmt>(s))));
    let expressions = kinds(|node| node.expr().map(|s| format!("{:?}", std::mem::discriminant::<Expr>(s))));
    assert_eq!((statements, expressions), (14, 20));
    assert_eq!(tree.nodes().filter(|node| matches!(node.syntax(), Syntax::Closure { .. })).count(), 4);
}

#[test]
fn a_chain_has_its_links_in_order_and_leaves_out_those_of_an_index() {
    let tree = tree_of("a.b[c.d].e(f.g)[0][h[1]].i");
    let describe = |link: &ChainLink| match link {
        ChainLink::Property(name, _) => format!(".{name}"),
        ChainLink::Method(call, _) => format!(".{}()", call.name()),
        ChainLink::Index(_) => "[]".to_owned(),
    };
    let chains: Vec<String> =
        tree.nodes().filter_map(Chain::at).map(|chain| chain.links.iter().map(describe).collect()).collect();
    assert_eq!(chains, [".b[].e()[][].i", ".d", ".g", "[]"]);
}

#[test]
fn switches_and_powers_give_what_they_give_in_plain_rhai() {
    let subjects =
        ["a + b", "a - b * 2", "-a", "a == 2", "a > 1 && b > 9", "t + \"x\"", "() ?? a", "a ** b", "a in [2]"];
    let more =
        ["(a)", "[a, b][1]", "#{ k: a }.k", "{ a + b }", "if a > b { a } else { b }", "switch a { 2 => b }", "\n a"];
    let cases = r#"{ 5 => "five", -4 => "minus", -2 => "neg", 2 => "two", 3 => "three", 8 => "eight", true => "yes", false => "no", "tx" => "text", _ => "other" }"#;
    let switches = subjects.iter().chain(&more).map(|subject| format!("switch {subject} {cases}"));
    let powers = [
        "-a ** 2",
        "a ** b ** 2",
        "a * b ** 2 * 2",
        "a ** b * 2 + 1",
        "a ** 1 << 2",
        "a**b",
        "a ** b.abs() % 5",
        "a **= b + 1; a",
        "a **= b * 2 - 4; a",
        "a **= b ** 2; a",
        "a **= () ?? b; a",
        "a **= b | 4; a",
        "{ a **= b - 1 } a",
        "switch b { 3 => a **= 1 + 1, _ => () } a",
        "a **= [1, 2].reduce(|x, y| x + y, 0); a",
        "a **= switch b - 1 { 2 => 1 + 1 }; a",
        "`${a ** b} ** switch ${switch a + 1 { 3 => 1 }}`",
        "switch(a)+1{3=>1,_=>0}",
        "switch /* { */ a + 1 /* } */ { 3 => \"é ** é\" + a ** 2 }",
        "(switch a {}) ?? 1",
    ];
    for expression in switches.chain(powers.map(str::to_owned)) {
        let body = format!("let a = 2; let b = 3; let t = \"t\"; {expression}");
        let expected = Engine::new().eval::<Dynamic>(&body).unwrap().to_string();
        let script =
            format!("fn decide(me, game) {{}} fn value() {{ {body} }} fn start(game) {{ game.log = `${{value()}}`; }}");
        let scratch = toy("turns", "a", "", &script);
        for interpret in [false, true] {
            let compiled = load_from(&LoadOptions { interpret, ..scratch.load_options("toy") });
            assert_eq!(variable(&Play::start(&compiled, 0).result.unwrap(), "log"), expected, "{expression}");
        }
    }
}
