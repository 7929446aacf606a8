//! Puts the editor on the app's stack of screens, and dispatches its commands.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::command::EditorCommand;
use super::editor::Editor;
use super::exit::{LeaveWarning, rescue};
use super::input::EditorInput;
use super::keys::help;
use super::saver::SaveError;
use super::view::{EditorView, draw_editor};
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

pub struct EditorScreen {
    /// The editor is shared with the pop-ups that this screen opens.
    editor: Rc<RefCell<Editor>>,
    input: EditorInput,
    leave_warning: LeaveWarning,
    /// Whether `leave` has run. Quitting calls it twice, and the user should be told about their work only once.
    has_left: bool,
}

impl EditorScreen {
    pub fn open(request: &EditRequest, context: &mut AppContext, report: &mut Report) -> Result<Self, Reported> {
        let editor = Rc::new(RefCell::new(Editor::open(request, context, report)?));
        Ok(EditorScreen { editor, input: EditorInput::default(), leave_warning: LeaveWarning::None, has_left: false })
    }

    #[cfg(test)]
    pub fn rows(&self) -> Vec<String> {
        self.editor.borrow().view().canvas.preview().rows()
    }

    #[cfg(test)]
    pub fn middle_of(&self, cell: Cell) -> (i32, i32) {
        self.editor.borrow().view().transform().rect_of(cell).centre()
    }

    /// Carries out a command that `key` has given.
    fn execute(&mut self, command: EditorCommand, key: &DeviceKey, context: &mut AppContext) -> Response {
        let editor = &mut *self.editor.borrow_mut();
        let notice = &mut context.notice;
        // Any command withdraws the warning. Only another request to leave takes it into account.
        let leave_warning = std::mem::take(&mut self.leave_warning);
        if leave_warning == LeaveWarning::Shown || !command.keeps_gesture() {
            notice.dismiss();
        }
        if !command.keeps_gesture() {
            editor.end_gesture();
        }
        let view = editor.view();
        let tools = view.canvas.tools();
        match command {
            _ if command.needs_collection() && !view.is_collection() => {
                notice.show("In this game, a map file holds one level.");
            }
            EditorCommand::Canvas(command) => editor.execute_on_canvas(command, key, notice),
            EditorCommand::Camera(command) => editor.move_camera(command),
            EditorCommand::Level(command) => editor.change_levels(command, notice),
            EditorCommand::MoveCursor(way) => editor.go_to(tools.cursor().offset(way.delta())),
            EditorCommand::Cancel | EditorCommand::Leave => {
                let has_cancelled = editor.cancel();
                if command == EditorCommand::Leave || !has_cancelled {
                    self.leave_warning = leave_warning.after_request(editor.write_draft(context));
                    if self.leave_warning != LeaveWarning::Pending {
                        return Response::Close;
                    }
                }
            }
            EditorCommand::ChooseSwatch(index) => editor.choose_swatch(index),
            EditorCommand::StepSwatch(by) => editor.choose_swatch(view.palette.index_after(tools.ink(), by)),
            EditorCommand::Undo => editor.undo(notice),
            EditorCommand::Redo => editor.redo(),
            EditorCommand::AskSize => {
                let size = format!("{} x {}", view.canvas.grid().width(), view.canvas.grid().height());
                return self.prompt("Width and height", &size, Editor::resize_as_typed);
            }
            EditorCommand::AskLevel => return self.prompt("Go to level", "", Editor::show_typed_level),
            EditorCommand::AskTitle => {
                return self.prompt("Title", view.document.version().title(view.document.level()), Editor::set_title);
            }
            EditorCommand::NextMark => match view.review.next_marked_cell(tools.cursor()) {
                Some(cell) => editor.go_to(cell),
                None => notice.show("No cell is marked."),
            },
            EditorCommand::AskBot => editor.ask_bot().unwrap_or_else(|error| notice.show(&error.message)),
            EditorCommand::Play => match start_trial(editor, context) {
                Ok(game) => return Response::Open(Box::new(game)),
                Err(error) => context.notice.show(&error.message),
            },
            EditorCommand::Save => {
                if let Err(error) = editor.save(context) {
                    return self.ask_how_to_save(&error, &editor.view().document.target().file_name());
                }
            }
            EditorCommand::Help => return Response::OpenPopUp(Box::new(MessageDialog(help()))),
            EditorCommand::Fullscreen => return Response::Command(Command::Fullscreen),
        }
        Response::Stay
    }

