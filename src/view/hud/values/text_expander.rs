//! Fills in the placeholders of a ruleset's texts, such as `{score}`, for the HUD and for effects.

use crate::game::{Game, placeholder_value};
use crate::limits;
use crate::pack::{Clock, StarTotal, Stars, StarsPiece, TextPiece};
use crate::source::printable_lines;
use crate::view::hud::widgets::RichText;
use crate::world::{Outcome, TICKS_PER_SECOND, Value};

const MAX_PLACEHOLDER_CHARACTERS: usize = 1024;

#[derive(Clone, Copy)]
pub struct TextExpander<'a> {
    /// The game whose values fill the placeholders.
    pub game: &'a Game,
    pub records: HudRecords<'a>,
    /// The game that counts towards `records`. It is later than `game` while the board shows an earlier moment.
    pub present: &'a Game,
}

impl TextExpander<'_> {
    /// Fills in a text. It stops once the text is longer than can be drawn.
    pub fn expand(&self, pieces: &[TextPiece]) -> RichText {
        let mut text = RichText::default();
        for piece in pieces {
            if text.length() > limits::MAX_DRAWN_CHARACTERS {
                break;
            }
            match piece {
                TextPiece::Icon(kind) => text.push_icon(*kind),
                _ => text.push_words(&self.format(piece)),
            }
        }
        text
    }

    /// The text of one piece, or `-` for a placeholder that has no value.
    pub fn format(&self, piece: &TextPiece) -> String {
        let text = match piece {
            TextPiece::Best => self.records.format_best(self.present),
            TextPiece::Rounds(outcome) => Some(self.records.count_rounds(*outcome, self.present).to_string()),
            TextPiece::Stars(piece) => self.records.stars.format(*piece, self.present),
            _ => placeholder_value(piece, self.game.setup(), self.game.world())
                .map(|value| self.game.rules().format_value(&value)),
        };
        text.map_or("-".to_owned(), |text| printable_lines(&text, MAX_PLACEHOLDER_CHARACTERS))
    }
}

/// One score of the player's score table, in a player's words.
pub struct ScoreRow {
    /// This is empty if the score is not signed.
    pub initials: String,
    pub result: String,
}

/// What the HUD shows of earlier games, such as `{best}` and the score table.
#[derive(Clone, Copy, Default)]
pub struct HudRecords<'a> {
    /// The best result: the value of the ruleset's `best` variable, or else the ticks that the win took.
    pub best: Option<i64>,
    /// How the games before this one ended.
    pub rounds: &'a [Outcome],
    /// The score table, the best first.
    pub scores: &'a [ScoreRow],
    /// The rank, from 1, that the ending on screen has in `scores`.
    pub rank: Option<usize>,
    pub stars: StarRecords,
}

/// The values of the placeholders about stars.
#[derive(Clone, Copy, Default)]
pub struct StarRecords {
    /// The stars that the latest tick has earned, if it has won a level with a par.
    pub won: Option<Stars>,
    /// What has cost that win some of its stars, such as "Hints used".
    pub limited_by: Option<&'static str>,
    /// This is `None` until the stars of all levels have been counted.
    pub total: Option<StarTotal>,
}

impl StarRecords {
    fn format(&self, piece: StarsPiece, game: &Game) -> Option<String> {
        match piece {
            StarsPiece::Won => {
                let unearned = || game.setup().par_of_level(game.level()).map(|_| Stars::NONE);
                Some(self.won.or_else(unearned).map(Stars::text).unwrap_or_default())
            }
            StarsPiece::Note => Some(self.note().unwrap_or_default()),
            StarsPiece::Total => Some(self.total?.earned.to_string()),
            StarsPiece::Possible => Some(self.total?.possible.to_string()),
        }
    }

    /// Why the win has fewer stars than its result is worth, such as "Hints used: one star".
    pub fn note(&self) -> Option<String> {
        let stars = if self.won == Some(Stars::NONE) { "no stars" } else { "one star" };
        Some(format!("{}: {stars}", self.limited_by?))
    }
}

impl HudRecords<'_> {
    /// The text for `{best}`. A high score rises with the game's own score, once that has passed it.
    pub fn format_best(&self, game: &Game) -> Option<String> {
        let rules = game.rules();
        match rules.best.as_ref().map(|best| (best.highest, &game.state().values[best.variable])) {
            Some((true, &Value::Int(now))) => Some(self.best.unwrap_or(now).max(now).to_string()),
            None if rules.clock == Clock::RealTime => self.best.map(|ticks| minutes_and_seconds(ticks as u64)),
            _ => self.best.map(|best| best.to_string()),
        }
    }

    /// How many games have ended with `outcome`, including `game` if it is over.
    pub fn count_rounds(&self, outcome: Outcome, game: &Game) -> usize {
        self.rounds.iter().copied().chain([game.state().outcome()]).filter(|&ended| ended == outcome).count()
    }
}

pub fn minutes_and_seconds(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
