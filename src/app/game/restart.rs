//! Restarts a game, or only the current level of a game that carries variables from board to board.
//!
//! Restarting a level goes back through the history to where that level began. The replay therefore stays valid, the
//! moves can be redone until the player plays on, and the score gets the same mark as after any rewind.

use std::cell::RefCell;
use std::rc::Rc;

use super::rewind::SeekTarget;
use super::session::Session;
use super::state::{NextGame, Pause};
use crate::app::pop_ups::ChoiceDialog;
use crate::app::screen::{AppContext, Response};
use crate::app::widgets::ListRow;
use crate::world::Outcome;

/// Carries out the restart command. It restarts the level at once during play, and asks in the pause menu, on the end
/// screen, and when the level has only just been restarted.
pub fn restart(session: &mut Session, shared: &Rc<RefCell<Session>>, context: &mut AppContext) -> Response {
    let (status, view) = (session.status(), session.view());
    let is_won = session.game().state().outcome() == Outcome::Won;
    if status.is_replay {
        session.pace_mut().set_pause(Pause::None);
        session.seek(SeekTarget::Tick(0), context);
    } else if !status.is_played_by_person || status.is_duel || is_won || !session.play().can_restart_level() {
        session.switch_game(NextGame::Restart, context);
    } else if status.is_over || view.shows_pause_menu() || view.rewinder.tick_before_level_restart().is_some() {
        return ask_what_to_restart(session, shared.clone(), context);
    } else {
        restart_level(session, context);
    }
    Response::Stay
}

fn ask_what_to_restart(session: &mut Session, shared: Rc<RefCell<Session>>, context: &mut AppContext) -> Response {
    session.with_input(|input, _| input.release_all());
    let about_level = format!("Go back to where this level began. {}", price_of_level_restart(session));
    let rows = vec![
        ListRow::new("Restart this level", "").with_about(&about_level),
        ListRow::new("Restart the whole game", "").with_about("Begin a new game."),
    ];
    let on_answer = move |index: usize, context: &mut AppContext| {
        let session = &mut *shared.borrow_mut();
        if index == 0 {
            restart_level(session, context)
        } else {
            restart_whole_game(session, context)
        }
        Response::Stay
    };
    context.notice.dismiss();
    Response::OpenPopUp(Box::new(ChoiceDialog::new("What do you want to restart?", rows, Box::new(on_answer))))
}

fn price_of_level_restart(session: &Session) -> String {
    let game = session.game();
    if game.rules().has_hidden_information && game.state().outcome() == Outcome::Lost {
        "This game can then set no best result.".to_owned()
    } else {
        format!("It counts as {}.", assist_name(session))
    }
}

/// The restart key restarts the level on the way to the choice of the whole game. That is taken back first, so that the
/// game keeps the level's lasting earnings, and is saved as the player left it.
fn restart_whole_game(session: &mut Session, context: &mut AppContext) {
    if let Some(tick) = session.view().rewinder.tick_before_level_restart() {
        session.seek(SeekTarget::Tick(tick), context);
        while session.status().is_seeking {
            session.continue_seek(context);
        }
    }
    session.switch_game(NextGame::Restart, context);
}

fn assist_name(session: &Session) -> &'static str {
    if session.status().is_real_time { "a rewind" } else { "an undo" }
}

fn restart_level(session: &mut Session, context: &mut AppContext) {
    if session.view().loader.has_newer_version_of(session.game())
        && session.switch_game(NextGame::UpdatedLevel, context)
    {
        return;
    }
    context.notice.show(&format!("The level is restarted. Playing on counts as {}.", assist_name(session)));
    session.unpause();
    session.pace_mut().wait_for_input();
    session.seek(SeekTarget::LevelStart, context);
}
