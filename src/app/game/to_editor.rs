//! Takes a session's level to the editor.

use super::pace::Pause;
use super::session::Session;
use crate::app::screen::{AppContext, Response};
use crate::edit::EditRequest;
use crate::pack::MapChoice;
use crate::world::BoardOrigin;

impl Session {
    pub fn edit(&mut self, context: &mut AppContext) -> Response {
        if self.is_trial {
            return Response::Close;
        }
        if !self.can_edit {
            return Response::Stay;
        }
        if self.is_real_time() && self.takes_actions() && !self.is_stopped() {
            // It may have been a slip of the finger.
            self.pace.pause = Pause::Asked;
            context.notice.show("Press it again to edit this level.");
            return Response::Stay;
        }
        self.step_away(context);
        context.mixer.silence();
        Response::Edit(Box::new(self.edit_request()))
    }

    /// For the map that is on the board, which a script may have gone to.
    fn edit_request(&self) -> EditRequest {
        let (load_options, seed) = (self.loader.load_options(), Some(self.play.seed));
        match self.game().state().whereabouts() {
            Some((_, BoardOrigin::Named(name))) => {
                EditRequest { load_options: load_options.on_map(MapChoice::Named(name.to_string())), level: None, seed }
            }
            _ => EditRequest { load_options: load_options.clone(), level: Some(self.game().level()), seed },
        }
    }
}
