//! A map on screen: the file, the tool in hand and the view, and what keeps them in step.

use std::path::PathBuf;

use super::camera::EditorCamera;
use super::drafting::Drafting;
use super::layout::{LEVEL_LIST, LEVEL_ROW_HEIGHT};
use super::palette_list::PaletteList;
use super::review::Review;
use crate::app::input::DeviceKey;
use crate::app::screen::{AppContext, GameWatcher};
use crate::app::widgets::ScrollBar;
use crate::edit::{DiskNews, Document, EditRequest, EditorAssets, Grid, SaveTarget, ToolState, Version, own_maps};
use crate::source::{Diagnostic, Report, Reported, show_path};
use crate::world::Cell;

pub struct Editor {
    pub kit: EditorAssets,
    /// Why the latest reload failed, so that `kit` is out of date.
    pub rules_fault: Option<Diagnostic>,
    pub document: Document,
    pub easel: ToolState,
    /// The level as the document has it.
    pub grid: Grid,
    /// The same, with the gesture so far.
    pub shown: Grid,
    /// The key or button whose release ends the gesture, and where it went down.
    pub held_key: Option<(DeviceKey, Cell)>,
    pub viewport: EditorCamera,
    pub palette: PaletteList,
    pub level_scroll: ScrollBar,
    pub review: Review,
    /// The file that was written in place of the one that was opened.
    pub copy: Option<PathBuf>,
    pub drafting: Drafting,
    /// The first step of its history is the unsaved work of an earlier window.
    has_restored_work: bool,
    watching: GameWatcher,
}

impl Editor {
    pub fn open(request: &EditRequest, context: &mut AppContext, report: &mut Report) -> Result<Editor, Reported> {
        let kit = EditorAssets::load(&request.load_options, report)?;
        let mut remarks = Report::default();
        let document = match Document::open(request, &kit, &context.store, &mut remarks) {
            Ok(document) => document,
            Err(reported) => {
                report.extend(remarks);
                return Err(reported);
            }
        };
        if let Some(news) = news_on_opening(&document, &kit, context) {
            context.tell(&news);
        }
        for remark in remarks.diagnostics {
            context.warn(remark);
        }
        let grid = document.version().grid(document.history.level(), kit.rules());
        let palette = PaletteList::of(&kit);
        let mut editor = Editor {
            easel: ToolState::new(palette.first_ink(&kit), Cell::new(grid.width() / 2, grid.height() / 2)),
            shown: grid.clone(),
            grid,
            held_key: None,
            viewport: EditorCamera::default(),
            palette,
            level_scroll: ScrollBar::beside(LEVEL_LIST, LEVEL_ROW_HEIGHT),
            review: Review::new(request.seed.unwrap_or(0)),
            copy: None,
            has_restored_work: document.has_unsaved_work(),
            rules_fault: None,
            watching: GameWatcher::default(),
            drafting: Drafting::default(),
            document,
            kit,
        };
        editor.level_scroll.bring_into_view(editor.level());
        editor.viewport.bring_into_view(editor.easel.cursor(), &editor.grid);
        editor.watch_files(context);
        editor.judge_now();
        Ok(editor)
    }

    /// From 0.
    pub fn level(&self) -> usize {
        self.document.history.level()
    }

    pub fn is_collection(&self) -> bool {
        self.kit.rules().map.levels.is_some()
    }

    /// One sixtieth of a second.
    pub fn step(&mut self, context: &mut AppContext) {
        if self.watching.has_news(context) {
            self.reload_rules(context);
            self.look_at_disk(context);
        }
        self.drafting.step(&mut self.document, context);
        if self.review.is_due(&self.kit) {
            self.judge_now();
        }
        self.review.think(self.easel.is_busy());
    }

    pub fn judge_now(&mut self) {
        self.review.judge(&self.shown, self.document.version(), self.document.history.level(), &self.kit);
    }

    /// One step to undo. `level` is the one to show afterwards.
    pub fn change(&mut self, level: usize, change: impl FnOnce(&mut Version)) {
        let mut version = self.document.version().clone();
        change(&mut version);
        self.document.history.push(version, level, self.kit.rules());
        self.follow_document();
    }

