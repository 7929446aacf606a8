//! Walks the player's entity to a cell that was clicked. The game sees only direction keys, one for each turn.

use crate::app::game::state::{Pause, Status};
use crate::game::Game;
use crate::world::{Area, Button, Cell, Player, Presence, Way};

#[derive(Default)]
pub struct AutoWalk {
    /// The goal, and how many steps away it was before the latest step.
    target: Option<(Cell, usize)>,
}

impl AutoWalk {
    /// Sets out for `goal`, and returns the button for the first step.
    pub fn start(&mut self, goal: Cell, game: &Game) -> Option<Button> {
        self.target = Some((goal, usize::MAX));
        self.next_step(game)
    }

    /// Finds the path again, and returns its first step. The walk ends if the latest step came no nearer, as on ice.
    pub fn next_step(&mut self, game: &Game) -> Option<Button> {
        let (goal, previous_steps) = self.target.take()?;
        let (button, steps) = find_path(goal, game).filter(|&(_, steps)| steps < previous_steps)?;
        if steps > 1 {
            self.target = Some((goal, steps));
        }
        Some(button)
    }

    pub fn stop(&mut self) {
        self.target = None;
    }

    pub fn is_walking(&self) -> bool {
        self.target.is_some()
    }
}

/// Whether a click on the board would start a walk now.
pub fn walks_on_click(game: &Game, status: &Status) -> bool {
    let is_enabled = game.rules().presentation.window.click_to_walk_avoids.is_some() && !status.is_real_time;
    is_enabled && status.takes_actions() && status.pause == Pause::None && !status.has_offer
}

pub fn can_walk_to(goal: Cell, game: &Game) -> bool {
    find_path(goal, game).is_some()
}

/// The first button and the length of a shortest path to `goal`.
/// Paths avoid some kinds, such as crates, but one of those can still be the goal if it is next to the walker.
fn find_path(goal: Cell, game: &Game) -> Option<(Button, usize)> {
    let rules = game.rules();
    let world = game.world();
    let grid_size = game.state().grid_size;
    let walker = world.entities_of(rules.kinds.steered_by(|player| player == Player(0)), Presence::OnBoard).next()?;
    let blockers = rules.kinds[walker.key.kind].blocked_by;
    let avoided = blockers | rules.presentation.window.click_to_walk_avoids?;
    let ways: Vec<Way> = rules.actions.iter().filter_map(|action| action.way).collect();
    let is_beside = |&way: &Way| grid_size.next(walker.cell, way) == goal && world.is_open(goal, blockers);
    let (way, steps) = match ways.iter().copied().find(is_beside) {
        Some(way) => (way, 1),
        None => {
            let mut goals = Area::with_capacity(grid_size.cell_count());
            goals.insert(grid_size.index_of(goal)?);
            let is_open = |index| world.is_open_at(index, avoided);
            let (route, _) = grid_size.breadth_first_search(walker.cell, &ways, is_open, |index| goals[index]);
            route.and_then(|route| Some((route.first_step?, route.steps)))?
        }
    };
    let action = rules.actions.position(|action| action.way == Some(way))?;
    Some((Button { player: Player(0), action }, steps))
}
