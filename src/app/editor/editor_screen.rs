//! Puts the editor on the app's stack of screens, and dispatches its commands.

use std::cell::RefCell;
use std::rc::Rc;

use super::commands::{EditorCommand, ScreenCommand};
use super::data_dialogs::ask_which_datum;
use super::file_dialogs::FileDialogs;
use super::input::EditorInput;
use super::state::{BoardViewport, Editor, EditorView, kept_work_notice};
use super::ui::{EditorLayout, KeyHelp, PaneStates, ToolIcons, draw_editor};
use super::unsaved_work::{LeaveWarning, rescue};
use crate::app::game::{GameOrigin, GameScreen, PlayOptions};
use crate::app::input::InputEvent;
use crate::app::pop_ups::{PromptBox, TextPrompt};
use crate::app::screen::{AppContext, ClosedGame, Response, Screen};
use crate::edit::EditRequest;
use crate::pack::Command;
use crate::play::{LoadOptions, Play};
use crate::source::{Report, Reported};
use crate::view::DrawList;
#[cfg(test)]
use crate::view::Rect;
#[cfg(test)]
use crate::world::Cell;

pub struct EditorScreen {
    /// The editor is shared with the pop-ups that this screen opens.
    editor: Rc<RefCell<Editor>>,
    input: EditorInput,
    pane_states: PaneStates,
    icons: ToolIcons,
    /// Whether a pop-up is open, so that the mouse highlights nothing under it.
    is_covered: bool,
    leave_warning: LeaveWarning,
    /// Whether `leave` has run. Quitting calls it twice, and the user should be told about their work only once.
    has_left: bool,
}

impl EditorScreen {
    pub fn open(request: &EditRequest, context: &mut AppContext, report: &mut Report) -> Result<Self, Reported> {
        let mut screen = EditorScreen {
            editor: Rc::new(RefCell::new(Editor::open(request, context, report)?)),
            input: EditorInput::default(),
            pane_states: PaneStates::default(),
            icons: ToolIcons::default(),
            is_covered: false,
            leave_warning: LeaveWarning::None,
            has_left: false,
        };
        screen.lay_out(context);
        Ok(screen)
    }

    #[cfg(test)]
    pub fn rows(&self) -> Vec<String> {
        self.editor.borrow().view().canvas.preview().rows()
    }

    #[cfg(test)]
    pub fn middle_of(&self, cell: Cell) -> (i32, i32) {
        self.editor.borrow().view().transform().middle_of(cell)
    }

    /// The device pixels that the whole level takes up, whether or not they are in view.
    #[cfg(test)]
    pub fn level_area(&self) -> Rect {
        self.editor.borrow().view().transform().level_area()
    }

    #[cfg(test)]
    pub fn cursor(&self) -> Cell {
        self.editor.borrow().view().canvas.cursor()
    }

    /// Lays the window out at its present size, and tells the camera how much room that leaves for the board.
    fn lay_out(&mut self, context: &AppContext) -> EditorLayout {
        let editor = &mut *self.editor.borrow_mut();
        let layout = self.pane_states.lay_out(editor.view(), context.surface().bounds(), context.device);
        editor.set_viewport(BoardViewport::new(layout.board, context.surface().interface()));
        layout
    }

