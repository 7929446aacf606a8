//! The menu: the games, each game's options, and the installed mods.

mod entry;
mod pages;

use std::path::PathBuf;
use std::sync::Arc;

use super::Desk;
use super::app::Request;
use super::bindings::Bindings;
use crate::pack::{Command, Files, Image, Images, Key, Manifest, Report};
use crate::play::Recipe;
use entry::{Entry, Row};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Page {
    Games,
    /// With the text that is being typed into the row, if any.
    Options {
        row: usize,
        typed: Option<String>,
    },
    Mods {
        row: usize,
    },
}

/// A folder in the player's `mods/`.
struct InstalledMod {
    folder_name: String,
    manifest: Option<Manifest>,
    faults: Report,
    is_on: bool,
}

pub struct Menu {
    page: Page,
    /// A place in `entries`. The two places after them are "Mods" and "Quit".
    selected: usize,
    /// The game that was last selected, whose layers the page of mods shows.
    last_game: usize,
    entries: Vec<Entry>,
    /// Those that are on come first, lowest first.
    mods: Vec<InstalledMod>,
    mods_on: usize,
    given_mods: Vec<PathBuf>,
    bindings: Bindings,
    font: Arc<Image>,
    icon: Arc<Image>,
}

/// What a key means in the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Vertical(i64),
    Horizontal(i64),
    Accept,
    Back,
}

impl Menu {
    pub fn new(desk: &Desk, given_mods: &[PathBuf]) -> Menu {
        // The menu uses the bundled art, so that no mod can take it down.
        let bundled = |path| Image::load(&Files::bundled(), path).expect("the bundled images are tested");
        let mut menu = Menu {
            page: Page::Games,
            selected: 0,
            last_game: 0,
            entries: Vec::new(),
            mods: Vec::new(),
            mods_on: 0,
            given_mods: given_mods.to_vec(),
            bindings: Bindings::new(None, &desk.preferences),
            font: bundled(Images::FONT),
            icon: bundled("resources/common/icon.png"),
        };
        menu.find_games(desk);
        menu
    }

    fn find_games(&mut self, desk: &Desk) {
        let mods = desk.mods_with(&self.given_mods);
        // If the command line's mods do not fit together, every game is listed with that error.
        let open = |mods: &[PathBuf]| Files::open(None, mods, &mut Report::default());
        let files = open(&mods).or_else(|_| open(&[])).unwrap_or_else(|_| Files::bundled());
        self.entries =
            files.rulesets().iter().take(crate::limits::ENTRIES).map(|name| Entry::new(name, mods.clone())).collect();
        self.mods_on = mods.len();
        self.last_game = self.last_game.min(self.entries.len().saturating_sub(1));
    }

    fn find_mods(&mut self, desk: &Desk) {
        let left_out = desk.working_mods().1;
        let read = |folder: PathBuf| {
            let (mut faults, folder_name) =
                (Report::default(), folder.file_name().unwrap_or_default().to_string_lossy().into_owned());
            left_out.iter().filter(|(other, _)| *other == folder).for_each(|(_, report)| faults.extend(report.clone()));
            InstalledMod {
                manifest: Manifest::read(&folder, &mut faults),
                faults,
                is_on: desk.preferences.mods.contains(&folder_name),
                folder_name,
            }
        };
        self.mods = desk.data.mod_folders().into_iter().map(read).collect();
        self.mods.sort_by_key(|found| {
            desk.preferences.mods.iter().position(|name| *name == found.folder_name).unwrap_or(usize::MAX)
        });
    }

    /// Selects the game that was just left, and looks again at its save and best result.
    pub fn come_back_from(&mut self, recipe: &Recipe, name: &str, desk: &Desk) {
        let found = self.entries.iter().position(|entry| entry.name == name);
        if found.is_none() {
            self.entries.push(Entry::new(name, desk.mods_with(&self.given_mods)));
        }
        self.selected = found.unwrap_or(self.entries.len() - 1);
        let entry = &mut self.entries[self.selected];
        (entry.recipe.ruleset, entry.is_stale) = (recipe.ruleset.clone(), true);
        (self.page, self.last_game) = (Page::Games, self.selected);
    }

    /// Loads one game a frame, the selected one first, so that a slow pack does not hold up the others.
    pub fn step(&mut self, desk: &mut Desk) {
        let stale = std::iter::once(self.last_game)
            .chain(0..self.entries.len())
            .find(|&at| self.entries.get(at).is_some_and(|entry| entry.is_stale));
        stale.into_iter().for_each(|at| self.entries[at].load(desk));
    }

