//! An empty folder to run the command in.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

pub const GRIDLING: &str = env!("CARGO_BIN_EXE_gridling");

pub struct Workspace(tempfile::TempDir);

impl Workspace {
    pub fn with(files: &[(&str, &str)]) -> Workspace {
        let workspace = Workspace(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| workspace.write(path, text));
        workspace
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Saves by rename, as many editors do.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path("saving.tmp"), contents).unwrap();
        std::fs::rename(self.path("saving.tmp"), self.path(path)).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap_or_default()
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env("GRIDLING_DATA", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `gridling` with the words of `line` as its arguments.
    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(GRIDLING).args(line.split_whitespace()))
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let [out, err] = [&output.stdout, &output.stderr].map(|bytes| with_slashes(&text(bytes)));
        Ran { status: output.status.code(), out, err }
    }

    /// Its output, when it succeeded without a word on standard error.
    #[track_caller]
    pub fn quiet(self) -> String {
        assert!(self.status == Some(0) && self.err.is_empty(), "status {:?}\n{}{}", self.status, self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(self.quiet().lines().last().unwrap()).unwrap()
    }

    /// Checks the exit status, and that standard error has each of `words`.
    #[track_caller]
    pub fn says(self, status: i32, words: &[&str]) -> Ran {
        let missing: Vec<_> = words.iter().filter(|word| !self.err.contains(**word)).collect();
        let is_as_expected = self.status == Some(status) && missing.is_empty() && !self.err.contains("panicked");
        assert!(is_as_expected, "status {:?}, missing {missing:?} in:\n{}", self.status, self.err);
        self
    }
}

/// Tests write paths with `/`. In JSON, and before `u00`, a backslash is an escape and stays.
fn with_slashes(output: &str) -> String {
    let convert = |line: &str| line.replace(MAIN_SEPARATOR, "/").replace("/u00", &format!("{MAIN_SEPARATOR}u00"));
    output
        .split_inclusive('\n')
        .map(|line| if line.starts_with('{') { line.to_owned() } else { convert(line) })
        .collect()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
