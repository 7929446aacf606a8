//! Helpers for the unit tests.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::game::{CompiledGame, InputLog, InputOrigin, parse_inputs};
use crate::play::{LoadOptions, Platform, Play, Store};
use crate::script::{Deadline, SystemMetrics};
use crate::source::{Report, TextFile};
use crate::storage::{DataFolder, Disk};
pub use crate::storage::{write_document, write_rescue_copy};
use crate::view::{DrawList, Rasteriser, encode_png};
pub use crate::workshop::DesktopWorkshop;
use crate::world::Presence;

/// A temporary folder with files in it.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        for (path, text) in files {
            scratch.write(path, text);
        }
        scratch
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    /// Returns a store that uses this folder as the player's data folder.
    pub fn store(&self) -> Arc<dyn Store> {
        Arc::new(DataFolder(self.path().to_owned()))
    }

    /// Returns options that load `ruleset` with this folder as the only mod.
    pub fn load_options(&self, ruleset: &str) -> LoadOptions {
        LoadOptions { mods: vec![self.path().to_owned()], ..bundled(ruleset) }
    }
}

/// Fake metrics whose clocks advance by a fixed step each time that one is read, however fast the machine is. Tests
/// share a process, so with real readings one could disturb another.
#[derive(Debug)]
pub struct SteppingMetrics {
    step: Duration,
    readings: AtomicU32,
}

impl SteppingMetrics {
    pub const fn new(step: Duration) -> SteppingMetrics {
        SteppingMetrics { step, readings: AtomicU32::new(0) }
    }
}

impl SystemMetrics for SteppingMetrics {
    fn now(&self) -> Duration {
        self.step * self.readings.fetch_add(1, Ordering::Relaxed)
    }

    fn processor_time(&self) -> Duration {
        self.now()
    }

    fn memory_bytes(&self) -> usize {
        0
    }

    fn pause_other_threads(&self, _: Duration) -> Option<Box<dyn Any>> {
        None
    }
}

/// A platform with the real disk, whose clocks advance by `step` at each reading.
pub fn stepping_platform(step: Duration) -> Platform {
    Platform { user_files: Arc::new(Disk), metrics: Arc::new(SteppingMetrics::new(step)) }
}

/// A platform on which every tick seems expensive.
pub fn slow_platform() -> Platform {
    stepping_platform(Duration::from_millis(3))
}

pub fn no_deadline() -> Deadline<'static> {
    static FROZEN: SteppingMetrics = SteppingMetrics::new(Duration::ZERO);
    Deadline::after(Duration::MAX, &FROZEN)
}

/// A platform on which no time passes.
pub fn test_platform() -> Platform {
    stepping_platform(Duration::ZERO)
}

/// Returns options that load a bundled ruleset without mods.
pub fn bundled(ruleset: &str) -> LoadOptions {
    LoadOptions::new(test_platform(), ruleset)
}

pub fn load_from(load_options: &LoadOptions) -> CompiledGame {
    let mut report = Report::default();
    load_options.load(&mut report).unwrap_or_else(|_| panic!("{report}"))
}

pub fn load(ruleset: &str) -> CompiledGame {
    load_from(&bundled(ruleset))
}

/// Loads a game, and returns the text of its errors and warnings.
pub fn load_report(load_options: &LoadOptions) -> String {
    let mut report = Report::default();
    _ = load_options.load(&mut report);
    report.to_string()
}

pub fn inputs(words: &str, compiled: &CompiledGame) -> InputLog {
    parse_inputs(&TextFile::new("input", words), &compiled.setup.rules, InputOrigin::Recording).unwrap()
}

/// Plays `words`, written as in an input file. Panics if a tick fails.
pub fn play_words(play: &mut Play, words: &str) {
    let log = inputs(words, play.game().compiled());
    for done in 0..log.ticks() {
        play.advance(log.input_after_tick(done)).result.unwrap_or_else(|error| panic!("{}", error.render(120)));
    }
}

pub fn variable(play: &Play, name: &str) -> String {
    let rules = play.game().rules();
    rules.format_value(&play.game().state().values[rules.variable(name).unwrap()])
}

/// Returns the top-left pixel of each entity of a kind, in the order in which they act.
pub fn pixels(play: &Play, kind: &str) -> Vec<(i32, i32)> {
    let entities = play.game().world().entities_of(play.game().rules().kinds.group(kind).unwrap(), Presence::OnBoard);
    entities.map(|entity| entity.position.pixels()).collect()
}

/// Writes a small game named `toy`, with a test's `patch` and `script`. Spaces in `map` separate its rows.
pub fn toy(clock: &str, map: &str, patch: &str, script: &str) -> Scratch {
    let ruleset = r##"(
        clock: "CLOCK",
        layers: { "ground": 0, "actors": 1 },
        kinds: {
            "wall": (tile: true, layer: "ground"),
            "ice": (tile: true, layer: "ground"),
            "a": (layer: "actors", blocked_by: "wall", decide: "decide", variables: (n: 0)),
            "b": (layer: "actors", blocked_by: "wall", variables: (n: 0)),
        },
        map: (file: "toy/map.txt", legend: { ".": [], "#": "wall", "~": "ice", "a": "a", "b": "b" }),
        variables: (log: "", count: 0),
        actions: { "go": (keys: "G"), "stop": (keys: "S") },
    )"##;
    Scratch::with(&[
        ("rulesets/toy.ron", &ruleset.replace("CLOCK", clock)),
        ("rulesets/toy.patch.ron", &format!("({patch})")),
        ("scripts/toy/toy.rhai", script),
        ("resources/toy/map.txt", &map.replace(' ', "\n")),
    ])
}

pub fn start_toy(scratch: &Scratch) -> Play {
    Play::start(&load_from(&scratch.load_options("toy")), 0).result.unwrap()
}

/// Configures proptest to try the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() }
}

/// Writes a frame as `NAME.png` into the folder that `GRIDLING_SHOTS` names, if it is set, for a person to look at.
pub fn save_screenshot(name: &str, list: &DrawList) {
    if let Some(folder) = std::env::var_os("GRIDLING_SHOTS") {
        let png = encode_png(&Rasteriser::default().paint(list)).unwrap();
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{name}.png")), png).unwrap();
    }
}
