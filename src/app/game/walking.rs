//! Walks the player's figure to a cell that was clicked. The game sees only direction keys, one for each turn.

use super::controls::ButtonPress;
use super::pace::Pause;
use super::session::Session;
use super::walk::Walk;
use crate::app::screen::AppContext;
use crate::world::{Area, Button, Cell, Player, Presence, Way};

impl Session {
    pub fn walks_on_a_click(&self) -> bool {
        let is_offered = self.game().rules().presentation.window.walks_round.is_some() && !self.is_real_time();
        is_offered && self.takes_actions() && self.pace.pause == Pause::None && self.game().offer().is_none()
    }

    pub fn walk_to(&mut self, goal: Cell, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.viewer.camera.follow_again(self.play.game());
        self.walk = self.route_to(goal).map(|(_, steps)| Walk { goal, steps_left: steps + 1 });
        // As a press, so that the next click cannot take its place.
        if let Some(button) = self.next_step_of_walk() {
            self.controls.press_for_turn(ButtonPress { button, pointer: None });
        }
    }

    pub fn can_walk_to(&self, goal: Cell) -> bool {
        self.route_to(goal).is_some()
    }

    /// The way is found anew for each step. The walk ends when a step did not bring it nearer, as on ice.
    pub fn next_step_of_walk(&mut self) -> Option<Button> {
        let Walk { goal, steps_left } = self.walk.take()?;
        let (button, steps) = self.route_to(goal).filter(|&(_, steps)| steps < steps_left)?;
        if steps > 1 {
            self.walk = Some(Walk { goal, steps_left: steps });
        }
        Some(button)
    }

    /// The first key, and the number of steps. Something that is avoided can be walked into from beside it.
    fn route_to(&self, goal: Cell) -> Option<(Button, usize)> {
        let rules = self.game().rules();
        let world = self.game().world();
        let grid_size = self.grid_size();
        let figure =
            world.entities_of(rules.kinds.steered_by(|player| player == Player(0)), Presence::OnBoard).next()?;
        let blockers = rules.kinds[figure.key.kind].blocked_by;
        let avoided = blockers | rules.presentation.window.walks_round?;
        let ways: Vec<Way> = rules.actions.iter().filter_map(|action| action.way).collect();
        let is_beside = |&way: &Way| grid_size.next(figure.cell, way) == goal && world.is_open(goal, blockers);
        let (way, steps) = match ways.iter().copied().find(is_beside) {
            Some(way) => (way, 1),
            None => {
                let mut goals = Area::with_capacity(grid_size.area());
                goals.insert(grid_size.number(goal)?);
                let (route, _) =
                    grid_size.explore(figure.cell, &ways, |cell| world.is_open_at(cell, avoided), |cell| goals[cell]);
                route.and_then(|route| Some((route.first?, route.steps)))?
            }
        };
        let action = rules.actions.position(|action| action.way == Some(way))?;
        Some((Button { player: Player(0), action }, steps))
    }
}
