//! What keys, clicks and the focus do to an editor.

use std::cell::RefCell;
use std::rc::Rc;

use super::camera::EditorCamera;
use super::command::EditorCommand;
use super::editor::Editor;
use super::keys::{KeyReader, help};
use super::layout::{BOARD, LEVEL_LIST, PALETTE};
use super::rescue::rescue;
use super::saving::Obstacle;
use crate::app::game::{GameOrigin, GameScreen, PlayOptions};
use crate::app::input::{DeviceKey, InputEvent};
use crate::app::screen::{AppContext, ChoiceDialog, LeftGame, MessageDialog, Response, Screen, TextPrompt};
use crate::edit::EditRequest;
use crate::pack::Command;
use crate::play::{LoadOptions, Play};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::DrawList;
#[cfg(test)]
use crate::world::Cell;

/// In pixels.
const PAN_STEP: i32 = 64;

const LOSS_WARNING: &str = "Your unsaved work cannot be kept. Save it with Ctrl+S, or leave again to drop it.";

/// How far the player has come in leaving work behind that has no draft.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LeaveWarning {
    #[default]
    NotAsked,
    /// The player has asked to leave, and the next frame will show the warning.
    Asked,
    /// The warning is on screen, until the player does something else.
    Warned,
    /// The player has asked to leave again, with the warning on screen.
    Accepted,
}

pub struct EditorScreen {
    /// Shared with the pop-ups.
    editor: Rc<RefCell<Editor>>,
    keys: KeyReader,
    /// Where the middle button last had the board.
    dragged_from: Option<(i32, i32)>,
    leave_warning: LeaveWarning,
    /// Quitting leaves a screen twice, and once is enough to be told.
    has_left: bool,
}

