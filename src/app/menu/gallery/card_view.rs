//! Draws one card of the gallery: a game's picture, title and description, and the player's progress in it.

use super::cards::{Card, variant_label};
use super::layout::{CardParts, description_style};
use crate::app::menu::games::GameListing;
use crate::app::page::{BoardView, Picture};
use crate::app::screen::AppContext;
use crate::app::widgets::{ACCENT, BACKGROUND, ButtonState, CORNER_RADIUS, RAISED, SELECTED, TextButton, WARNING};
use crate::pack::Colour;
use crate::source::printable;
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

const DESCRIPTION_COLOUR: Colour = Colour::hex(0xaab4ce);
const MAX_MOD_NAME_CHARACTERS: usize = 16;
const BADGE_HEIGHT: i32 = 24;
/// The space around a badge, and at each side of its text.
const BADGE_PADDING: i32 = 6;

pub struct CardView<'a> {
    pub card: &'a Card,
    /// All the games of the catalogue, which the card refers to by index.
    pub games: &'a [GameListing],
    pub area: Rect,
    pub parts: CardParts,
    pub is_selected: bool,
    /// The mouse's position, if it is over the part of the gallery that is in view.
    pub mouse: Option<(i32, i32)>,
}

impl CardView<'_> {
    /// Draws the card. A selected card has a border, so that colour is not its only mark.
    pub fn draw(&self, list: &mut DrawList, board_view: &mut BoardView, context: &AppContext) {
        let game = &self.games[self.card.game()];
        list.fill_rounded(self.area, CORNER_RADIUS + 4, if self.is_selected { SELECTED } else { RAISED });
        list.mark_target(self.area);
        if self.is_selected {
            list.outline_rounded(self.area, CORNER_RADIUS + 4, 3, ACCENT);
        }
        match game.loaded.as_ref().map(|loaded| loaded.current_preview().overview().picture) {
            Some(Picture::Board(board)) => board_view.draw(list, &board, self.parts.picture, context),
            _ => list.fill_rounded(self.parts.picture, CORNER_RADIUS, BACKGROUND),
        }
        list.with_shaper(&game.shaper().unwrap_or_else(TextShaper::bundled), |list| {
            self.draw_texts(list, game);
            if !self.card.is_continue {
                self.draw_badges(list, game);
            }
            for &(variant, area) in &self.parts.tabs {
                let state = if variant == self.card.shown { ButtonState::Selected } else { ButtonState::Normal };
                let tab = TextButton::new(area, variant_label(&self.games[self.card.games[variant]]));
                TextButton { state, style: TextStyle::SMALL.centred(), ..tab }.draw(list, self.mouse);
            }
        });
        let button = self.parts.options_button;
        let label = if button.width > button.height { "Options" } else { "…" };
        TextButton { style: TextStyle::SMALL.centred(), ..TextButton::new(button, label) }.draw(list, self.mouse);
    }

    fn draw_texts(&self, list: &mut DrawList, game: &GameListing) {
        let title_style = TextStyle::HEADING.sized(if self.parts.is_leading { 22 } else { 16 });
        let description = description_style(self.parts.is_leading).coloured(DESCRIPTION_COLOUR);
        if self.card.is_continue {
            list.label(self.parts.title, title_style.coloured(ACCENT), "Continue");
            let mut lines = self.parts.description;
            list.paragraph(lines.cut_top(description.line_height()), description.coloured(Colour::WHITE), game.title());
            list.paragraph(lines, description, &game.saved_game().unwrap_or_default().description);
        } else {
            // If the title is too long, the family's name will do, because the tab says the rest.
            let fits = list.shaper.width(game.title(), title_style) <= self.parts.title.width;
            let family = game.family().filter(|_| !fits && !self.parts.tabs.is_empty());
            list.label(self.parts.title, title_style, family.unwrap_or(game.title()));
            list.paragraph(self.parts.description, description, game.description());
        }
    }

    /// Draws short facts about the game along the bottom of its picture, as many as fit.
    fn draw_badges(&self, list: &mut DrawList, game: &GameListing) {
        let mut badges: Vec<(String, Colour)> = Vec::new();
        if game.is_broken() {
            badges.push(("Cannot start".to_owned(), Colour::ERROR));
        } else if let Some(progress) = game.progress() {
            badges.push((progress, ACCENT));
        }
        match game.mod_names()[..] {
            [] => {}
            [name] if name == game.title() => badges.push(("Mod".to_owned(), WARNING)),
            [name] => badges.push((format!("Mod: {}", printable(name, MAX_MOD_NAME_CHARACTERS)), WARNING)),
            ref names => badges.push((format!("{} mods", names.len()), WARNING)),
        }
        let mut strip = self.parts.picture.grown(-BADGE_PADDING).cut_bottom(BADGE_HEIGHT);
        if let Some((_, tab)) = self.parts.tabs.last().filter(|(_, tab)| tab.bottom() > strip.y) {
            strip.cut_left(tab.width + BADGE_PADDING);
        }
        for (index, (text, colour)) in badges.iter().enumerate() {
            let width = list.shaper.width(text, TextStyle::SMALL) + 2 * BADGE_PADDING + 1;
            if index > 0 && width > strip.width {
                continue;
            }
            let badge = strip.cut_left(width);
            strip.cut_left(BADGE_PADDING);
            list.fill_rounded(badge, CORNER_RADIUS, BACKGROUND);
            list.outline_rounded(badge, CORNER_RADIUS, 1, *colour);
            list.label(badge.inset(BADGE_PADDING, 0), TextStyle::SMALL.coloured(*colour), text);
        }
    }
}
