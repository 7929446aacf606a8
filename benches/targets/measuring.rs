//! What all parts measure and report with.

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::workspace::{GRIDLING, Workspace};

pub const RUNS: usize = 5;

pub fn report(work: &str, figure: String, target: &str, is_met: bool) {
    println!("{:13} {work}: {figure} (target: {target})", if is_met { "met" } else { "MISSED" });
}

pub fn number(json: &Value, key: &str) -> f64 {
    json[key].as_f64().unwrap_or_else(|| panic!("no {key} in {json}"))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn simulate(workspace: &Workspace, options: &str) -> Value {
    workspace.run(&format!("simulate {options} --json")).json()
}

pub fn moves_a_second(totals: &Value) -> f64 {
    number(totals, "moves") / number(totals, "seconds")
}

/// The medians of two measurements that take turns, so that a busy moment hits both alike.
pub fn side_by_side(a: impl Fn() -> f64, b: impl Fn() -> f64) -> (f64, f64) {
    let (first, second) = (0..RUNS).map(|_| (a(), b())).unzip();
    (median(first), median(second))
}

/// A field of a Linux process's status, in MiB.
pub fn memory(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse::<f64>().ok()?
            / 1024.0,
    )
}

/// Samples one memory field while a command runs.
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

pub fn growth(samples: &[f64]) -> (f64, f64) {
    let warm = &samples[samples.len() / 5..];
    (warm[0], warm.iter().copied().fold(0.0, f64::max) - warm[0])
}
