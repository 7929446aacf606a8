//! Measures Gridling against its speed and memory targets. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench` runs it all, and `cargo bench -- WORD` the parts whose names have that word.
//! `GRIDLING_PEER` may hold a shell command that plays Penguin Hunt on another engine, and prints `moves` and `seconds` as JSON.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/command/desktop.rs"]
mod desktop;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/command/workspace.rs"]
mod workspace;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use desktop::Desktop;
use serde_json::Value;
use workspace::{GRIDLING, Ran, Workspace};

const RUNS: usize = 5;
const DEFAULT_HUNT: &str = "antarctic --ticks 100";

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts = [
        ("peer", against_peer as fn(&Workspace)),
        ("threads", threads),
        ("scaling", scaling),
        ("real-time", real_time),
        ("lists", unchanged_lists),
        ("start", start_up),
        ("long-run", long_run),
        ("window-frames", frames),
        ("window-view", large_board_in_a_view),
        ("window-life", life),
        ("window-reloads", reloads),
        ("window-rewind", rewind),
        ("window-rewind-costly", costly_rewind),
    ];
    let has_desktop =
        Command::new("xdotool").arg("version").output().is_ok() && Command::new("Xvfb").arg("-help").output().is_ok();
    for (name, measure) in parts.into_iter().filter(|(name, _)| name.contains(&filter)) {
        if name.starts_with("window") && !has_desktop {
            println!("NOT MEASURED  {name}: it needs Xvfb and xdotool, which test.sh installs");
        } else {
            measure(&Workspace::with(&[]));
        }
    }
}

fn report(work: &str, figure: String, target: &str, is_met: bool) {
    println!("{:13} {work}: {figure} (target: {target})", if is_met { "met" } else { "MISSED" });
}

fn number(json: &Value, key: &str) -> f64 {
    json[key].as_f64().unwrap_or_else(|| panic!("no {key} in {json}"))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn simulate(workspace: &Workspace, options: &str) -> Value {
    workspace.run(&format!("simulate {options} --json")).json()
}

fn moves_a_second(totals: &Value) -> f64 {
    number(totals, "moves") / number(totals, "seconds")
}

/// The medians of two measurements that take turns, so that a busy moment hits both alike.
fn side_by_side(a: impl Fn() -> f64, b: impl Fn() -> f64) -> (f64, f64) {
    let (first, second) = (0..RUNS).map(|_| (a(), b())).unzip();
    (median(first), median(second))
}

/// A field of a Linux process's status, in MiB.
fn memory(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse::<f64>().ok()?
            / 1024.0,
    )
}

