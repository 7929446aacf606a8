//! Draws one level's card: its thumbnail, number, title, best result, stars and replay buttons.

use super::cards::{Card, CardPicture};
use super::grid::CardGrid;
use crate::app::widgets::{BACKGROUND, CORNER_RADIUS, RAISED, STAR_COLOUR, TextButton, draw_picture, picture_size};
use crate::pack::{Align, Colour, Par, Stars};
use crate::play::{ScoreTable, describe_par, stars_of_record};
use crate::view::{DrawList, Rect, Surface, TextShaper, TextStyle};

const PICTURE_PADDING: i32 = 4;
const WORD_GAP: i32 = 6;

pub struct CardView<'a> {
    /// The level's number, counted from 1.
    pub number: usize,
    /// `None` until the card has loaded.
    pub card: Option<&'a Card>,
    pub is_selected: bool,
    /// The shaper with the pack's fonts.
    pub shaper: &'a TextShaper,
    pub accent: Colour,
}

impl CardView<'_> {
    /// The size in device pixels of the thumbnail on a card with this record.
    pub fn picture_size(grid: &CardGrid, record: &ScoreTable, surface: Surface) -> (i32, i32) {
        picture_size(surface, grid.parts(grid.card(0), record.best_with_replay().is_some()).picture, PICTURE_PADDING)
    }

    /// Draws the card. A selected card has a border, so that colour is not its only mark.
    pub fn draw(&self, list: &mut DrawList, grid: &CardGrid, area: Rect, mouse: Option<(i32, i32)>) {
        let has_replay = self.card.is_some_and(|card| card.record.best_with_replay().is_some());
        let mut parts = grid.parts(area, has_replay);
        let fill = if self.is_selected { self.accent.faded(0.1).over(RAISED) } else { RAISED };
        list.fill_rounded(area, CORNER_RADIUS + 4, fill);
        list.mark_target(area);
        if self.is_selected {
            list.outline_rounded(area, CORNER_RADIUS + 4, 3, self.accent);
        }
        list.fill_rounded(parts.picture, CORNER_RADIUS, BACKGROUND);
        let number = list.label(parts.title, TextStyle::BODY.bold(), &self.number.to_string());
        let Some(card) = self.card else { return };

        list.with_shaper(self.shaper, |list| {
            match &card.picture {
                CardPicture::Thumbnail(image) => draw_picture(list, image, parts.picture, PICTURE_PADDING),
                CardPicture::Locked => draw_padlock(list, parts.picture),
                CardPicture::Broken(error) => {
                    list.paragraph(parts.picture.inset(6, 6), TextStyle::SMALL.coloured(Colour::ERROR), &error.message);
                }
            }
            parts.title.cut_left(number.width + WORD_GAP);
            if !card.record.is_solved && card.record.best().is_none() {
                // A long title can go on in the line that has no result to show.
                let two_lines = Rect { y: number.y, height: 2 * number.height, ..parts.title };
                list.paragraph(two_lines, TextStyle::BODY, &card.title);
            } else {
                list.label(parts.title, TextStyle::BODY, &card.title);
                let (status, colour) = match (card.record.is_solved, card.record.best().and(card.par)) {
                    // The stars already say that the level is solved.
                    (true, Some(_)) => ("BEST", self.accent),
                    (true, None) => ("SOLVED", self.accent),
                    (false, _) => ("TRIED", Colour::MUTED),
                };
                let status = list.label(parts.result, TextStyle::SMALL.coloured(colour.readable_on(fill)), status);
                parts.result.cut_left(status.width + WORD_GAP);
            }
            if let Some(best) = card.record.best() {
                list.label(parts.result, TextStyle::SMALL, &best.summary());
            }
        });
        if let Some(par) = card.par {
            draw_stars(list, parts.stars, stars_of_record(&card.record, par), par, fill);
        }
        if has_replay {
            for (area, label) in parts.buttons.into_iter().zip(["Watch", "Save"]) {
                let (style, accent) = (TextStyle::SMALL.centred(), self.accent);
                TextButton { style, accent, ..TextButton::new(area, label) }.draw(list, mouse);
            }
        }
    }
}

/// Draws a level's stars at the left of `area` and its par at the right, on a card of the colour `fill`.
fn draw_stars(list: &mut DrawList, mut area: Rect, stars: Stars, par: Par, fill: Colour) {
    let muted = Colour::MUTED.readable_on(fill);
    let colour = if stars == Stars::NONE { muted } else { STAR_COLOUR };
    let drawn = list.label(area, TextStyle::SMALL.sized(18).coloured(colour), &stars.text());
    area.cut_left(drawn.width + WORD_GAP);
    list.label(area, TextStyle::SMALL.coloured(muted).aligned(Align::Right), &describe_par(par));
}

/// Draws a padlock in the middle of `area`, with the word "Locked" under it.
fn draw_padlock(list: &mut DrawList, mut area: Rect) {
    let style = TextStyle::SMALL.coloured(Colour::MUTED).centred();
    let unit = (area.width.min(area.height) / 24).clamp(2, 6);
    area.cut_top((area.height - 11 * unit - style.line_height()).max(0) / 2);
    let (middle, top) = (area.centre().0, area.cut_top(11 * unit).y);
    list.outline_rounded(Rect::new(middle - 3 * unit, top, 6 * unit, 8 * unit), 3 * unit, unit, Colour::MUTED);
    list.fill_rounded(Rect::new(middle - 4 * unit, top + 4 * unit, 8 * unit, 6 * unit), unit, Colour::MUTED);
    list.fill_rounded(Rect::new(middle - unit / 2, top + 6 * unit, unit / 2 * 2, 2 * unit), unit / 2, BACKGROUND);
    list.label(area.cut_top(style.line_height()), style, "Locked");
}
