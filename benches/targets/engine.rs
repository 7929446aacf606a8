//! The engine without a window: its speed beside another engine, on two threads and on large boards, and its memory.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::measurement::{RUNS, growth, median, moves_a_second, number, report, side_by_side, simulate, watch_memory};
use crate::workspace::{CommandOutput, Workspace};

const DEFAULT_HUNT: &str = "antarctic --ticks 100";

pub fn against_peer(workspace: &Workspace) {
    let millions_a_second =
        |options: &str| moves_a_second(&simulate(workspace, &format!("{DEFAULT_HUNT} --threads 1 {options}"))) / 1e6;
    let Ok(peer) = std::env::var("GRIDLING_PEER") else {
        let speed = median((0..RUNS).map(|_| millions_a_second("--games 200")).collect());
        println!("NOT COMPARED  Penguin Hunt: {speed:.1} million moves a second; GRIDLING_PEER names no other engine");
        return;
    };
    let (ours, theirs) = side_by_side(
        || millions_a_second("--games 200"),
        || moves_a_second(&CommandOutput::of(Command::new("sh").args(["-c", &peer])).json()) / 1e6,
    );
    let figure = format!("{ours:.1} against {theirs:.1} million moves a second, {:.1}x", ours / theirs);
    report("Penguin Hunt, 200 games, one thread, against the peer", figure, "6x", ours >= 6.0 * theirs);
}

pub fn threads(workspace: &Workspace) {
    let speed = |threads| {
        move || moves_a_second(&simulate(workspace, &format!("{DEFAULT_HUNT} --games 1000 --threads {threads}")))
    };
    let (one, two) = side_by_side(speed(1), speed(2));
    report("Two threads against one, 1,000 games", format!("{:.2}x", two / one), "1.7x", two >= 1.7 * one);
}

pub fn scaling(workspace: &Workspace) {
    let sea_options = |size, multiple: u32| {
        format!(
            "antarctic --threads 1 --ticks 100 --set size={size} --set whales={} --set seals={} --set fish={}",
            5 * multiple,
            20 * multiple,
            500 * multiple
        )
    };
    let (small, large) = (sea_options(41, 1) + " --games 400", sea_options(129, 10) + " --games 40");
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

    // The same games are cut off after 2 turns and after 12. The difference leaves out starting and filling the caches.
    let run = |ticks| {
        simulate(
            workspace,
            &format!("{} --games 3", sea_options(567, 191).replace("--ticks 100", &format!("--ticks {ticks}"))),
        )
    };
    let turn = |(short, long): (Value, Value)| {
        1000.0 * (number(&long, "seconds") - number(&short, "seconds"))
            / (number(&long, "ticks") - number(&short, "ticks"))
    };
    let milliseconds = median((0..RUNS).map(|_| turn((run(2), run(12)))).collect());
    report("100,000 animals, a warm turn", format!("{milliseconds:.1} ms"), "50 ms", milliseconds <= 50.0);
}

pub fn real_time(workspace: &Workspace) {
    let factor = |totals: Value| number(&totals, "ticks") / 60.0 / number(&totals, "seconds");
    let factor = median((0..RUNS).map(|_| factor(simulate(workspace, "waka --games 200 --threads 1"))).collect());
    report("Waka Waka without a window", format!("{factor:.0}x real time"), "5,000x", factor >= 5000.0);
}

/// Checks that a long list in the state costs little in ticks that do not change it.
pub fn unchanged_lists(workspace: &Workspace) {
    for (name, items) in [("short", 1), ("long", 4000)] {
        let script = format!("fn start(game) {{ super::start(game); game.kept.pad({items}, 0); }}");
        workspace.write(&format!("{name}/rulesets/waka.patch.ron"), "(variables: (kept: []))");
        workspace.write(&format!("{name}/scripts/waka/kept.rhai"), script);
    }
    let seconds =
        |name| move || number(&simulate(workspace, &format!("waka --mod {name} --games 900 --threads 1")), "seconds");
    let (short, long) = side_by_side(seconds("short"), seconds("long"));
    report(
        "Waka Waka with an unchanged list of 4,000 against one of 1",
        format!("{:.2}x", long / short),
        "1.2x",
        long <= 1.2 * short,
    );
}

pub fn start_up(workspace: &Workspace) {
    let once = |_| {
        let started = Instant::now();
        workspace.run("run waka --ticks 1").succeeds();
        started.elapsed().as_secs_f64() * 1000.0
    };
    let milliseconds = median((0..21).map(once).collect());
    report("Starting `gridling run waka --ticks 1`", format!("{milliseconds:.1} ms"), "50 ms", milliseconds < 50.0);
}

/// Checks that memory does not grow over thousands of games.
pub fn long_run(workspace: &Workspace) {
    let (warm, increase) =
        growth(&watch_memory(workspace, "simulate waka --games 5000 --threads 1 --rows rows.csv", "VmRSS:"));
    let rows = workspace.read("rows.csv");
    let ticks: f64 = rows.lines().filter_map(|row| row.split(',').nth(3)?.parse::<f64>().ok()).sum();
    let work = format!("Memory over {:.1} million ticks in 5,000 games", ticks / 1e6);
    report(
        &work,
        format!("{increase:+.1} MiB from {warm:.0}"),
        "5 MiB, over 10 million",
        increase <= 5.0 && ticks >= 1e7,
    );
}
