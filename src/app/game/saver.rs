//! Keeps the save of the game on screen up to date.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::app::screen::AppContext;
use crate::pack::Rules;
use crate::play::{Fingerprint, Play, Revision, SaveOrigin, SavedGame, Saves};
use crate::source::Diagnostic;
use crate::world::Outcome;

/// `None` when the game was only looked at, and another window has since played on from its save.
type Written = Result<Option<Fingerprint>, Diagnostic>;

pub struct Saver {
    /// A game that loses a mod on the way stays filed under it, and so spares the save of the game without.
    filed_under: Arc<Rules>,
    /// The save that the next one replaces.
    own: Option<Fingerprint>,
    /// The game as that save has it. `None` if that is of another game, such as the level before.
    saved: Option<Revision>,
    /// It follows on from another game, so it is saved even before its first tick.
    follows_on: bool,
    /// The save of the game that was restarted to begin this one.
    restarted_from: Option<Fingerprint>,
    /// That game itself, since it has no save if it had ended or could not be written.
    before_restart: Option<SavedGame>,
    /// A save that is being written in the background.
    writing: Option<(Revision, Receiver<Written>)>,
    /// Whether the latest save could not be written.
    has_failed: bool,
}

impl Saver {
    pub fn new(play: &Play, origin: Option<SaveOrigin>) -> Saver {
        Saver {
            filed_under: play.game().setup().rules.clone(),
            own: origin.map(|origin| origin.fingerprint),
            saved: origin.map(|_| play.revision()),
            follows_on: origin.is_some(),
            restarted_from: origin.and_then(|origin| origin.restarted_from),
            before_restart: None,
            writing: None,
            has_failed: false,
        }
    }

