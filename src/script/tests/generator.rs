//! Generates random scripts from a grammar, in which `<int>` stands for any expression that gives an integer, and so
//! on. Every function begins with the same variables, so any production fits anywhere.

use crate::world::Random;

const CONSTANTS: &str = r#"const N = 3; const LIST = [4, 1, 4]; const GRID = [[1, 2], [3]]; const MAP = #{ a: 1, b: [2] };
const TEXT = "up";"#;

const VARIABLES: &str = r#"let k = 2; let list = [3, 1, 2]; let grid = [[1], [2, 3]]; let map = #{ a: 1, b: [5] };
let text = "ab"; let cell = me.cell; let way = LEFT; let area = game.board.row(0); let x = 0.5;"#;

/// Each entry is a symbol, its plain productions, which end the recursion, and its nested productions.
#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str], &[&str])] = &[
    ("int", &["0", "1", "2", "-1", "7", "n", "n", "k", "N", "me.n", "game.count", "game.tick"], &[
        "(<int> + <int>)", "(<int> - <int>)", "(<int> * <int>)", "(<int> / 3)", "(<int> % 4)", "(<int> & <int>)",
        "(<int> | 1)", "(<int> ^ <int>)", "(<int> << 2)", "(<int> >> <int>)", "(-(<int>))", "((<int> % 5) ** 2)",
        "abs(<int>)", "(<int>).abs()", "sign(<int>)", "min(<int>, <int>)", "max(<int>, <int>)",
        "<list>.len", "<list>.len()", "len(<list>)", "<text>.len", "<text>.len()", "<map>.len()", "<area>.len",
        "(<list>.get(<int>) ?? 0)", "(list.pop() ?? 1)", "(list.shift() ?? 1)", "(list.remove(<int>) ?? 2)",
        "(grid[1].pop() ?? 0)", "(map.b.pop() ?? 0)", "(<list> + [1])[0]", "(<list> + [1])[-1]", "LIST[<int> & 1]",
        "GRID[<int> & 1][0]", "grid[<int> & 1].len", "grid[0].len()", "map.a", "MAP.b[0]", r#"map["a"]"#,
        "(<map>.get(<text>)?.len() ?? 0)", "<list>.index_of(<int>)", "<list>.index_of(|n| <bool>)",
        "<list>.reduce(|k, n| <int>, <int>)", "<list>.reduce(|sum, n, k| sum + <int>, 0)",
        "(<list>.reduce(|sum, n| (sum ?? 0) + <int>) ?? 0)", "(<list>.find(|n| <bool>) ?? <int>)",
        "(<list>.min_by(|n| <int>) ?? 0)", "(<list>.max_by(|k| <float>) ?? 0)",
        "(<list>.find_map(|n| if <bool> { <int> }) ?? 0)", "<cell>.x", "<cell>.steps_to(<cell>)", "<way>.dx",
        "<cell>.heat", "(me.walk_length(<cells>) ?? 0)", "<cell>.count_around(<kinds>)", "game.count(<kinds>)",
        "game.random(3)", "game.random(100)", "game.cell(game.random(5), 0).offset(0, game.random(4)).y",
        "(game.pick(<list>) ?? 0)", "(<float>).round()", "game.items.len()", "game.items.len", "game.table.a",
        "(if <bool> { <int> } else { <int> })", "({ <statement> <int> })", "({ k += 1; k })",
        "(switch <int> { 0 => <int>, 1 | 2 if <bool> => <int>, 3..9 => <int>, _ => <int> })",
        r#"(switch <way> { "up" => <int>, "left" | "down" => 2, _ => <int> })"#,
        "(switch [<int>, <bool>] { [1, true] => <int>, [0, false] => 5, _ => 0 })",
        r#"(switch <text> { "ab" => 1, "" => 2, _ => 3 })"#, "(loop { <statement> break <int>; })",
        "<call>", "<call>", "<call>", "pure(<int>, <way>)", "pure(1, UP)", "(nothing(<int>) ?? 0)", "pair(1).pop()", "(<any> ?? 0).to_string().len",
    ]),
    ("float", &["0.5", "2.0", "x", "-1.25"], &[
        "(<float> + <int>)", "(<int> * <float>)", "(<float> - <float>)", "(<float> / 3)", "(<float> % 2.0)", "(-(<float>))",
        "<cell>.distance(<cell>)", "(<int>).to_float()", "abs(<float>)", "max(<float>, <float>)", "me.speed", "(x ** 2)",
    ]),
    ("bool", &["true", "false", "(n > 1)", "(k == 2)"], &[
        "(<int> < <int>)", "(<int> >= <int>)", "(<int> == <int>)", "(<int> != <any>)", "(<float> <= <int>)",
        "(<float> == <float>)", "(<int> > <float>)", "(<float> < <float>)", "(<float> >= <float>)", "(<float> != <int>)",
        "(<bool> && <bool>)", "(<bool> || <bool> || <bool>)", "(!<bool>)", "(<bool> ^ <bool>)", "(<bool> == <bool>)",
        "(<text> == <text>)", "(<text> < <text>)", "(<any> == ())", "(() != <any>)", "(<list> == <list>)",
        "(grid != [<list>, <list>])", "(<map> == <map>)", "(<int> in <list>)", "(<int> !in list)", "(<list> in grid)",
        "(<int> in 1..4)", "(<int> in 0..=<int>)", "(<text> in <map>)", "<text>.contains(<text>)", "('a' in <text>)", "((<text> + \"a\")[0] == 'a')",
        "(<way> in <ways>)", r#"<ways>.contains("up")"#, "(<cell> in <area>)", "(<cell> in <cell>.around)",
        "<list>.is_empty", "<list>.is_empty()", "<text>.is_empty", "<list>.some(|n| <bool>)", "<list>.all(|n, k| <bool>)",
        "<ways>.some(|way| <bool>)", "<cell>.has(<kinds>)", "<cell>.is_next_to(<kinds>)", "me.can_step(<way>)",
        "(me.look(<way>) == \"b\")", "(<way> == <way>)", "(\"up\" != <way>)", "(<cell> == <cell>)", "(<area> == <area>)",
        "game.chance(0.3)", "(game.random(100) < 30)", "(game.random(1000) >= <int>)", "(2 == game.random(50))",
        "(game.random(40) != <int>)", "(game.random(90) <= 45)", "(10 > game.random(70))", "game.items.contains(<int>)",
        "game.items.some(|n| <bool>)", "(type_of(<any>) == \"i64\")", "is_def_fn(\"pure\", 2)",
    ]),
    ("text", &[r#""a""#, r#""""#, r#""b""#, "text", "TEXT", "game.log"], &[
        "(<text> + <text>)", "(<text> + <int>)", "(<way> + <text>)", "`<${<any>}|${<int>}>`", "<way>.name",
        "<way>.name.to_upper()", "me.kind.name", "<text>.sub_string(1, 2)", "<list>.to_string()", "(<int>).to_string()",
        "(\"\" + (<text> + \"z\")[0])", "game.log.to_upper()", "me.n.to_string()", "<cell>.heat.to_string()",
    ]),
    ("list", &["list", "list", "LIST", "[]", "[1, 2]", "game.items", "me.bag"], &[
        "[<int>, <int>, <int>]", "(<list> + <list>)", "<list>.filter(|n| <bool>)", "<list>.filter(|n, k| <bool>)",
        "<list>.map(|n| <int>)", "<list>.map(|k| { <statement> if <bool> { return 9; } <int> })", "<ways>.map(|way| <int>)",
        "<list>.order(|n, k| n - k)", "<list>.extract(1)", "game.shuffle(<list>)", "grid[<int> & 1]", "map.b", "GRID[0]",
        "<list>.map(|n| N)", "constant_list()", "<cell>.around.map(|cell| <int>)", "game.table.b", "<list>.map(|n| {}).map(|n| 1)",
    ]),
    ("map", &["map", "MAP", "game.table"], &["#{ a: <int>, b: <list> }", "(<map> + #{ c: <int> })"]),
    ("way", &["UP", "RIGHT", "way", "way"], &[
        "<way>.opposite", "<way>.clockwise", "(me.heading ?? <way>)", "(game.pick(<ways>) ?? UP)", "WAYS[<int> & 3]",
        "(<ways>.find(|way| <bool>) ?? DOWN)", "(me.way_to(<cells>) ?? LEFT)", "(me.way_to(<cells>, <cells>) ?? UP)",
        "(<ways>.min_by(|way| <int>) ?? UP)", "(<cell>.way_towards(<cell>) ?? way)",
    ]),
    ("ways", &["WAYS", "me.open_ways"], &["<ways>.filter(|way| <bool>)", "[<way>, <way>]", "game.shuffle(WAYS)"]),
    ("cell", &["me.cell", "cell", "cell"], &[
        "<cell>.next(<way>)", "<cell>.offset(<int> % 3, 1)", "game.cell(<int> % 5, <int> % 4)", "me.home",
        "(game.first(\"b\")?.cell ?? cell)", "(<area>.first ?? cell)", "<cell>.neighbours[<int> & 3]",
    ]),
    ("area", &["area", "game.board.edge"], &[
        "game.area(<cells>)", "(<area> | <cells>)", "(<area> - <cells>)", "(<area> & <area>)", "<area>.grown",
        "<area>.shifted(<way>)", "me.reach", "<area>.with_around(<cells>, 1..3)",
    ]),
    ("kinds", &[r#""b""#, r#""wall""#, "me.kind", r#"["ice", "a"]"#, "hunters(game)"], &[]),
    ("cells", &[r#""b""#, r#""ice""#], &["<area>", "<cell>", "<kinds>", "[<cell>, \"b\"]"]),
    ("any", &["()", "n", "'c'", "(1..3)"], &["<int>", "<float>", "<bool>", "<text>", "<list>", "<map>", "<way>", "<cell>"]),
    ("statement", &["k += 1;", "print(n);", "list.push(n);"], &[
        "let n = <int>;", "let list = <list>;", "const C = <int>; k = C;", "n = <int>;", "k += <int>;", "k -= <int>;", "k %= 5;",
        "k *= 2;", "k <<= 1;", "x += <int>;", "x *= <float>;", "x %= 3;", "text += <text>;", "text += <int>;", "text = <text>;",
        "cell = <cell>;", "way = <way>;", "let cell = <cell>;", "area |= <cells>;", "area -= <cell>;", "list = <list>;",
        "list += <int>;", "list += <list>;", "list.push(<int>);", "list.push(N); list[-1] += 1;", "list.append(LIST); list[-1] = 0;",
        "list.insert(<int>, <int>);", "list.set(<int>, N);", "list.truncate(<int>);", "list.reverse();", "list.sort();",
        "list.sort(|a, b| <int> + a - b);", "list.dedup(|a, b| a == b);", "list.dedup();", "list.pad(4, <int>);",
        "list.clear();", "grid[<int> & 1].push(<int>);", "grid[0] = <list>;", "grid[1] += [<int>]; grid[1][0] -= <int>;",
        "grid.push(LIST); grid[-1].push(1); grid[-1][0] = 2;", "map.a = <int>;", "map.a += <int>;", "map[<text> + \"k\"] = <list>;",
        "map.b.push(<int>);", "map.set(\"c\", LIST); map.c.push(1);", "map.remove(\"c\");", "map += #{ a: N }; map.a += 1;",
        "text.pad(3, \"-\");", "text.replace(\"a\", \"\");", "text.truncate(2);", "print(<any>);", "print(<int>);",
        "debug(<any>);", "print(map.keys() + map.values());", "<int>;", "if <bool> { <statement> }",
        "if <bool> { <statement> } else if <bool> { <statement> } else { <statement> }", "{ <statement> <statement> }",
        "for n in <list> { <statement> }", "for (n, k) in LIST { n += 1; <statement> }", "for n in 0..<int> % 4 { <statement> <jump> }",
        "for way in <ways> { <jump> <statement> }", "for cell in <area> { <statement> }", "for n in 1..=2 {}",
        "for n in range(4, 0, -2) { <statement> }", "for c in <text>.chars() { text += c; text.truncate(9); }",
        "let i = 0; while i < 3 { i += 1; <jump> <statement> }", "let i = 0; do { i += 1; <statement> } until i > 1;",
        "let i = 0; do { i += 1; if i == 1 { continue; } } while i < 3 && <bool>;",
        "for n in 0..3 { list.insert(<int>, if <bool> { continue; } else { <int> }); }",
        "if <bool> && <bool> { return <int>; }", "switch <int> { 1 => { <statement> } 2 if true => (), }",
        "let f = |n| <int>; k = f.call(<int>);", "let f = || { k += 1; list.push(k) }; f.call(); <statement> f.call();",
        "let f = |n| <bool>; <statement> print(<list>.filter(f));", "let f = |a, b| a - b + <int>; let g = |n| f.call(n, k); print(<list>.map(g));",
        "let f = |n| n + k; print(<list>.map(|n| f.call(<int>)));",
        "let f = |way| <int>; let g = f; print(<ways>.min_by(g));", "list.for_each(|| this += <int>);",
        "grid.for_each(|n| this.push(<int>));", "print(list.retain(|n| <bool>));", "list.retain(|n, k| <bool>);",
        "<change>", "<change>", "<change>", "<change>", "<change>", "<change>", "<change>", "<change>", "<change>",
    ]),
    ("jump", &["", "if n > 1 { break; }"], &["if <bool> { continue; }", "if <bool> { break; }"]),
    ("change", &["game.count += 1;"], &[
        "game.count = <int>;", "me.n += <int>;", "game.items.push(<int>);", "game.items = <list>;", "game.items += <list>;",
        "me.bag.push(<int>); me.bag[0] += 1;", "game.items.sort(|a, b| b - a);", "k = game.items.pop()?.abs() ?? 0;",
        "game.table.b.push(<int>);", "game.table.a -= <int>;", "game.table[<text> + \"k\"] = <list>;", "game.table.b.clear();",
        "game.log = <text>.sub_string(0, 9);", "game.log.truncate(3);", "game.log += \"x\";", "me.cell.heat += 1;",
        "me.step(<way>);", "me.heading = <way>;", "game.create(\"ice\", game.board.clamp(<cell>));", "<area>.clear(\"ice\");",
        "game.first(\"b\")?.step(<way>);", "me.start_timer(\"react\", 1);", "print(game.items.shift());", "game.items.reverse();", "game.items.pad(5, <int>);", "game.log.pad(2, \"-\");",
        "game.items.for_each(|| this += 1);", "game.items.retain(|n| <bool>);", "game.table.c = game.table.b; game.table.c.push(1);",
        "me.bag = [1, game.items, game.table]; me.bag[2].b.push(k); print(me.bag); me.bag = game.items;",
    ]),
    // Statements that fail, reach a limit, or are left to the interpreter.
    ("trouble", &[], &[
        "k = 9223372036854775807 - 2 + <int>;", "k = <int> * 4611686018427387904;", "k = <int> / <int>;", "k %= <int>;",
        "k = -(-9223372036854775807 - abs(<int>));", "k = <int> ** <int>;", "k += <float>;", "k = list[<int>];", "list[<int>] = 1;",
        "k = map[<text>];", "k = map.c.len;", "let it = <any>; if it {}", "k = <any> + <any>;", "k = <any>.len;", "let it = <any>; for n in it {}",
        "print(<any> == <any>);", "print(<any> < <any>);", "print(<any> in [<any>, <any>]);", "print(-(<any>));", "me.can_step(<any>);",
        "if <bool> { throw <any>; }", "cell.has(\"wal\");", "missing(<int>);", "me.missing = 1;", "LIST.push(1);", "N = 2;",
        "GRID[0].push(1);", "MAP.a = 2;", "print(constant_list().pop());", "LIST.map(|n| WAYS.some(|way| WAYS.len > n));", "list += N; list.sort(); list[0] = 1; list[-1] = 1;", "grid += GRID; grid.pop().push(1);", "push(list, <int>);", "list += N; list[-1] = 1;", "grid += GRID; grid[-1].push(1);", "list.filter(|n| list.len > n);",
        "list.map(|n| { list = []; n });", "cell.around.some(|other| { cell = other; false });", "list.filter(|a, b, c| true);",
        "list.min_by(|a, b| a);", "list.sort(|a, b| <any>);", "list.dedup(|a, b| <any>);", "map.filter(|key, value| true);",
        "let f = || cell.x + <int>; cell = <cell>; k = f.call();", "let f = |n| n + k; let k = 5; print(<list>.map(|n| f.call(<int>)));",
        "let f = |n| list.len; list.map(f);", "let f = || [1]; f.call().map(|n| f.call());", "let f = |n| n; f.call();",
        "let f = || 1; f = || 2; k = call(f);", "k = lst.len;", "lst = 1;", "[].map(|n| lst);", "missing();", "LIST.map(deep);",
        "LIST.for_each(|| this += 1);", "LIST.retain(|n| true);", "grid.for_each(|| this.map(|n| this));", "list.drain(|n| <bool>);",
         "k = list.total();", "k = adder(n).call(1);",
        "list = <list>.map(adder(k));", "let f = #{ len: adder(1) }; k = f.len(2);", "text[0] = 'x';", "k[0] = true;",
        "game.items.push(game.items);", "game.items.push(<any>);", "game.items.map(|n| game.items.push(1));", "game.count += 1;",
        "me.speed.to_debug();", "me.remove();", "print(switch <any> { 1 => 1, 'c' => 2, 0.5 => 3, () => 4 });",
        r#"switch way { "upp" => 1 }"#, "for n in 0..16 + <int> % 3 { text += text + \"x\"; }",
        "for n in 0..14 + <int> % 4 { list += list + [1]; } list = [];", "for n in 0..14 + <int> % 4 { grid = [grid, grid]; } grid = [[], []];",
        "for n in 0..4090 + <int> % 9 { map[`${n}`] = n; } map = MAP;", "k = deep(250 + <int> % 9);",
        "k = deep_in_closures(80 + <int> % 9);", "k = super::missing(1);",
    ]),
];

const HELPERS: &str = r#"
fn nothing(n) {}
fn pair(n) { [n, 2] }
fn constant_list() { LIST }
fn hunters(game) { game.kinds.filter(|kind| !kind.is_tile) }
fn total() { this.reduce(|sum, n| sum + n, 0) }
fn adder(n) { |k| k + n }
fn deep(n) { if n > 0 { deep(n - 1) + 1 } else { 0 } }
fn deep_in_closures(n) { if n > 0 { [n].map(|n| deep_in_closures(n - 1))[0] } else { 0 } }
fn pure(n, way) { let list = [n, way.dx]; list.push(n % 3); list.reduce(|sum, n| sum + n, 0) }
"#;

const READER_FUNCTIONS: usize = 3;
const MAX_DEPTH: usize = 4;

/// A game's script, and that of a mod on top of it.
pub struct TestScripts {
    pub base: String,
    pub layer: String,
}

pub fn random_scripts(seed: u64) -> TestScripts {
    let mut generator = Generator { random: Random::new(seed), calls: Vec::new(), may_change: false };
    let mut base = format!("{CONSTANTS}{HELPERS}");
    let mut layer = String::new();
    for number in 0..READER_FUNCTIONS {
        let name = format!("reader_{number}");
        generator.define(&name, "me, game, n", "<int>", &mut base, &mut layer);
        generator.calls.push(format!("{name}(me, game, <int>)"));
        generator.calls.push(format!("{name}(me, game, 1)"));
    }
    let choice = "if <bool> { act(\"react\", <list>) } else if <bool> { <way> }";
    generator.define("decide", "me, game", choice, &mut base, &mut layer);
    generator.may_change = true;
    generator.define("react", "me, game, list", "<change>", &mut base, &mut layer);
    generator.define("react", "me, game", "<change>", &mut base, &mut layer);
    generator.define("end_tick", "game", "print([n, k, list, grid, map, text, x]);", &mut base, &mut layer);
    TestScripts { base, layer }
}

/// Three scripts for each production, each paired with its one generated line.
pub fn one_per_production() -> impl Iterator<Item = (String, TestScripts)> {
    let mut generator = Generator { random: Random::new(0), calls: Vec::new(), may_change: true };
    let all = GRAMMAR.iter().filter(|(name, ..)| *name != "jump");
    let all =
        all.flat_map(|&(name, plain, nested)| plain.iter().chain(nested).flat_map(move |&text| [(name, text); 3]));
    all.map(move |(name, production)| {
        let is_statement = ["statement", "change", "trouble"].contains(&name);
        let template = if is_statement { production.to_owned() } else { format!("print({production});") };
        let line = generator.expand(&template, 0);
        let start = format!("let me = game.first(\"a\"); let n = 1; {VARIABLES}");
        let end = "print([n, k, list, grid, map, text, x]);";
        let base = format!("{CONSTANTS}{HELPERS} fn decide(me, game) {{}} fn react(me, game) {{}}");
        (line.clone(), TestScripts { base, layer: format!("fn end_tick(game) {{ {start}\n{line}\n{end} }}") })
    })
}

/// A script with an endless loop: in a decision for an even seed, or else in a hook. It is too slow for the grammar.
pub fn endless_loop(seed: u64) -> TestScripts {
    let mut generator = Generator { random: Random::new(seed), calls: Vec::new(), may_change: false };
    let header = ["decide(me, game) {", "end_tick(game) { let me = game.first(\"a\");"][seed as usize % 2];
    let body = generator.expand("let n = 0; loop { n += 1; k = n % 7; if n % 1000000 == 0 { print(<int>); } }", 1);
    let base = format!("{CONSTANTS}{HELPERS} fn decide(me, game) {{}}");
    TestScripts { base, layer: format!("fn {header} {VARIABLES} {body} }}") }
}

struct Generator {
    random: Random,
    /// Calls of the functions that have been generated so far. Only these are used, so no function calls itself.
    calls: Vec<String>,
    /// Whether the function that is being generated is a hook, which may change the game.
    may_change: bool,
}

impl Generator {
    /// Adds a function to the `base` script. One time in three, the mod's `layer` also extends it through `super::`.
    fn define(&mut self, name: &str, parameters: &str, ending: &str, base: &mut String, layer: &mut String) {
        base.push_str(&self.function(name, parameters, ending));
        if self.random.below(3) == 0 {
            let ending = format!("let result = super::{name}({parameters}); <statement> result");
            layer.push_str(&self.function(name, parameters, &ending));
        }
    }

    fn function(&mut self, name: &str, parameters: &str, ending: &str) -> String {
        let me = if parameters.starts_with("me") { "" } else { "let me = game.first(\"a\");" };
        let n = if parameters.ends_with('n') { "" } else { "let n = 1;" };
        let statements = "<statement>\n".repeat(self.random.below(4) as usize);
        let body = self.expand(&(statements + ending), MAX_DEPTH);
        // A decision must not return a number.
        let body = if name == "decide" { body.replace("{ return ", "{ k = ") } else { body };
        format!("fn {name}({parameters}) {{\n{me} {n} {VARIABLES}\n{body}\n}}\n")
    }

    fn expand(&mut self, template: &str, depth: usize) -> String {
        let mut text = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('<') {
            text.push_str(before);
            rest = after;
            match after.split_once('>').filter(|(name, _)| *name == "call" || productions(name).is_some()) {
                Some((name, after)) => {
                    let production = self.choose(name, depth);
                    text.push_str(&self.expand(&production, depth.saturating_sub(1)));
                    rest = after;
                }
                None => text.push('<'),
            }
        }
        text + rest
    }

    fn choose(&mut self, name: &str, depth: usize) -> String {
        let name = match name {
            "call" if !self.calls.is_empty() => {
                return self.calls[self.random.below(self.calls.len() as u64) as usize].clone();
            }
            "call" => "int",
            "change" if !self.may_change => "statement",
            "statement" if depth > 0 && self.random.below(25) == 0 => "trouble",
            name => name,
        };
        let (plain, nested) = productions(name).unwrap();
        let is_plain = nested.is_empty() || (!plain.is_empty() && (depth == 0 || self.random.below(5) == 0));
        let choices = if is_plain { plain } else { nested };
        choices[self.random.below(choices.len() as u64) as usize].to_owned()
    }
}

fn productions(name: &str) -> Option<(&'static [&'static str], &'static [&'static str])> {
    GRAMMAR.iter().find(|(symbol, ..)| *symbol == name).map(|&(_, plain, nested)| (plain, nested))
}