impl EditorScreen {
    pub fn open(
        request: &EditRequest,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<EditorScreen, Reported> {
        let editor = Rc::new(RefCell::new(Editor::open(request, context, report)?));
        Ok(EditorScreen {
            editor,
            keys: KeyReader::default(),
            dragged_from: None,
            leave_warning: LeaveWarning::NotAsked,
            has_left: false,
        })
    }

    #[cfg(test)]
    pub fn rows(&self) -> Vec<String> {
        self.editor.borrow().shown.rows()
    }

    #[cfg(test)]
    pub fn middle_of(&self, cell: Cell) -> (i32, i32) {
        let editor = self.editor.borrow();
        editor.viewport.framing(&editor.grid).rect_of(cell).centre()
    }

    /// `key` is what asked for it.
    fn obey(&mut self, deed: EditorCommand, key: &DeviceKey, context: &mut AppContext) -> Response {
        let shared = self.editor.clone();
        let editor = &mut *shared.borrow_mut();
        let warning = std::mem::take(&mut self.leave_warning);
        if warning == LeaveWarning::Warned {
            context.notice.dismiss();
        }
        if !deed.keeps_the_gesture() {
            editor.end_gesture();
            context.notice.dismiss();
        }
        let (cursor, level) = (editor.easel.cursor(), editor.level());
        match deed {
            EditorCommand::MoveCursor(way) => editor.send_cursor_to(cursor.offset(way.delta())),
            EditorCommand::Apply => editor.press(key),
            EditorCommand::Erase => editor.press_to_erase(key),
            EditorCommand::Cancel | EditorCommand::Leave => {
                let has_cancelled = editor.cancel() && deed == EditorCommand::Cancel;
                if !has_cancelled && self.may_leave(editor, warning, context) {
                    return Response::Close;
                }
            }
            EditorCommand::Take(tool) => editor.easel.choose_tool(tool),
            EditorCommand::NextMirror => editor.next_mirror(),
            EditorCommand::ChooseSwatch(at) => editor.choose_swatch(at),
            EditorCommand::StepSwatch(by) => editor.step_swatch(by),
            EditorCommand::SelectAll => editor.easel.select_all(&editor.grid),
            EditorCommand::Copy => editor.copy(context),
            EditorCommand::Cut => editor.cut(context),
            EditorCommand::Paste => editor.paste(context),
            EditorCommand::Undo => editor.undo(context),
            EditorCommand::Redo => editor.redo(),
            EditorCommand::MoveFarEdge(way) | EditorCommand::MoveNearEdge(way) => {
                let area = editor.grid.bounds_with_edge_moved(matches!(deed, EditorCommand::MoveFarEdge(_)), way);
                editor.resize(area).unwrap_or_else(|refusal| context.notice.show(&refusal));
            }
            EditorCommand::AskSize => {
                let size = format!("{} x {}", editor.grid.width(), editor.grid.height());
                return self.prompt("Width and height", &size, Editor::resize_as_typed);
            }
            EditorCommand::Pan(way) => {
                editor.viewport.pan((-way.delta().0 * PAN_STEP, -way.delta().1 * PAN_STEP), &editor.grid)
            }
            EditorCommand::Zoom(steps) => {
                let around = editor.viewport.framing(&editor.grid).rect_of(cursor).centre();
                editor.viewport.zoom(steps, around, &editor.grid);
            }
            EditorCommand::FitView => editor.viewport = EditorCamera::default(),
            _ if deed.is_for_collections() && !editor.is_collection() => {
                context.notice.show("In this game, a map file holds one level.");
            }
            EditorCommand::ShowLevel(wanted) => editor.show_level(wanted),
            EditorCommand::StepLevel(by) => editor.show_level(level.saturating_add_signed(by)),
            EditorCommand::AskLevel => return self.prompt("Go to level", "", Editor::show_typed_level),
            EditorCommand::AddLevel => editor.add_level(),
            EditorCommand::CopyLevel => editor.copy_level(),
            EditorCommand::DeleteLevel => editor.delete_level(context),
            EditorCommand::MoveLevel(by) => editor.move_level(by, context),
            EditorCommand::AskTitle => {
                return self.prompt("Title", editor.document.version().title(level), Editor::title_level);
            }
            EditorCommand::NextMark => editor.go_to_next_mark(context),
            EditorCommand::AskBot => {
                editor.judge_now();
                editor.review.ask_bot(&editor.kit).unwrap_or_else(|fault| context.notice.show(&fault.message));
            }
            EditorCommand::Play => match start_trial(editor, context) {
                Ok(game) => return Response::Open(Box::new(game)),
                Err(fault) => context.notice.show(&fault.message),
            },
            EditorCommand::Save => {
                if let Err(obstacle) = editor.save(context) {
                    return self.ask_how_to_save(&obstacle, &editor.file_name());
                }
            }
            EditorCommand::Help => return Response::OpenPopUp(Box::new(MessageDialog(help()))),
            EditorCommand::Fullscreen => return Response::Command(Command::Fullscreen),
        }
        Response::Stay
    }

    /// Writes the draft. If that fails, the player may leave only if `warning` shows that they have been warned.
    fn may_leave(&mut self, editor: &mut Editor, warning: LeaveWarning, context: &mut AppContext) -> bool {
        self.leave_warning = match warning {
            _ if editor.write_draft(context) => LeaveWarning::NotAsked,
            LeaveWarning::NotAsked | LeaveWarning::Asked => LeaveWarning::Asked,
            LeaveWarning::Warned | LeaveWarning::Accepted => LeaveWarning::Accepted,
        };
        self.leave_warning != LeaveWarning::Asked
    }

    fn prompt(&self, heading: &str, text: &str, take: fn(&mut Editor, &str) -> Result<(), String>) -> Response {
        let editor = self.editor.clone();
        let take = move |typed: &str| take(&mut editor.borrow_mut(), typed);
        Response::OpenPopUp(Box::new(TextPrompt::new(heading, text, Box::new(take))))
    }

    fn ask_how_to_save(&self, obstacle: &Obstacle, file: &str) -> Response {
        let (editor, remedies) = (self.editor.clone(), obstacle.remedies());
        let take = move |at: usize, context: &mut AppContext| editor.borrow_mut().apply_remedy(remedies[at].1, context);
        let answers = remedies.iter().map(|&(words, _)| words);
        Response::OpenPopUp(Box::new(ChoiceDialog::new(&obstacle.in_words(file), answers, Box::new(take))))
    }

    /// Says whether the event was for one of the lists' bars, or was the wheel over one of them.
    fn scroll_lists(&self, event: &InputEvent, mouse: Option<(i32, i32)>) -> bool {
        let editor = &mut *self.editor.borrow_mut();
        let is_wheel = matches!(event, InputEvent::Wheel(_));
        let (swatches, levels) = (editor.palette.swatches.len(), editor.level_count());
        let lists = [(&mut editor.palette.scroll, PALETTE, swatches), (&mut editor.level_scroll, LEVEL_LIST, levels)];
        lists.into_iter().any(|(scroll, area, rows)| {
            (!is_wheel || mouse.is_some_and(|point| area.contains(point))) && scroll.handle(event, rows)
        })
    }

    fn mouse_down(&mut self, key: &DeviceKey, point: (i32, i32), context: &mut AppContext) -> Response {
        let mut editor = self.editor.borrow_mut();
        editor.point_at(point);
        let is_on_the_level = editor.cell_under(point).is_some();
        let deed = match key.key.name() {
            "MouseLeft" if is_on_the_level => Some(EditorCommand::Apply),
            "MouseLeft" => {
                let button = editor.buttons().into_iter().find(|(button, _)| button.area.contains(point));
                button.map(|(_, deed)| deed).or(editor.palette.swatch_at(point).map(EditorCommand::ChooseSwatch))
            }
            "MouseRight" if editor.easel.is_busy() => Some(EditorCommand::Cancel),
            "MouseRight" if is_on_the_level => Some(EditorCommand::Erase),
            "MouseMiddle" => {
                self.dragged_from = Some(point);
                None
            }
            _ => None,
        };
        drop(editor);
        deed.map_or(Response::Stay, |deed| self.obey(deed, key, context))
    }

    fn move_mouse(&mut self, point: (i32, i32)) {
        let editor = &mut *self.editor.borrow_mut();
        if let Some(from) = &mut self.dragged_from {
            editor.viewport.pan((point.0 - from.0, point.1 - from.1), &editor.grid);
            *from = point;
        }
        editor.point_at(point);
    }

    /// For when the keys that are down may come up unseen.
    fn let_go(&mut self) {
        self.keys = KeyReader::default();
        self.dragged_from = None;
        self.editor.borrow_mut().end_gesture();
    }
}

fn start_trial(editor: &mut Editor, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    if let Some(fault) = &editor.rules_fault {
        return Err(Diagnostic::error(format!("This cannot be played until the rules are mended: {}", fault.message)));
    }
    editor.write_draft(context);
    editor.judge_now();
    let (load_options, game) = editor.review.playable()?;
    let seed = editor.review.seed;
    let options = PlayOptions { origin: GameOrigin::Trial, seed: Some(seed), record: None };
    let started = Play::start(game.compiled(), seed);
    Report::first_error_of(|report| GameScreen::new(load_options.clone(), started, options, context, report))
}

impl Screen for EditorScreen {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let deed = self.keys.deed_of(event);
        if self.scroll_lists(event, context.mouse) {
            return Response::Stay;
        }
        match event {
            InputEvent::Press(key) | InputEvent::Repeat(key) | InputEvent::Shortcut(key) => {
                return deed.map_or(Response::Stay, |deed| self.obey(deed, key, context));
            }
            InputEvent::MouseDown(key, point) => return self.mouse_down(key, *point, context),
            InputEvent::Release(key) if key.key.name() == "MouseMiddle" => self.dragged_from = None,
            InputEvent::Release(key) => self.editor.borrow_mut().release(key),
            InputEvent::MouseMove(Some(point)) => self.move_mouse(*point),
            InputEvent::Wheel(notches) => {
                let editor = &mut *self.editor.borrow_mut();
                let around = context.mouse.filter(|&point| BOARD.contains(point)).unwrap_or(BOARD.centre());
                editor.viewport.zoom(*notches as isize, around, &editor.grid);
            }
            InputEvent::Focus(false) => self.let_go(),
            // The draft may have been removed meanwhile.
            InputEvent::Focus(true) => self.editor.borrow_mut().drafting.note_change(),
            InputEvent::MouseMove(None) | InputEvent::Text(_) | InputEvent::Drop(_) => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.editor.borrow_mut().step(context);
        match self.leave_warning {
            LeaveWarning::NotAsked => {}
            LeaveWarning::Asked | LeaveWarning::Warned => {
                self.leave_warning = LeaveWarning::Warned;
                context.notice.show(LOSS_WARNING);
            }
            // The editor is still open, as when a dropped file was no game, so the player has to be asked anew.
            LeaveWarning::Accepted => self.leave_warning = LeaveWarning::NotAsked,
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        self.editor.borrow().draw(context.mouse)
    }

    fn title(&self) -> Option<String> {
        let editor = self.editor.borrow();
        let mark = if editor.document.has_unsaved_work() { "*" } else { "" };
        Some(format!("{}{mark} - {} editor", editor.file_name(), editor.kit.rules().title))
    }

    fn load_options(&self) -> Option<LoadOptions> {
        Some(self.editor.borrow().kit.load_options.clone())
    }

    fn enter(&mut self, _: &mut AppContext) {
        self.has_left = false;
        self.let_go();
    }

    fn may_close(&mut self, context: &mut AppContext) -> bool {
        self.let_go();
        let editor = self.editor.clone();
        self.may_leave(&mut editor.borrow_mut(), self.leave_warning, context)
    }

    fn leave(&mut self, context: &mut AppContext) {
        if std::mem::replace(&mut self.has_left, true) {
            return;
        }
        self.let_go();
        let mut editor = self.editor.borrow_mut();
        let file_name = editor.file_name();
        if editor.write_draft(context) {
            if editor.document.has_unsaved_work() {
                context.tell(&format!("Your unsaved work on {file_name} is kept for when you edit it again."));
            }
        } else if self.leave_warning == LeaveWarning::Accepted {
            context.tell(&format!("Your unsaved work on {file_name} is dropped."));
        } else {
            rescue(&editor.document, editor.kit.rules(), context);
        }
        let (name, ruleset) = (editor.kit.rules().name.clone(), editor.kit.load_options.ruleset.clone());
        context.left_game = Some(LeftGame { name, ruleset, new_map: editor.copy.clone() });
    }
}