/// Samples one memory field while a command runs.
fn watch_memory(workspace: &Workspace, line: &str, field: &str) -> Vec<f64> {
    let mut child = workspace.command(GRIDLING).args(line.split(' ')).stdout(Stdio::null()).spawn().unwrap();
    let mut samples = Vec::new();
    while child.try_wait().unwrap().is_none() {
        samples.extend(memory(child.id(), field));
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(
        child.wait().unwrap().success() && !samples.is_empty(),
        "memory is read from /proc, so this part needs Linux"
    );
    samples
}

fn growth(samples: &[f64]) -> (f64, f64) {
    let warm = &samples[samples.len() / 5..];
    (warm[0], warm.iter().copied().fold(0.0, f64::max) - warm[0])
}

fn against_peer(workspace: &Workspace) {
    let own =
        |options: &str| moves_a_second(&simulate(workspace, &format!("{DEFAULT_HUNT} --threads 1 {options}"))) / 1e6;
    println!("{:13} Penguin Hunt with --no-reuse: {:.3} million moves a second", "", own("--games 3 --no-reuse"));
    let Ok(peer) = std::env::var("GRIDLING_PEER") else {
        let speed = median((0..RUNS).map(|_| own("--games 200")).collect());
        return println!(
            "NOT COMPARED  Penguin Hunt: {speed:.1} million moves a second; GRIDLING_PEER names no other engine"
        );
    };
    let (ours, theirs) = side_by_side(
        || own("--games 200"),
        || moves_a_second(&Ran::of(Command::new("sh").args(["-c", &peer])).json()) / 1e6,
    );
    let figure = format!("{ours:.1} against {theirs:.1} million moves a second, {:.1}x", ours / theirs);
    report("Penguin Hunt, 200 games, one thread, against the peer", figure, "2x", ours >= 2.0 * theirs);
}

fn threads(workspace: &Workspace) {
    let speed = |threads| {
        move || moves_a_second(&simulate(workspace, &format!("{DEFAULT_HUNT} --games 1000 --threads {threads}")))
    };
    let (one, two) = side_by_side(speed(1), speed(2));
    report("Two threads against one, 1,000 games", format!("{:.2}x", two / one), "1.7x", two >= 1.7 * one);
}

fn scaling(workspace: &Workspace) {
    let crowd = |size, times: u32| {
        format!(
            "antarctic --threads 1 --ticks 100 --set size={size} --set whales={} --set seals={} --set fish={}",
            5 * times,
            20 * times,
            500 * times
        )
    };
    let (small, large) = (crowd(41, 1) + " --games 400", crowd(129, 10) + " --games 40");
    let (usual, crowded) =
        side_by_side(|| moves_a_second(&simulate(workspace, &small)), || moves_a_second(&simulate(workspace, &large)));
    report(
        "Ten times the animals and area, cost per move",
        format!("{:.2}x", usual / crowded),
        "1.5x",
        usual <= 1.5 * crowded,
    );
    let [few, many] = [small, large]
        .map(|options| *watch_memory(workspace, &format!("simulate {options}"), "VmHWM:").last().unwrap());
    report(
        "Ten times the animals and area, peak memory",
        format!("{many:.0} against {few:.0} MiB, {:.2}x", many / few),
        "12x",
        many <= 12.0 * few,
    );

    // The same games cut off at two points, so that the difference is warm turns alone.
    let run = |ticks| {
        simulate(
            workspace,
            &format!("{} --games 3", crowd(567, 191).replace("--ticks 100", &format!("--ticks {ticks}"))),
        )
    };
    let turn = |(short, long): (Value, Value)| {
        1000.0 * (number(&long, "seconds") - number(&short, "seconds"))
            / (number(&long, "ticks") - number(&short, "ticks"))
    };
    let milliseconds = median((0..RUNS).map(|_| turn((run(2), run(12)))).collect());
    report("100,000 animals, a warm turn", format!("{milliseconds:.1} ms"), "50 ms", milliseconds <= 50.0);
}

fn real_time(workspace: &Workspace) {
    let factor = |totals: Value| number(&totals, "ticks") / 60.0 / number(&totals, "seconds");
    let factor = median((0..RUNS).map(|_| factor(simulate(workspace, "waka --games 200 --threads 1"))).collect());
    report("Waka Waka without a window", format!("{factor:.0}x real time"), "5,000x", factor >= 5000.0);
}

fn unchanged_lists(workspace: &Workspace) {
    for (name, items) in [("short", 1), ("long", 4000)] {
        let script = format!("fn start(game) {{ super::start(game); game.kept.pad({items}, 0); }}");
        workspace.write(&format!("{name}/rulesets/waka.patch.ron"), "(variables: (kept: []))");
        workspace.write(&format!("{name}/scripts/waka/kept.rhai"), script);
    }
    let seconds =
        |name| move || number(&simulate(workspace, &format!("waka --mod {name} --games 200 --threads 1")), "seconds");
    let (short, long) = side_by_side(seconds("short"), seconds("long"));
    report(
        "Waka Waka with an unchanged list of 4,000 against one of 1",
        format!("{:.2}x", long / short),
        "1.2x",
        long <= 1.2 * short,
    );
}

fn start_up(workspace: &Workspace) {
    let once = |_| {
        let began = Instant::now();
        workspace.run("run waka --ticks 1").quiet();
        began.elapsed().as_secs_f64() * 1000.0
    };
    let milliseconds = median((0..21).map(once).collect());
    report("Starting `gridling run waka --ticks 1`", format!("{milliseconds:.1} ms"), "50 ms", milliseconds < 50.0);
}

fn long_run(workspace: &Workspace) {
    let (warm, more) =
        growth(&watch_memory(workspace, "simulate waka --games 5000 --threads 1 --rows rows.csv", "VmRSS:"));
    let rows = workspace.read("rows.csv");
    let ticks: f64 = rows.lines().filter_map(|row| row.split(',').nth(3)?.parse::<f64>().ok()).sum();
    let work = format!("Memory over {:.1} million ticks in 5,000 games", ticks / 1e6);
    report(&work, format!("{more:+.1} MiB from {warm:.0}"), "5 MiB, over 10 million", more <= 5.0 && ticks >= 1e7);
}

fn frames(workspace: &Workspace) {
    let desktop = Desktop::new(workspace);
    for game in ["waka", "antarctic"] {
        let window = desktop.open(&format!("play {game} --bot sensible --stats"));
        std::thread::sleep(Duration::from_secs(30));
        let stats: Value = serde_json::from_str(&window.close()).unwrap();
        let [p99, most, rate, paint] =
            ["work_p99_ms", "work_max_ms", "frames_per_second", "paint_mean_ms"].map(|key| number(&stats, key));
        let figure = format!(
            "99th percentile {p99:.2} ms, longest {most:.1} ms; {rate:.1} frames a second, painting {paint:.1} ms"
        );
        report(&format!("Work per frame, {game}"), figure, "2 ms and 16 ms", p99 < 2.0 && most <= 16.0);
    }
}

/// A walker among walls and stones, so that the view scrolls and every frame is painted anew.
fn large_board_in_a_view(workspace: &Workspace) {
    let ruleset = r#"(
        clock: "real_time", board: (width: "side", height: "side", wrap_x: true), settings: { "side": (default: 40) },
        layers: { "ground": 0, "things": 1 }, window: (view: (20, 14), follow: "hero", width: 640, height: 496),
        kinds: {
            "hero": (layer: "things", decide: "walk", look: (frames: "common/hero.png")),
            "wall": (tile: true, layer: "ground", look: (frames: "common/wall.png")),
            "stone": (tile: true, layer: "things", look: (frames: "common/ball.png")),
        },
    )"#;
    let script = r#"fn walk(me, game) { RIGHT }
        fn start(game) {
            game.fill("wall", game.board.area);
            game.scatter("stone", game.board.area.len / 10);
            game.create("hero", game.cell(0, 20));
        }"#;
    workspace.write("m/rulesets/wide.ron", ruleset);
    workspace.write("m/scripts/wide/wide.rhai", script);
    let desktop = Desktop::new(workspace);
    let frame = |side: usize| {
        let window = desktop.open(&format!("play wide --mod m --set side={side} --stats"));
        std::thread::sleep(Duration::from_secs(6));
        let stats: Value = serde_json::from_str(&window.close()).unwrap();
        number(&stats, "work_mean_ms") + number(&stats, "paint_mean_ms")
    };
    let (small, large) = side_by_side(|| frame(40), || frame(1000));
    let figure = format!("{large:.2} against {small:.2} ms, {:.2}x", large / small);
    report("A frame on 1,000 by 1,000 cells against 40 by 40, with one view", figure, "1.5x", large <= 1.5 * small);
}

