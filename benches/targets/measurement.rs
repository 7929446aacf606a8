//! Helpers that take measurements and print them.

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::workspace::{GRIDLING, Workspace};

/// How many times a measurement is repeated to find its median.
pub const RUNS: usize = 5;

/// Prints one line with a measured figure, its target, and whether the target was met.
pub fn report(work: &str, figure: String, target: &str, is_met: bool) {
    println!("{:13} {work}: {figure} (target: {target})", if is_met { "met" } else { "MISSED" });
}

/// Prints one line with a measured figure that has no target.
pub fn report_without_target(work: &str, figure: String) {
    println!("{:13} {work}: {figure}", "measured");
}

pub fn number(json: &Value, key: &str) -> f64 {
    json[key].as_f64().unwrap_or_else(|| panic!("no {key} in {json}"))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs `gridling simulate` and returns its totals.
pub fn simulate(workspace: &Workspace, options: &str) -> Value {
    workspace.run(&format!("simulate {options} --json")).json()
}

pub fn moves_a_second(totals: &Value) -> f64 {
    number(totals, "moves") / number(totals, "seconds")
}

/// Returns the medians of two measurements. Their runs alternate, so that a busy machine affects both alike.
pub fn side_by_side(a: impl Fn() -> f64, b: impl Fn() -> f64) -> (f64, f64) {
    let (first, second) = (0..RUNS).map(|_| (a(), b())).unzip();
    (median(first), median(second))
}

/// Reads a field such as `VmRSS:` from a Linux process's status, in MiB.
pub fn memory(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse::<f64>().ok()?
            / 1024.0,
    )
}

/// Runs `gridling`, and samples a memory field such as `VmRSS:` every 5 ms until it exits.
pub fn watch_memory(workspace: &Workspace, line: &str, field: &str) -> Vec<f64> {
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

/// Returns the memory in use after a warm-up of one fifth of the samples, and how far it rose above that afterwards.
pub fn growth(samples: &[f64]) -> (f64, f64) {
    let warm = &samples[samples.len() / 5..];
    (warm[0], warm.iter().copied().fold(0.0, f64::max) - warm[0])
}