    pub fn follow_reload(&mut self, rules: &Arc<Rules>, context: &mut AppContext) {
        if self.filed_under.mods.iter().any(|old| rules.mods.iter().all(|new| new.name != old.name)) {
            return;
        }
        if rules.mods.len() != self.filed_under.mods.len() {
            self.wait(context);
            self.own = None;
            self.saved = None;
        }
        self.filed_under = rules.clone();
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// First waits for any save that is still being written, since that is of an earlier moment.
    pub fn save_in_background(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        if let Some(write) = self.prepare(play, context) {
            let (answer, writing) = mpsc::channel();
            context.host.in_background(Box::new(move || _ = answer.send(write())));
            self.writing = Some((play.revision(), writing));
        }
    }

    /// For a game that is left, or that another has replaced on screen.
    pub fn put_away(&mut self, play: &Play, context: &mut AppContext) {
        if !is_finished(play) {
            return self.save_now(play, context);
        }
        self.remove(context);
        // A page that is closing loses the focus afterwards, which must not write the game back.
        self.saved = Some(play.revision());
    }

    /// Makes an earlier game of a history that a new tick has just replaced.
    pub fn keep_discarded_history(&mut self, discarded: &SavedGame, context: &mut AppContext) {
        self.wait(context);
        match self.saves(context).add_earlier(discarded) {
            Ok(()) => context.notice.show("What came after is kept under Earlier games in the menu."),
            Err(error) => {
                // The present save has some or all of that history, so the next one must not replace it.
                self.leave_behind(context);
                context.warn(error.note("what came after this point is not saved"));
            }
        }
    }

    pub fn save_now(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        if let Some(write) = self.prepare(play, context) {
            let written = self.note(play.revision(), write());
            context.warn_if_err(written);
        }
    }

    /// `None` for a game that has not changed, or is not worth a save.
    fn prepare(&self, play: &Play, context: &AppContext) -> Option<impl FnOnce() -> Written + Send + use<>> {
        let revision = play.revision();
        let saves = self.saves(context);
        let is_finished = is_finished(play);
        // Another window may have pushed this game's save aside, and then finished and removed its own.
        let is_to_be_restored = self.own.is_some() && !is_finished && !saves.has_latest();
        if self.saved == Some(revision) && !is_to_be_restored || !self.is_worth_saving(play, &saves) {
            return None;
        }
        let is_unplayed = *play.range().end() == 0;
        let was_only_looked_at =
            is_unplayed || self.saved.is_some_and(|saved| saved.ticks_played == revision.ticks_played);
        let game = SavedGame::of(play, self.restarted_from);
        let own = self.own;
        Some(move || match own {
            _ if is_finished => saves.write_without_displacing(&game, own).map(Some),
            Some(own) if was_only_looked_at => saves.write_unless_outdated(&game, own),
            _ => saves.write(&game, own).map(Some),
        })
    }

    /// A game that has only been watched does not take another's place, unless its rules have no actions to play.
    fn is_worth_saving(&self, play: &Play, saves: &Saves) -> bool {
        if self.follows_on || self.own.is_some() || play.holds_progress() {
            return true;
        }
        play.tick() > 0 && (!saves.has_latest() || play.game().rules().actions.is_empty())
    }

    /// Hears how a save in the background went, if it is done.
    pub fn poll(&mut self, play: &Play, context: &mut AppContext) {
        let Some((revision, writing)) = self.writing.take() else { return };
        match writing.try_recv() {
            Ok(written) => self.note_autosave(revision, written, context),
            Err(TryRecvError::Empty) => self.writing = Some((revision, writing)),
            // The host dropped the job.
            Err(TryRecvError::Disconnected) => self.save_now(play, context),
        }
    }

    fn wait(&mut self, context: &mut AppContext) {
        if let Some((revision, writing)) = self.writing.take()
            && let Ok(written) = writing.recv()
        {
            self.note_autosave(revision, written, context);
        }
    }

    /// A store that cannot be written is worth one warning, not one every ten seconds.
    fn note_autosave(&mut self, revision: Revision, written: Written, context: &mut AppContext) {
        let had_failed = self.has_failed;
        if let Err(error) = self.note(revision, written)
            && !had_failed
        {
            context.warn(error);
        }
    }

    fn note(&mut self, revision: Revision, written: Written) -> Result<(), Diagnostic> {
        self.has_failed = written.is_err();
        self.own = written.map_err(|error| error.note("the game is not saved"))?.or(self.own);
        self.saved = Some(revision);
        Ok(())
    }

    pub fn remove(&mut self, context: &mut AppContext) {
        self.wait(context);
        if let Some(own) = self.own.take() {
            self.saves(context).remove(own);
        }
        self.saved = None;
        self.follows_on = false;
    }

    /// The next save replaces that of the game so far.
    pub fn hand_on(&mut self, context: &mut AppContext) {
        self.wait(context);
        self.saved = None;
    }

    /// The next save leaves that of the game so far alone, to become an earlier game.
    pub fn leave_behind(&mut self, context: &mut AppContext) {
        self.hand_on(context);
        self.follows_on = self.own.take().is_some();
    }

    /// Like `leave_behind`, with a way back.
    pub fn restart_from(&mut self, former: &Play, context: &mut AppContext) {
        self.wait(context);
        self.before_restart = Some(SavedGame::of(former, self.restarted_from));
        self.restarted_from = self.own;
        self.leave_behind(context);
    }

    pub fn go_to_next_level(&mut self, context: &mut AppContext) {
        self.hand_on(context);
        self.forget_restart();
        self.follows_on = true;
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

    /// The next save is of `former` again, and replaces the one that it had before the restart.
    pub fn go_back_to(&mut self, former: &SavedGame, context: &mut AppContext) {
        self.hand_on(context);
        self.own = std::mem::replace(&mut self.restarted_from, former.restarted_from);
    }

    fn saves(&self, context: &AppContext) -> Saves {
        let saves = Saves::of(&context.store, &self.filed_under);
        // Where deleting earlier games has made no room, trying at every autosave would delete them all.
        if self.has_failed { saves.sparing_earlier_games() } else { saves }
    }
}

/// Whether a game has ended and leaves nothing to continue. A lost level after the first still holds the player's place.
fn is_finished(play: &Play) -> bool {
    let setup = play.game().setup();
    let is_won = play.game().state().outcome() == Outcome::Won;
    let has_levels_to_keep = if is_won { setup.level() < setup.levels() } else { setup.level() > 1 };
    play.was_played_out() && (setup.joins_levels() || !has_levels_to_keep)
}
