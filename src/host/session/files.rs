//! A session's dealings with files: reloading, the next level, saves, results and recordings.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use super::{Assets, Bindings, Desk, Pause, Session, fresh_seed};
use crate::batch::Bot;
use crate::pack::{Diagnostic, Report, Reported, Root, Rules, Setting};
use crate::play::{Play, Reloaded, Watcher};

/// So that a crash or a kill loses at most ten seconds.
const AUTOSAVE_FRAMES: u64 = 600;

pub struct Saver {
    /// A game that loses a mod on the way stays filed under it, and so spares the save of the game without.
    filed_under: Arc<Rules>,
    /// Whether this session has saved or resumed a game, or has a level to go on to.
    owns_save: bool,
    writing: Option<JoinHandle<Result<(), Diagnostic>>>,
    /// The seed and tick of the latest save in the background.
    saved_at: Option<(u64, u64)>,
    has_warned: bool,
}

impl Saver {
    pub fn new(filed_under: Arc<Rules>, owns_save: bool) -> Saver {
        Saver { filed_under, owns_save, writing: None, saved_at: None, has_warned: false }
    }

    fn follow_reload(&mut self, rules: &Arc<Rules>) {
        if self.filed_under.mods.iter().all(|old| rules.mods.iter().any(|new| new.name == old.name)) {
            self.filed_under = rules.clone();
        }
    }

    fn wait(&mut self, desk: &mut Desk) {
        if let Some(Ok(result)) = self.writing.take().map(JoinHandle::join) {
            self.note(result, desk);
        }
    }

    /// A folder that cannot be written is worth one warning, not one every ten seconds.
    fn note(&mut self, result: Result<(), Diagnostic>, desk: &mut Desk) {
        if !std::mem::replace(&mut self.has_warned, result.is_err()) {
            desk.warn_if(result);
        }
    }
}

impl Session {
    pub(super) fn watch_files(&mut self, desk: &mut Desk) {
        let setup = self.play.game().setup();
        let roots: Vec<&Path> = setup.files.roots.iter().filter_map(Root::folder).collect();
        let files: Vec<PathBuf> =
            setup.user_files.iter().cloned().chain(self.recipe.ruleset_path().map(Path::to_owned)).collect();
        self.watcher = desk.warn_if(Watcher::new(&roots, &files));
    }

