//! Reads the replay of a best result, and saves it as a file that the player can share.

use std::sync::Arc;

use crate::app::host::CAN_DOWNLOAD;
use crate::app::screen::AppContext;
use crate::pack::Rules;
use crate::play::{ProgressRecord, REPLAYS_FOLDER, Replay, Results, safe_file_name};
use crate::source::{Diagnostic, show_path};

pub struct BestReplay<'a> {
    pub record: &'a ProgressRecord,
    /// The rules under which the result was set.
    pub rules: &'a Arc<Rules>,
    /// The record's level number, or `None` for the record of a whole game.
    pub level: Option<usize>,
}

impl BestReplay<'_> {
    /// Saves the replay: as a download in a web page, and in the data folder on the desktop.
    pub fn save(&self, context: &mut AppContext) {
        let Some(replay) = self.read(context) else { return };
        if CAN_DOWNLOAD {
            context.warn_if_err(context.host.write_replay(format!("{}.json", self.file_stem()).as_ref(), &replay));
        } else if let Some(name) = context.warn_if_err(self.write_to_store(&replay, context)) {
            context.inform(&format!("The replay is saved as {}", show_path(&context.store.path_of(&name))));
        }
    }

    /// Reads the replay from the store. If that fails, warns the player and returns `None`.
    pub fn read(&self, context: &mut AppContext) -> Option<Replay> {
        context.warn_if_err(Results::of(&context.store, self.rules).replay(self.record))
    }

    /// The file's name without its extension, such as `crates-level-3-29-moves`.
    fn file_stem(&self) -> String {
        let level = self.level.map(|level| format!("level {level}"));
        let result = self.record.best.as_ref().map(|best| best.summary());
        let parts: Vec<String> = [Some(self.rules.name.clone()), level, result].into_iter().flatten().collect();
        safe_file_name(&parts.join(" ").replace(',', "").replace([' ', ':'], "-"))
    }

    /// Stores the replay, and returns its name. A number is added if a different replay already has that name.
    fn write_to_store(&self, replay: &Replay, context: &AppContext) -> Result<String, Diagnostic> {
        let store = &context.store;
        let stem = format!("{REPLAYS_FOLDER}/{}", self.file_stem());
        let mut name = format!("{stem}.json");
        let text = replay.to_text().map_err(|cause| Diagnostic::cannot_write(&store.path_of(&name), cause))?;
        let mut copies = 1;
        while store.has(&name) && !store.read(&name, text.len()).is_ok_and(|bytes| bytes == text.as_bytes()) {
            copies += 1;
            name = format!("{stem}-{copies}.json");
        }
        store.write(&name, &text).map(|()| name)
    }
}
