//! How a game stands.

use crate::world;

/// How a game stands, as the first player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    Running,
    Won,
    Lost,
    Drawn,
}

impl Outcome {
    pub(super) fn of(outcome: world::Outcome) -> Outcome {
        match outcome {
            world::Outcome::Running => Outcome::Running,
            world::Outcome::Won => Outcome::Won,
            world::Outcome::Lost => Outcome::Lost,
            world::Outcome::Drawn => Outcome::Drawn,
        }
    }
}
