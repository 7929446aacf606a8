//! Coordinates the editor's components.

use std::path::PathBuf;

use super::camera::{BoardViewport, EditorCamera};
use super::levels::{change_levels, edit_if_writable};
use super::palette_list::PaletteList;
use super::saver::{MapSaver, SaveChoice, SaveError, earlier_work_notice, kept_work_notice};
use super::view::EditorView;
use crate::app::editor::commands::{EditorCommand, LevelCommand};
use crate::app::screen::{AppContext, GameWatcher};
use crate::app::widgets::Notice;
use crate::edit::{
    CanvasCommand, CharGrid, Document, EditRequest, EditorAssets, FoundMap, LevelCanvas, LevelReview, PressedBy,
    SaveLocation, SaveTarget, check_name_is_free, find_map, free_path_for_copy, path_for_typed_name, starter_grid,
};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::Rect;
use crate::world::Cell;

/// How far one command pans the board, in interface pixels.
const PAN_PIXELS: i32 = 64;

/// Owns the editor's components and keeps them in step. Whatever changes the level ends by calling `notify`.
pub struct Editor {
    assets: EditorAssets,
    /// Why the latest reload of the rules failed. `assets` then has the last good rules.
    rules_error: Option<Diagnostic>,
    watcher: GameWatcher,
    document: Document,
    location: SaveLocation,
    canvas: LevelCanvas,
    camera: EditorCamera,
    palette: PaletteList,
    review: LevelReview,
    saver: MapSaver,
    /// Whether the first step of the history is unsaved work that came from a draft.
    has_restored_work: bool,
}

/// What has happened to the level on screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LevelChange {
    /// Only the gesture in progress has changed, and the document has not.
    Gesture,
    /// The document has changed, as by an edit, an undo or a reload.
    Edited,
    /// The user has gone to another level, so the camera starts afresh too.
    Switched,
}

impl Editor {
    pub fn open(request: &EditRequest, context: &mut AppContext, report: &mut Report) -> Result<Editor, Reported> {
        let assets = EditorAssets::load(&request.load_options, report)?;
        let (found, seed) = (find_map(&assets, request.level, &*context.store, report)?, request.seed.unwrap_or(0));
        let document = open_document(found, seed, None, &assets, context, report)?;
        let palette = PaletteList::new(&assets);
        let grid = document.version().grid(document.level(), assets.rules());
        let mut editor = Editor {
            rules_error: None,
            watcher: watch_files(&assets, &document, context),
            canvas: LevelCanvas::new(grid, palette.first_ink(&assets)),
            camera: EditorCamera::default(),
            palette,
            review: LevelReview::new(seed),
            saver: MapSaver::new(&document, &assets),
            location: SaveLocation::of(document.target(), &assets, &*context.store),
            has_restored_work: document.has_unsaved_work(),
            document,
            assets,
        };
        editor.validate();
        Ok(editor)
    }

