//! Test doubles for the host and the disk, and helpers that drive an `App` as a player would.

use std::any::Any;
use std::cell::{Cell, Ref};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::app::App;
use super::game::{GameScreen, PlayOptions};
use super::host::{FileWatch, Host};
use super::input::{DeviceKey, InputDevice, InputEvent};
use super::menu::GalleryPage;
use super::screen::AppContext;
use super::test_workshop::TestWorkshop;
use crate::pack::{Command, Image, Key, MapChoice};
use crate::play::{LoadOptions, MODS_FOLDER, Platform, Play, Replay, Store, Timestamp};
use crate::source::{Diagnostic, FileInfo, FileSource, MemoryFiles, Report, TextFile, UserFiles};
use crate::testing::{Scratch, load_from, save_screenshot, test_platform, write_document, write_rescue_copy};
use crate::view::{PlacedBoard, Rasteriser, Surface, layout_problems};

/// Enough frames for every game in the menu to load, and for the hold at the start of a game to end.
pub const SETTLE_FRAMES: usize = 100;

thread_local! {
    static FILES_CHANGED: Cell<bool> = const { Cell::new(false) };
    /// The time of every `TestHost` on this thread. It starts at 09:00 UTC on 2 January 2027.
    static UNIX_SECONDS: Cell<i64> = const { Cell::new(1_798_880_400) };
}

/// A host with no threads. Its seeds count up from 0, and it reports changed files only after `signal_changed_files`.
#[derive(Default)]
pub struct TestHost {
    seeds_given: Cell<u64>,
}

impl Host for TestHost {
    fn fresh_seed(&self) -> u64 {
        self.seeds_given.replace(self.seeds_given.get() + 1)
    }

    /// Each call takes a second, so that later saves and scores have later times.
    fn timestamp(&self) -> Timestamp {
        Timestamp { unix_seconds: UNIX_SECONDS.replace(UNIX_SECONDS.get() + 1), offset_seconds: 0 }
    }

    fn log(&self, text: &str) {
        eprint!("{text}");
    }

    fn watch(&self, _: &[&Path], _: &[PathBuf]) -> Result<Box<dyn FileWatch>, Diagnostic> {
        Ok(Box::new(TestHost::default()))
    }

    fn write_replay(&self, path: &Path, _: &Replay) -> Result<(), Diagnostic> {
        Err(Diagnostic::cannot_write(path, "this host takes no recordings"))
    }

    fn write_map(&self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        write_document(path, bytes)
    }

    fn write_rescue_copy(&self, folder: Option<&Path>, file_name: &Path, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
        write_rescue_copy(folder, file_name, bytes)
    }
}

impl FileWatch for TestHost {
    fn poll_changes(&mut self) -> bool {
        FILES_CHANGED.take()
    }
}

/// Files in memory, by path. They serve both as the player's `Store` and as the `UserFiles`.
#[derive(Debug, Default)]
pub struct MemoryDisk(pub Mutex<BTreeMap<String, String>>);

impl MemoryDisk {
    fn folder(&self, path: &Path) -> MemoryFiles {
        let files = self.0.lock().unwrap();
        let inside = files.iter().filter_map(|(name, text)| {
            let inner = Path::new(name).strip_prefix(path).ok()?.to_str()?;
            Some((inner.to_owned(), text.clone().into_bytes().into()))
        });
        MemoryFiles::new(path.to_str().unwrap(), inside)
    }
}

impl UserFiles for MemoryDisk {
    fn find(&self, path: &Path) -> Option<FileInfo> {
        let files = self.0.lock().unwrap();
        let name = files.keys().find(|name| Path::new(name).starts_with(path))?;
        Some(FileInfo { real_path: path.to_owned(), is_folder: Path::new(name) != path })
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        Store::read(self, path.to_str().unwrap(), limit)
    }

    fn open_folder(&self, path: &Path) -> Arc<dyn FileSource> {
        Arc::new(self.folder(path))
    }
}

