//! Rewinding, stepping, the inspector, and playing the past again under new rules.

use std::time::{Duration, Instant};

use super::{Desk, NORMAL_SPEED, Pause, Session};
use crate::game::{Difference, Explanation, Game};
use crate::pack::{Command, Diagnostic, Images, Report};
use crate::play::Verdict;
use crate::view::{Layout, Rect};
use crate::world::{EntityKey, KindSet, Presence, UNITS_PER_CELL};

/// Ticks in a frame while the key is held, at normal speed.
const REWIND_SPEED: u64 = 2;
const FORWARD_SPEED: u32 = 4;
/// How much of a frame a comparison may use, so that the window stays alive.
const RERUN_TIME: Duration = Duration::from_millis(10);

const LONGEST_SEEK: Duration = Duration::from_secs(2);
const SEEK_STRIDE: u64 = 60;

pub struct Inspection {
    pub entity: EntityKey,
    pub decision: Result<Option<Explanation>, Diagnostic>,
}

/// The first tick at which the old rules and the new ones part.
pub struct Divergence {
    pub old: Game,
    /// The old rules' images, if they are all still there.
    pub images: Option<Images>,
    pub differences: Vec<Difference>,
}

impl Session {
    pub(super) fn seek(&mut self, tick: u64) {
        let (began, is_backwards) = (Instant::now(), tick < self.play.tick());
        let mut result = Ok(());
        // Ticks that have never been played, as in a fresh replay, have no snapshots to skip to.
        while result.is_ok() && began.elapsed() < LONGEST_SEEK {
            let before = self.play.tick();
            result = self.play.seek(tick.min(self.play.furthest_snapshot().max(before) + SEEK_STRIDE));
            if self.play.tick() == before || self.play.tick() >= tick {
                break;
            }
        }
        if is_backwards {
            self.slowest_rewind = self.slowest_rewind.max(began.elapsed());
        }
        self.arrive(result);
    }

    pub(super) fn jump_to(&mut self, tick: u64) {
        (self.pause, self.rerun) = (Pause::Quiet, None);
        self.seek(tick);
    }

    /// The bar that shows where in its history a stopped game stands.
    pub(super) fn timeline(&self) -> Option<Rect> {
        let window = &self.play.game().rules().presentation.window;
        let is_travelling = self.is_stopped() || self.held_command.is_some();
        (is_travelling && self.play.range().start() < self.play.range().end())
            .then(|| Rect::new(0, window.height - 14, window.width, 2))
    }

    fn arrive(&mut self, result: Result<(), Diagnostic>) {
        self.controls.drop_waiting();
        self.moved_in_time();
        result.unwrap_or_else(|fault| self.halt(fault));
    }

    pub(super) fn travel(&mut self, command: Command, desk: &mut Desk) {
        let (tick, is_real_time) = (self.play.tick(), self.is_real_time());
        let has_future = tick < *self.play.range().end() && !self.play.game().is_over();
        let stride = (REWIND_SPEED * u64::from(self.speed) / u64::from(NORMAL_SPEED)).max(1);
        if matches!(command, Command::StepBack | Command::StepForward) || self.pause == Pause::Asked {
            self.pause = Pause::Quiet;
        }
        if matches!(command, Command::Rewind | Command::StepBack) && tick > 0 && tick == *self.play.range().start() {
            desk.tell("The history starts here, where the rules changed or the game was taken up again.");
        }
        match command {
            Command::Rewind if is_real_time => self.seek(tick.saturating_sub(stride)),
            Command::Rewind => {
                let result = self.play.undo_turn();
                self.arrive(result);
            }
            Command::StepBack => self.seek(tick.saturating_sub(1)),
            Command::Forward if is_real_time && has_future => self.seek(tick + stride),
            _ if has_future => {
                let result = self.play.redo();
                self.after_tick(result, desk);
            }
            Command::Forward if is_real_time && !self.is_stopped() => {
                self.hold = Default::default();
                self.run(self.speed * FORWARD_SPEED, desk);
            }
            Command::StepForward if is_real_time || self.bot.is_some() => self.play_tick(None, desk),
            _ => {}
        }
    }

    /// Inspects the entity nearest to the click. Clicking again goes through those that share its cell.
    pub(in crate::host) fn click(&mut self, point: (i32, i32)) {
        if let Some(bar) = self.timeline().filter(|bar| bar.grown(4).contains(point)) {
            let (first, last) = self.play.range().into_inner();
            let share = f64::from(point.0.clamp(0, bar.width - 1)) / f64::from(bar.width - 1);
            return self.jump_to(first + ((last - first) as f64 * share).round() as u64);
        }
        let game = self.play.game();
        // A turn-based game stands still between keys, so it needs no pause.
        if !self.is_stopped() && !game.is_over() && (self.is_real_time() || !self.is_a_person_playing()) {
            return;
        }
        let layout = Layout::of(game.setup());
        let distance = |position: crate::world::Position| {
            let (x, y) = layout.centre((
                f64::from(position.x) / f64::from(UNITS_PER_CELL),
                f64::from(position.y) / f64::from(UNITS_PER_CELL),
            ));
            (x - point.0).abs().max((y - point.1).abs())
        };
        let entities = game
            .world()
            .entities_of(KindSet::ALL, Presence::OnBoard)
            .map(|entity| (distance(entity.position), entity.key));
        let mut near: Vec<_> =
            entities.filter(|&(distance, _)| f64::from(distance) <= (0.7 * layout.cell).max(2.0)).collect();
        near.sort_unstable();
        let shown = near.iter().position(|(_, key)| self.inspection.as_ref().is_some_and(|shown| shown.entity == *key));
        let chosen = near.get(shown.map_or(0, |at| (at + 1) % near.len()));
        self.inspection = chosen.map(|&(_, entity)| Inspection { entity, decision: Ok(None) });
        if self.inspection.is_some() {
            (self.pause, self.divergence) = (Pause::Quiet, None);
        }
        self.refresh_inspection();
    }

    pub(super) fn refresh_inspection(&mut self) {
        if let Some(inspection) = &mut self.inspection {
            inspection.decision = self.play.explain(inspection.entity);
        }
    }

    pub(super) fn start_rerun(&mut self, desk: &mut Desk) {
        match self.play.rerun() {
            Some(Ok(rerun)) => self.rerun = Some(Box::new(rerun)),
            Some(Err(fault)) => self.halt(fault),
            None => desk.tell("Nothing to compare yet: play a while, then save a change to the rules."),
        }
    }

    pub(super) fn continue_rerun(&mut self, desk: &mut Desk) {
        let (Some(mut rerun), began) = (self.rerun.take(), Instant::now()) else { return };
        while began.elapsed() < RERUN_TIME {
            match rerun.step() {
                Ok(None) => {}
                Ok(Some(Verdict::Same)) => {
                    return desk.tell(format!("The new rules play the same game, up to tick {}.", rerun.new.tick()));
                }
                Ok(Some(Verdict::Differs(differences))) => {
                    (self.play, self.pause, self.inspection, self.is_mixed) = (rerun.new, Pause::Quiet, None, false);
                    self.moved_in_time();
                    let setup = rerun.old.setup();
                    let images = Images::load(&setup.files, &setup.rules, &mut Report::default()).ok();
                    self.divergence = Some(Divergence { old: rerun.old, images, differences });
                    return;
                }
                Err(fault) => return self.halt(fault.note("met while playing the past again under the new rules")),
            }
        }
        self.rerun = Some(rerun);
    }
}
