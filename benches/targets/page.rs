//! An exported page in headless Chromium, at 390 by 844 pixels and density 3. `web/tests/benchmark.mjs` drives it.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::measurement::{number, report};
use crate::workspace::{GRIDLING, Workspace};

const GAMES: [(&str, &str); 5] = [
    ("waka-arcade --set lives=9", "real-time"),
    ("expedition", "turns"),
    ("waka --set lives=1000", "real-time"),
    ("antarctic --seed 1", "turns"),
    ("life --preset vast", "real-time"),
];
/// A clock of 60 a second may lose this much to the ends of a measurement.
const MIN_RATE: f64 = 59.5;

pub fn start_and_ticks(_: &Workspace) {
    for (game, clock) in GAMES {
        let mut command = Command::new("./with-target.sh");
        command.args(["wasm32-unknown-unknown", "node", "web/tests/benchmark.mjs", game, clock]);
        command.env("GRIDLING", GRIDLING);
        let output = command.env("GRIDLING_CACHE", env!("CARGO_TARGET_TMPDIR")).stderr(Stdio::inherit()).output();
        let Some(figures) = output.ok().and_then(|output| serde_json::from_slice::<Value>(&output.stdout).ok()) else {
            println!("NOT MEASURED  page: it needs Chromium and Playwright, which test.sh installs");
            return;
        };
        let [export, bytes, ready, frames, ticks] =
            ["export_ms", "bytes", "ready_ms", "frames_per_second", "ticks_per_second"]
                .map(|key| number(&figures, key));
        let figure = format!("{:.2} MB, in {:.1} s", bytes / 1e6, export / 1e3);
        report(&format!("Export of a page, {game}"), figure, "3.5 MB and 1.5 s", bytes < 3.5e6 && export < 1500.0);
        // A turn-based game ticks only on a key, so its rate is that of the frames that animate its turns.
        let (unit, rate) = if clock == "turns" { ("turns", frames) } else { ("ticks", ticks) };
        let figure = format!("ready in {ready:.0} ms, {frames:.1} frames and {ticks:.1} {unit} a second");
        report(&format!("The page, {game}"), figure, "2 s and 60", ready <= 2000.0 && rate >= MIN_RATE);
    }
}
