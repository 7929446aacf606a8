//! Measures Gridling against its speed and memory targets. `docs/performance.md` has the method and the figures.
//!
//! `cargo bench` runs it all, and `cargo bench -- WORD` the parts whose names have that word.
//! `GRIDLING_PEER` may hold a shell command that plays Penguin Hunt on another engine, and prints `moves` and `seconds` as JSON.
//! `GRIDLING_BASELINE` may name another `gridling` program, such as the release, to compare scripts' speed with.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/command/desktop.rs"]
mod desktop;
mod engine;
mod measuring;
mod page;
mod scripts;
mod solver;
mod window;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/command/workspace.rs"]
mod workspace;

use std::process::Command;

use workspace::Workspace;

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let parts = [
        ("peer", engine::against_peer as fn(&Workspace)),
        ("baseline", scripts::against_baseline),
        ("draws", scripts::random_draws),
        ("linear", scripts::linear_costs),
        ("runaway", scripts::runaways),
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