    pub(super) fn tend_files(&mut self, desk: &mut Desk) {
        if self.watcher.as_mut().is_some_and(Watcher::has_news) {
            self.reload(desk);
        }
        if self.saver.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.saver.wait(desk);
        }
        if self.clock.is_multiple_of(AUTOSAVE_FRAMES) {
            self.save_in_background(desk);
        }
    }

    /// Loads everything again. Unless all of it is sound, the last good rules keep running.
    pub(in crate::host) fn reload(&mut self, desk: &mut Desk) {
        desk.dismiss_notice();
        let (mut report, old) = (Report::default(), self.play.game().setup().clone());
        let loaded = self.recipe.load(&mut report).and_then(|runtime| {
            let assets = Assets::load(&runtime.setup, &mut report)?;
            let reloaded = report.take(self.play.reload(&runtime))?;
            report.extend(runtime.lint().into_warnings());
            Ok((assets, reloaded))
        });
        let Ok((assets, reloaded)) = loaded else { return self.show_load_fault(report) };
        let new = self.play.game().setup().clone();
        (self.assets, self.bindings) = (assets, Bindings::new(Some(&new.rules), &desk.preferences));
        self.saver.follow_reload(&new.rules);
        (self.load_fault, self.run_fault, self.draw_fault) = (None, None, None);
        if !old.plays_like(&new) {
            // These hold kinds and actions by number, which the new rules may have given to others.
            (self.inspection, self.divergence, self.rerun, self.hold.freeze) = (None, None, None, None);
            self.is_mixed = self.play.tick() > 0;
            if !old.rules.actions.iter().map(|action| &action.name).eq(new
                .rules
                .actions
                .iter()
                .map(|action| &action.name))
                || old.rules.players != new.rules.players
            {
                self.controls = Default::default();
            }
        }
        self.bot = Bot::of(self.play.game(), self.play.seed ^ self.play.tick());
        if old.user_files != new.user_files {
            self.watch_files(desk);
        }
        self.pass_on_prints();
        let summary = match reloaded {
            Reloaded::Kept(dropped) if dropped.is_empty() => "Reloaded".to_owned(),
            Reloaded::Kept(dropped) => format!("Reloaded, without {}", dropped.join(", ")),
            Reloaded::Restarted(cause) => {
                self.moved_in_time();
                self.announce_events(desk);
                format!("Reloaded and restarted, because {cause}")
            }
        };
        crate::terminal::lines(std::slice::from_ref(&summary));
        crate::terminal::report(&report);
        match report.diagnostics.first() {
            Some(warning) => desk.tell(format!(
                "{summary}. Warning: {}{}",
                warning.message,
                warning.span.iter().map(|span| format!(" ({span})")).collect::<String>()
            )),
            None => desk.tell(summary),
        }
    }

    fn show_load_fault(&mut self, report: Report) {
        if self.load_fault.as_ref() != Some(&report) {
            crate::terminal::report(&report);
        }
        self.load_fault = Some(report);
    }

    pub(super) fn next_level(&mut self, desk: &mut Desk) {
        let (mut recipe, mut report, setup) =
            (self.recipe.clone(), Report::default(), self.play.game().setup().clone());
        recipe.choices.choose(Setting::LEVEL, &(setup.level() + self.levels_to_skip + 1).to_string());
        let runtime = recipe.load_with(&setup.files, &setup.rules, &mut report);
        match runtime.and_then(|runtime| report.take(Play::start(&runtime, self.terms.seed.unwrap_or_else(fresh_seed))))
        {
            Ok(play) => {
                self.load_fault.take_if(|_| self.levels_to_skip > 0);
                self.recipe = recipe;
                self.begin(play, desk);
                self.save_in_background(desk);
            }
            Err(Reported) => {
                self.levels_to_skip += 1;
                self.show_load_fault(report);
            }
        }
    }

    /// A game that has not begun must not replace a saved one that has.
    fn is_worth_saving(&self) -> bool {
        let game = self.play.game();
        let has_begun = self.play.tick() > 0 || self.saver.owns_save;
        self.is_a_person_playing() && has_begun && (!game.is_over() || self.has_next_level())
    }

    pub(super) fn save_in_background(&mut self, desk: &mut Desk) {
        let now = Some((self.play.seed, self.play.tick()));
        if self.is_worth_saving() && self.saver.saved_at != now && self.saver.writing.is_none() {
            self.saver.writing =
                std::thread::Builder::new().spawn(desk.data.save(&self.play, &self.saver.filed_under)).ok();
            (self.saver.owns_save, self.saver.saved_at) = (true, now);
        }
    }

    pub(super) fn finish_game(&mut self, desk: &mut Desk) {
        self.write_recording(desk);
        if !self.is_a_person_playing() {
            return;
        }
        self.is_new_best = !self.is_mixed && desk.warn_if(desk.data.offer_result(self.play.game())) == Some(true);
        self.saver.wait(desk);
        if self.has_next_level() {
            self.saver.owns_save = true;
        } else if std::mem::take(&mut self.saver.owns_save) {
            desk.data
                .discard_save(&self.saver.filed_under, self.saver.saved_at.map_or(self.play.seed, |(seed, _)| seed));
        }
    }

    pub(super) fn write_recording(&mut self, desk: &mut Desk) {
        if let Some(path) = self.terms.record.as_ref().filter(|path| self.play.tick() > 0 || !path.exists()) {
            desk.warn_if(self.play.recording().write(path));
        }
    }

    /// Keeps the game for later, on leaving it.
    pub(in crate::host) fn put_away(&mut self, desk: &mut Desk) {
        self.write_recording(desk);
        self.saver.wait(desk);
        if self.is_worth_saving() {
            self.saver.note(desk.data.save(&self.play, &self.saver.filed_under)(), desk);
            (self.saver.owns_save, self.saver.saved_at) = (true, Some((self.play.seed, self.play.tick())));
        }
        self.pause = Pause::Asked;
    }
}
