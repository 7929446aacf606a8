//! Measures Gridling against its speed and memory targets. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench` runs every part, and `cargo bench -- WORD` runs the parts whose names contain that word. To compare
//! with another engine, set `GRIDLING_PEER` to a shell command that plays Penguin Hunt on it and prints `moves` and
//! `seconds` as JSON.

#[allow(dead_code, reason = "the benchmark needs only some of these test helpers")]
#[path = "../../tests/command/window/desktop.rs"]
mod desktop;
mod engine;
mod measurement;
mod page;
mod scripts;
mod solver;
mod window;
#[allow(dead_code, reason = "the benchmark needs only some of these test helpers")]
#[path = "../../tests/command/workspace.rs"]
mod workspace;

use std::process::Command;

use workspace::Workspace;

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts = [
        ("peer", engine::against_peer as fn(&Workspace)),
        ("scripts", scripts::workloads),
        ("draws", scripts::random_draws),
        ("linear", scripts::linear_costs),
        ("endless-loops", scripts::endless_loops),
        ("threads", engine::threads),
        ("scaling", engine::scaling),
        ("real-time", engine::real_time),
        ("lists", engine::unchanged_lists),
        ("start", engine::start_up),
        ("long-run", engine::long_run),
        ("solver-successors", solver::successors_and_memory),
        ("solver-microban", solver::microban),
        ("solver-boxoban", solver::boxoban),
        ("solver-hunt", solver::penguin_hunt),
        ("page", page::start_and_ticks),
        ("window-frames", window::frames),
        ("window-large", window::frames_on_a_large_screen),
        ("window-idle", window::idle),
        ("window-view", window::large_board_in_a_view),
        ("window-life", window::life),
        ("window-reloads", window::reloads),
        ("window-rewind", window::rewind),
        ("window-rewind-costly", window::costly_rewind),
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