    /// Opens a pop-up that asks for a line of text, and passes the answer to `apply`.
    fn prompt(&self, heading: &str, text: &str, apply: fn(&mut Editor, &str) -> Result<(), String>) -> Response {
        let editor = self.editor.clone();
        let on_answer = move |typed: &str| apply(&mut editor.borrow_mut(), typed);
        Response::OpenPopUp(Box::new(TextPrompt::new(heading, text, Box::new(on_answer))))
    }

    fn ask_how_to_save(&self, error: &SaveError, file_name: &str) -> Response {
        let (editor, choices) = (self.editor.clone(), error.choices());
        let on_answer = move |index: usize, context: &mut AppContext| {
            let result = editor.borrow_mut().save_as_chosen(choices[index].1, context);
            context.warn_if_err(result);
        };
        let labels = choices.iter().map(|&(label, _)| label);
        Response::OpenPopUp(Box::new(ChoiceDialog::new(&error.message(file_name), labels, Box::new(on_answer))))
    }
}

/// Starts a game on the level as it is drawn.
fn start_trial(editor: &mut Editor, context: &mut AppContext) -> Result<GameScreen, Diagnostic> {
    if let Some(error) = editor.view().rules_error {
        return Err(Diagnostic::error(format!("This cannot be played until the rules are fixed: {}", error.message)));
    }
    editor.write_draft(context);
    editor.validate();
    let review = editor.view().review;
    let (load_options, game) = review.playable()?;
    let options = PlayOptions { origin: GameOrigin::Trial, seed: Some(review.seed()), record: None };
    let started = Play::start(game.compiled(), review.seed());
    Report::first_error_of(|report| GameScreen::new(load_options.clone(), started, options, context, report))
}

impl Screen for EditorScreen {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let command = self.input.handle(event, context.mouse, &mut self.editor.borrow_mut());
        command.map_or(Response::Stay, |(command, key)| self.execute(command, key, context))
    }

    fn step(&mut self, context: &mut AppContext) {
        self.editor.borrow_mut().step(context);
        self.leave_warning.step(&mut context.notice);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        draw_editor(self.editor.borrow().view(), context.mouse)
    }

    fn title(&self) -> Option<String> {
        let editor = self.editor.borrow();
        let EditorView { document, assets, .. } = editor.view();
        let mark = if document.has_unsaved_work() { "*" } else { "" };
        Some(format!("{}{mark} - {} editor", document.target().file_name(), assets.rules().title))
    }

    fn load_options(&self) -> Option<LoadOptions> {
        Some(self.editor.borrow().view().assets.load_options.clone())
    }

    fn enter(&mut self, _: &mut AppContext) {
        self.has_left = false;
        self.input.release_all(&mut self.editor.borrow_mut());
    }

    fn may_close(&mut self, context: &mut AppContext) -> bool {
        let editor = &mut *self.editor.borrow_mut();
        self.input.release_all(editor);
        self.leave_warning = self.leave_warning.after_request(editor.write_draft(context));
        self.leave_warning != LeaveWarning::Pending
    }

    fn leave(&mut self, context: &mut AppContext) {
        if std::mem::replace(&mut self.has_left, true) {
            return;
        }
        let editor = &mut *self.editor.borrow_mut();
        self.input.release_all(editor);
        let is_work_safe = editor.write_draft(context);
        let EditorView { document, assets, saved_copy, .. } = editor.view();
        let file_name = document.target().file_name();
        if is_work_safe {
            if document.has_unsaved_work() {
                context.tell(&format!("Your unsaved work on {file_name} is kept for when you edit it again."));
            }
        } else if self.leave_warning == LeaveWarning::Accepted {
            context.tell(&format!("Your unsaved work on {file_name} is dropped."));
        } else {
            rescue(document, assets.rules(), context);
        }
        let (name, ruleset) = (assets.rules().name.clone(), assets.load_options.ruleset.clone());
        context.left_game = Some(LeftGame { name, ruleset, new_map: saved_copy.map(Path::to_owned) });
    }
}