    pub fn press(&mut self, key: &Key, is_repeat: bool, desk: &mut Desk) -> Option<Request> {
        if self.entries.get(self.selected).is_some_and(|entry| entry.is_stale) {
            self.entries[self.selected].load(desk);
        }
        if let Page::Options { row, typed: Some(text) } = self.page.clone() {
            self.page = Page::Options { row, typed: self.type_key(row, text, key, desk) };
            return None;
        }
        let command = self.bindings.command(key);
        let motion = match (key.name(), command) {
            ("Up" | "W" | "PadUp", _) => Move::Vertical(-1),
            ("Down" | "S" | "PadDown", _) => Move::Vertical(1),
            ("Left" | "A" | "PadLeft", _) => Move::Horizontal(-1),
            ("Right" | "D" | "PadRight" | "Tab", _) => Move::Horizontal(1),
            _ if is_repeat => return None,
            ("Enter" | "Space" | "PadStart", _) | (_, Some(Command::Confirm)) => Move::Accept,
            ("Escape" | "PadB", _) | (_, Some(Command::Menu)) => Move::Back,
            _ => return command.map(Request::Command),
        };
        match self.page {
            Page::Games => self.on_games(motion, desk),
            Page::Options { row, .. } => self.on_options(row, motion, key.is_pad(), desk),
            Page::Mods { row } => self.on_mods(row, motion, desk),
        }
    }

    fn on_games(&mut self, motion: Move, desk: &mut Desk) -> Option<Request> {
        let (mods, quit) = (self.entries.len(), self.entries.len() + 1);
        match (motion, self.entries.get_mut(self.selected)) {
            (Move::Vertical(by), _) => {
                self.selected = moved(self.selected, by, quit + 1);
                self.last_game = if self.selected < mods { self.selected } else { self.last_game };
            }
            (Move::Back, _) => self.selected = quit,
            (Move::Accept, Some(entry)) if !entry.rows().contains(&Row::Continue) => {
                return entry.start(false, desk).map(|session| Request::Play(Box::new(session)));
            }
            (Move::Accept | Move::Horizontal(1), Some(entry)) if entry.loaded.is_some() => {
                self.page = Page::Options { row: 0, typed: None }
            }
            (Move::Accept | Move::Horizontal(1), None) if self.selected == mods => {
                self.find_mods(desk);
                self.page = Page::Mods { row: 0 };
            }
            (Move::Accept, None) => return Some(Request::Quit),
            _ => {}
        }
        None
    }

    fn on_options(&mut self, at: usize, motion: Move, is_pad: bool, desk: &mut Desk) -> Option<Request> {
        let entry = &mut self.entries[self.selected];
        let rows = entry.rows();
        match (motion, rows.get(at).copied()) {
            (Move::Vertical(by), _) => self.page = Page::Options { row: moved(at, by, rows.len()), typed: None },
            (Move::Back, _) | (_, None) | (Move::Horizontal(-1), Some(Row::Continue | Row::NewGame)) => {
                self.page = Page::Games
            }
            (Move::Horizontal(by), Some(row)) => entry.adjust(row, by),
            (Move::Accept, Some(Row::Setting(_))) if !is_pad => {
                self.page = Page::Options { row: at, typed: Some(String::new()) }
            }
            (Move::Accept, Some(row)) => {
                return entry.start(row == Row::Continue, desk).map(|session| Request::Play(Box::new(session)));
            }
        }
        None
    }

    /// Gives the text so far, or `None` when the typing is over.
    fn type_key(&mut self, row: usize, mut text: String, key: &Key, desk: &mut Desk) -> Option<String> {
        let entry = &mut self.entries[self.selected];
        match (key.name(), entry.rows().get(row)) {
            ("Enter", Some(&Row::Setting(at))) => {
                entry.type_in(at, text.trim()).unwrap_or_else(|refusal| desk.tell(refusal.message));
                return None;
            }
            ("Enter" | "Escape" | "PadB", _) => return None,
            ("Backspace", _) => _ = text.pop(),
            ("Space", _) => text.push(' '),
            (name, _) if name.chars().count() == 1 && text.len() < 120 => text.push_str(&name.to_lowercase()),
            _ => {}
        }
        Some(text)
    }

    fn on_mods(&mut self, row: usize, motion: Move, desk: &mut Desk) -> Option<Request> {
        let Some(name) = self.mods.get(row).map(|found| found.folder_name.clone()).filter(|_| motion != Move::Back)
        else {
            self.page = Page::Games;
            return None;
        };
        let on = &mut desk.preferences.mods;
        on.retain(|name| self.mods.iter().any(|found| found.folder_name == *name));
        match (motion, on.iter().position(|known| *known == name)) {
            (Move::Vertical(by), _) => {
                self.page = Page::Mods { row: moved(row, by, self.mods.len()) };
                return None;
            }
            (Move::Accept, None) => on.push(name.clone()),
            (Move::Accept, Some(at)) => _ = on.remove(at),
            (Move::Horizontal(by), Some(at)) => {
                let to = (at as i64 + by).clamp(0, on.len() as i64 - 1) as usize;
                on.swap(at, to);
            }
            _ => return None,
        }
        desk.warn_if(desk.preferences.store_mods());
        self.find_mods(desk);
        self.find_games(desk);
        self.selected = self.entries.len();
        self.page = Page::Mods { row: self.mods.iter().position(|found| found.folder_name == name).unwrap_or(0) };
        None
    }
}

fn moved(at: usize, by: i64, count: usize) -> usize {
    (at as i64 + by).rem_euclid(count.max(1) as i64) as usize
}
