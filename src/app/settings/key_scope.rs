//! Works out the controls of one game or of all games: their keys, and the clashes between them.

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

use super::control_names::{COMMAND_LABELS, key_label, label_of};
use crate::app::input::{KeyBindings, KeyClash, KeyUse, is_shown_in_hints};
use crate::app::screen::AppContext;
use crate::pack::{Command, Key, Rules};
use crate::play::{Control, LoadOptions, PlayerKeys};
use crate::source::{Diagnostic, Report, printable};
use crate::world::{Button, Player};

const MAX_TITLE_CHARACTERS: usize = 40;

/// The games to which a change of keys applies: one of the installed games, or all of them.
#[derive(Clone)]
pub struct KeyScope {
    games: Rc<[Arc<Rules>]>,
    /// The index of the one game. `None` stands for all games.
    chosen: Option<usize>,
}

/// One control as it is bound in a scope.
#[derive(Clone)]
pub struct BoundControl {
    pub control: Control,
    pub label: String,
    /// Whether the control points at a cell, so that the left mouse button can be one of its keys.
    pub is_pointing: bool,
    /// All of the control's keys, including those that do not work and those that `is_shown_in_hints` leaves out.
    pub keys: Vec<Key>,
    /// The keys that the game itself uses for something else, each with the label of that use.
    pub overridden: Vec<(Key, String)>,
    pub clashes: Vec<ShownClash>,
    /// The titles of the games to which a change for all games does not apply, because they have their own keys.
    pub exceptions: Vec<String>,
}

/// A clash as one of its two controls sees it.
#[derive(Clone)]
pub struct ShownClash {
    pub key: Key,
    /// Whether the other control gets the key.
    pub is_lost: bool,
    other_label: String,
    /// The titles of the games that have the clash. It is empty if that goes without saying.
    games: Vec<String>,
}

impl ShownClash {
    pub fn sentence(&self) -> String {
        let (key, other) = (key_label(&self.key), &self.other_label);
        let place = if self.games.is_empty() { String::new() } else { format!(" in {}", list_games(&self.games)) };
        if self.is_lost {
            format!("Clash{place}: {key} is used for “{other}” instead.")
        } else {
            format!("Clash{place}: {key} no longer works for “{other}”.")
        }
    }
}

impl KeyScope {
    /// A scope of `game`, or without one of all games. An exported game is always its own scope.
    pub fn new(game: Option<Arc<Rules>>, context: &AppContext) -> KeyScope {
        let mut games = installed_rules(context);
        let mut chosen = if context.exported.is_some() && !games.is_empty() { Some(0) } else { None };
        if let Some(game) = game {
            let index = games.iter().position(|other| other.name == game.name).unwrap_or(games.len());
            games.splice(index..games.len().min(index + 1), [game]);
            chosen = Some(index);
        }
        KeyScope { games: games.into(), chosen }
    }

    /// The name of the one game's ruleset.
    pub fn game(&self) -> Option<&str> {
        Some(&self.games[self.chosen?].name)
    }

    pub fn title(&self) -> String {
        self.chosen.map_or_else(|| "All games".to_owned(), |index| title_of(&self.games[index]))
    }

    /// Goes to the next (1) or previous (-1) game. "All games" lies between the last game and the first.
    pub fn step(&mut self, by: i64) {
        let position = self.chosen.map_or(0, |index| index as i64 + 1) + by;
        self.chosen = (position.rem_euclid(self.games.len() as i64 + 1) as usize).checked_sub(1);
    }

