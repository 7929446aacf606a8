//! The state that every screen shares: the host, the player's data and preferences, sound and notices.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::host::{CAN_EDIT, Host, Mixer, Workshop};
use crate::app::input::InputDevice;
use crate::app::widgets::Notice;
use crate::game::{CompiledGame, Output};
use crate::pack::{Image, Images, PackFiles, Rules, Setup};
use crate::play::{Bundle, LastingStart, LedgerFile, LoadOptions, Platform, Play, Preferences, Store, start_fair_game};
use crate::source::{Diagnostic, Report, Span, show_path};
use crate::view::Surface;
use crate::world::Outcome;

/// The size of the surface until the host reports the real one.
const DEFAULT_SIZE: (i32, i32) = (1024, 720);
/// A resize is over when the surface has kept its size for this many frames.
const RESIZE_FRAMES: u32 = 10;
const MAX_GAMES: usize = 256;

pub struct AppContext {
    pub host: Box<dyn Host>,
    /// What the Create and Mods pages write files with. An exported game has none.
    pub workshop: Option<Box<dyn Workshop>>,
    pub platform: Platform,
    pub store: Arc<dyn Store>,
    pub mixer: Mixer,
    /// The game's bundle, if this is an exported page or program.
    pub exported: Option<Bundle>,
    /// The number of game ticks played since the host last reset this count, for `--stats`.
    pub ticks_played: u64,
    pub preferences: Preferences,
    pub notice: Notice,
    /// The window or page, before the player's setting has enlarged its interface. The host keeps it up to date.
    pub host_surface: Surface,
    /// Whether the window or page is to fill the screen. A host may start differently from the stored preference.
    pub is_fullscreen: bool,
    /// The host keeps this up to date, because only it can tell a touch button from the key that it stands for.
    pub device: InputDevice,
    /// The device that the last frame was drawn for. Menus are laid out for it, so that a first tap hits what it sees.
    pub drawn_device: InputDevice,
    /// The mouse's position. `None` until it has moved over the current top screen.
    pub mouse: Option<(i32, i32)>,
    /// For each ruleset, the outcome of each round played since a new game of it was opened.
    pub round_outcomes: BTreeMap<String, Vec<Outcome>>,
    /// Set when a game or the editor closes, so that the menu can select that game.
    pub closed_game: Option<ClosedGame>,
    /// Whether an exported game has been on screen already, so that its title is not shown again after its menu.
    pub has_opened_game: bool,
    /// Mods that are on for this run only: from the command line or the bundle, or dropped on the window.
    pub temporary_mods: Vec<PathBuf>,
    /// Mods that are off for this run, because a mod of the same name was dropped on the window.
    pub replaced_mods: Vec<PathBuf>,
    /// The surface at the last frame, and for how many frames it has been the same.
    steady_surface: Option<(Surface, u32)>,
}

/// The game that the player was playing or editing before returning to the menu.
pub struct ClosedGame {
    pub name: String,
    /// What the ruleset was loaded by: its name or a path.
    pub ruleset: String,
    /// A copy of a map that the editor has saved. The menu makes it the selected map.
    pub new_map: Option<PathBuf>,
}

/// The installed mods that the player has switched on.
#[derive(Default)]
pub struct EnabledMods {
    pub working: Vec<PathBuf>,
    /// The mods that fail to open on top of the earlier ones, with their errors.
    pub left_out: Vec<(PathBuf, Report)>,
}

