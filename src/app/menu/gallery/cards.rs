//! Groups the games into the gallery's cards: Continue first, and then one card for each family or lone game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::app::menu::games::GameListing;

/// How many cards of games lead the gallery at a larger size.
const LEADING_GAMES: usize = 2;

#[derive(Clone, PartialEq, Eq)]
pub struct Card {
    /// The indices of the card's games in the catalogue. There are several if they are variants of one family.
    pub games: Vec<usize>,
    /// The index in `games` of the one that the card shows.
    pub shown: usize,
    /// Whether the card continues the saved game that was played last.
    pub is_continue: bool,
}

impl Card {
    /// The index in the catalogue of the game that the card shows.
    pub fn game(&self) -> usize {
        self.games[self.shown]
    }
}

/// The gallery's cards. They are made again whenever a game loads, and keep the variant that each family shows.
#[derive(Default)]
pub struct Cards {
    cards: Vec<Card>,
    /// For each family, the name of the game that the player has chosen on its card.
    shown_variants: BTreeMap<String, String>,
}

impl Cards {
    pub fn all(&self) -> &[Card] {
        &self.cards
    }

    /// How many of the first cards are shown at a larger size.
    pub fn leading_count(&self) -> usize {
        let continue_cards = self.cards.iter().filter(|card| card.is_continue).count();
        (continue_cards + LEADING_GAMES).min(self.cards.len())
    }

    pub fn update(&mut self, games: &[GameListing]) {
        let saves = games.iter().enumerate().filter_map(|(index, game)| Some((index, game.saved_game()?)));
        let last_played = saves.max_by_key(|(index, save)| (save.played_at, Reverse(*index)));
        self.cards.clear();
        self.cards.extend(last_played.map(|(index, _)| Card { games: vec![index], shown: 0, is_continue: true }));
        for (index, game) in games.iter().enumerate() {
            let family = game.family();
            let is_of_family = |card: &&mut Card| !card.is_continue && games[card.game()].family() == family;
            match family.zip(self.cards.iter_mut().find(is_of_family)) {
                Some((family, card)) => {
                    let chosen = self.shown_variants.get(family);
                    let claim = |game: &GameListing| (chosen == Some(&game.name), claim_to_card(game));
                    if claim(game) > claim(&games[card.game()]) {
                        card.shown = card.games.len();
                    }
                    card.games.push(index);
                }
                None => self.cards.push(Card { games: vec![index], shown: 0, is_continue: false }),
            }
        }
    }

    /// Makes a game's card show that game from the next `update` on, rather than another of its family.
    pub fn show(&mut self, game: &GameListing) {
        if let Some(family) = game.family() {
            self.shown_variants.insert(family.to_owned(), game.name.clone());
        }
    }

    /// Makes a game's card go back to the variant that it shows by itself, from the next `update` on.
    pub fn forget_choice(&mut self, game: &GameListing) {
        if let Some(family) = game.family() {
            self.shown_variants.remove(family);
        }
    }

    pub fn forget_all_choices(&mut self) {
        self.shown_variants.clear();
    }
}

/// Until the player chooses a tab, a card shows the first of its games with the greatest claim. Claims are compared
/// field by field, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ClaimToCard {
    last_played: Option<i64>,
    is_named_by_a_mod: bool,
    can_start: bool,
}

fn claim_to_card(game: &GameListing) -> ClaimToCard {
    let last_played = game.loaded.as_ref().and_then(|loaded| loaded.last_played);
    let can_start = !game.is_broken();
    ClaimToCard { last_played: last_played.filter(|_| can_start), is_named_by_a_mod: game.is_named_by_a_mod, can_start }
}

/// The label of a variant's tab: its title without the family's name, such as "Hard" for "Maze: Hard". The game that
/// has given the family its name is "Classic".
pub fn variant_label(game: &GameListing) -> &str {
    let Some(rest) = game.family().and_then(|family| game.title().strip_prefix(family)) else { return game.title() };
    match rest.trim_start_matches([' ', ':', '-']) {
        "" => "Classic",
        // The family's name ends in the middle of a word.
        label if label == rest => game.title(),
        label => label,
    }
}
