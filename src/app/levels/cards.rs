//! The title, result and thumbnail of each level. A few load in each frame, so a large collection opens at once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::locks::LevelLocks;
use crate::app::screen::AppContext;
use crate::game::{FrameBudget, Game};
use crate::pack::{Image, Images, Par, Setup, StarTotal};
use crate::play::{LevelRecords, ScoreTable};
use crate::source::{Diagnostic, Report, name_as_words};
use crate::view::{RenderAssets, thumbnail};

/// Beyond this many cached cards, those out of view are dropped.
const MAX_CARDS: usize = 100;
const HIDDEN_TITLE: &str = "???";

pub struct Card {
    pub title: String,
    pub record: ScoreTable,
    pub par: Option<Par>,
    pub picture: CardPicture,
    /// The size in device pixels that the thumbnail was painted for.
    picture_size: (i32, i32),
}

pub enum CardPicture {
    Thumbnail(Arc<Image>),
    Locked,
    /// The error that stops the level from starting.
    Broken(Diagnostic),
}

type PictureSize<'a> = &'a dyn Fn(&ScoreTable) -> (i32, i32);

pub struct Cards {
    levels: LevelRecords,
    locks: LevelLocks,
    images: Images,
    /// The cards loaded so far, by level index from 0.
    loaded: BTreeMap<usize, Card>,
}

impl Cards {
    pub fn new(levels: LevelRecords, locks: LevelLocks, images: Images) -> Cards {
        Cards { levels, locks, images, loaded: BTreeMap::new() }
    }

    pub fn count(&self) -> usize {
        self.levels.catalogue.count()
    }

    pub fn get(&self, index: usize) -> Option<&Card> {
        self.loaded.get(&index)
    }

    pub fn is_locked(&self, index: usize) -> bool {
        self.locks.is_locked(index, &self.levels)
    }

    /// The number of solved levels, or `None` until every level's result has been looked up.
    pub fn solved(&self) -> Option<usize> {
        if self.levels.is_complete() { Some(self.levels.solved()) } else { None }
    }

    /// The stars of all levels, or `None` if they have not been counted yet or no level has a par.
    pub fn stars(&self) -> Option<StarTotal> {
        Some(self.levels.stars()).filter(|stars| self.levels.is_complete() && stars.possible > 0)
    }

    /// Uses one frame's time budget to load the cards that are in view, and then to count the solved levels.
    /// `picture_size` gives the size of the thumbnail for a card with this record. A card whose thumbnail has another
    /// size is loaded again, once the window has stopped changing its size.
    pub fn load_some(&mut self, in_view: Range<usize>, picture_size: PictureSize, context: &mut AppContext) {
        if self.loaded.len() > MAX_CARDS {
            self.loaded.retain(|index, _| in_view.contains(index));
        }
        let metrics = context.platform.metrics.clone();
        let deadline = FrameBudget::deadline(&*metrics);
        let is_resizing = context.is_resizing();
        let is_current = |card: &Card| is_resizing || card.picture_size == picture_size(&card.record);
        loop {
            if let Some(index) = in_view.clone().find(|index| !self.loaded.get(index).is_some_and(is_current)) {
                self.loaded.insert(index, self.load_card(index, picture_size, context));
            } else if !self.levels.is_complete() {
                context.warn_if_err(self.levels.read_next());
            } else {
                return;
            }
            if deadline.has_passed() {
                return;
            }
        }
    }

    fn load_card(&self, index: usize, picture_size: PictureSize, context: &mut AppContext) -> Card {
        let setup = self.levels.setup_of(index);
        let record = setup.as_ref().map(|setup| self.record_of(setup, context)).unwrap_or_default();
        let title = setup.as_ref().ok().and_then(|setup| title_of(setup, &record)).unwrap_or_default();
        let par = setup.as_ref().ok().and_then(|setup| setup.par_of_level(setup.start_level()));
        let picture_size = picture_size(&record);
        let picture = if self.is_locked(index) {
            CardPicture::Locked
        } else {
            let thumbnail = setup.and_then(|setup| self.picture_of(setup, picture_size));
            thumbnail.map_or_else(CardPicture::Broken, CardPicture::Thumbnail)
        };
        Card { title, record, par, picture, picture_size }
    }

    fn record_of(&self, setup: &Setup, context: &mut AppContext) -> ScoreTable {
        context.warn_if_err(self.levels.results.of_level(setup)).unwrap_or_default()
    }

    fn picture_of(&self, setup: Setup, (width, height): (i32, i32)) -> Result<Arc<Image>, Diagnostic> {
        let compiled = Report::first_error_of(|report| self.levels.catalogue.compile(setup, report))?;
        let game = Game::start(&compiled, 0).result?;
        let assets = RenderAssets::new(game.setup(), self.images.clone());
        Ok(Arc::new(thumbnail(&game, &assets, width, height)))
    }
}

/// The level's title. An untitled map of one level gets the name under which the ruleset lists it, if any.
fn title_of(setup: &Setup, record: &ScoreTable) -> Option<String> {
    if setup.rules.map.levels.is_some_and(|levels| levels.hides_titles) && !record.is_solved {
        return Some(HIDDEN_TITLE.to_owned());
    }
    let map = setup.map.as_ref()?;
    if !map.title.is_empty() || map.level_count > 1 {
        return Some(map.title.clone());
    }
    setup.listed_name_of_map().map(|name| name_as_words(&name))
}
