//! The table that `--profile` prints.

use std::time::Duration;

use crate::script::{FunctionStats, Profile, ProfiledFunction};

pub fn profile_table(profile: &Profile) -> Vec<String> {
    let functions = profile.functions();
    if functions.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![format!("{:>10} {:>7} {:>10} {:>10}  function", "calls", "reused", "own ms", "total ms")];
    for (function, measures) in &functions {
        lines.push(row(function, measures));
        lines.extend(remarks(measures).map(|remark| format!("{:44}{remark}", "")));
    }
    lines
}

fn row(function: &ProfiledFunction, measures: &FunctionStats) -> String {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    // Rounded down, so that 100% means all.
    let reused = measures.reused * 100 / measures.calls;
    format!(
        "{:>10} {reused:>6}% {:>10.2} {:>10.2}  {} at {}",
        measures.calls,
        milliseconds(measures.own_time),
        milliseconds(measures.time),
        function.name,
        function.place
    )
}

fn remarks(measures: &FunctionStats) -> impl Iterator<Item = String> {
    let interpreted = measures.left_to_rhai.iter().map(|reason| format!("interpreted, because {reason}"));
    interpreted.chain(measures.obstacles.iter().map(|obstacle| format!("not reused when {}", obstacle.describe())))
}
