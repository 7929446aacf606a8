//! Scripts that cannot simply be reused, against another Gridling and against their own size.

use std::path::Path;
use std::time::Instant;

use crate::measuring::{moves_a_second, number, report, side_by_side, simulate};
use crate::workspace::{GRIDLING, Ran, Workspace, files_under};

/// Mods of Penguin Hunt, each with what its fish do in place of the usual.
const FISH: [(&str, &str); 3] = [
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
    for (name, body) in FISH {
        write(name, &format!(r#"if me.is_a("fish") {{ {body} }} else {{ super::decide(me, game) }}"#));
    }
    write("doze", "if game.random(100) >= 5 { super::decide(me, game) }");
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/mods");
    for file in ["wolves", "life"].iter().flat_map(|name| files_under(&released.join(name))) {
        workspace.write(file.strip_prefix(&released).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
    }
}

pub fn against_baseline(workspace: &Workspace) {
    let Ok(baseline) = std::env::var("GRIDLING_BASELINE") else {
        return println!("NOT COMPARED  scripts: GRIDLING_BASELINE names no other Gridling");
    };
    let baseline = std::path::absolute(baseline).unwrap();
    write_mods(workspace);
    for (work, options, unit, target) in [
        ("Penguin Hunt with --no-reuse", "antarctic --no-reuse --games 5 --ticks 100", "moves", 50.0),
        ("Fish that flee", "antarctic --mod flee --games 5 --ticks 100", "moves", 25.0),
        ("Fish that follow", "antarctic --mod follow --games 5 --ticks 100", "moves", 25.0),
        ("Waka Waka with `sensible`", "waka --bot sensible --games 10", "ticks", 5.0),
        ("Blast with `rival`", "blast --bot rival --games 5", "ticks", 5.0),
        ("Sokoban", "sokoban --games 200 --ticks 1000", "ticks", 5.0),
        ("The wolves mod", "wolves --mod wolves --games 1 --ticks 1000", "ticks", 5.0),
        ("The life mod", "life --mod life --games 1 --ticks 300", "ticks", 5.0),
    ] {
        let microseconds = |program: &Path| {
            let line = format!("simulate {options} --threads 1 --json");
            let totals = Ran::of(workspace.command(program).args(line.split(' '))).json();
            1e6 * number(&totals, "seconds") / number(&totals, unit)
        };
        let (ours, theirs) = side_by_side(|| microseconds(Path::new(GRIDLING)), || microseconds(&baseline));
        let figure = format!("{ours:.2} against {theirs:.1} µs for each of its {unit}, {:.1}x", theirs / ours);
        report(&format!("{work}, against the baseline"), figure, &format!("{target}x"), theirs >= target * ours);
    }
}

pub fn random_draws(workspace: &Workspace) {
    write_mods(workspace);
    let speed = |mods: &str| {
        moves_a_second(&simulate(workspace, &format!("antarctic{mods} --games 200 --ticks 100 --threads 1")))
    };
    for name in ["wander", "doze"] {
        let (usual, drawing) = side_by_side(|| speed(""), || speed(&format!(" --mod {name}")));
        let work = format!("Animals that {name} at random, cost per move against the default game");
        report(&work, format!("{:.2}x", usual / drawing), "3x", usual <= 3.0 * drawing);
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

pub fn runaways(workspace: &Workspace) {
    let seconds_until_stopped = |body: &str| {
        write_plain_game(workspace, &format!("fn end_tick(game) {{ {body} }}"));
        let began = Instant::now();
        workspace.run("run plain --mod m --bot random --ticks 1").says(1, &["limit", "plain.rhai:"]);
        began.elapsed().as_secs_f64()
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
