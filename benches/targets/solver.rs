//! The solver on one thread. Set `GRIDLING_MICROBAN` and `GRIDLING_BOXOBAN` to the paths of those level collections.

use std::time::Instant;

use serde_json::Value;

use crate::measurement::{RUNS, median, number, report, watch_memory};
use crate::workspace::Workspace;

/// A search of the hardest bundled level, to be followed by a memory limit in MiB. That limit ends the search, so every
/// run does the same work.
const LONG_SEARCH: &str = "solve sokoban --set level=10 --shortest --seconds 600 --threads 1 --json --memory";

fn results(workspace: &Workspace, line: &str) -> Vec<Value> {
    workspace.run(line).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn count_solved(results: &[Value]) -> usize {
    results.iter().filter(|level| level["result"] == "solved").count()
}

fn steps_a_second(results: &[Value]) -> f64 {
    let sum = |key| results.iter().map(|level| number(level, key)).sum::<f64>();
    sum("steps") / sum("seconds")
}

pub fn successors_and_memory(workspace: &Workspace) {
    let speed = median((0..RUNS).map(|_| steps_a_second(&results(workspace, &format!("{LONG_SEARCH} 32")))).collect());
    report("Sokoban successors a second", format!("{speed:.0}"), "400,000", speed >= 400_000.0);
    let line = format!("{LONG_SEARCH} 128");
    let positions = number(&workspace.run(&line).json(), "states");
    let bytes = watch_memory(workspace, &line, "VmHWM:").last().unwrap() * 1024.0 * 1024.0 / positions;
    report("Memory for each Sokoban position", format!("{bytes:.0} bytes, of {positions}"), "200 bytes", bytes < 200.0);
}

/// Solves the collection that an environment variable names. Returns each level's result and the total seconds.
fn solve_collection(workspace: &Workspace, variable: &str) -> Option<(Vec<Value>, f64)> {
    let Some(path) = std::env::var_os(variable) else {
        println!("NOT MEASURED  {variable} names no collection");
        return None;
    };
    workspace.write("levels.txt", std::fs::read(path).unwrap());
    let started = Instant::now();
    let results = results(workspace, "solve sokoban --map levels.txt --all --seconds 10 --threads 1 --json");
    Some((results, started.elapsed().as_secs_f64()))
}

pub fn microban(workspace: &Workspace) {
    let Some((results, _)) = solve_collection(workspace, "GRIDLING_MICROBAN") else { return };
    let solved = count_solved(&results);
    let figure = format!("{solved} of {}, at {:.0} successors a second", results.len(), steps_a_second(&results));
    report("Microban, 10 s a level", figure, "138", solved >= 138);
}

pub fn boxoban(workspace: &Workspace) {
    let Some((results, seconds)) = solve_collection(workspace, "GRIDLING_BOXOBAN") else { return };
    let solved = count_solved(&results);
    let figure = format!("{solved} of {} in {seconds:.0} s", results.len());
    report("Boxoban's test set", figure, "1,000 in 120 s", solved == 1000 && seconds <= 120.0);
}

pub fn penguin_hunt(workspace: &Workspace) {
    let solve = |seed| workspace.run(&format!("solve antarctic --seed {seed} --seconds 1 --threads 1 --json")).json();
    let results: Vec<Value> = (0..100).map(solve).collect();
    let solved = count_solved(&results);
    let figure = format!("{solved} solved, and seed 94 is {}", results[94]["result"]);
    let is_met = solved >= 95 && results[94]["result"] == "unsolvable";
    report("Penguin Hunt, seeds 0 to 99 at 1 s each", figure, "95, and unsolvable", is_met);
}
