//! An exported page in headless Chromium. `web/tests/benchmark.mjs` drives the browser.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::measurement::{number, report};
use crate::workspace::{GRIDLING, Workspace};

pub fn start_and_ticks(_: &Workspace) {
    for game in ["waka --set lives=1000", "life --preset vast"] {
        let mut command = Command::new("./with-target.sh");
        command.args(["wasm32-unknown-unknown", "node", "web/tests/benchmark.mjs", game]).env("GRIDLING", GRIDLING);
        let output = command.env("GRIDLING_CACHE", env!("CARGO_TARGET_TMPDIR")).stderr(Stdio::inherit()).output();
        let Some(figures) = output.ok().and_then(|output| serde_json::from_slice::<Value>(&output.stdout).ok()) else {
            println!("NOT MEASURED  page: it needs Chromium and Playwright, which test.sh installs");
            return;
        };
        let [export, bytes, ready, ticks] =
            ["export_ms", "bytes", "ready_ms", "ticks_per_second"].map(|key| number(&figures, key));
        let bundle_bytes = number(&figures, "parcel_bytes");
        let figure = format!(
            "{:.2} MB besides the game's {:.2}, in {:.1} s",
            (bytes - bundle_bytes) / 1e6,
            bundle_bytes / 1e6,
            export / 1e3
        );
        report(
            &format!("Export of a page, {game}"),
            figure,
            "3 MB and 1.5 s",
            bytes - bundle_bytes < 3e6 && export < 1500.0,
        );
        let figure = format!("ready in {ready:.0} ms, {ticks:.1} ticks a second");
        report(&format!("The page, {game}"), figure, "2 s and 60", ready <= 2000.0 && ticks >= 59.5);
    }
}
