//! Keeps the save of the game on screen up to date.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::app::screen::AppContext;
use crate::pack::Rules;
use crate::play::{Fingerprint, Play, Revision, SaveOrigin, SavedGame, Saves};
use crate::source::Diagnostic;
use crate::world::{Outcome, TICKS_PER_SECOND};

const NOT_SAVED: &str = "Your game could not be saved, because storage is full or cannot be written to.";
/// A real-time game runs on for up to this long while the player finds the key that undoes a restart.
const TICKS_TO_REACT: u64 = 2 * TICKS_PER_SECOND as u64;

/// The fingerprint of a save that was written. It is `None` if nothing was written, because this window only looked at
/// the game and another window has since played on from its save.
type WriteResult = Result<Option<Fingerprint>, Diagnostic>;

/// Tracks which stored save belongs to the game on screen, and whether that save is up to date.
pub struct Saver {
    /// The rules whose name and mods say where the save is stored. If a reload removes a mod, the game stays filed
    /// under that mod, so that it does not replace the save of the game without the mod.
    filed_under: Arc<Rules>,
    /// The save that this window last read or wrote, which its next save replaces.
    own_save: Option<Fingerprint>,
    /// The revision of the game in `own_save`. `None` if that save is of another game, such as the level before.
    saved_revision: Option<Revision>,
    /// The game follows a save or a finished level, so it is saved even before its first tick.
    continues_earlier_game: bool,
    /// The save of the game that was restarted to begin this one.
    restarted_from: Option<Fingerprint>,
    /// The game that was restarted. It is held here too, since it has no save if it had ended or could not be written.
    before_restart: Option<SavedGame>,
    /// A save that is being written in the background.
    writing: Option<(Revision, Receiver<WriteResult>)>,
    /// Whether the latest save could not be written.
    has_failed: bool,
}

impl Saver {
    pub fn new(play: &Play, origin: Option<SaveOrigin>) -> Saver {
        Saver {
            filed_under: play.game().setup().rules.clone(),
            own_save: origin.map(|origin| origin.fingerprint),
            saved_revision: if origin.is_some() { Some(play.revision()) } else { None },
            continues_earlier_game: origin.is_some(),
            restarted_from: origin.and_then(|origin| origin.restarted_from),
            before_restart: None,
            writing: None,
            has_failed: false,
        }
    }

