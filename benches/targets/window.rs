//! The real window under Xvfb: frames, reloading and rewinding.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::desktop::Desktop;
use crate::measurement::{RUNS, growth, median, memory, number, report, side_by_side, simulate};
use crate::workspace::Workspace;

pub fn frames(workspace: &Workspace) {
    let desktop = Desktop::new(workspace);
    for game in ["waka", "antarctic"] {
        let window = desktop.open(&format!("play {game} --bot sensible --stats"));
        std::thread::sleep(Duration::from_secs(30));
        let stats: Value = serde_json::from_str(&window.close()).unwrap();
        let [p99, max, rate, paint] =
            ["work_p99_ms", "work_max_ms", "frames_per_second", "paint_mean_ms"].map(|key| number(&stats, key));
        let figure = format!(
            "99th percentile {p99:.2} ms, longest {max:.1} ms; {rate:.1} frames a second, painting {paint:.1} ms"
        );
        report(&format!("Work per frame, {game}"), figure, "2 ms and 16 ms", p99 < 2.0 && max <= 16.0);
    }
}

/// Measures stepping, drawing, painting and uploading together. The last case is Penguin Hunt at its worst: a mod
/// animates the water in every frame, and shakes and flashes the board in every turn.
pub fn frames_on_a_large_screen(workspace: &Workspace) {
    let storm =
        r#"(window: (backdrop: (every: 1)), events: { "wave": (effect: (shake: 3, flash: "white", lasts: 30)) })"#;
    workspace.write("storm/rulesets/antarctic.patch.ron", storm);
    let script = r#"fn end_tick(game) { super::end_tick(game); game.emit("wave"); }"#;
    workspace.write("storm/scripts/antarctic/storm.rhai", script);
    workspace.write("data/settings.json", r#"{"window": {"size": [2560, 1440], "sizes": {"waka": [2560, 1440]}}}"#);
    let desktop = Desktop::with_screen(workspace, "2600x1480");
    for game in ["waka", "antarctic", "antarctic --mod storm"] {
        let window = desktop.open(&format!("play {game} --bot sensible --stats"));
        assert_eq!(window.size(), (2560, 1440));
        std::thread::sleep(Duration::from_secs(45));
        let stats: Value = serde_json::from_str(&window.close()).unwrap();
        let [p99, max, paint, rate] =
            ["frame_p99_ms", "frame_max_ms", "paint_mean_ms", "frames_per_second"].map(|key| number(&stats, key));
        let figure = format!(
            "99th percentile {p99:.2} ms, longest {max:.1} ms; {rate:.1} frames a second, painting {paint:.2} ms"
        );
        report(&format!("Update and drawing at 2560 by 1440, {game}"), figure, "8 ms", p99 < 8.0);
    }
}

/// Checks that a picture that stays the same is not presented again. A short run shows how many presents opening takes.
pub fn idle(workspace: &Workspace) {
    let desktop = Desktop::new(workspace);
    for game in ["sokoban", "mines"] {
        let [short, long] = [2, 12].map(|seconds| {
            let window = desktop.open(&format!("play {game} --stats"));
            std::thread::sleep(Duration::from_secs(seconds));
            serde_json::from_str::<Value>(&window.close()).unwrap()
        });
        let [frames, presents] = ["frames", "presents"].map(|key| number(&long, key) - number(&short, key));
        // The system may ask for one picture more in one run than in the other.
        report(
            &format!("Ten idle seconds, {game}"),
            format!("{presents} presents in {frames} frames"),
            "0",
            presents <= 1.0,
        );
    }
}

/// Checks that a frame's cost depends on the size of the view and not of the board. The hero keeps walking, so the view
/// scrolls and every frame is painted anew.
pub fn large_board_in_a_view(workspace: &Workspace) {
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

pub fn life(workspace: &Workspace) {
    let rate = |totals: Value| number(&totals, "ticks") / number(&totals, "seconds");
    workspace.write("m/scripts/life/bots/idle.rhai", "fn choose_action(me, game) {}");
    let options = "life --preset vast --mod m --bot idle --games 1 --ticks 600";
    let headless = median((0..RUNS).map(|_| rate(simulate(workspace, options))).collect());
    let desktop = Desktop::new(workspace);
    let window = desktop.open("play life --preset vast --stats");
    std::thread::sleep(Duration::from_secs(20));
    let stats: Value = serde_json::from_str(&window.close()).unwrap();
    let [in_window, frames] = ["ticks_per_second", "frames_per_second"].map(|key| number(&stats, key));
    let figure = format!("{in_window:.1} in the window, at {frames:.0} frames a second; {headless:.0} without one");
    report("Generations a second of Life on 256 by 256", figure, "60", in_window >= 59.5);
}

/// Measures the time from saving a file to seeing the change, and the memory over many reloads. Each save changes the
/// background colour, so a screenshot shows when it has taken effect.
pub fn reloads(workspace: &Workspace) {
    let save = |number: usize| {
        workspace
            .write("m/rulesets/waka.patch.ron", format!("(window: (background: \"#0000{:02x}\"))", 40 * (number % 4)))
    };
    save(0);
    let desktop = Desktop::new(workspace);
    let window = desktop.open("play waka --mod m --bot random");
    let (mut slowest, mut samples) = (Duration::ZERO, Vec::new());
    for number in 1..=1000 {
        let started = Instant::now();
        save(number);
        window.wait_for("the reload", |window| {
            usize::from(window.screenshot().at(1, 1)[2]).abs_diff(40 * (number % 4)) < 5
        });
        slowest = slowest.max(started.elapsed());
        samples.extend(memory(window.process_id(), "VmRSS:"));
    }
    window.close();
    let (warm, increase) = growth(&samples);
    report(
        "From save to screen, slowest of 1,000",
        format!("{} ms", slowest.as_millis()),
        "250 ms",
        slowest.as_millis() <= 250,
    );
    report("Memory over 1,000 reloads", format!("{increase:+.1} MiB from {warm:.0}"), "5 MiB", increase <= 5.0);
}

pub fn rewind(workspace: &Workspace) {
    workspace.run("run waka --set lives=1000000 --bot random --ticks 216000 --record hour.json").succeeds();
    let desktop = Desktop::new(workspace);
    let window = desktop.open("replay hour.json --watch --stats");
    window.send("key --delay 2500 End End");
    // At the end of the replay, the timeline is the lowest long line of the game's accent colour.
    let (y, columns) = window.screenshot().lines_of([0xff, 0xd5, 0x2e], 200).pop().expect("the timeline");
    for x in (0..64).rev().map(|jump| columns.start + jump * columns.len() / 64) {
        window.send(&format!("mousemove {x} {y} click 1"));
    }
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

/// Measures rewinding in a game whose ticks each take longer than a frame, because of a script that only counts.
pub fn costly_rewind(workspace: &Workspace) {
    let script = "fn end_tick(game) { let sum = 0; for n in 0..2000000 { sum += n; } super::end_tick(game); }";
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