    pub fn view(&self) -> EditorView<'_> {
        let Editor { assets, document, location, canvas, camera, palette, review, .. } = self;
        EditorView {
            assets,
            rules_error: self.rules_error.as_ref(),
            document,
            location,
            canvas,
            camera,
            palette,
            review,
        }
    }

    /// Tells the components that the level on screen has changed. This is the only way in which they learn of that.
    fn notify(&mut self, change: LevelChange) {
        let (level, rules) = (self.document.level(), self.assets.rules());
        if change == LevelChange::Switched {
            self.camera.fit();
        }
        if change != LevelChange::Gesture {
            self.canvas.set_level(self.document.version().grid(level, rules));
            self.saver.mark_draft_stale();
        }
        self.canvas.update_preview(rules);
        self.review.set_level(self.canvas.preview(), &self.document);
    }

    /// Stores the cells that a method of the canvas has returned, if any, and notifies the components.
    fn commit(&mut self, edited: Option<CharGrid>) {
        let change = if edited.is_some() { LevelChange::Edited } else { LevelChange::Gesture };
        if let Some(grid) = edited.filter(|grid| grid != self.canvas.grid()) {
            let (level, rules) = (self.document.level(), self.assets.rules());
            self.document.history.edit(level, rules, |version| version.set_grid(level, grid, rules));
        }
        self.notify(change);
    }

    /// Does one frame's background work: reloading changed files, writing the draft and reviewing the level.
    pub fn step(&mut self, context: &mut AppContext) {
        if self.watcher.poll_changes(context) {
            self.reload_rules(context);
            if self.saver.check_disk(&mut self.document, &self.assets, context) {
                self.notify(LevelChange::Edited);
            }
        }
        self.saver.step(&mut self.document, context);
        if self.review.is_validation_due(&self.assets) {
            self.validate();
        }
        self.review.advance(self.canvas.has_gesture());
    }

    fn reload_rules(&mut self, context: &mut AppContext) {
        let loaded = Report::first_error_of(|report| EditorAssets::load(&self.assets.load_options, report));
        self.rules_error = loaded.as_ref().err().cloned();
        let Some(assets) = context.warn_if_err(loaded) else { return };
        if !assets.compiled.setup.plays_like(&self.assets.compiled.setup) {
            self.review.restart();
        }
        self.assets = assets;
        self.palette = PaletteList::new(&self.assets);
        if self.palette.index_of(self.canvas.ink()).is_none() {
            self.canvas.set_ink(self.palette.first_ink(&self.assets));
            self.notify(LevelChange::Edited);
        }
    }

    /// Carries out any command but those that may open a pop-up. Fails with a message for the user.
    pub fn execute(&mut self, command: EditorCommand, notice: &mut Notice) -> Result<(), String> {
        let (cursor, grid, rules) = (self.canvas.cursor(), self.canvas.grid(), self.assets.rules());
        let history = &mut self.document.history;
        match command {
            EditorCommand::Canvas(command) => {
                let edited = self.canvas.execute(command, rules)?;
                match command {
                    CanvasCommand::Copy => notice.show("Copied."),
                    CanvasCommand::Clear => notice.show("The level is cleared. Undo brings it back."),
                    _ => {}
                }
                self.commit(edited);
            }
            EditorCommand::Level(command) => {
                let number = history.level() + 1;
                let change = change_levels(command, history, rules)?;
                if command == LevelCommand::Delete {
                    notice.show(&format!("Level {number} is deleted. Undo brings it back."));
                }
                self.notify(change);
            }
            EditorCommand::Screen(_) | EditorCommand::File(_) | EditorCommand::AskData => {}
            EditorCommand::MoveCursor(way) => self.go_to(cursor.offset(way.delta())),
            EditorCommand::NextMark => self.go_to(self.review.next_marked_cell(cursor).ok_or("No cell is marked.")?),
            EditorCommand::GoToMark(cell) => self.go_to(cell),
            EditorCommand::ChooseSwatch(index) => self.choose_swatch(index),
            EditorCommand::StepSwatch(by) => self.choose_swatch(self.palette.index_after(self.canvas.ink(), by)),
            EditorCommand::Pan(way) => self.pan((-way.delta().0 * PAN_PIXELS, -way.delta().1 * PAN_PIXELS)),
            EditorCommand::Zoom(steps) => self.zoom(steps, self.camera.transform(grid).middle_of(cursor)),
            EditorCommand::FitView => self.camera.fit(),
            EditorCommand::Undo => {
                let could_undo = history.can_undo();
                history.undo(rules);
                if could_undo && !history.can_undo() && self.has_restored_work {
                    notice.show("Your earlier unsaved work is undone. Leaving drops it, and Redo brings it back.");
                }
                self.notify(LevelChange::Edited);
            }
            EditorCommand::Redo => {
                history.redo(rules);
                self.notify(LevelChange::Edited);
            }
            EditorCommand::AskBot => {
                self.validate();
                self.review.ask_bot(&self.assets)?;
            }
        }
        Ok(())
    }

    /// Handles the release of the key or button that last used a tool.
    pub fn release(&mut self) {
        let edited = self.canvas.release(self.assets.rules());
        self.commit(edited);
    }

    pub fn end_gesture(&mut self) {
        let edited = self.canvas.end_gesture(self.assets.rules());
        self.commit(edited);
    }

    /// Cancels the gesture, or else clears the selection. Returns whether there was either.
    pub fn cancel(&mut self) -> bool {
        let has_cancelled = self.canvas.cancel();
        self.notify(LevelChange::Gesture);
        has_cancelled
    }

    /// Resizes the level to a size that the user has typed, such as "20 x 15".
    pub fn resize_as_typed(&mut self, typed: &str) -> Result<(), String> {
        let numbers = typed.split([' ', ',', 'x', 'X', '×', '*']).filter(|number| !number.is_empty());
        let [Ok(width), Ok(height)] = numbers.map(str::parse).collect::<Vec<_>>()[..] else {
            return Err("type a width and a height, such as 20 x 15".to_owned());
        };
        let resized = self.canvas.resize(Rect::new(0, 0, width, height), self.assets.rules())?;
        self.commit(Some(resized));
        Ok(())
    }

    /// Moves the cursor to the cell under the mouse. A drag that leaves the board goes on along its edge.
    pub fn point_at(&mut self, point: (i32, i32)) {
        let transform = self.camera.transform(self.canvas.grid());
        if self.canvas.held_by() == Some(PressedBy::Mouse) || transform.is_over_level(point) {
            self.move_cursor(transform.cell_nearest(point));
        }
    }

    /// Moves the cursor, and pans the camera to keep it in view.
    fn go_to(&mut self, cell: Cell) {
        self.move_cursor(cell);
        self.camera.bring_into_view(self.canvas.cursor(), self.canvas.grid());
    }

    fn move_cursor(&mut self, cell: Cell) {
        let before = self.canvas.cursor();
        self.canvas.move_cursor(cell);
        if self.canvas.has_gesture() && self.canvas.cursor() != before {
            self.notify(LevelChange::Gesture);
        }
    }

    pub fn set_viewport(&mut self, viewport: BoardViewport) {
        self.camera.set_viewport(viewport);
    }

    pub fn pan(&mut self, pixels: (i32, i32)) {
        self.camera.pan(pixels, self.canvas.grid());
    }

    pub fn zoom(&mut self, steps: isize, around: (i32, i32)) {
        self.camera.zoom(steps, around, self.canvas.grid());
    }

    fn choose_swatch(&mut self, index: usize) {
        if let Some(ink) = self.palette.ink_at(index) {
            self.canvas.choose_ink(ink);
        }
    }

    /// Shows the level whose number, counted from 1, the user has typed.
    pub fn show_typed_level(&mut self, typed: &str) -> Result<(), String> {
        let count = self.document.version().level_count();
        let number = typed.parse::<usize>().ok().filter(|number| (1..=count).contains(number));
        self.document.history.show_level(number.ok_or_else(|| format!("type a number from 1 to {count}"))? - 1);
        self.notify(LevelChange::Switched);
        Ok(())
    }

    pub fn retitle(&mut self, title: &str) -> Result<(), String> {
        let level = self.document.level();
        edit_if_writable(&mut self.document.history, self.assets.rules(), |version| version.set_title(level, title))?;
        self.notify(LevelChange::Edited);
        Ok(())
    }

    /// Sets one value of the level's data as the user has typed it. With nothing typed, the level takes the default.
    pub fn set_datum(&mut self, name: &str, typed: &str) -> Result<(), String> {
        let (level, rules) = (self.document.level(), self.assets.rules());
        let value = if typed.is_empty() { None } else { Some(typed) };
        let field = &rules.map.data.all()[rules.map.data.index_of(name)?];
        value.map(|value| field.parse(value)).transpose()?;
        edit_if_writable(&mut self.document.history, rules, |version| version.set_datum(level, name, value))?;
        self.review.restart();
        self.notify(LevelChange::Edited);
        Ok(())
    }

    /// Validates the level now, unless that has been done since it last changed.
    pub fn validate(&mut self) {
        self.review.validate(self.canvas.preview(), &self.document, &self.assets);
    }

    /// Saves the map, unless that would overwrite a change that another program has made.
    pub fn save(&mut self, context: &mut AppContext) -> Result<(), SaveError> {
        match self.document.bytes_on_disk(&self.assets).map_err(SaveError::CannotWrite)? {
            Some(bytes) if !self.document.is_based_on(&bytes) => Err(SaveError::ChangedOnDisk),
            _ => self.save_as_chosen(SaveChoice::Overwrite, context).map_err(SaveError::CannotWrite),
        }
    }

    pub fn save_as_chosen(&mut self, choice: SaveChoice, context: &mut AppContext) -> Result<(), Diagnostic> {
        if choice == SaveChoice::LoadFromDisk {
            self.document.load_from_disk(&self.assets)?;
            self.notify(LevelChange::Edited);
            return Ok(());
        }
        let path = match self.document.target() {
            SaveTarget::File(path) if choice != SaveChoice::SaveCopy => path.clone(),
            target => free_path_for_copy(&target.name(), &*context.store, self.assets.rules()),
        };
        self.save_to(path, context)
    }

    /// Saves the map among the player's own, under a name that they have typed. It never overwrites another map.
    pub fn save_as_typed(&mut self, typed: &str, context: &mut AppContext) -> Result<(), String> {
        let path = self.path_for(typed, context)?;
        check_name_is_free(&path, &*context.store, self.assets.rules())?;
        self.save_to(path, context).map_err(|error| format!("Not saved: {}", error.message))
    }

    /// Gives one of the player's own maps the name that they have typed.
    pub fn rename_as_typed(&mut self, typed: &str, context: &mut AppContext) -> Result<(), String> {
        let path = self.path_for(typed, context)?;
        if SaveTarget::File(path.clone()).file_name() != self.document.target().file_name() {
            self.saver.rename(path, &mut self.document, &self.assets, context)?;
            self.follow_target(context);
        }
        Ok(())
    }

    fn path_for(&self, typed: &str, context: &AppContext) -> Result<PathBuf, String> {
        path_for_typed_name(typed, &self.document.target().name(), &*context.store, self.assets.rules())
    }

    fn save_to(&mut self, path: PathBuf, context: &mut AppContext) -> Result<(), Diagnostic> {
        let old_target = self.document.target().clone();
        self.saver.save(path, &mut self.document, &self.assets, context)?;
        if *self.document.target() != old_target {
            self.follow_target(context);
        }
        Ok(())
    }

    /// Catches up after the document has got another file.
    fn follow_target(&mut self, context: &AppContext) {
        self.location = SaveLocation::of(self.document.target(), &self.assets, &*context.store);
        self.watcher = watch_files(&self.assets, &self.document, context);
    }

    /// Edits another map. Unsaved work on the present one is kept as a draft, and this fails if that cannot be done.
    pub fn switch_to(&mut self, found: FoundMap, context: &mut AppContext) -> Result<(), String> {
        if self.view().is_editing(&found.target) {
            return Ok(());
        }
        if !self.write_draft(context) {
            return Err("Your unsaved work cannot be kept. Save it, or undo it, first.".to_owned());
        }
        let (seed, earlier) = (self.review.seed(), Some(&self.document));
        let opened =
            Report::first_error_of(|report| open_document(found, seed, earlier, &self.assets, context, report));
        self.document = opened.map_err(|error| format!("Not opened: {}", error.message))?;
        self.has_restored_work = self.document.has_unsaved_work();
        self.follow_target(context);
        self.canvas.cancel();
        self.review.restart();
        self.notify(LevelChange::Switched);
        self.validate();
        Ok(())
    }

    /// Replaces the level with the board of a new one, as an edit that can be undone.
    pub fn start_afresh(&mut self) {
        self.commit(Some(starter_grid(self.assets.rules())));
        self.camera.fit();
    }

    /// The map that the menu should select, because it was saved last and is not the one that the editor was opened on.
    pub fn new_map(&self) -> Option<PathBuf> {
        self.saver.new_map(&self.assets)
    }

    /// Writes the draft now, and returns whether the unsaved work is safe.
    pub fn write_draft(&mut self, context: &mut AppContext) -> bool {
        self.saver.write_draft(&mut self.document, context)
    }

    pub fn mark_draft_stale(&mut self) {
        self.saver.mark_draft_stale();
    }
}

/// Opens a map, and tells the user about any unsaved work on it, and on the `earlier` one that it replaces.
fn open_document(
    found: FoundMap,
    seed: u64,
    earlier: Option<&Document>,
    assets: &EditorAssets,
    context: &mut AppContext,
    report: &mut Report,
) -> Result<Document, Reported> {
    let mut remarks = Report::default();
    let Ok(document) = Document::open(found, seed, assets, &context.store, &mut remarks) else {
        report.extend(remarks);
        return Err(Reported);
    };
    let notices = [earlier.and_then(kept_work_notice), earlier_work_notice(&document, assets, context)];
    let notices = Vec::from_iter(notices.into_iter().flatten());
    if !notices.is_empty() {
        context.inform(&notices.join(" "));
    }
    for remark in remarks.diagnostics {
        context.warn(remark);
    }
    Ok(document)
}

fn watch_files(assets: &EditorAssets, document: &Document, context: &AppContext) -> GameWatcher {
    let mut files = assets.compiled.setup.user_paths.clone();
    if let SaveTarget::File(path) = document.target() {
        files.push(path.clone());
    }
    GameWatcher::new(&assets.load_options, assets.files(), files, context)
}