    /// Files the game under the reloaded rules, unless they lack one of its mods. With more mods it gets a new save.
    pub fn follow_reload(&mut self, rules: &Arc<Rules>, context: &mut AppContext) {
        if self.filed_under.mods.iter().any(|old| rules.mods.iter().all(|new| new.name != old.name)) {
            return;
        }
        if rules.mods.len() != self.filed_under.mods.len() {
            self.wait(context);
            self.own_save = None;
            self.saved_revision = None;
        }
        self.filed_under = rules.clone();
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Starts to write a save. It first waits for any earlier save that is still being written.
    pub fn save_in_background(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        if let Some(write) = self.prepare(play, context) {
            let (sender, writing) = mpsc::channel();
            context.host.run_in_background(Box::new(move || _ = sender.send(write())));
            self.writing = Some((play.revision(), writing));
        }
    }

    /// Saves a game that is leaving the screen, or deletes its save if there is nothing left to continue.
    pub fn save_or_delete(&mut self, play: &Play, context: &mut AppContext) {
        if !is_finished(play) {
            self.save_now(play, context);
            return;
        }
        self.delete(context);
        // A page that is closing loses the focus afterwards, which must not write the game back.
        self.saved_revision = Some(play.revision());
    }

    /// Stores, as an earlier game, the history that a new tick has just discarded.
    pub fn keep_discarded_history(&mut self, discarded: &SavedGame, context: &mut AppContext) {
        self.wait(context);
        match self.saves(context).add_earlier(discarded) {
            Ok(()) => context.notice.show("The moves that you rewound are kept under Earlier games in the menu."),
            Err(error) => {
                // The present save has some or all of that history, so the next one must not replace it.
                self.start_separate_save(context);
                let error = error.note("the moves that you rewound are not saved");
                context.warn(error.with_plain_text("The moves that you rewound could not be saved."));
            }
        }
    }

    pub fn save_now(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        if let Some(write) = self.prepare(play, context) {
            let written = self.record_write(play.revision(), write());
            context.warn_if_err(written);
        }
    }

    /// Returns the job that writes the save. `None` if the game has not changed, or is not worth saving.
    fn prepare(&self, play: &Play, context: &AppContext) -> Option<impl FnOnce() -> WriteResult + Send + use<>> {
        let revision = play.revision();
        let saves = self.saves(context);
        let is_finished = is_finished(play);
        // Another window may have pushed this game's save aside, and then finished and removed its own.
        let is_to_be_restored = self.own_save.is_some() && !is_finished && !saves.has_latest();
        if self.saved_revision == Some(revision) && !is_to_be_restored || !self.is_worth_saving(play, &saves) {
            return None;
        }
        let is_unplayed = *play.range().end() == 0;
        let was_only_looked_at = is_unplayed
            || self.saved_revision.is_some_and(|saved_revision| saved_revision.ticks_played == revision.ticks_played);
        let mut game = SavedGame::of(play, self.restarted_from);
        game.written_at = Some(context.host.timestamp());
        game.unplayed = self.follows_a_restart() && is_untouched(play) && play.game().level() == 1;
        let own_save = self.own_save;
        Some(move || match own_save {
            _ if is_finished => saves.write_without_displacing(&game, own_save).map(Some),
            Some(own_save) if was_only_looked_at => saves.write_unless_outdated(&game, own_save),
            _ => saves.write(&game, own_save).map(Some),
        })
    }

    /// A game in which the player has done nothing does not displace another save, unless its rules have no actions.
    fn is_worth_saving(&self, play: &Play, saves: &Saves) -> bool {
        if self.continues_earlier_game || self.own_save.is_some() || play.has_progress() {
            return true;
        }
        play.tick() > 0 && (!saves.has_latest() || play.game().rules().actions.is_empty())
    }

    /// Collects the result of a save in the background, if it has finished.
    pub fn poll(&mut self, play: &Play, context: &mut AppContext) {
        let Some((revision, writing)) = self.writing.take() else { return };
        match writing.try_recv() {
            Ok(written) => self.record_autosave(revision, written, context),
            Err(TryRecvError::Empty) => self.writing = Some((revision, writing)),
            // The host dropped the job.
            Err(TryRecvError::Disconnected) => self.save_now(play, context),
        }
    }

    fn wait(&mut self, context: &mut AppContext) {
        if let Some((revision, writing)) = self.writing.take()
            && let Ok(written) = writing.recv()
        {
            self.record_autosave(revision, written, context);
        }
    }

    /// Records the result of a save in the background. Only the first of a series of failures gets a warning.
    fn record_autosave(&mut self, revision: Revision, written: WriteResult, context: &mut AppContext) {
        let had_failed = self.has_failed;
        if let Err(error) = self.record_write(revision, written)
            && !had_failed
        {
            context.warn(error);
        }
    }

    fn record_write(&mut self, revision: Revision, written: WriteResult) -> Result<(), Diagnostic> {
        self.has_failed = written.is_err();
        self.own_save =
            written.map_err(|error| error.note("the game is not saved").with_plain_text(NOT_SAVED))?.or(self.own_save);
        self.saved_revision = Some(revision);
        Ok(())
    }

    pub fn delete(&mut self, context: &mut AppContext) {
        self.wait(context);
        if let Some(own_save) = self.own_save.take() {
            self.saves(context).remove(own_save);
        }
        self.saved_revision = None;
        self.continues_earlier_game = false;
    }

    /// Makes the next game's save replace the save of the previous game.
    pub fn reuse_save(&mut self, context: &mut AppContext) {
        self.wait(context);
        self.saved_revision = None;
    }

    /// Makes the next game's save leave the previous game's alone, so that it becomes an earlier game.
    pub fn start_separate_save(&mut self, context: &mut AppContext) {
        self.reuse_save(context);
        self.continues_earlier_game = self.own_save.take().is_some();
    }

    /// Starts a separate save for a restarted game, and remembers `former` so that the restart can be undone.
    pub fn restart_from(&mut self, former: &Play, context: &mut AppContext) {
        self.wait(context);
        self.before_restart = Some(SavedGame::of(former, self.restarted_from));
        self.restarted_from = self.own_save;
        self.start_separate_save(context);
    }

    pub fn go_to_next_level(&mut self, context: &mut AppContext) {
        self.reuse_save(context);
        self.forget_restart();
        self.continues_earlier_game = true;
    }

    pub fn forget_restart(&mut self) {
        self.restarted_from = None;
        self.before_restart = None;
    }

    pub fn follows_a_restart(&self) -> bool {
        self.before_restart.is_some() || self.restarted_from.is_some()
    }

    pub fn take_game_before_restart(&mut self, context: &AppContext) -> Option<SavedGame> {
        self.before_restart.take().or_else(|| self.saves(context).read(self.restarted_from?))
    }

    /// Undoes `restart_from`: the next save replaces the one that `former` had before the restart.
    pub fn go_back_to(&mut self, former: &SavedGame, context: &mut AppContext) {
        self.reuse_save(context);
        self.own_save = std::mem::replace(&mut self.restarted_from, former.restarted_from);
    }

    fn saves(&self, context: &AppContext) -> Saves {
        let saves = Saves::of(&context.store, &self.filed_under);
        // If deleting earlier games has not made enough room, trying again at every autosave would delete them all.
        if self.has_failed { saves.without_deleting_games() } else { saves }
    }
}

/// Whether a game has only just started and the player has done nothing in it, so that discarding it loses nothing.
pub fn is_untouched(play: &Play) -> bool {
    !play.has_progress() && *play.range().end() <= TICKS_TO_REACT
}

/// Whether a game has ended and leaves nothing to continue. A lost level, unless it is the first, still marks how far
/// the player has got.
fn is_finished(play: &Play) -> bool {
    let setup = play.game().setup();
    let is_won = play.game().state().outcome() == Outcome::Won;
    let has_levels_to_keep = if is_won { setup.start_level() < setup.level_count() } else { setup.start_level() > 1 };
    play.was_played_to_end() && (setup.joins_levels() || !has_levels_to_keep)
}