fn life(workspace: &Workspace) {
    let rate = |totals: Value| number(&totals, "ticks") / number(&totals, "seconds");
    workspace.write("m/scripts/life/bots/idle.rhai", "fn choose_action(me, game) {}");
    let options = "life --preset vast --mod m --bot idle --games 1 --ticks 600";
    let unseen = median((0..RUNS).map(|_| rate(simulate(workspace, options))).collect());
    let desktop = Desktop::new(workspace);
    let window = desktop.open("play life --preset vast --stats");
    std::thread::sleep(Duration::from_secs(20));
    let stats: Value = serde_json::from_str(&window.close()).unwrap();
    let [seen, frames] = ["ticks_per_second", "frames_per_second"].map(|key| number(&stats, key));
    let figure = format!("{seen:.1} in the window, at {frames:.0} frames a second; {unseen:.0} without one");
    report("Generations a second of Life on 256 by 256", figure, "60", seen >= 59.5);
}

/// Each save changes the background, so a screenshot tells when it has reached the screen.
fn reloads(workspace: &Workspace) {
    let save = |number: usize| {
        workspace
            .write("m/rulesets/waka.patch.ron", format!("(window: (background: \"#0000{:02x}\"))", 40 * (number % 4)))
    };
    save(0);
    let desktop = Desktop::new(workspace);
    let window = desktop.open("play waka --mod m --bot random");
    let (mut slowest, mut samples) = (Duration::ZERO, Vec::new());
    for number in 1..=1000 {
        let began = Instant::now();
        save(number);
        window
            .until("the reload", |window| usize::from(window.screenshot().at(1, 1)[2]).abs_diff(40 * (number % 4)) < 5);
        slowest = slowest.max(began.elapsed());
        samples.extend(memory(window.process_id(), "VmRSS:"));
    }
    window.close();
    let (warm, more) = growth(&samples);
    report(
        "From save to screen, slowest of 1,000",
        format!("{} ms", slowest.as_millis()),
        "250 ms",
        slowest.as_millis() <= 250,
    );
    report("Memory over 1,000 reloads", format!("{more:+.1} MiB from {warm:.0}"), "5 MiB", more <= 5.0);
}

