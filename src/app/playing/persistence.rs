//! What outlasts a game on screen: its save, its result and its recording.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::options::{GameOrigin, PlayOptions};
use crate::app::context::AppContext;
use crate::pack::Rules;
use crate::play::{Play, Replay, SaveFile, offer_result};
use crate::source::Diagnostic;

pub struct Persistence {
    /// A game that loses a mod on the way stays filed under it, and so spares the save of the game without.
    filed_under: Arc<Rules>,
    /// Whether a game was saved or resumed here, or there is a level to go on to.
    owns_save: bool,
    /// The answer of a save that is being written in the background.
    writing: Option<Receiver<Result<(), Diagnostic>>>,
    /// The seed and tick of the latest save.
    saved_at: Option<(u64, u64)>,
    has_warned: bool,
    record: Option<PathBuf>,
    /// Its rules changed on the way, so its result does not count.
    pub has_mixed_rules: bool,
    pub is_new_best: bool,
}

impl Persistence {
    pub fn new(rules: Arc<Rules>, options: &PlayOptions) -> Persistence {
        Persistence {
            filed_under: rules,
            owns_save: options.origin == GameOrigin::Save,
            writing: None,
            saved_at: None,
            has_warned: false,
            record: options.record.clone(),
            has_mixed_rules: false,
            is_new_best: false,
        }
    }

    pub fn follow_reload(&mut self, rules: &Arc<Rules>) {
        if self.filed_under.mods.iter().all(|old| rules.mods.iter().any(|new| new.name == old.name)) {
            self.filed_under = rules.clone();
        }
    }

    /// Forgets what belonged to the tick that was on screen.
    pub fn leave_tick(&mut self) {
        self.is_new_best = false;
    }

    /// A game that has not begun must not replace a saved one that has.
    fn has_begun(&self, play: &Play) -> bool {
        play.tick() > 0 || self.owns_save
    }

    pub fn save_in_background(&mut self, play: &Play, context: &AppContext) {
        if !self.has_begun(play) || self.saved_at == Some((play.seed, play.tick())) || self.writing.is_some() {
            return;
        }
        let file = self.file(context);
        let saved = self.take_save(play);
        let (answer, writing) = mpsc::channel();
        context.host.in_background(Box::new(move || _ = answer.send(file.write(&saved))));
        self.writing = Some(writing);
    }

    pub fn save_now(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        if self.has_begun(play) {
            let written = self.file(context).write(&self.take_save(play));
            self.note(written, context);
        }
    }

    /// Hears how a save in the background went, if it is done.
    pub fn poll(&mut self, play: &Play, context: &mut AppContext) {
        match self.writing.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            // The host dropped the job.
            Some(Err(TryRecvError::Disconnected)) => {
                self.writing = None;
                self.save_now(play, context);
            }
            Some(Ok(written)) => {
                self.writing = None;
                self.note(written, context);
            }
        }
    }

    pub fn wait(&mut self, context: &mut AppContext) {
        if let Some(Ok(written)) = self.writing.take().map(|writing| writing.recv()) {
            self.note(written, context);
        }
    }

    /// Keeps the result of a game that a person has ended, and drops its save unless there is a level to go on to.
    pub fn finish(&mut self, play: &Play, has_next_level: bool, context: &mut AppContext) {
        if !self.has_mixed_rules {
            self.is_new_best = context.warn_if_err(offer_result(&context.store, play.game())) == Some(true);
        }
        self.wait(context);
        if self.owns_save && !has_next_level {
            self.file(context).discard(self.saved_at.map_or(play.seed, |(seed, _)| seed));
        }
        self.owns_save = has_next_level;
    }

    /// A game that has not begun does not replace an earlier recording.
    pub fn write_recording(&self, play: &Play, context: &mut AppContext) {
        if let Some(path) = &self.record
            && (play.tick() > 0 || context.platform.user_files.find(path).is_none())
        {
            context.warn_if_err(context.host.write_replay(path, &play.recording()));
        }
    }

    fn file(&self, context: &AppContext) -> SaveFile {
        SaveFile::of(&context.store, &self.filed_under)
    }

    fn take_save(&mut self, play: &Play) -> Replay {
        self.owns_save = true;
        self.saved_at = Some((play.seed, play.tick()));
        Replay::saved(play)
    }

    /// A store that cannot be written is worth one warning, not one every ten seconds.
    fn note(&mut self, written: Result<(), Diagnostic>, context: &mut AppContext) {
        let had_warned = std::mem::replace(&mut self.has_warned, written.is_err());
        if !had_warned {
            context.warn_if_err(written);
        }
    }
}
