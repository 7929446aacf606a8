//! Runs the `gridling` program in a temporary folder, and checks what it prints. The benchmark uses this file too.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

/// The path of the program under test.
pub const GRIDLING: &str = env!("CARGO_BIN_EXE_gridling");

/// All bundled games, in the order in which `gridling list` prints them.
pub const GAMES: [&str; 14] = [
    "antarctic",
    "blast",
    "caves",
    "delve",
    "expedition",
    "gems",
    "life",
    "meadow",
    "mines",
    "snake",
    "sokoban",
    "waka",
    "waka-arcade",
    "waka-plus",
];
/// The bundled games from which the tests expect more scenarios, and more moves in a short game.
pub const LARGER_GAMES: [&str; 6] = ["antarctic", "blast", "sokoban", "waka", "waka-arcade", "waka-plus"];

/// A temporary working directory, which is deleted when it is dropped. Its folder `data` is the data folder.
pub struct Workspace(tempfile::TempDir);

impl Workspace {
    /// Creates a workspace with these files, each given as a path and its text.
    pub fn with(files: &[(&str, &str)]) -> Workspace {
        let workspace = Workspace(tempfile::tempdir().unwrap());
        for (path, text) in files {
            workspace.write(path, text);
        }
        workspace
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file and creates its folders. The file is renamed into place, as many text editors do when they save.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path("saving.tmp"), contents).unwrap();
        std::fs::rename(self.path("saving.tmp"), self.path(path)).unwrap();
    }

    /// Returns the text of a file, or an empty string if it is missing or cannot be read.
    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap_or_default()
    }

    /// Prepares to run `program` in this workspace, with no display to open a window on.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env("GRIDLING_DATA", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `gridling` with the words of `line` as its arguments.
    pub fn run(&self, line: &str) -> CommandOutput {
        CommandOutput::of(self.command(GRIDLING).args(line.split_whitespace()))
    }

    /// Runs `gridling` with its address space limited to 1 GiB. On systems other than Linux it has no such limit.
    pub fn run_in_1_gib(&self, line: &str) -> CommandOutput {
        if cfg!(target_os = "linux") {
            let script = format!("ulimit -v 1048576 && exec \"$0\" {line}");
            CommandOutput::of(self.command("sh").args(["-c", &script, GRIDLING]))
        } else {
            self.run(line)
        }
    }
}

/// The exit status and output of a program that has finished.
pub struct CommandOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    /// Runs `command` and waits for it to finish.
    pub fn of(command: &mut Command) -> CommandOutput {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| with_forward_slashes(&text(bytes)));
        CommandOutput { status: output.status.code(), stdout, stderr }
    }

    /// Asserts that the program succeeded and printed nothing on standard error. Returns its standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        let is_quiet_success = self.status == Some(0) && self.stderr.is_empty();
        assert!(is_quiet_success, "status {:?}\n{}{}", self.status, self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts that the program succeeded quietly, and parses the last line of its standard output as JSON.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(self.succeeds().lines().last().unwrap()).unwrap()
    }

    /// Asserts that the program exited with `status`, did not panic, and printed each of `words` on standard error.
    #[track_caller]
    pub fn says(self, status: i32, words: &[&str]) -> CommandOutput {
        let missing: Vec<_> = words.iter().filter(|word| !self.stderr.contains(**word)).collect();
        let is_as_expected = self.status == Some(status) && missing.is_empty() && !self.stderr.contains("panicked");
        assert!(is_as_expected, "status {:?}, missing {missing:?} in:\n{}", self.status, self.stderr);
        self
    }
}

/// Replaces Windows' path separators with `/`, so that tests expect the same text on every system.
///
/// A backslash is kept where it starts an escape: in a line of JSON, and before `u00`.
fn with_forward_slashes(output: &str) -> String {
    let convert = |line: &str| line.replace(MAIN_SEPARATOR, "/").replace("/u00", &format!("{MAIN_SEPARATOR}u00"));
    output
        .split_inclusive('\n')
        .map(|line| if line.starts_with('{') { line.to_owned() } else { convert(line) })
        .collect()
}

/// Lists the files in a folder and in all its subfolders.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
