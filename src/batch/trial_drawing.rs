//! Draws moments of `check`'s trial runs, to find the errors of drawing functions and the HUD items that do not fit.
//! The pack's screens are laid out at those moments too. The start of each level is one more such moment.

use std::collections::BTreeMap;

use crate::game::Game;
use crate::pack::{HudPlace, PackScreen, ScreenTrigger, has_bundled_text};
use crate::source::{Diagnostic, Report, Span};
use crate::view::{
    FrameLayout, FrameRequest, HudLayout, HudOverflow, HudRecords, RenderAssets, Scene, ScreenLayout, ScreenRequest,
    Surface, draw_still, hud_overflows, summarise_screen,
};
use crate::world::{Cell, KindSet, Outcome};

/// The width and height of the part of a phone's screen that a browser leaves for a page.
const PHONE_SIZE: (i32, i32) = (390, 664);
/// After this many levels, the board is no longer drawn and the HUD no longer laid out, because that takes too long.
const MAX_LEVELS_DRAWN_IN_FULL: usize = 32;

pub struct TrialDrawing<'a> {
    assets: &'a RenderAssets,
    /// The first overflow of each item.
    overflows: Vec<HudOverflow>,
    /// The first failure of each screen at a moment when a player might not see it, with the screen's name.
    warnings: Vec<(String, Diagnostic)>,
    /// The most characters and lines that each screen has had at the start of a level, by the screen's name.
    longest_texts: BTreeMap<String, (usize, usize)>,
    levels_tried: usize,
}