    pub fn change_grid(&mut self, grid: Grid) {
        if grid == self.grid {
            return self.follow_document();
        }
        let (level, rules) = (self.level(), self.kit.rules().clone());
        self.change(level, |version| version.set_grid(level, grid, &rules));
    }

    pub fn undo(&mut self, context: &mut AppContext) {
        let could_undo = self.document.history.can_undo();
        self.document.history.undo(self.kit.rules());
        if could_undo && !self.document.history.can_undo() && self.has_restored_work {
            context.notice.show("Your earlier unsaved work is undone, and goes if you leave. Ctrl+Y brings it back.");
        }
        self.follow_document();
    }

    pub fn redo(&mut self) {
        self.document.history.redo(self.kit.rules());
        self.follow_document();
    }

    /// For when another version or level is on show.
    pub fn follow_document(&mut self) {
        self.grid = self.document.version().grid(self.level(), self.kit.rules());
        self.easel.fit_to(&self.grid);
        self.held_key = None;
        self.level_scroll.bring_into_view(self.level());
        self.drafting.note_change();
        self.follow_gesture();
    }

    pub fn follow_gesture(&mut self) {
        self.shown = self.easel.preview(&self.grid, self.kit.rules());
        self.review.follow(&self.shown, self.level());
    }

    /// Says whether the work is safe. It checks even if nothing has changed, since the draft may have been removed.
    pub fn write_draft(&mut self, context: &mut AppContext) -> bool {
        self.drafting.write(&mut self.document, context)
    }

    pub fn watch_files(&mut self, context: &AppContext) {
        let mut files = self.kit.compiled.setup.user_paths.clone();
        if let SaveTarget::File(path) = &self.document.home {
            files.push(path.clone());
        }
        self.watching = GameWatcher::of(&self.kit.load_options, self.kit.files(), files, context);
    }

    /// Unless all of it is sound, the last good rules stay.
    fn reload_rules(&mut self, context: &mut AppContext) {
        let loaded = Report::first_error_of(|report| EditorAssets::load(&self.kit.load_options, report));
        self.rules_fault = loaded.as_ref().err().cloned();
        let Some(kit) = context.warn_if_err(loaded) else { return };
        if !kit.compiled.setup.plays_like(&self.kit.compiled.setup) {
            self.review.start_again();
        }
        self.kit = kit;
        self.palette = PaletteList { scroll: self.palette.scroll, ..PaletteList::of(&self.kit) };
        if self.palette.place_of(self.easel.ink).is_none() {
            self.easel.ink = self.palette.first_ink(&self.kit);
            self.follow_document();
        }
    }

    fn look_at_disk(&mut self, context: &mut AppContext) {
        let name = self.document.home.name();
        match context.warn_if_err(self.document.look_at_disk(&self.kit)) {
            None | Some(DiskNews::None) => {}
            Some(DiskNews::Loaded) => {
                context.tell(&format!("{name} has changed on disk, and is loaded again."));
                self.follow_document();
            }
            Some(DiskNews::ChangedUnderUnsavedWork) => {
                context.warn(Diagnostic::warning(format!("{name} has changed on disk")).note("saving will ask first"));
                self.drafting.note_change();
            }
        }
    }
}

/// Where the player's earlier work is.
fn news_on_opening(document: &Document, kit: &EditorAssets, context: &AppContext) -> Option<String> {
    if document.has_unsaved_work() {
        let has_changed = document.bytes_on_disk(kit).ok().flatten().is_some_and(|bytes| !document.stems_from(&bytes));
        let caution = if has_changed { ", but the file has changed on disk since" } else { "" };
        return Some(format!("Your unsaved work is back{caution}. Ctrl+Z drops it."));
    }
    let copies = own_maps(&*context.store, kit.rules());
    let folder = copies.first()?.parent().filter(|_| matches!(document.home, SaveTarget::NoFile { .. }))?;
    Some(format!(
        "This is the original. To edit a copy of yours, choose it under Map in the menu, or give --map a file in {}",
        show_path(folder)
    ))
}