    /// The scope's actions, and then its commands. For all games, the actions are the straight directions and any
    /// others that the player has set for all games.
    pub fn controls(&self, context: &AppContext) -> Vec<BoundControl> {
        let player_keys = &context.preferences.keys;
        let shown_keys = if self.chosen.is_some() { player_keys.clone() } else { player_keys.for_all_games() };
        let games = self.chosen.map_or(&self.games[..], |index| &self.games[index..=index]);
        let games: Vec<BoundGame> = games.iter().map(|rules| BoundGame::new(rules, player_keys, &shown_keys)).collect();

        let mut controls = Vec::new();
        for game in &games {
            for button in buttons_of(game.rules) {
                let control = Control::Action(game.rules.button_name(button));
                let way = game.rules.actions[button.action].way;
                let is_common = button.player == Player(0) && way.is_some_and(|way| !way.is_diagonal());
                let is_listed = self.chosen.is_some() || is_common || player_keys.get(None, &control).is_some();
                if is_listed && !controls.contains(&control) {
                    controls.push(control);
                }
            }
        }
        let can_edit = games.iter().any(|game| context.can_edit(game.rules));
        let commands = COMMAND_LABELS.iter().filter(|&&(command, _)| command != Command::Edit || can_edit);
        controls.extend(commands.map(|&(command, _)| Control::Command(command)));
        controls.into_iter().filter_map(|control| self.describe(control, &games, player_keys)).collect()
    }

    /// Sums a control up over `games`. Returns `None` if none of them has it.
    fn describe(&self, control: Control, games: &[BoundGame], player_keys: &PlayerKeys) -> Option<BoundControl> {
        let uses: Vec<_> = games.iter().filter_map(|game| Some((game, game.use_of(&control)?))).collect();
        // Games differ in their keys for a control, and the list that most of them have stands for all.
        let lists: Vec<Vec<Key>> = uses.iter().map(|(game, key_use)| game.shown.bound_keys(*key_use)).collect();
        let keys = lists.iter().min_by_key(|&list| Reverse(lists.iter().filter(|&other| other == list).count()))?;
        let (first, first_use) = uses[0];
        let mut bound = BoundControl {
            label: label_of(first_use, first.rules),
            is_pointing: match first_use {
                KeyUse::Button(button) => first.rules.actions[button.action].gesture.is_some(),
                KeyUse::Command(_) => false,
            },
            keys: keys.clone(),
            overridden: Vec::new(),
            clashes: Vec::new(),
            exceptions: Vec::new(),
            control,
        };
        for &(game, key_use) in &uses {
            if self.chosen.is_none() && player_keys.of_game(game.rules, &bound.control).is_some() {
                bound.exceptions.push(title_of(game.rules));
            } else {
                game.add_clashes(key_use, &mut bound.clashes);
            }
        }
        for clash in &mut bound.clashes {
            if clash.games.len() == uses.len() - bound.exceptions.len() {
                clash.games.clear();
            }
        }
        if self.chosen.is_some() {
            let unexplained = keys.iter().filter(|&key| bound.clashes.iter().all(|clash| clash.key != *key));
            let winner_of = |key: &Key| Some(label_of(first.shown.overriding_use(key, first_use)?, first.rules));
            bound.overridden = unexplained.filter_map(|key| Some((key.clone(), winner_of(key)?))).collect();
        }
        Some(bound)
    }
}

/// One game of a scope, with its bindings.
struct BoundGame<'a> {
    rules: &'a Rules,
    /// The bindings whose keys the scope lists. For all games, they leave out what is set for this game alone.
    shown: KeyBindings,
    clashes: Vec<KeyClash>,
}

