//! What every screen shares: the host, the player's data and settings, the sound, and short notices.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::host::{CAN_EDIT, Host, Mixer};
use crate::app::widgets::Notice;
use crate::game::{CompiledGame, Output};
use crate::pack::{Command, Image, Images, PackFiles, Rules};
use crate::play::{Bundle, Platform, Play, Preferences, Store, deal};
use crate::source::{Diagnostic, Report, Span, show_path};
use crate::world::Outcome;

pub struct AppContext {
    pub host: Box<dyn Host>,
    pub platform: Platform,
    pub store: Arc<dyn Store>,
    pub mixer: Mixer,
    /// The one game of a page or an exported program.
    pub exported: Option<Bundle>,
    /// Ticks played since the host last asked.
    pub ticks: u64,
    pub preferences: Preferences,
    pub notice: Notice,
    /// Where the mouse is, once it has moved over the top screen.
    pub mouse: Option<(i32, i32)>,
    /// By ruleset, how its games have ended since a new one was opened.
    pub rounds: BTreeMap<String, Vec<Outcome>>,
    /// Set on leaving a game, for the menu to select it.
    pub left_game: Option<LeftGame>,
    /// The mods that the host was started with, and those dropped on it since.
    pub given_mods: Vec<PathBuf>,
    /// Installed mods that dropped ones of their names stand in for.
    pub replaced_mods: Vec<PathBuf>,
}

pub struct LeftGame {
    pub name: String,
    /// Its name again, or the path that it was loaded by.
    pub ruleset: String,
    /// A copy that the editor has saved, which becomes the chosen map.
    pub new_map: Option<PathBuf>,
}

/// The player's mods that are switched on.
#[derive(Default)]
pub struct EnabledMods {
    pub working: Vec<PathBuf>,
    /// Those that do not fit the ones before them, with their faults.
    pub left_out: Vec<(PathBuf, Report)>,
}

impl AppContext {
    pub fn new(host: Box<dyn Host>, platform: Platform, store: Arc<dyn Store>, given_mods: Vec<PathBuf>) -> AppContext {
        let mut warnings = Report::default();
        let preferences = Preferences::load(&*store, &mut warnings);
        let mut context = AppContext {
            host,
            platform,
            store,
            mixer: Mixer::default(),
            exported: None,
            ticks: 0,
            preferences,
            notice: Notice::default(),
            mouse: None,
            rounds: BTreeMap::new(),
            left_game: None,
            given_mods,
            replaced_mods: Vec::new(),
        };
        context.set_volumes();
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

    pub fn of_bundle(host: Box<dyn Host>, bundle: Bundle, store: Arc<dyn Store>) -> AppContext {
        let context =
            AppContext::new(host, bundle.load_options.platform.clone(), store, bundle.load_options.mods.clone());
        AppContext { exported: Some(bundle), ..context }
    }

    /// Reads the settings again, after the store has been changed from outside.
    pub fn reload_preferences(&mut self) {
        self.preferences = Preferences::load(&*self.store, &mut Report::default());
        self.set_volumes();
    }

    fn set_volumes(&self) {
        self.mixer.set_volume(self.preferences.volume, self.preferences.muted);
        self.mixer.set_music_volume(self.preferences.music_volume);
    }

    pub fn icon(&self) -> Arc<Image> {
        self.exported.as_ref().map_or_else(|| Image::bundled(Images::ICON), |bundle| bundle.icon.clone())
    }

    /// An exported game comes without the editor.
    pub fn can_edit(&self, rules: &Rules) -> bool {
        CAN_EDIT && self.exported.is_none() && rules.features().has_maps
    }

    pub fn enabled_mods(&self) -> EnabledMods {
        let mut mods = EnabledMods::default();
        for folder in self.preferences.mod_folders(&*self.store, &*self.platform.user_files) {
            let mut report = Report::default();
            let with_it = [&mods.working, std::slice::from_ref(&folder)].concat();
            match PackFiles::open(&*self.platform.user_files, None, &with_it, &mut report) {
                Ok(_) => mods.working.push(folder),
                Err(_) => mods.left_out.push((folder, report)),
            }
        }
        mods
    }

    /// The player's mods, then those that the host was given.
    pub fn mods_in_force(&self) -> Vec<PathBuf> {
        let mut mods = self.enabled_mods().working;
        mods.retain(|folder| !self.replaced_mods.contains(folder));
        [&*mods, &self.given_mods].concat()
    }

    /// On that seed, or else on a fair one.
    pub fn start_game(&self, compiled: &CompiledGame, seed: Option<u64>) -> Output<Play> {
        match seed {
            Some(seed) => Play::start(compiled, seed),
            None => deal(compiled, || self.host.fresh_seed()),
        }
    }

    pub fn log_report(&self, report: &Report) {
        self.host.log(&report.to_string());
    }

    pub fn log_line(&self, line: &str) {
        self.host.log(&format!("{line}\n"));
    }

    /// Says it on screen and in the log.
    pub fn warn(&mut self, warning: Diagnostic) {
        let mut parts = vec![warning.message.clone()];
        parts.extend(warning.span.as_ref().map(Span::to_string));
        parts.extend_from_slice(&warning.notes);
        self.notice.show(&parts.join("; "));
        self.log_report(&warning.into_warning().into());
    }

    /// The same for what is no fault.
    pub fn tell(&mut self, news: &str) {
        self.notice.show(news);
        self.log_line(news);
    }

    /// Tells the player something that they must not miss.
    pub fn alert(&mut self, news: &str) {
        if !self.host.alert(news) {
            self.tell(news);
        }
    }

    pub fn warn_if_err<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|warning| self.warn(warning)).ok()
    }

    /// For a change of the player's settings, which is in force even if it cannot be stored.
    pub fn remember(&mut self, change: impl FnOnce(&mut Preferences, &dyn Store) -> Result<(), Diagnostic>) {
        let stored = change(&mut self.preferences, &*self.store);
        self.warn_if_err(stored);
    }

    pub fn change_music_volume(&mut self, by: i64) {
        let volume = (self.preferences.music_volume + by).clamp(0, 100);
        self.preferences.music_volume = volume;
        self.mixer.set_music_volume(volume);
        self.notice.show(&format!("Music {volume}%"));
        self.warn_if_err(self.preferences.store_music_volume(&*self.store));
    }

    pub fn change_sound(&mut self, command: Command) {
        let Preferences { volume, muted, .. } = &mut self.preferences;
        match command {
            Command::Quieter => *volume = (*volume - 10).max(0),
            Command::Louder => *volume = (*volume + 10).min(100),
            _ => {}
        }
        *muted = command == Command::Mute && !*muted;
        self.mixer.set_volume(*volume, *muted);
        let text = if *muted { "Sound off".to_owned() } else { format!("Volume {volume}%") };
        self.notice.show(&text);
        self.warn_if_err(self.preferences.store_sound(&*self.store));
    }
}
