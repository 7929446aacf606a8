//! What ties a game to its entry in the ledger. It is kept in every save of the game.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::contribution::Contribution;
use crate::game::Game;
use crate::pack::{LastingValues, LastingVariable};
use crate::play::store::{Fingerprint, hash_of_game};

/// What a new game takes over from the games before it.
#[derive(Clone, Default)]
pub struct LastingStart {
    pub values: LastingValues,
    pub run: LastingRun,
}

/// The default is a run that belongs to no ledger, and so never counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LastingRun {
    /// The hash of the ledger that the run started from, and to which alone it adds.
    pub(super) ledger: Fingerprint,
    pub(super) id: Fingerprint,
    /// The ledger's clock when the run started.
    pub(super) started_at: u64,
    /// The variables that an edit of the rules has removed or retyped during the run. They have lost their link to
    /// their start values, so they add nothing more, even if the edit is taken back.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    retired: BTreeSet<String>,
}

impl LastingRun {
    /// `unique` must differ from that of any other run.
    pub fn new(ledger: Fingerprint, unique: &str, started_at: u64) -> LastingRun {
        LastingRun { ledger, id: Fingerprint::of(unique), started_at, retired: BTreeSet::new() }
    }

    pub fn id(&self) -> Fingerprint {
        self.id
    }

    /// Whether the run started from the ledger with this hash.
    pub fn belongs_to(&self, ledger: Fingerprint) -> bool {
        self.ledger == ledger
    }

    /// The run of the game that a reload starts in place of `former`, which is this run's game.
    pub fn successor(&self, former: &Game) -> LastingRun {
        LastingRun::new(self.ledger, &format!("{} {}", self.id, former.hash()), self.started_at)
    }

    /// Notes that the run, which started from `start` and `seed`, continues as `game`, whose rules may be other ones.
    pub fn follow_rules(&mut self, start: &LastingValues, seed: u64, game: &Game) {
        let rules = game.rules();
        if *self == LastingRun::default() && start.is_empty() && !rules.lasting.is_empty() {
            // The game began before its author added `lasting`. All copies of its save must get the same id.
            *self = LastingRun::new(hash_of_game(rules), &format!("{seed} {}", game.setup().start_level()), 0);
        }
        let kept = rules.lasting.complete(start);
        let lost = start.iter().filter(|(name, value)| kept.get(*name) != Some(value));
        self.retired.extend(lost.map(|(name, _)| name.clone()));
    }

    /// The lasting variables whose values in `game` count for this run.
    pub(super) fn counted<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a LastingVariable> {
        game.rules().lasting.variables.iter().filter(|variable| {
            !self.retired.contains(&variable.name) && variable.check(&game.state().values[variable.id]).is_ok()
        })
    }

    /// What `game`, which is this run's game, has changed up to its present tick.
    pub fn contribution(&self, game: &Game) -> Contribution {
        let mut contribution = Contribution::default();
        for variable in self.counted(game) {
            if let Some(start) = game.compiled().lasting_start().get(&variable.name) {
                contribution.add_change(variable, &start.0, &game.state().values[variable.id]);
            }
        }
        contribution
    }

    /// The values that a game after `game` starts with, if no other game has changed them.
    pub fn values_after(&self, game: &Game) -> LastingValues {
        self.contribution(game).applied_to(game.compiled().lasting_start(), &game.rules().lasting)
    }

    /// What to record in the ledger for `game` at its present tick.
    pub fn report(&self, game: &Game) -> RunReport {
        let counted = self.counted(game).map(|variable| variable.name.clone()).collect();
        RunReport { run: self.clone(), contribution: self.contribution(game), counted }
    }
}

/// A run's contribution at one moment. Unlike a game, it can be sent to another thread.
#[derive(Clone, PartialEq)]
pub struct RunReport {
    pub run: LastingRun,
    pub contribution: Contribution,
    /// The names of the variables that the report is about, whether they have changed or not.
    pub(super) counted: Vec<String>,
}
