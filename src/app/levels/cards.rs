//! What the picker knows of each level. It learns a little in each frame, so that no collection is too long.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::app::screen::AppContext;
use crate::game::{FrameBudget, Game};
use crate::pack::{Image, Images, Setup};
use crate::play::{LevelCatalogue, Record, Results};
use crate::source::{Diagnostic, Report, in_words};
use crate::view::{RenderAssets, thumbnail};

const MAX_CARDS: usize = 200;
pub const PICTURE_WIDTH: i32 = 136;
pub const PICTURE_HEIGHT: i32 = 104;
/// A card with a replay has buttons of this height, for which its picture leaves room.
pub const BUTTON_HEIGHT: i32 = 22;

pub struct Card {
    pub title: String,
    pub record: Record,
    /// Or why the level does not start.
    pub picture: Result<Arc<Image>, Diagnostic>,
}

pub struct Cards {
    book: LevelCatalogue,
    results: Results,
    pub images: Images,
    /// By place, from 0.
    made: BTreeMap<usize, Card>,
    /// How many levels have been looked up, and how many of those are solved.
    counted: usize,
    solved: usize,
}

impl Cards {
    pub fn new(book: LevelCatalogue, results: Results, images: Images) -> Cards {
        Cards { book, results, images, made: BTreeMap::new(), counted: 0, solved: 0 }
    }

    pub fn count(&self) -> usize {
        self.book.count()
    }

    pub fn get(&self, at: usize) -> Option<&Card> {
        self.made.get(&at)
    }

    /// `None` until all have been looked up.
    pub fn solved(&self) -> Option<usize> {
        if self.counted == self.count() { Some(self.solved) } else { None }
    }

    /// First makes the cards that are in view, and then counts what is solved.
    pub fn work(&mut self, in_view: Range<usize>, context: &mut AppContext) {
        if self.made.len() > MAX_CARDS {
            self.made.retain(|at, _| in_view.contains(at));
        }
        let metrics = context.platform.metrics.clone();
        let deadline = FrameBudget::deadline(&*metrics);
        loop {
            if let Some(at) = in_view.clone().find(|at| !self.made.contains_key(at)) {
                self.made.insert(at, self.make(at, context));
            } else if self.solved().is_none() {
                let setup = self.setup_of(self.counted);
                self.solved += usize::from(setup.is_ok_and(|setup| self.record_of(&setup, context).is_solved));
                self.counted += 1;
            } else {
                return;
            }
            if deadline.has_passed() {
                return;
            }
        }
    }

    fn setup_of(&self, at: usize) -> Result<Setup, Diagnostic> {
        Report::first_error_of(|report| self.book.setup_of(at + 1, report))
    }

    fn make(&self, at: usize, context: &mut AppContext) -> Card {
        match self.setup_of(at) {
            Ok(setup) => {
                let record = self.record_of(&setup, context);
                let height = picture_height(&record);
                Card { title: title_of(&setup).unwrap_or_default(), record, picture: self.picture_of(setup, height) }
            }
            Err(fault) => Card { title: String::new(), record: Record::default(), picture: Err(fault) },
        }
    }

    fn record_of(&self, setup: &Setup, context: &mut AppContext) -> Record {
        context.warn_if_err(self.results.of_level(setup)).unwrap_or_default()
    }

    fn picture_of(&self, setup: Setup, height: i32) -> Result<Arc<Image>, Diagnostic> {
        let compiled = Report::first_error_of(|report| self.book.compile(setup, report))?;
        let game = Game::start(&compiled, 0).result?;
        let render_assets = RenderAssets::new(game.setup(), self.images.clone());
        Ok(Arc::new(thumbnail(&game, &render_assets, PICTURE_WIDTH, height)))
    }
}

pub fn picture_height(record: &Record) -> i32 {
    if record.has_replay() { PICTURE_HEIGHT - BUTTON_HEIGHT - 2 } else { PICTURE_HEIGHT }
}

/// Its own, or else the name that the ruleset has for a map that is one of a list.
fn title_of(setup: &Setup) -> Option<String> {
    let map = setup.map.as_ref()?;
    if !map.title.is_empty() || map.levels > 1 {
        return Some(map.title.clone());
    }
    let has_it = |name: &&String| setup.named_map(name).is_ok_and(|named| named.lines == map.lines);
    setup.rules.starting_maps().iter().find(has_it).map(|name| in_words(name))
}
