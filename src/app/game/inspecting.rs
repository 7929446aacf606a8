//! Opens and closes the inspector for a click.

use super::inspection::Inspection;
use super::overlays::TickPanel;
use super::pace::Pause;
use super::session::Session;
use crate::view::Knowledge;

impl Session {
    pub fn inspect(&mut self, point: (i32, i32)) {
        // A turn-based game stands still between keys, so it needs no pause.
        let waits_for_a_key = !self.is_real_time() && self.driver.is_person();
        if !self.is_stopped() && !self.game().is_over() && !waits_for_a_key {
            return;
        }
        let layout = self.layout();
        let knowledge = Knowledge::of(self.game(), self.overlays.shows_debug);
        let is_seen = |cell| self.grid_size().number(cell).is_some_and(|number| knowledge.shows_entities_at(number));
        let cell = layout.cell_at(point).filter(|&cell| is_seen(cell));
        let is_shown = matches!(self.overlays.panel, Some(TickPanel::Cell(shown)) if Some(shown) == cell);
        let has_variables = !self.game().rules().cell_variables.is_empty();
        let of_cell = cell.filter(|_| has_variables && !is_shown).map(TickPanel::Cell);
        let of_entity = Inspection::at(point, self.overlays.inspection(), &self.play, self.shown(), layout, is_seen);
        match of_entity.map(Box::new).map(TickPanel::Inspection).or(of_cell) {
            Some(panel) => {
                self.overlays.panel = Some(panel);
                self.pace.pause = Pause::Quiet;
            }
            None => _ = self.overlays.panel.take_if(|panel| !matches!(panel, TickPanel::Divergence(_))),
        }
    }
}