impl Store for MemoryDisk {
    fn has(&self, name: &str) -> bool {
        self.0.lock().unwrap().contains_key(name)
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.folder(Path::new("")).read(name, limit)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic> {
        self.0.lock().unwrap().insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn write_if_room(&self, name: &str, text: &str) -> Result<bool, Diagnostic> {
        self.write(name, text).map(|()| true)
    }

    fn remove(&self, name: &str) {
        self.0.lock().unwrap().remove(name);
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.folder(Path::new("")).list(folder)
    }

    fn lock(&self) -> Box<dyn Any> {
        Box::new(())
    }

    fn set_aside(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn mod_folders(&self) -> Vec<PathBuf> {
        self.list(MODS_FOLDER).iter().map(|name| Path::new(MODS_FOLDER).join(name)).collect()
    }

    fn path_of(&self, name: &str) -> PathBuf {
        name.into()
    }
}

pub fn test_context(platform: Platform, store: Arc<dyn Store>) -> AppContext {
    let mut context = AppContext::new(Box::new(TestHost::default()), platform, store, vec![]);
    context.workshop = Some(Box::new(TestWorkshop));
    context
}

pub fn menu_on(platform: Platform, store: Arc<dyn Store>) -> App {
    let mut app = App::new(test_context(platform, store), None);
    app.run(SETTLE_FRAMES);
    app
}

/// An app in the main menu, with `data` as its store and every game loaded.
pub fn menu(data: &Scratch) -> App {
    menu_on(test_platform(), data.store())
}

/// An app in a new game with seed 0. Spaces separate the rows of `map`, and an empty `map` means the default one.
pub fn game(data: &Scratch, mut options: LoadOptions, map: &str) -> App {
    if !map.is_empty() {
        options.choices.map = Some(MapChoice::Text(TextFile::new("map", map.replace(' ', "\n"))));
    }
    game_on(data.store(), options)
}

pub fn game_on(store: Arc<dyn Store>, options: LoadOptions) -> App {
    let mut context = test_context(options.platform.clone(), store);
    let compiled = load_from(&options);
    let lasting = context.lasting_start(&compiled.setup);
    let started = context.start_game(&compiled, Some(0), &lasting);
    let game = GameScreen::new(options, started, PlayOptions::default(), &mut context, &mut Report::default()).unwrap();
    App::new(context, Some(game))
}

/// Moves the clock of every `TestHost` on this thread forward.
pub fn let_days_pass(days: i64) {
    UNIX_SECONDS.set(UNIX_SECONDS.get() + days * 24 * 60 * 60);
}

/// Makes the next app that steps on this thread reload its files.
pub fn signal_changed_files() {
    FILES_CHANGED.set(true);
}

pub fn device_key(name: &str) -> DeviceKey {
    let key = Key::named(name).unwrap();
    if key.is_pad() { DeviceKey::from_pad(key, 0) } else { DeviceKey::on_us_keyboard(&key) }
}

/// Formats events as in `+Left -Left MouseLeft@3,4`: `+` is a press, `-` a release, `=` a repeat and `^` a shortcut.
pub fn format_events(events: &[InputEvent]) -> String {
    let word = |event: &InputEvent| match event {
        InputEvent::Press(key) => format!("+{}", key.key.name()),
        InputEvent::Release(key) => format!("-{}", key.key.name()),
        InputEvent::Repeat(key) => format!("={}", key.key.name()),
        InputEvent::Shortcut(key) => format!("^{}", key.key.name()),
        InputEvent::MouseDown(key, (x, y)) => format!("{}@{x},{y}", key.key.name()),
        InputEvent::MouseMove(Some((x, y))) => format!("@{x},{y}"),
        InputEvent::MouseMove(None) => "@away".to_owned(),
        other => format!("{other:?}"),
    };
    events.iter().map(word).collect::<Vec<_>>().join(" ")
}

impl App {
    pub fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            self.step();
        }
    }

    pub fn reload_changed_files(&mut self) {
        signal_changed_files();
        self.step();
    }

    /// Presses and releases each key of a list such as `"Up Up Enter"`, and runs no frames.
    pub fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.hold(name, 0);
        }
    }

    pub fn hold(&mut self, name: &str, frames: usize) {
        self.handle(&InputEvent::Press(device_key(name)));
        match name {
            "Space" => self.handle(&InputEvent::Text(" ".to_owned())),
            _ if name.chars().count() == 1 => self.handle(&InputEvent::Text(name.to_lowercase())),
            _ => {}
        }
        self.run(frames);
        self.handle(&InputEvent::Release(device_key(name)));
    }

    /// Taps each key of a list such as `"Up Up Enter"`, and runs 10 frames after each.
    pub fn press(&mut self, names: &str) {
        for name in names.split(' ') {
            self.tap(name);
            self.run(10);
        }
    }

    /// Presses each key of a list, and runs frames until the app has settled.
    pub fn press_and_settle(&mut self, names: &str) {
        self.press(names);
        self.run(SETTLE_FRAMES);
    }

    /// Leaves the game on screen as a player with a keyboard would. It runs no frames, except in a duel.
    #[track_caller]
    pub fn leave_game(&mut self) {
        assert!(self.game().is_some(), "no game is on screen");
        let depth = self.screen_count();
        // Esc closes panels until the pause menu opens, whose last button is Quit. It leaves an ended game at once.
        for _ in 0..20 {
            if self.screen_count() < depth {
                return;
            }
            match self.game().unwrap().pause_menu_focus() {
                Some(Command::Quit) => self.tap("Enter"),
                // The pause menu of a duel ignores the players' keys for its first moments.
                Some(_) if self.play().game().setup().people() > 1 => self.hold("Down", 30),
                Some(_) => self.tap("Down"),
                None => self.tap("Escape"),
            }
        }
        panic!("the game is still on screen");
    }

    pub fn click(&mut self, point: (i32, i32)) {
        self.handle(&InputEvent::MouseDown(device_key("MouseLeft"), point));
        self.handle(&InputEvent::Release(device_key("MouseLeft")));
    }

    /// Draws a frame, and returns the position of the last text that contains `words`.
    #[track_caller]
    pub fn position_of(&mut self, words: &str) -> (i32, i32) {
        let list = self.draw();
        list.position_of(words).unwrap_or_else(|| panic!("no `{words}` in: {}", list.words()))
    }

    pub fn point_at(&mut self, words: &str) {
        let point = self.position_of(words);
        self.handle(&InputEvent::MouseMove(Some(point)));
    }

    /// Clicks on the text `words`, and runs frames until the app has settled.
    #[track_caller]
    pub fn click_on(&mut self, words: &str) {
        let point = self.position_of(words);
        self.handle(&InputEvent::MouseMove(Some(point)));
        self.click(point);
        self.run(SETTLE_FRAMES);
    }

    pub fn picture(&mut self) -> Image {
        Rasteriser::default().paint(&self.draw())
    }

    #[track_caller]
    pub fn assert_not_shown(&mut self, words: &str) {
        let text = self.draw().words();
        assert!(!text.contains(words), "`{words}` in: {text}");
    }

    pub fn layout(&self) -> PlacedBoard {
        self.game().unwrap().layout()
    }

    pub fn tick(&self) -> u64 {
        self.play().tick()
    }

    pub fn play(&self) -> Ref<'_, Play> {
        self.game().unwrap().play()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, words: &str) {
        let text = self.draw().words();
        assert!(text.contains(words), "no `{words}` in: {text}");
    }

    /// Shows the app on a screen from `SCREENS`. A phone has a touch screen with three device pixels to a logical one.
    pub fn use_screen(&mut self, (width, height, is_phone): (i32, i32, bool)) {
        let density = if is_phone { 3 } else { 1 };
        self.context.host_surface = Surface::new(width * density, height * density, density.into());
        self.context.device = if is_phone { InputDevice::Touch } else { InputDevice::Keyboard };
        self.draw();
    }

    /// Draws a frame, and fails if a text cannot be read or a target cannot be tapped. If `GRIDLING_SHOTS` names a
    /// folder, the frame is written there as a PNG, for a person to look at.
    #[track_caller]
    pub fn assert_fits(&mut self, name: &str) {
        let list = self.draw();
        let Surface { width, height, density, .. } = list.surface;
        let name = format!("{name}-{}x{}", f64::from(width) / density, f64::from(height) / density);
        save_screenshot(&name, &list);
        let problems = layout_problems(&list, self.context.device == InputDevice::Touch);
        assert!(problems.is_empty(), "{name}:\n{}", problems.join("\n"));
    }

    /// Presses Down until the menu row named `title` is selected. In the gallery, it presses Right instead.
    pub fn select_row(&mut self, title: &str) {
        for _ in 0..30 {
            let words = self.draw().words();
            match self.gallery().map(GalleryPage::selected_title) {
                Some(selected) if selected == title => return,
                Some(_) => self.tap("Right"),
                None if words.contains(&format!("> {title} ")) => return,
                None => self.tap("Down"),
            }
        }
        panic!("no `{title}` in the menu");
    }
}