impl AppContext {
    pub fn new(host: Box<dyn Host>, platform: Platform, store: Arc<dyn Store>, temporary_mods: Vec<PathBuf>) -> Self {
        let mut warnings = Report::default();
        let preferences = Preferences::load(&*store, &mut warnings);
        let mut context = AppContext {
            host,
            workshop: None,
            platform,
            store,
            mixer: Mixer::default(),
            exported: None,
            ticks_played: 0,
            is_fullscreen: preferences.window.fullscreen,
            preferences,
            notice: Notice::default(),
            host_surface: Surface::new(DEFAULT_SIZE.0, DEFAULT_SIZE.1, 1.0),
            device: InputDevice::default(),
            drawn_device: InputDevice::default(),
            mouse: None,
            round_outcomes: BTreeMap::new(),
            closed_game: None,
            has_opened_game: false,
            temporary_mods,
            replaced_mods: Vec::new(),
            steady_surface: None,
        };
        context.set_volumes();
        if !warnings.diagnostics.is_empty() {
            context.notice.show("Some of your settings could not be read, so their defaults are in use.");
            context.log_report(&std::mem::take(&mut warnings));
        }
        for (folder, report) in context.enabled_mods().left_out {
            for error in report.errors() {
                warnings.add(error.clone().note(format!("{} is left out", show_path(&folder))));
            }
        }
        for warning in warnings.diagnostics {
            context.warn(warning);
        }
        context
    }

    pub fn from_bundle(host: Box<dyn Host>, bundle: Bundle, store: Arc<dyn Store>) -> AppContext {
        let LoadOptions { platform, mods, .. } = bundle.load_options.clone();
        AppContext { exported: Some(bundle), ..AppContext::new(host, platform, store, mods) }
    }

    /// Reads the preferences again, after something else has changed the store.
    pub fn reload_preferences(&mut self) {
        self.preferences = Preferences::load(&*self.store, &mut Report::default());
        self.set_volumes();
    }

    fn set_volumes(&self) {
        self.mixer.set_volume(self.preferences.volume, self.preferences.muted);
        self.mixer.set_music_volume(self.preferences.music_volume);
    }

    /// The surface that every screen is laid out for.
    pub fn surface(&self) -> Surface {
        self.host_surface.enlarged(self.preferences.interface_scale)
    }

    /// Advances what the context times by 1/60 of a second.
    pub fn count_frame(&mut self) {
        self.notice.count_frame();
        self.steady_surface = match self.steady_surface {
            Some((surface, frames)) if surface == self.surface() => Some((surface, frames.saturating_add(1))),
            _ => Some((self.surface(), 0)),
        };
    }

    /// Whether the surface has only just changed its size, and may change again. Costly pictures wait until it is over.
    pub fn is_resizing(&self) -> bool {
        self.steady_surface.is_none_or(|(surface, frames)| surface != self.surface() || frames < RESIZE_FRAMES)
    }

    pub fn icon(&self) -> Arc<Image> {
        self.exported.as_ref().map_or_else(|| Image::bundled(Images::ICON), |bundle| bundle.icon.clone())
    }

    /// Whether to offer the level editor for these rules. An exported game has no editor.
    pub fn can_edit(&self, rules: &Rules) -> bool {
        CAN_EDIT && self.exported.is_none() && rules.features().has_maps
    }

    pub fn workshop(&self) -> Result<&dyn Workshop, Diagnostic> {
        self.workshop.as_deref().ok_or_else(|| Diagnostic::error("this program cannot write mods"))
    }

    pub fn enabled_mods(&self) -> EnabledMods {
        let mut mods = EnabledMods::default();
        for folder in self.preferences.mod_folders(&*self.store, &*self.platform.user_files) {
            let mut report = Report::default();
            let candidate = [&mods.working, std::slice::from_ref(&folder)].concat();
            match PackFiles::open(&*self.platform.user_files, None, &candidate, &mut report) {
                Ok(_) => mods.working.push(folder),
                Err(_) => mods.left_out.push((folder, report)),
            }
        }
        mods
    }

    /// The mods to load games with, in order: the enabled ones that work, and then `temporary_mods`.
    pub fn active_mods(&self) -> Vec<PathBuf> {
        let mut mods = self.enabled_mods().working;
        mods.retain(|folder| !self.replaced_mods.contains(folder));
        [&*mods, &self.temporary_mods].concat()
    }

    /// The names of the games that can be played with `mods`, in the menu's order.
    pub fn installed_games(&self, mods: &[PathBuf]) -> Vec<String> {
        // If the mods fail to open together, list the games without them. Each game then shows that error.
        let open = |mods: &[PathBuf]| PackFiles::open(&*self.platform.user_files, None, mods, &mut Report::default());
        let files = open(mods).or_else(|_| open(&[])).unwrap_or_else(|_| PackFiles::bundled());
        files.rulesets_in_order().into_iter().take(MAX_GAMES).collect()
    }