impl<'a> TrialDrawing<'a> {
    pub fn new(assets: &'a RenderAssets) -> TrialDrawing<'a> {
        TrialDrawing {
            assets,
            overflows: Vec::new(),
            warnings: Vec::new(),
            longest_texts: BTreeMap::new(),
            levels_tried: 0,
        }
    }

    /// Draws one moment in the ruleset's window, and lays it out for a phone, both with and without a hovered cell.
    pub fn draw(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let window = self.assets.picture_surface(&game.rules().presentation.window);
        draw_still(game, self.assets, window, |scene| Scene { debug: Some(&[]), ..scene }.picture()).result?;
        self.lay_out(game, window, None)?;
        for cell in cells_to_hover(game) {
            let laid_out = self.lay_out(game, window, Some(cell));
            laid_out.map_err(|error| error.note(format!("`game.hovered` was {cell}")))?;
        }
        game.rules().presentation.screens.iter().try_for_each(|screen| self.try_screen(screen, game, window))
    }

    /// Draws the start of a level, and reports what `report` does not have yet. `level` names it, as in "level 2".
    pub fn try_level_start(&mut self, game: &Game, level: &str, report: &mut Report) {
        let known_count = report.diagnostics.len();
        self.levels_tried += 1;
        let tried =
            if self.levels_tried <= MAX_LEVELS_DRAWN_IN_FULL { self.draw(game) } else { self.call_functions(game) };
        if let Err(error) = tried
            && report.errors().all(|known| known.span != error.span)
        {
            report.add(error);
        }
        self.report_warnings(report);
        for diagnostic in report.diagnostics.iter_mut().skip(known_count) {
            diagnostic.notes.push(format!("this happened at the start of {level}"));
        }
    }

    /// Calls the functions of the cues and the HUD, and tries the screens.
    fn call_functions(&mut self, game: &Game) -> Result<(), Diagnostic> {
        let window = self.assets.picture_surface(&game.rules().presentation.window);
        game.with_hovered_cell(None, |scripts| scripts.cues().map(drop)).result?;
        for surface in [window, phone()] {
            FrameLayout::call_functions(game, self.assets, &FrameRequest::new(surface)).result?;
        }
        game.rules().presentation.screens.iter().try_for_each(|screen| self.try_screen(screen, game, window))
    }

    /// Calls a screen's functions and lays it out. A random game seldom reaches an ending or an event, so such a screen
    /// is tried in the middle of the game too, where a function that fails gives only a warning.
    fn try_screen(&mut self, screen: &PackScreen, game: &Game, window: Surface) -> Result<(), Diagnostic> {
        let (is_start, outcome) = (game.state().tick == 0, game.state().outcome());
        let is_own_moment = match screen.trigger {
            Some(ScreenTrigger::Title | ScreenTrigger::BeforeLevel) if !is_start => return Ok(()),
            Some(ScreenTrigger::Title | ScreenTrigger::BeforeLevel) => true,
            Some(ScreenTrigger::AfterLevel) => outcome == Outcome::Won,
            Some(ScreenTrigger::Ending) => outcome == Outcome::Won && game.level() >= game.setup().level_count(),
            Some(ScreenTrigger::Lost) => outcome == Outcome::Lost,
            None => false,
        };
        let name = &screen.name.name;
        if !is_own_moment && (game.is_over() || self.warnings.iter().any(|(known, _)| known == name)) {
            return Ok(());
        }
        match self.lay_out_screen(screen, game, window) {
            Err(error) if !is_own_moment => {
                let note = format!("the screen `{name}` was tried in tick {}, when it may not show", game.state().tick);
                self.warnings.push((name.clone(), Diagnostic { is_error: false, ..error }.note(note)));
                Ok(())
            }
            result => result,
        }
    }

    fn lay_out_screen(&mut self, screen: &PackScreen, game: &Game, window: Surface) -> Result<(), Diagnostic> {
        let (assets, records, instruction) = (self.assets, HudRecords::default(), "Tap");
        let request = ScreenRequest {
            screen,
            game,
            assets,
            surface: window,
            records,
            age: None,
            instruction,
            earlier_error: None,
        };
        let (summary, output) = summarise_screen(&request);
        let words = summary.map(|summary| summary.words);
        output.result?;
        if game.state().tick == 0 && !self.note_text_length(screen, &words.unwrap_or_default()) {
            return Ok(());
        }
        for (surface, is_phone) in [(window, false), (phone(), true)] {
            // If the screen's `when` is true, its functions have just succeeded. If not, they are allowed to fail.
            let (layout, _) = ScreenLayout::new(&ScreenRequest { surface, ..request });
            self.note_overflows(&layout.items, game, is_phone);
        }
        Ok(())
    }

    /// Returns false if the screen has had as long a text at another start. Laying it out again would cost much time.
    fn note_text_length(&mut self, screen: &PackScreen, words: &str) -> bool {
        let (name, characters, lines) = (&screen.name.name, words.chars().count(), words.lines().count());
        let before = self.longest_texts.get(name).copied();
        let longest = before.map_or((characters, lines), |before| (before.0.max(characters), before.1.max(lines)));
        self.longest_texts.insert(name.clone(), longest);
        before != Some(longest)
    }

    /// Calls the functions of the cues and the HUD. A game may have one HUD for its `window` and another for a phone.
    fn lay_out(&mut self, game: &Game, window: Surface, hovered: Option<Cell>) -> Result<(), Diagnostic> {
        game.with_hovered_cell(hovered, |scripts| scripts.cues().map(drop)).result?;
        for (surface, is_phone) in [(window, false), (phone(), true)] {
            let (frame, output) =
                FrameLayout::new(game, self.assets, &FrameRequest { hovered, ..FrameRequest::new(surface) });
            output.result?;
            self.note_overflows(&frame.hud, game, is_phone);
        }
        Ok(())
    }

    fn note_overflows(&mut self, layout: &HudLayout, game: &Game, is_phone: bool) {
        // The author of a mod cannot fix an item in a bundled file.
        let has_mods = game.setup().files.mods().next().is_some();
        let can_be_changed = |item: &Span| !has_mods || !has_bundled_text(&item.file);
        for overflow in hud_overflows(layout, &self.assets.shaper, can_be_changed) {
            let is_new = self.overflows.iter().all(|known| known.span != overflow.span);
            if is_new && (is_phone || !overflow.depends_on_screen()) {
                self.overflows.push(overflow);
            }
        }
    }

    /// Warns of each item that did not fit, unless `report` already says something about that item, and of each
    /// screen that failed at another moment than its own.
    pub fn report_warnings(&self, report: &mut Report) {
        for (_, warning) in &self.warnings {
            if report.diagnostics.iter().all(|known| known.span != warning.span) {
                report.add(warning.clone());
            }
        }
        let phone = format!("a phone of {} by {}", PHONE_SIZE.0, PHONE_SIZE.1);
        for overflow in &self.overflows {
            if report.diagnostics.iter().all(|known| known.span.as_ref() != Some(&overflow.span)) {
                report.add(overflow.warning(&phone));
            }
        }
    }
}

fn phone() -> Surface {
    Surface::new(PHONE_SIZE.0, PHONE_SIZE.1, 1.0)
}

/// A sample of cells: two corners, one that changes from tick to tick, and one with each kind that is on the board. It
/// is empty if nothing that has been drawn depends on the hovered cell.
fn cells_to_hover(game: &Game) -> Vec<Cell> {
    let (rules, grid_size) = (game.rules(), game.state().grid_size);
    let follows_pointer = rules.presentation.hud.items().any(|item| matches!(item.place, HudPlace::Pointer));
    if !follows_pointer && !game.compiled().has_read_hovered() {
        return Vec::new();
    }
    let count = grid_size.cell_count();
    let mut indices = vec![0, count - 1, (count / 2 + game.state().tick as usize) % count];
    indices.extend(rules.kinds.iter().filter_map(|(kind, _)| game.world().area_of(KindSet::from(kind)).minimum()));
    indices.sort_unstable();
    indices.dedup();
    indices.into_iter().map(|index| grid_size.cell_at(index)).collect()
}