fn rewind(workspace: &Workspace) {
    workspace.run("run waka --set lives=1000000 --bot random --ticks 216000 --record hour.json").quiet();
    let desktop = Desktop::new(workspace);
    let window = desktop.open("replay hour.json --watch --stats");
    window.send("key --delay 2500 End End");
    (0..448).rev().step_by(7).for_each(|x| _ = window.send(&format!("mousemove {x} 562 click 1")));
    let stats: Value = serde_json::from_str(&window.close()).unwrap();
    let (milliseconds, size) = (number(&stats, "rewind_max_ms"), number(&stats, "history_mib"));
    let figure = format!("slowest of 64 jumps {milliseconds:.1} ms, history {size:.1} MiB");
    report(
        "Rewinding an hour of Waka Waka",
        figure,
        "100 ms and 64 MiB",
        milliseconds > 0.0 && milliseconds <= 100.0 && size < 64.0,
    );
}

/// A script that only counts makes each tick of Waka Waka take longer than a frame.
fn costly_rewind(workspace: &Workspace) {
    let script = "fn end_tick(game) { let sum = 0; for n in 0..200000 { sum += n; } super::end_tick(game); }";
    workspace.write("m/scripts/waka/costly.rhai", script);
    let totals = simulate(workspace, "waka --mod m --games 1 --ticks 100");
    let tick = 1000.0 * number(&totals, "seconds") / number(&totals, "ticks");
    let desktop = Desktop::new(workspace);
    let window = desktop.open("play waka --mod m --set lives=1000 --stats");
    window.send("sleep 15 keydown z sleep 4 keyup z");
    let stats: Value = serde_json::from_str(&window.close()).unwrap();
    let milliseconds = number(&stats, "rewind_max_ms");
    report(
        &format!("Holding rewind in a game whose ticks take {tick:.0} ms, slowest step"),
        format!("{milliseconds:.1} ms"),
        "100 ms",
        milliseconds > 0.0 && milliseconds <= 100.0,
    );
}
