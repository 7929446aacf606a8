//! The speed of scripts: workloads that the decision cache cannot simply answer, how costs grow with size, and how soon
//! an endless loop is stopped.

use std::path::Path;
use std::time::Instant;

use crate::measurement::{RUNS, median, moves_a_second, number, report, report_without_target, side_by_side, simulate};
use crate::workspace::{Workspace, files_under};

/// Mods of Penguin Hunt: the name of each, and the script that replaces its fish's decision.
const FISH_MODS: [(&str, &str); 3] = [
    ("wander", "game.pick(WAYS.filter(|way| may_enter(me, way, game)))"),
    (
        "flee",
        r#"let threat = me.cell.nearest(game.all("whale"));
        WAYS.filter(|way| may_enter(me, way, game)).max_by(|way| me.cell.next(way).steps_to(threat))"#,
    ),
    (
        "follow",
        r#"let way = me.way_to("player");
        if way != () && may_enter(me, way, game) { way } else { super::decide(me, game) }"#,
    ),
];

fn write_mods(workspace: &Workspace) {
    let write = |name: &str, body: &str| {
        workspace.write(&format!("{name}/scripts/antarctic/{name}.rhai"), format!("fn decide(me, game) {{ {body} }}"))
    };
    for (name, body) in FISH_MODS {
        write(name, &format!(r#"if me.is_a("fish") {{ {body} }} else {{ super::decide(me, game) }}"#));
    }
    write("doze", "if game.random(100) >= 5 { super::decide(me, game) }");
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/mods");
    for file in ["wolves", "life"].iter().flat_map(|name| files_under(&released.join(name))) {
        workspace.write(file.strip_prefix(&released).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    // The life mod has the name of a bundled game, so it needs an id to be a separate game.
    let ruleset = "life/rulesets/life.ron";
    workspace.write(ruleset, workspace.read(ruleset).replacen('(', r#"(id: "my-life","#, 1));
}

/// Measures the cost of a move or a tick in games that spend most of their time in scripts.
pub fn workloads(workspace: &Workspace) {
    write_mods(workspace);
    for (work, options, unit) in [
        ("Penguin Hunt with --no-reuse", "antarctic --no-reuse --games 5 --ticks 100", "move"),
        ("Fish that flee", "antarctic --mod flee --games 5 --ticks 100", "move"),
        ("Fish that follow", "antarctic --mod follow --games 5 --ticks 100", "move"),
        ("Waka Waka with `sensible`", "waka --bot sensible --games 10", "tick"),
        ("Blast with `rival`", "blast --bot rival --games 5", "tick"),
        ("Sokoban", "sokoban --games 200 --ticks 1000", "tick"),
        ("The wolves mod", "wolves --mod wolves --games 1 --ticks 1000", "tick"),
        ("The life mod", "life --mod life --games 1 --ticks 300", "tick"),
    ] {
        let microseconds = |_| {
            let totals = simulate(workspace, &format!("{options} --threads 1"));
            1e6 * number(&totals, "seconds") / number(&totals, &format!("{unit}s"))
        };
        report_without_target(work, format!("{:.2} µs a {unit}", median((0..RUNS).map(microseconds).collect())));
    }
}

/// Measures how much slower Penguin Hunt gets when its decisions draw random numbers.
pub fn random_draws(workspace: &Workspace) {
    write_mods(workspace);
    let speed = |mods: &str| {
        moves_a_second(&simulate(workspace, &format!("antarctic{mods} --games 200 --ticks 100 --threads 1")))
    };
    for name in ["wander", "doze"] {
        let (usual, with_draws) = side_by_side(|| speed(""), || speed(&format!(" --mod {name}")));
        let work = format!("Animals that {name} at random, cost per move against the default game");
        report(&work, format!("{:.2}x", usual / with_draws), "3x", usual <= 3.0 * with_draws);
    }
}

const PLAIN_RULESET: &str = r#"(
    clock: "turns", board: (width: 40, height: 40), settings: { "n": (default: 1) }, layers: { "things": 0 },
    kinds: { "one": (layer: "things", decide: "sway"), "other": (like: "one") }, actions: { "go": (keys: "G") },
)"#;

fn write_plain_game(workspace: &Workspace, script: &str) {
    workspace.write("m/rulesets/plain.ron", PLAIN_RULESET);
    let sway = "fn sway(me, game) { if game.tick % 2 == 0 { LEFT } else { RIGHT } }";
    workspace.write("m/scripts/plain/plain.rhai", format!("{sway} {script}"));
}

/// Checks that four times the work takes about four times as long, and not sixteen times.
pub fn linear_costs(workspace: &Workspace) {
    for (work, script) in [
        (
            "entities in one cell",
            r#"fn start(game) { for i in 0..game.settings.n { game.create(["one", "other"][i % 2], game.cell(1, 1)); } }"#,
        ),
        (
            "items pushed on an array",
            "fn end_tick(game) { let all = []; for i in 0..game.settings.n { all.push(i); } all.len }",
        ),
    ] {
        write_plain_game(workspace, script);
        let seconds = |n: usize| {
            move || number(&simulate(workspace, &format!("plain --mod m --set n={n} --games 1 --ticks 40")), "seconds")
        };
        let (few, many) = side_by_side(seconds(15_000), seconds(60_000));
        report(&format!("Four times the {work}"), format!("{:.1}x the time", many / few), "5x", many <= 5.0 * few);
    }
}

pub fn endless_loops(workspace: &Workspace) {
    let seconds_until_stopped = |body: &str| {
        write_plain_game(workspace, &format!("fn end_tick(game) {{ {body} }}"));
        let started = Instant::now();
        workspace.run("run plain --mod m --bot random --ticks 1").says(1, &["limit", "plain.rhai:"]);
        started.elapsed().as_secs_f64()
    };
    let bodies = [
        "loop {}",
        "loop { WAYS.filter(|way| game.cell(1, 1).next(way).on_board); }",
        "let f = |n| n + 1; loop { f.call(1); }",
        r#"let text = ""; text.pad(60000, "x"); loop { text.to_upper(); }"#,
        "let all = []; all.pad(60000, 0); loop { let copy = all; copy.push(1); }",
        "loop { game.board.area.connected_to(game.cell(0, 0)); }",
    ];
    let slowest = bodies.map(seconds_until_stopped).into_iter().fold(0.0, f64::max);
    report(
        &format!("Stopping an endless loop, slowest of {}", bodies.len()),
        format!("{slowest:.2} s"),
        "2 s",
        slowest <= 2.0,
    );
}