    /// Starts a game with `seed`, or without one on a random seed that gives a fair start.
    pub fn start_game(&self, compiled: &CompiledGame, seed: Option<u64>, lasting: &LastingStart) -> Output<Play> {
        let compiled = &compiled.starting_from(&lasting.values);
        let started = match seed {
            Some(seed) => Play::start(compiled, seed),
            None => start_fair_game(compiled, || self.host.fresh_seed()),
        };
        started.map(|play| play.with_lasting_run(lasting.run.clone()))
    }

    /// What a new game takes over from the player's earlier games. If the setup gives values of its own, as `--lasting`
    /// does, the game starts from those and never counts.
    pub fn lasting_start(&mut self, setup: &Setup) -> LastingStart {
        if setup.rules.lasting.is_empty() || !setup.given_lasting.is_empty() {
            return LastingStart { values: setup.given_lasting.clone(), ..LastingStart::default() };
        }
        let file = LedgerFile::of(&self.store, &setup.rules);
        let ledger = self.warn_if_err(file.read()).unwrap_or_default();
        let unique = format!("{} {}", self.host.timestamp().unix_seconds, self.host.fresh_seed());
        file.start_run(&ledger, &setup.rules, &unique)
    }

    pub fn log_report(&self, report: &Report) {
        self.host.log(&report.to_string());
    }

    pub fn log_line(&self, line: &str) {
        self.host.log(&format!("{line}\n"));
    }

    /// Shows a warning as a notice, in its plain text if it has one, and writes all of it to the log.
    pub fn warn(&mut self, warning: Diagnostic) {
        let mut parts = vec![warning.message.clone()];
        parts.extend(warning.span.as_ref().map(Span::to_string));
        parts.extend_from_slice(&warning.notes);
        self.notice.show(warning.plain_text.as_deref().unwrap_or(&parts.join("; ")));
        self.log_report(&warning.into_warning().into());
    }

    /// Shows an ordinary message as a notice, and writes it to the log.
    pub fn inform(&mut self, message: &str) {
        self.notice.show(message);
        self.log_line(message);
    }

    /// Shows a message that the player must not miss. It stays until dismissed, if the host supports that.
    pub fn alert(&mut self, message: &str) {
        if !self.host.alert(message) {
            self.inform(message);
        }
    }

    pub fn warn_if_err<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|warning| self.warn(warning)).ok()
    }

    /// Runs `change`, which sets and stores a preference. If storing fails, this warns, but the new value applies.
    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences, &dyn Store) -> Result<(), Diagnostic>) {
        let stored = change(&mut self.preferences, &*self.store);
        if let Err(error) = stored {
            self.notice.show("Your settings could not be saved, so this change lasts only until you quit.");
            self.log_report(&error.into());
        }
    }

    pub fn change_music_volume(&mut self, by: i64) {
        self.preferences.music_volume = (self.preferences.music_volume + by).clamp(0, 100);
        self.set_volumes();
        self.notice.show(&format!("Music {}%", self.preferences.music_volume));
        self.change_preferences(|preferences, store| preferences.store_music_volume(store));
    }

    /// Changes the master volume, and unmutes.
    pub fn change_volume(&mut self, by: i64) {
        self.set_sound((self.preferences.volume + by).clamp(0, 100), false);
    }

    pub fn toggle_mute(&mut self) {
        self.set_sound(self.preferences.volume, !self.preferences.muted);
    }

    fn set_sound(&mut self, volume: i64, muted: bool) {
        self.preferences.volume = volume;
        self.preferences.muted = muted;
        self.mixer.set_volume(volume, muted);
        self.notice.show(&if muted { "Sound off".to_owned() } else { format!("Volume {volume}%") });
        self.change_preferences(|preferences, store| preferences.store_sound(store));
    }
}
