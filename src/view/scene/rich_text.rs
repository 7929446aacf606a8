//! Draws a ruleset's texts, which may have placeholders such as `{score}` and icons, for the HUD and for effects.

use crate::game::{Game, placeholder_value};
use crate::pack::{Align, Clock, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, LINE_HEIGHT, Look, TextPiece};
use crate::source::printable_lines;
use crate::view::board::{LookPainter, Pose};
use crate::view::raster::{DrawList, text_width, wrap};
use crate::world::{Outcome, PIXELS_PER_CELL, TICKS_PER_SECOND, Value};

const ICON_WIDTH: i32 = 22;
/// The character that stands for an icon while a text is measured and wrapped.
const ICON: char = '\u{fffc}';
const MAX_PLACEHOLDER_CHARACTERS: usize = 1024;

/// Where and how large a text is drawn.
#[derive(Clone, Copy)]
pub struct TextPlacement {
    pub x: i32,
    pub y: i32,
    pub align: Align,
    pub size: i32,
    pub wrap_width: Option<i32>,
}

pub struct RichTextPainter<'a> {
    /// The game whose values fill the placeholders.
    game: &'a Game,
    looks: LookPainter<'a>,
    records: HudRecords<'a>,
    /// The game that counts towards `records`. It is later than `game` while the board shows an earlier moment.
    present: &'a Game,
}

impl<'a> RichTextPainter<'a> {
    pub fn new(game: &'a Game, looks: LookPainter<'a>, records: HudRecords<'a>, present: &'a Game) -> Self {
        RichTextPainter { game, looks, records, present }
    }

    pub fn draw(&self, list: &mut DrawList, placement: TextPlacement, colour: Colour, pieces: &[TextPiece]) {
        let size = placement.size;
        let (text, icons) = self.expand(pieces);
        // Wrapping counts an icon as one character, so the rest of its width is taken off the line.
        let extra_width = icons.len() as i32 * (ICON_WIDTH - GLYPH_WIDTH * size).max(0);
        let lines = match placement.wrap_width {
            Some(width) => wrap(&text, (width - extra_width).max(width / 2), size),
            None => text.split('\n').map(str::to_owned).collect(),
        };
        let mut icons = icons.into_iter();
        let tops = (placement.y..list.height).step_by((LINE_HEIGHT * size) as usize);
        for (y, line) in tops.zip(&lines) {
            let mut x = placement.align.start(placement.x, width_with_icons(line, size));
            for (index, words) in line.split(ICON).enumerate() {
                if index > 0 {
                    if let Some(look) = icons.next().flatten() {
                        let centre = (x + ICON_WIDTH / 2, y + GLYPH_HEIGHT * size / 2);
                        // An icon reads no variables, and so cannot fail.
                        _ = self.looks.draw(list, look, Pose::at(centre, PIXELS_PER_CELL.into()));
                    }
                    x += ICON_WIDTH;
                }
                if !words.is_empty() {
                    list.text((x, y), Align::Left, size, colour, words);
                }
                x += text_width(words, size);
            }
        }
    }

    /// The width and height in pixels of a text that is not wrapped.
    pub fn measure(&self, pieces: &[TextPiece], size: i32) -> (i32, i32) {
        let (text, _) = self.expand(pieces);
        let width = text.split('\n').map(|line| width_with_icons(line, size)).max().unwrap_or(0);
        (width, text.split('\n').count() as i32 * LINE_HEIGHT * size)
    }

    /// Fills in the placeholders. Returns the text, with `ICON` for each icon, and the looks of those icons.
    fn expand(&self, pieces: &[TextPiece]) -> (String, Vec<Option<&Look>>) {
        let mut icons = Vec::new();
        let mut text = String::new();
        for piece in pieces {
            if let TextPiece::Icon(kind) = piece {
                icons.push(self.game.rules().kinds[*kind].look.as_ref());
                text.push(ICON);
            } else {
                text += &self.format(piece).replace(ICON, " ");
            }
        }
        (text, icons)
    }

    /// The text of one piece, or `-` for a placeholder that has no value.
    pub fn format(&self, piece: &TextPiece) -> String {
        let text = match piece {
            TextPiece::Best => self.records.format_best(self.present),
            TextPiece::Rounds(outcome) => Some(self.records.count_rounds(*outcome, self.present).to_string()),
            _ => placeholder_value(piece, self.game.setup(), self.game.world())
                .map(|value| self.game.rules().format_value(&value)),
        };
        text.map_or("-".to_owned(), |text| printable_lines(&text, MAX_PLACEHOLDER_CHARACTERS))
    }
}

fn width_with_icons(line: &str, size: i32) -> i32 {
    let words: i32 = line.split(ICON).map(|words| text_width(words, size)).sum();
    words + line.matches(ICON).count() as i32 * ICON_WIDTH
}

/// The values of the placeholders that come from earlier games, such as `{best}`.
#[derive(Clone, Copy, Default)]
pub struct HudRecords<'a> {
    /// The best result: the value of the ruleset's `best` variable, or else the ticks that the win took.
    pub best: Option<i64>,
    /// How the games before this one ended.
    pub rounds: &'a [Outcome],
}

impl HudRecords<'_> {
    /// The text for `{best}`. A high score rises with the game's own score, once that has passed it.
    pub fn format_best(&self, game: &Game) -> Option<String> {
        let rules = game.rules();
        match rules.best.map(|best| (best.highest, &game.state().values[best.variable])) {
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
