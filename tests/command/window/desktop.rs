//! A virtual desktop for tests: an X server (Xvfb), keys and clicks sent by xdotool, and screenshots. The benchmark
//! uses this file too.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::workspace::{GRIDLING, Workspace};

/// How long to wait for something to happen in a window. It is generous, since only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A child process that is ended when this value is dropped, so that a failed test leaves nothing running.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // `kill` sends SIGTERM, which lets Xvfb remove its socket. `Child::kill` would send SIGKILL.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            _ = Command::new("kill").arg(self.0.id().to_string()).status().map_err(|_| self.0.kill());
        }
        _ = self.0.wait();
    }
}

/// An X server that belongs to one test.
pub struct Desktop<'a> {
    workspace: &'a Workspace,
    display: String,
    _server: Process,
}

impl<'a> Desktop<'a> {
    pub fn new(workspace: &'a Workspace) -> Desktop<'a> {
        Desktop::with_screen(workspace, "1024x800")
    }

    /// Starts an X server whose screen has a size such as `"1920x1080"`.
    pub fn with_screen(workspace: &'a Workspace, size: &str) -> Desktop<'a> {
        let mut server = workspace.command("Xvfb");
        server
            .args(format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset -nocursor -fbdir").split(' '))
            .arg(workspace.path(""));
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb, which test.sh installs"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
        Desktop { workspace, display: format!(":{number}"), _server: server }
    }

    /// Starts Openbox. Without a window manager, no window can be maximised or go full screen.
    pub fn start_window_manager(&self) -> Process {
        let mut manager = self.command("openbox");
        manager.args(["--startup", "echo ready"]).env("XDG_CACHE_HOME", self.workspace.path(""));
        let manager = manager.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut manager = Process(manager.expect("openbox, which test.sh installs"));
        BufReader::new(manager.0.stdout.take().unwrap()).lines().next().expect("openbox did not start").unwrap();
        manager
    }

    /// Prepares to run `program` in the workspace, with this desktop as its display.
    pub fn command(&self, program: &str) -> Command {
        let mut command = self.workspace.command(program);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn xdotool(&self, line: &str) -> String {
        let output = self.command("xdotool").args(line.split(' ')).output().expect("xdotool, which test.sh installs");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Starts `gridling` with the words of `line` as its arguments, focuses its window and waits for the first frame.
    ///
    /// Its output goes to `out.log` and `err.log` in the workspace.
    pub fn open(&self, line: &str) -> Window<'_> {
        self.open_with(self.command(GRIDLING), line)
    }

    /// Opens a window as `open` does, from a `command` that the caller has prepared.
    pub fn open_with(&self, command: Command, line: &str) -> Window<'_> {
        self.open_titled("Gridling", command, line)
    }

    /// Runs `command`, and waits for a new window whose title contains `word`.
    pub fn open_titled(&self, word: &str, mut command: Command, line: &str) -> Window<'_> {
        let search = format!("search --onlyvisible --name {word}");
        let others = self.xdotool(&search);
        let log = |name| File::options().create(true).append(true).open(self.workspace.path(name)).unwrap();
        if others.is_empty() {
            self.workspace.write("out.log", "");
            self.workspace.write("err.log", "");
        }
        let process = command.args(line.split_whitespace()).stdout(log("out.log")).stderr(log("err.log")).spawn();
        let mut window = Window { desktop: self, process: Process(process.unwrap()), id: String::new() };
        let find = || {
            let found = self.xdotool(&search);
            found.lines().find(|id| !others.contains(id)).unwrap_or_default().to_owned()
        };
        window.wait_for("a window", |_| !find().is_empty());
        window.id = find();
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", window.id));
        window.wait_for("a first frame", |window| window.screenshot().count(|pixel| pixel != [0; 3]) > 500);
        window
    }
}

/// A window of a running program on a `Desktop`.
pub struct Window<'a> {
    desktop: &'a Desktop<'a>,
    process: Process,
    id: String,
}

impl Window<'_> {
    pub fn process_id(&self) -> u32 {
        self.process.0.id()
    }

    /// Runs xdotool with the words of `line`, in which `WINDOW` stands for this window. Returns what xdotool printed.
    pub fn send(&self, line: &str) -> String {
        self.desktop.xdotool(&line.replace("WINDOW", &self.id))
    }

    pub fn title(&self) -> String {
        self.send("getwindowname WINDOW")
    }

    pub fn size(&self) -> (usize, usize) {
        let geometry = self.send("getwindowgeometry WINDOW");
        let size = geometry.rsplit(' ').next().and_then(|size| size.split_once('x'));
        size.map_or((0, 0), |(width, height)| (width.parse().unwrap(), height.parse().unwrap()))
    }

    /// Captures the whole screen, which has this window in its top-left corner.
    pub fn screenshot(&self) -> Screenshot {
        // Xvfb keeps the screen in this file, in XWD format. The header's fields 0, 12 and 19 are the size of the
        // header, the bytes in a row, and the number of 12-byte colour entries before the pixels.
        let bytes = std::fs::read(self.desktop.workspace.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(bytes[4 * index..][..4].try_into().unwrap()) as usize;
        let pixels = bytes[field(0) + 12 * field(19)..].chunks_exact(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]);
        Screenshot { width: field(12) / 4, pixels: pixels.collect() }
    }

    /// Waits until `condition` holds. If it does not within `TIMEOUT`, the test fails with a message that names `what`.
    #[track_caller]
    pub fn wait_for(&self, what: &str, mut condition: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        while !condition(self) {
            assert!(
                started.elapsed() < TIMEOUT,
                "timed out waiting for {what}\n{}",
                self.desktop.workspace.read("err.log")
            );
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        self.wait_for(&format!("`{words}` in the title"), |window| window.title().contains(words));
    }

    /// Quits with Ctrl+Q, asserts that the program succeeded, and returns its standard output.
    pub fn close(mut self) -> String {
        self.send("key ctrl+q");
        self.wait_for("the window to close", |window| window.title().is_empty());
        assert!(self.process.0.wait().unwrap().success(), "{}", self.desktop.workspace.read("err.log"));
        self.desktop.workspace.read("out.log")
    }
}

#[derive(PartialEq)]
pub struct Screenshot {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// Each horizontal line of one colour that is at least this long, as its row and its columns, from the top down.
    pub fn lines_of(&self, colour: [u8; 3], min_length: usize) -> Vec<(usize, Range<usize>)> {
        let mut lines = Vec::new();
        for (y, row) in self.pixels.chunks(self.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] == colour && run.len() >= min_length {
                    lines.push((y, x..x + run.len()));
                }
                x += run.len();
            }
        }
        lines
    }

    pub fn count(&self, is_wanted: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| is_wanted(pixel)).count()
    }
}
