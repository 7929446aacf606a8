//! What every screen shares: the player's data and settings, the sound, and short notices.

use std::path::PathBuf;

use super::mixer::Mixer;
use crate::pack::{Colour, Command, Diagnostic, Files, Report};
use crate::play::{DataFolder, Preferences};
use crate::view::{DrawList, Line, Panel};

pub struct Desk {
    pub data: DataFolder,
    pub preferences: Preferences,
    pub(super) mixer: Mixer,
    /// With the frames that it has left.
    notice: Option<(String, u32)>,
    /// Ticks played since the window last asked.
    pub(super) ticks: u64,
}

impl Desk {
    pub fn new(data: DataFolder) -> Desk {
        let mut warnings = Report::default();
        let preferences = Preferences::load(&data, &mut warnings);
        let mut desk = Desk { data, preferences, mixer: Mixer::default(), notice: None, ticks: 0 };
        desk.mixer.set_volume(desk.preferences.volume, desk.preferences.muted);
        for (folder, report) in desk.working_mods().1 {
            report
                .errors()
                .for_each(|error| _ = warnings.add(error.clone().note(format!("{} is left out", folder.display()))));
        }
        warnings.diagnostics.into_iter().for_each(|warning| desk.warn(warning));
        desk
    }

    /// The player's mods that are switched on and fit together, and the faults of those that are left out.
    pub(super) fn working_mods(&self) -> (Vec<PathBuf>, Vec<(PathBuf, Report)>) {
        let (mut working, mut left_out) = (Vec::new(), Vec::new());
        for folder in self.preferences.mod_folders(&self.data) {
            let mut report = Report::default();
            working.push(folder);
            if Files::open(None, &working, &mut report).is_err() {
                left_out.extend(working.pop().map(|folder| (folder, report)));
            }
        }
        (working, left_out)
    }

    /// The player's mods, then those of the command line.
    pub fn mods_with(&self, given: &[PathBuf]) -> Vec<PathBuf> {
        [&self.working_mods().0, given].concat()
    }

    /// Shows a line for about as long as it takes to read.
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        let text = crate::pack::printable(&text.into(), 400);
        let frames = 60 + 3 * text.len() as u32;
        self.notice = Some((text, frames));
    }

    pub(super) fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    /// Says it in the window and on the terminal.
    pub fn warn(&mut self, warning: Diagnostic) {
        let place = warning.span.iter().map(ToString::to_string);
        self.tell(
            Vec::from_iter([warning.message.clone()].into_iter().chain(place).chain(warning.notes.clone())).join("; "),
        );
        crate::terminal::report(&warning.into_warning().into());
    }

    pub(super) fn warn_if<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|warning| self.warn(warning)).ok()
    }

    pub(super) fn change_sound(&mut self, command: Command) {
        let Preferences { volume, muted, .. } = &mut self.preferences;
        (*volume, *muted) = match command {
            Command::Quieter => ((*volume - 10).max(0), false),
            Command::Louder => ((*volume + 10).min(100), false),
            _ => (*volume, !*muted),
        };
        self.mixer.set_volume(*volume, *muted);
        let text = if *muted { "Sound off".to_owned() } else { format!("Volume {volume}%") };
        self.tell(text);
        self.warn_if(self.preferences.store_sound());
    }

    pub(super) fn count_frame(&mut self) {
        self.notice = self.notice.take().filter(|&(_, frames)| frames > 0).map(|(text, frames)| (text, frames - 1));
    }

    pub(super) fn draw_notice(&self, list: &mut DrawList) {
        if let Some((text, _)) = &self.notice {
            Panel { border: Colour::MUTED, lines: vec![Line::left(text, Colour::WHITE)] }.draw(list, 0.92);
        }
    }
}