impl<'a> BoundGame<'a> {
    fn new(rules: &'a Rules, player_keys: &PlayerKeys, shown_keys: &PlayerKeys) -> BoundGame<'a> {
        BoundGame { rules, shown: KeyBindings::new(Some(rules), shown_keys), clashes: clashes_in(rules, player_keys) }
    }

    fn use_of(&self, control: &Control) -> Option<KeyUse> {
        match control {
            Control::Command(command) => {
                let mut offered = Command::offered(self.rules.features());
                offered.find(|(other, ..)| other == command).map(|_| KeyUse::Command(*command))
            }
            Control::Action(name) => {
                buttons_of(self.rules).find(|&button| self.rules.button_name(button) == *name).map(KeyUse::Button)
            }
        }
    }

    /// Adds this game's clashes that involve `key_use` to those that other games have.
    fn add_clashes(&self, key_use: KeyUse, shown: &mut Vec<ShownClash>) {
        for clash in self.clashes.iter().filter(|clash| clash.winner == key_use || clash.loser == key_use) {
            let is_lost = clash.loser == key_use;
            let other_label = label_of(if is_lost { clash.winner } else { clash.loser }, self.rules);
            let is_same = |known: &&mut ShownClash| {
                (&known.key, known.is_lost, &known.other_label) == (&clash.key, is_lost, &other_label)
            };
            let title = title_of(self.rules);
            match shown.iter_mut().find(is_same) {
                Some(known) => known.games.push(title),
                None => shown.push(ShownClash { key: clash.key.clone(), is_lost, other_label, games: vec![title] }),
            }
        }
    }
}

/// Tells the player of a clash among the stored keys, and logs them all. A command for the view or the levels that
/// loses a default key is not worth a warning at every start, since the mouse and the pause menu can do the same.
pub fn report_key_clashes(context: &mut AppContext) {
    if context.preferences.keys.is_empty() {
        return;
    }
    let mut clashes: Vec<(String, Vec<String>)> = Vec::new();
    for rules in installed_rules(context) {
        for clash in clashes_in(&rules, &context.preferences.keys) {
            if let KeyUse::Command(command) = clash.loser
                && (command.is_for_view() || command.is_for_levels() || matches!(command, Command::Cursor(_)))
                && command.default_keys().contains(&clash.key)
            {
                continue;
            }
            let [winner, loser] = [clash.winner, clash.loser].map(|key_use| label_of(key_use, &rules));
            let text = format!("{} is set for both “{winner}” and “{loser}”", key_label(&clash.key));
            match clashes.iter_mut().find(|(known, _)| *known == text) {
                Some((_, games)) => games.push(title_of(&rules)),
                None => clashes.push((text, vec![title_of(&rules)])),
            }
        }
    }
    let sentences = Vec::from_iter(clashes.iter().map(|(text, games)| format!("{text} in {}", list_games(games))));
    for sentence in &sentences {
        context.log_report(&Diagnostic::warning(format!("the keys in settings.json clash: {sentence}")).into());
    }
    if let Some(first) = sentences.first() {
        context.notice.show(&format!("{first}. You can change that in Settings, under Controls."));
    }
}

/// Names one or two games, or counts more.
pub fn list_games(titles: &[String]) -> String {
    if titles.len() <= 2 { titles.join(" and ") } else { format!("{} and {} other games", titles[0], titles.len() - 1) }
}

fn clashes_in(rules: &Rules, player_keys: &PlayerKeys) -> Vec<KeyClash> {
    let mut clashes = KeyBindings::new(Some(rules), player_keys).clashes();
    clashes.retain(|clash| is_shown_in_hints(&clash.key));
    clashes
}

fn title_of(rules: &Rules) -> String {
    printable(&rules.title, MAX_TITLE_CHARACTERS)
}

/// Each action of the first player, then each of the second, and so on.
fn buttons_of(rules: &Rules) -> impl Iterator<Item = Button> {
    let players = (0..rules.players as u8).map(Player);
    players.flat_map(|player| rules.actions.indices().map(move |action| Button { player, action }))
}

/// The rules of every game that the player can start. Games with errors are left out, and the menu reports those.
fn installed_rules(context: &AppContext) -> Vec<Arc<Rules>> {
    let load = |options: &LoadOptions| Some(options.rules(&mut Report::default()).ok()?.1);
    if let Some(bundle) = &context.exported {
        return Vec::from_iter(load(&bundle.load_options));
    }
    let mods = context.active_mods();
    let options_of =
        |name: &String| LoadOptions { mods: mods.clone(), ..LoadOptions::new(context.platform.clone(), name) };
    context.installed_games(&mods).iter().filter_map(|name| load(&options_of(name))).collect()
}
