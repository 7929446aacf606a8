//! The pop-up that plays a game's past again under new rules, until the two part.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::divergence::Divergence;
use super::overlays::Study;
use super::pace::Pause;
use super::persistence::Standing;
use super::session::Session;
use crate::app::context::AppContext;
use crate::app::input::InputEvent;
use crate::app::screen::{PopUp, PopUpResponse};
use crate::app::widgets::draw_banner;
use crate::game::Difference;
use crate::pack::Command;
use crate::play::{Rerun, RerunResult};
use crate::script::{Deadline, Gauges};
use crate::source::Diagnostic;
use crate::view::DrawList;

/// How much of a frame it may use, so that the window stays alive.
const TIME_IN_A_FRAME: Duration = Duration::from_millis(10);

pub struct Comparing {
    session: Rc<RefCell<Session>>,
    /// `None` once it has been handed to the session.
    rerun: Option<Rerun>,
}

impl Comparing {
    pub fn new(session: Rc<RefCell<Session>>, rerun: Rerun) -> Comparing {
        Comparing { session, rerun: Some(rerun) }
    }
}

impl PopUp for Comparing {
    /// Whatever moves the game elsewhere calls the comparison off.
    fn handle(&mut self, event: &InputEvent, _: &mut AppContext) -> PopUpResponse {
        let session = self.session.borrow();
        let command = match event {
            InputEvent::Press(pressed) => session.assets.bindings.command(&pressed.key),
            InputEvent::Click(_) => return PopUpResponse::CloseAndPass,
            _ => None,
        };
        match command {
            Some(Command::Menu) => PopUpResponse::Close,
            Some(Command::Confirm) if session.game().is_over() => PopUpResponse::CloseAndPass,
            Some(
                Command::Rewind
                | Command::Forward
                | Command::StepBack
                | Command::StepForward
                | Command::First
                | Command::Last
                | Command::Restart
                | Command::Compare,
            ) => PopUpResponse::CloseAndPass,
            _ => PopUpResponse::Pass,
        }
    }

    fn step(&mut self, context: &mut AppContext) -> bool {
        let session = &mut *self.session.borrow_mut();
        // After another reload, it would compare with rules that are gone.
        let is_current = |rerun: &Rerun| rerun.new.game().setup().plays_like(session.game().setup());
        let Some(mut rerun) = self.rerun.take().filter(is_current) else { return false };
        match run_for_a_frame(&mut rerun, &*context.platform.gauges) {
            Ok(None) => self.rerun = Some(rerun),
            Ok(Some(RerunResult::Same)) => {
                context.notice.show(&format!("The new rules play the same game, up to tick {}.", rerun.new.tick()));
            }
            Ok(Some(RerunResult::Differs(differences))) => show_divergence(session, rerun, differences),
            Err(fault) => session.halt(fault.note("met while playing the past again under the new rules"), context),
        }
        self.rerun.is_some()
    }

    fn draw(&self, list: &mut DrawList) {
        if let Some(Rerun { new, .. }) = &self.rerun {
            draw_banner(list, &new.game().rules().presentation.window, &format!("COMPARING TICK {}", new.tick()));
        }
    }
}

fn run_for_a_frame(rerun: &mut Rerun, gauges: &dyn Gauges) -> Result<Option<RerunResult>, Diagnostic> {
    let deadline = Deadline::after(TIME_IN_A_FRAME, gauges);
    while !deadline.has_passed() {
        if let Some(result) = rerun.step()? {
            return Ok(Some(result));
        }
    }
    Ok(None)
}

/// The session goes on from the new game, which was played under one set of rules from its start.
fn show_divergence(session: &mut Session, rerun: Rerun, differences: Vec<Difference>) {
    session.play = rerun.new;
    session.pace.pause = Pause::Quiet;
    session.persistence.standing = Standing::Counts;
    session.overlays.study = None;
    session.leave_tick();
    session.overlays.study = Some(Study::Divergence(Box::new(Divergence::new(rerun.old, differences))));
}
