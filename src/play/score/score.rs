//! One row of a score table.

use serde::{Deserialize, Serialize};

use super::best_result::BestResult;
use crate::play::initials::Initials;
use crate::play::play::Play;
use crate::play::store::{Fingerprint, StoreEntry, Timestamp};
use crate::source::ordinal;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Score {
    #[serde(flatten)]
    pub result: BestResult,
    #[serde(default, skip_serializing_if = "Initials::is_empty")]
    pub initials: Initials,
    /// When the game ended. A result from format 1 or 2 has no date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub slowed: bool,
    /// The game that set the score. See `Play::run_id`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Fingerprint>,
    /// The hash in the name of the replay's file. That file may have been deleted, or may never have found room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay_hash: Option<Fingerprint>,
    /// The replay's file, if it was in the store when the table was read.
    #[serde(skip)]
    pub replay: Option<StoreEntry>,
}

impl Score {
    /// The score of a result in format 1 or 2, about which nothing else is known.
    pub fn undated(result: BestResult) -> Score {
        let initials = Initials::default();
        Score {
            result,
            initials,
            date: None,
            rewound: false,
            slowed: false,
            run: None,
            replay_hash: None,
            replay: None,
        }
    }

    pub fn of(result: BestResult, play: &Play, date: Timestamp) -> Score {
        let assists = play.assists();
        let (rewound, slowed) = (assists.rewound, assists.slowed);
        Score { date: Some(date), rewound, slowed, run: play.run_id(), ..Score::undated(result) }
    }

    /// The score's rank and result, as in "2nd place: 1,240 points".
    pub fn describe_at(&self, rank: usize) -> String {
        format!("{} place: {}", ordinal(rank), self.result.summary())
    }

    /// Whether both scores were set by one game. Scores that do not name their game are compared by their results.
    pub fn is_of_same_run(&self, other: &Score) -> bool {
        self.run == other.run && (self.run.is_some() || self.result == other.result)
    }
}
