//! Compares the solver's state keys with hashes of the whole state, on generated games.
//!
//! In each game the two buttons change some parts of the state, and the win depends on one of those parts. A state key
//! that wrongly leaves that part out merges positions that differ, and so misses the shortest win.

use std::collections::HashSet;

use super::{SHORTEST, solve_within, start};
use crate::game::{Game, PossibleInputs};
use crate::search::result::Verdict;
use crate::testing::toy;
use crate::world::{Outcome, Random};

const GAMES: u64 = 600;
const MAX_TURNS: u64 = 6;
/// Enough trials for every sequence of `MAX_TURNS` presses twice, as a search that restarts with ids may need.
const MAX_TRIALS: u64 = 400;

/// A part of the state: statements that change it, and expressions that give a number from it.
struct StatePart {
    changes: &'static [&'static str],
    reads: &'static [&'static str],
}

const PARTS: &[StatePart] = &[
    StatePart { changes: &["game.count += 1;", "game.count = 2;", "game.count %= 2;"], reads: &["game.count"] },
    StatePart { changes: &["a.n += 1;", "a.n = 3;"], reads: &["hero(game).n", r#"game.all("a")[0].n"#] },
    StatePart { changes: &[r#"game.log += "x";"#], reads: &["game.log.len", "game.log.len()"] },
    StatePart { changes: &["game.list.push(1);", "game.list += [1, 2];"], reads: &["game.list.len"] },
    StatePart { changes: &["game.table.x += 1;", r#"game.table["x"] += 2;"#], reads: &["game.table.x"] },
    StatePart {
        changes: &["let cell = a.cell; cell.heat += 1;", r#"game.board.area.add("heat", 1);"#],
        reads: &["hero(game).cell.heat", r#"game.board.row(1).sum("he" + "at") / 2"#],
    },
    StatePart { changes: &[""], reads: &["game.tick"] },
    StatePart {
        changes: &["let b = fresh(game);"],
        reads: &[
            "fresh(game).id",
            "id_in(`${fresh(game)}`)",
            "id_in(fresh(game).to_string())",
            "id_in(to_debug(fresh(game)))",
            r#"id_in("" + fresh(game))"#,
            "id_in(`${[fresh(game)]}`)",
            "id_in(`${#{ it: fresh(game) }}`)",
            "id_in(label(fresh(game)))",
        ],
    },
    StatePart {
        changes: &["let drawn = game.random(2);", "let drawn = game.chance(0.5);"],
        reads: &["game.random(4)", "game.pick([0, 0, 0, 0, 2, 3])"],
    },
    StatePart {
        changes: &[
            r#"if game.time_left("ring") == () { game.start_timer("ring", 5); }"#,
            r#"game.start_timer("ring", 4); game.pause_timer("ring");"#,
            r#"game.resume_timer("ring");"#,
        ],
        reads: &[r#"game.time_left("ring") ?? 0"#],
    },
    StatePart {
        changes: &[r#"if a.time_left("buzz") == () { a.start_timer("buzz", 2); }"#, r#"a.stop_timer("buzz");"#],
        reads: &["2 * game.buzzes"],
    },
    StatePart {
        changes: &["a.heading = RIGHT;", "a.heading = DOWN;", "let has_moved = a.step(DOWN);"],
        reads: &["WAYS.index_of(hero(game).heading ?? LEFT)"],
    },
    StatePart {
        changes: &["rehome(game, 1);", "rehome(game, 2);", "rehome(game, 3);"],
        reads: &[
            "hero(game).home.x",
            "x_after(game, |it| it.reset())",
            r#"x_after(game, Fn("res" + "et"))"#,
            r#"x_after(game, |it| [it].map(Fn("res" + "et")))"#,
        ],
    },
    StatePart { changes: &["a.speed = 2;", "a.speed = 3;"], reads: &["hero(game).speed.round()"] },
    StatePart { changes: &["game.load_level(1);"], reads: &["game.board.number - 1"] },
    StatePart { changes: &[r#"game.create("b", a).bench();"#], reads: &[r#"game.benched("b").len"#] },
    StatePart {
        changes: &[r#"let b = game.first("b"); let twin = game.create("b", b); b.remove();"#],
        reads: &[r#"game.first("b").cell.x"#],
    },
    StatePart {
        changes: &[r#"game.kept = game.first("b");"#, r#"game.kept = game.all("b")[1];"#],
        reads: &["if game.kept?.in_play == true { game.kept.cell.x } else { 0 }"],
    },
    StatePart {
        changes: &[r#"game.offer("", ["no", "yes"], "pick");"#, r#"game.offer("", ["no", "yes"], "pick_twice");"#],
        reads: &["game.picks"],
    },
    StatePart {
        changes: &["let has_moved = a.step(RIGHT);", "let has_moved = a.step(LEFT);"],
        reads: &["hero(game).cell.x"],
    },
];

/// Bodies of a function that gives the value of the expression `READ`.
const SYNTAX: &[&str] = &[
    "READ",
    "return READ;",
    "let n = READ; n",
    "let n = 0; n += READ; n",
    "let table = #{ n: 0 }; table.n = READ; table.n",
    "let list = [0]; list[0] = READ; list[0]",
    "[0, READ][1]",
    "(#{ n: READ }).n",
    "`${READ}`.parse_int()",
    "max(-1, READ)",
    "-(-(READ))",
    "() ?? (READ)",
    "if true { READ } else { 0 }",
    "if false { 0 } else { READ }",
    "[0].map(|it| READ)[0]",
    "let read = || READ; read.call()",
    "let found = 0; for n in [READ] { found = n; } found",
    "let found = (); while found == () { found = READ; } found",
    "let found = 0; do { found = READ; } until true; found",
    "loop { break READ; }",
    "for n in 0..1 { break READ; }",
    "(-1).max(READ)",
    "let list = []; list.push(READ); list[0]",
    "[[0]][0].reduce(|sum, it| sum + it, READ)",
    "switch 1 { 1 => READ, _ => 0 }",
    "switch 1 { 0 => 0, _ => READ }",
    "switch 1 { 0..5 => READ, _ => 0 }",
    "switch 1 { 1 if READ % 4 == 2 => 2, 1 if READ % 4 == 3 => 3, _ => 0 }",
    "switch READ { 2 => 2, 3 => 3, _ => 0 }",
];

/// Statements through which a press leads to a call of `judge`, each with the functions that it needs.
const ROUTES: &[(&str, &str)] = &[
    ("judge(game);", ""),
    (r#"if game.pressed("stop") { judge(game); }"#, ""),
    ("", "fn end_tick(game) { judge(game); }"),
    (r#"game.again("judge");"#, ""),
    (r#"game.start_timer("judge", 0);"#, ""),
    (r#"Fn("ju" + "dge").call(game);"#, ""),
    (r#"game.again("ju" + "dge");"#, ""),
    (r#"game.start_timer("ju" + "dge", 0);"#, ""),
    (r#"let results = [game].map(Fn("ju" + "dge"));"#, ""),
    ("", r#"fn decide(me, game) { act("judge_for") } fn judge_for(me, game) { judge(game); }"#),
];

/// The ruleset's patch. Its HUD also calls `judge`, which must not be mistaken for a function that only draws.
const PATCH: &str = r#"
    on_press: "press",
    variables: (list: [], table: (x: 0), kept: (), buzzes: 0, picks: 0),
    cell_variables: (heat: 0),
    hud: { "line": (from: "judge") },
"#;

const HELPERS: &str = r##"
    fn hero(game) { game.first("a") }
    fn fresh(game) { let b = game.create("b", game.cell(0, 0)); b.remove(); b }
    fn label(entity) { `${entity}` }
    fn id_in(text) { [9, 8, 7, 6, 5, 4, 3].find(|n| text.contains("#" + n)) ?? 0 }
    fn ring(game) {}
    fn buzz(me, game) { game.buzzes = 1; }
    fn pick(game, index) { game.picks += index; }
    fn pick_twice(game, index) { game.picks += 2 * index; }
    fn rehome(game, x) { let old = hero(game); game.create("a", game.cell(x, 0)).place(old); old.remove(); }
    fn x_after(game, change) {
        let a = hero(game);
        let cell = a.cell;
        change.call(a);
        let x = a.cell.x;
        a.place(cell);
        x
    }
"##;

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    &items[random.below(items.len() as u64) as usize]
}

fn generate_script(seed: u64) -> String {
    let random = &mut Random::new(seed);
    let reads: Vec<_> = PARTS.iter().flat_map(|part| part.reads.iter().map(move |read| (part, read))).collect();
    let (decisive, read) = reads[seed as usize % reads.len()];
    let [go, stop] = [(); 2].map(|()| {
        let other = pick(random, PARTS);
        let mut changes = String::new();
        for (part, one_in) in [(decisive, 4), (other, 2)] {
            if random.below(one_in) > 0 {
                changes += &format!("{{ let a = hero(game); {} }} ", pick(random, part.changes));
            }
        }
        changes
    });
    let change = format!(r#"if game.pressed("go") {{ {go}}} else {{ {stop}}}"#);
    let (route, functions) = pick(random, ROUTES);
    let press = if random.below(2) == 0 { format!("{route} {change}") } else { format!("{change} {route}") };
    let value = pick(random, SYNTAX).replace("READ", &format!("({read})"));
    let target = 2 + random.below(2);
    let decide = if functions.contains("fn decide") { "" } else { "fn decide(me, game) {}" };
    format!(
        "fn press(game) {{ {press} }}
        fn judge(game) {{ if value(game) % 4 == {target} {{ game.win(\"\"); }} }}
        fn value(game) {{ {value} }}
        {functions} {decide}"
    )
}

/// Searches breadth first up to `MAX_TURNS`, and tells positions apart by the hash of the whole state.
fn min_turns(start: &Game, script: &str) -> Option<u64> {
    let mut game = Game::resume(start.compiled(), start.state().clone());
    let mut visited = HashSet::new();
    let mut states = vec![start.state().clone()];
    for turns in 1..=MAX_TURNS {
        for state in std::mem::take(&mut states) {
            game.restore(&state);
            let inputs: Vec<_> = (0..).map_while(|number| PossibleInputs(&game).get(number)).collect();
            for input in inputs {
                game.restore(&state);
                game.tick(input).result.unwrap_or_else(|error| panic!("{}\n{script}", error.render(120)));
                if game.state().outcome() == Outcome::Won {
                    return Some(turns);
                }
                if visited.insert(game.hash()) {
                    states.push(game.state().clone());
                }
            }
        }
    }
    None
}

#[test]
fn pruned_keys_give_the_same_answers_as_keys_of_the_whole_state() {
    let (mut long_wins, mut proofs) = (0, 0);
    let mut disagreements = Vec::new();
    for seed in 0..GAMES {
        let script = generate_script(seed);
        // The hero is the youngest entity, so that replacing it changes nothing but its id and its home.
        let scratch = toy("turns", "..bb a...", PATCH, &format!("{script}{HELPERS}"));
        let game = start(&scratch.load_options("toy"));
        // The solver goes first, since the other search would reveal to the shared runtime that ids are read.
        let result = solve_within(&game, SHORTEST, MAX_TRIALS);
        let expected = min_turns(&game, &script);
        let found = match result.verdict {
            Verdict::Solved { is_shortest: true } => Some(result.inputs.ticks()).filter(|&turns| turns <= MAX_TURNS),
            Verdict::Unsolvable | Verdict::GaveUp(_) => None,
            _ => panic!("{:?}\n{script}", result.verdict),
        };
        if found != expected {
            disagreements.push(format!("seed {seed}: expected {expected:?} turns, found {found:?}\n{script}"));
        }
        long_wins += u64::from(expected > Some(1));
        proofs += u64::from(result.verdict == Verdict::Unsolvable);
    }
    assert!(disagreements.is_empty(), "{} games:\n{}", disagreements.len(), disagreements.join("\n"));
    assert!(long_wins > GAMES / 3 && proofs > GAMES / 20, "{long_wins} wins of several turns, {proofs} proofs");
}
