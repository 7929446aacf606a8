//! Opens the replay of a score, or saves it as a file that the player can share.

use std::sync::Arc;

use crate::app::host::CAN_DOWNLOAD;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, Response};
use crate::pack::Rules;
use crate::play::{REPLAYS_FOLDER, Replay, Results, Score, safe_file_name};
use crate::source::{Diagnostic, first_unused_name, show_path};

/// What can be done with the replay of a score.
#[derive(Clone, Copy)]
pub enum ReplayButton {
    Watch,
    Save,
}

impl ReplayButton {
    /// The buttons in the order of `CardParts::buttons`.
    pub const ALL: [ReplayButton; 2] = [ReplayButton::Watch, ReplayButton::Save];

    /// The button whose key the event presses, if any.
    pub fn for_event(event: &InputEvent) -> Option<ReplayButton> {
        let InputEvent::Press(pressed) = event else { return None };
        match pressed.key.name() {
            "V" | "PadX" => Some(ReplayButton::Watch),
            "E" | "PadSelect" => Some(ReplayButton::Save),
            _ => None,
        }
    }
}

pub struct ScoreReplay<'a> {
    pub score: &'a Score,
    /// The rules under which the result was set.
    pub rules: &'a Arc<Rules>,
    /// The score's level number, or `None` for the score of a whole game.
    pub level: Option<usize>,
}

impl ScoreReplay<'_> {
    /// Does what a button stands for. `watch` opens a replay.
    pub fn press(
        &self,
        button: ReplayButton,
        context: &mut AppContext,
        watch: impl FnOnce(&Replay, &mut AppContext) -> Response,
    ) -> Response {
        let replay = Results::of(&context.store, self.rules).replay(self.score);
        match (context.warn_if_err(replay), button) {
            (Some(replay), ReplayButton::Watch) => return watch(&replay, context),
            (Some(replay), ReplayButton::Save) => self.save(&replay, context),
            (None, _) => {}
        }
        Response::Stay
    }

    /// Saves the replay: as a download in a web page, and in the data folder on the desktop.
    fn save(&self, replay: &Replay, context: &mut AppContext) {
        if CAN_DOWNLOAD {
            context.warn_if_err(context.host.write_replay(format!("{}.json", self.file_stem()).as_ref(), replay));
        } else if let Some(name) = context.warn_if_err(self.write_to_store(replay, context)) {
            context.inform(&format!("The replay is saved as {}", show_path(&context.store.path_of(&name))));
        }
    }

    /// The file's name without its extension, such as `crates-level-3-29-moves`.
    fn file_stem(&self) -> String {
        let level = self.level.map(|level| format!("level {level}"));
        let result = Some(self.score.result.summary());
        let parts: Vec<String> = [Some(self.rules.name.clone()), level, result].into_iter().flatten().collect();
        safe_file_name(&parts.join(" ").replace(',', "").replace([' ', ':'], "-"))
    }

    /// Stores the replay, and returns its name. A number is added if a different replay already has that name.
    fn write_to_store(&self, replay: &Replay, context: &AppContext) -> Result<String, Diagnostic> {
        let store = &context.store;
        let stem = format!("{REPLAYS_FOLDER}/{}", self.file_stem());
        let name_of = |stem: &str| format!("{stem}.json");
        let text =
            replay.to_text().map_err(|cause| Diagnostic::cannot_write(&store.path_of(&name_of(&stem)), cause))?;
        let is_taken = |stem: &str| {
            let name = name_of(stem);
            store.has(&name) && !store.read(&name, text.len()).is_ok_and(|bytes| bytes == text.as_bytes())
        };
        let name = name_of(&first_unused_name(&stem, "-", is_taken));
        store.write(&name, &text).map(|()| name)
    }
}