    /// Carries out a command. Fails with a message for the user.
    fn execute(&mut self, command: EditorCommand, context: &mut AppContext) -> Result<Response, String> {
        let mut editor = self.editor.borrow_mut();
        // Any command withdraws the warning. Only another request to leave takes it into account.
        let leave_warning = std::mem::take(&mut self.leave_warning);
        if leave_warning == LeaveWarning::Shown || !command.keeps_gesture() {
            context.notice.dismiss();
        }
        if !command.keeps_gesture() {
            editor.end_gesture();
        }
        let command = if editor.view().is_collection() { command } else { command.for_single_level() };
        if let EditorCommand::File(command) = command {
            drop(editor);
            return FileDialogs(self.editor.clone()).execute(command, context);
        }
        if command == EditorCommand::AskData {
            drop(editor);
            return ask_which_datum(&self.editor);
        }
        let editor = &mut *editor;
        if command.needs_collection() && !editor.view().is_collection() {
            return Err("In this game, a map file holds one level.".to_owned());
        }
        self.pane_states.show_effect_of(command);
        let EditorCommand::Screen(command) = command else {
            return editor.execute(command, &mut context.notice).map(|()| Response::Stay);
        };
        let view = editor.view();
        let (version, level, grid) = (view.document.version(), view.document.level(), view.canvas.grid());
        Ok(match command {
            ScreenCommand::Cancel | ScreenCommand::Leave => {
                if editor.cancel() && command == ScreenCommand::Cancel {
                    return Ok(Response::Stay);
                }
                self.leave_warning = leave_warning.after_request(editor.write_draft(context));
                if self.leave_warning == LeaveWarning::Pending { Response::Stay } else { Response::Close }
            }
            ScreenCommand::AskSize => {
                let size = format!("{} x {}", grid.width(), grid.height());
                self.prompt("Width and height", &size, Editor::resize_as_typed)
            }
            ScreenCommand::AskLevel => self.prompt("Go to level", "", Editor::show_typed_level),
            ScreenCommand::AskTitle => self.prompt("Title", version.title(level), Editor::retitle),
            ScreenCommand::Play => Response::Open(Box::new(start_playtest(editor, context)?)),
            ScreenCommand::Help => {
                Response::OpenPopUp(Box::new(KeyHelp::new(context.device, &view.assets.render_assets.shaper)))
            }
            ScreenCommand::Fullscreen => Response::Command(Command::Fullscreen),
        })
    }

    /// Opens a pop-up that asks for a line of text, and passes the answer to `apply`.
    fn prompt(&self, heading: &str, text: &str, apply: fn(&mut Editor, &str) -> Result<(), String>) -> Response {
        let editor = self.editor.clone();
        let on_answer =
            move |typed: &str, _: &mut AppContext| apply(&mut editor.borrow_mut(), typed).map(|()| Response::Stay);
        Response::OpenPopUp(Box::new(TextPrompt::new(PromptBox::new(heading, "", text), Box::new(on_answer))))
    }
}

/// Starts a game on the level as it is drawn.
fn start_playtest(editor: &mut Editor, context: &mut AppContext) -> Result<GameScreen, String> {
    if let Some(error) = editor.view().rules_error {
        return Err(format!("This cannot be played until the rules are fixed: {}", error.message));
    }
    editor.write_draft(context);
    editor.validate();
    let review = editor.view().review;
    let (load_options, game) = review.playable()?;
    let options = PlayOptions { origin: GameOrigin::Playtest, seed: Some(review.seed()), record: None };
    let started = Play::start(game.compiled(), review.seed());
    Report::first_error_of(|report| GameScreen::new(load_options.clone(), started, options, context, report))
        .map_err(|error| error.message)
}

impl Screen for EditorScreen {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let layout = self.lay_out(context);
        if self.pane_states.handle(event, &layout, context.mouse) {
            return Response::Stay;
        }
        let command = self.input.handle(event, &mut self.editor.borrow_mut(), &layout, context.mouse);
        let Some(command) = command else { return Response::Stay };
        self.execute(command, context).inspect_err(|message| context.notice.show(message)).unwrap_or(Response::Stay)
    }

    fn step(&mut self, context: &mut AppContext) {
        self.editor.borrow_mut().step(context);
        self.leave_warning.step(&mut context.notice);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let layout = self.lay_out(context);
        let mouse = if self.is_covered { None } else { context.mouse };
        draw_editor(self.editor.borrow().view(), &layout, &self.icons, context.surface(), mouse)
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

    fn set_covered(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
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
        let EditorView { document, assets, .. } = editor.view();
        let file_name = document.target().file_name();
        if is_work_safe {
            if let Some(notice) = kept_work_notice(document) {
                context.inform(&notice);
            }
        } else if self.leave_warning == LeaveWarning::Accepted {
            context.inform(&format!("Your unsaved work on {file_name} is dropped."));
        } else {
            rescue(document, assets.rules(), context);
        }
        let (name, ruleset) = (assets.rules().name.clone(), assets.load_options.ruleset.clone());
        context.closed_game = Some(ClosedGame { name, ruleset, new_map: editor.new_map() });
    }
}
