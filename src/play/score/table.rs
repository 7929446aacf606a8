//! What the player has achieved in one game or level: whether it is solved, and its best scores.

use serde::{Deserialize, Serialize};

use super::best_result::BestResult;
use super::score::Score;
use super::table_name::TableName;
use crate::limits;
use crate::pack::Rules;
use crate::play::play::Play;
use crate::play::store::{Fingerprint, Timestamp};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreTable {
    /// Whether the game or level has been won. A win that sets no score, as after a hint, counts too.
    #[serde(rename = "solved")]
    pub is_solved: bool,
    /// The version of the topmost mod when the scores were set.
    pub version: String,
    /// What the menu lists the table as. A table of a level that was cleared on the way through a game has no name.
    /// Only the level picker shows it, so it keeps only one score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<TableName>,
    /// A hash of the level data that the latest result was set with. It tells apart levels with the same rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level_data: Option<Fingerprint>,
    /// The scores, the best first. Of two equal scores, the earlier comes first.
    pub scores: Vec<Score>,
}

impl ScoreTable {
    /// What error messages call a table's file.
    pub const NOUN: &str = "score table";

    pub fn is_empty(&self) -> bool {
        !self.is_solved && self.scores.is_empty()
    }

    pub fn best(&self) -> Option<&BestResult> {
        self.scores.first().map(|score| &score.result)
    }

    /// The first score that equals the best and has a replay.
    pub fn best_with_replay(&self) -> Option<&Score> {
        self.scores.iter().find(|score| Some(&score.result) == self.best() && score.replay.is_some())
    }

    /// When the newest score was set.
    pub fn latest_date(&self) -> Option<Timestamp> {
        self.scores.iter().filter_map(|score| score.date).max()
    }

    /// The rank, from 1, that the present ending of `play` has in the table.
    pub fn rank_of(&self, play: &Play) -> Option<usize> {
        let (run, result) = (play.run_id()?, BestResult::of(play.game())?);
        Some(1 + self.scores.iter().position(|score| score.run == Some(run) && score.result == result)?)
    }

    /// Puts a score in its place. A game that is rewound and ended again keeps only its best score, so that it cannot
    /// fill the table. That score inherits the initials of the one that it replaces.
    pub fn insert(&mut self, mut score: Score, rules: &Rules) {
        if let Some(old) = self.scores.iter().find(|old| old.is_of_same_run(&score) && score.initials.is_empty()) {
            score.initials = old.initials.clone();
        }
        let beats = |other: &Score| score.result.compare(&other.result, rules).is_gt();
        if score.result.is_scoreless_loss() || self.scores.iter().any(|old| old.is_of_same_run(&score) && !beats(old)) {
            return;
        }
        self.scores.retain(|old| !old.is_of_same_run(&score));
        let comes_before = |old: &Score| {
            let wins_a_tie = match self.name {
                Some(_) => score.date < old.date,
                None => old.replay.is_none() && score.replay_hash.is_some(),
            };
            beats(old) || score.result == old.result && wins_a_tie
        };
        let index = self.scores.iter().position(comes_before).unwrap_or(self.scores.len());
        self.scores.insert(index, score);
        self.scores.truncate(if self.name.is_some() { limits::MAX_SCORES } else { 1 });
    }
}
