//! The gallery's cards together with what is selected, and the ways in which keys move that selection.

use super::cards::{Card, Cards};
use super::layout::GalleryLayout;
use super::toolbar::Tool;
use crate::app::menu::games::GameListing;

/// What is selected. A game is known by its name, so that it stays selected when cards come and go.
#[derive(Default)]
enum Target {
    /// The Continue card if there is one, and otherwise the first game.
    #[default]
    FirstCard,
    Game(String),
    Tool(Tool),
}

/// Every method that takes `games` needs the catalogue's present list.
#[derive(Default)]
pub struct Selection {
    cards: Cards,
    target: Target,
    /// The index of the selected card, or `None` if a tool is selected.
    index: Option<usize>,
}

impl Selection {
    pub fn cards(&self) -> &Cards {
        &self.cards
    }

    pub fn index(&self) -> Option<usize> {
        self.index
    }

    pub fn card(&self) -> Option<&Card> {
        self.cards.all().get(self.index?)
    }

    pub fn tool(&self) -> Option<Tool> {
        if let Target::Tool(tool) = self.target { Some(tool) } else { None }
    }

    /// Makes the cards again, and finds the selected one among them.
    pub fn update(&mut self, games: &[GameListing]) {
        self.cards.update(games);
        let is_selected = |card: &Card| match &self.target {
            Target::Game(name) => !card.is_continue && card.games.iter().any(|&game| games[game].name == *name),
            Target::FirstCard | Target::Tool(_) => false,
        };
        let index = self.cards.all().iter().position(is_selected).unwrap_or(0);
        self.index = Some(index).filter(|_| self.tool().is_none() && !self.cards.all().is_empty());
    }

    /// Lets each card choose its variant afresh, as it must when other mods are switched on.
    pub fn forget_variants(&mut self) {
        self.cards.forget_all_choices();
    }

    pub fn select_tool(&mut self, tool: Tool) {
        (self.target, self.index) = (Target::Tool(tool), None);
    }

    /// Selects a game's card, and makes it show that game rather than another of its family.
    pub fn select_game(&mut self, game: &GameListing, games: &[GameListing]) {
        self.target = Target::Game(game.name.clone());
        self.cards.show(game);
        self.update(games);
    }

    /// Selects the card at `index` with one of its variants, or for `None` with the one that it shows.
    pub fn select_card(&mut self, index: usize, variant: Option<usize>, games: &[GameListing]) {
        match self.cards.all().get(index) {
            Some(card) if card.is_continue => (self.target, self.index) = (Target::FirstCard, Some(index)),
            Some(card) => self.select_game(&games[card.games[variant.unwrap_or(card.shown)]], games),
            None => {}
        }
    }

    /// Moves through every variant of every card and then the tools, and wraps around at the ends.
    pub fn move_sideways(&mut self, by: i64, games: &[GameListing]) {
        let variants_of = |(index, card): (usize, &Card)| (0..card.games.len()).map(move |variant| (index, variant));
        let stops: Vec<(usize, usize)> = self.cards.all().iter().enumerate().flat_map(variants_of).collect();
        let selected = self.index.zip(self.card().map(|card| card.shown));
        let from = match self.tool() {
            Some(tool) => stops.len() + tool as usize,
            None => stops.iter().position(|&stop| Some(stop) == selected).unwrap_or(0),
        };
        // A card that the selection has only passed through goes back to the variant that it shows by itself.
        if let Some(game) = self.card().filter(|card| !card.is_continue).map(Card::game) {
            self.cards.forget_choice(&games[game]);
            self.update(games);
        }
        let to = (from as i64 + by).rem_euclid((stops.len() + Tool::ALL.len()) as i64) as usize;
        match stops.get(to) {
            Some(&(index, variant)) => self.select_card(index, Some(variant), games),
            None => self.select_tool(Tool::ALL[to - stops.len()]),
        }
    }

    /// Moves up (-1) or down (1) by one row. The toolbar lies beyond both the first row and the last.
    pub fn move_vertically(&mut self, by: i64, layout: &GalleryLayout, games: &[GameListing]) {
        match self.index.map(|index| layout.neighbour(index, by)) {
            Some(Some(index)) => self.select_card(index, None, games),
            Some(None) => self.select_tool(Tool::ALL[0]),
            None => self.select_card(if by > 0 { 0 } else { self.last_index() }, None, games),
        }
    }

    /// Moves by two rows for each page, and stops at the first or last card.
    pub fn turn_pages(&mut self, pages: i64, layout: &GalleryLayout, games: &[GameListing]) {
        let mut rows = std::iter::successors(self.index, |&index| layout.neighbour(index, pages));
        let end = if pages > 0 { self.last_index() } else { 0 };
        let index = rows.nth((pages.unsigned_abs() as usize).saturating_mul(2)).unwrap_or(end);
        self.select_card(index, None, games);
    }

    fn last_index(&self) -> usize {
        self.cards.all().len().saturating_sub(1)
    }
}
