//! General-purpose pop-ups: a message, a choice of answers, and a prompt for a line of text.

use super::context::AppContext;
use super::screen::{PopUp, PopUpResponse};
use crate::app::input::InputEvent;
use crate::app::widgets::{ACCENT, BACKGROUND, ChoiceList, ListRow, RAISED, TextField};
use crate::pack::{Align, Colour};
use crate::view::{DrawList, OldText, Panel, PanelLine, Rect, text_width};

const BOX: Rect = Rect { x: 240, y: 200, width: 520, height: 250 };
const INSIDE: Rect = Rect { x: BOX.x + 20, y: BOX.y + 16, width: BOX.width - 40, height: BOX.height - 32 };
const ANSWERS: Rect = Rect { y: INSIDE.y + INSIDE.height - 112, height: 112, ..INSIDE };
const FIELD: Rect = Rect { y: INSIDE.y + 36, height: 32, ..INSIDE };
const FIELD_COLUMNS: usize = 37;

/// A message that any key or click closes.
pub struct MessageDialog(pub Panel);

impl PopUp for MessageDialog {
    fn handle(&mut self, event: &InputEvent, _: &mut AppContext) -> PopUpResponse {
        match event {
            InputEvent::Press(_) | InputEvent::MouseDown(..) => PopUpResponse::Close,
            _ => pass_on_releases(event),
        }
    }

    fn draw(&self, list: &mut DrawList) {
        self.0.draw_centred(list);
    }
}

/// Called with the index of the chosen answer.
type OnAnswer = Box<dyn FnMut(usize, &mut AppContext)>;

/// A question with a list of answers, to which "Cancel" is added.
pub struct ChoiceDialog {
    question: String,
    rows: Vec<ListRow>,
    list: ChoiceList,
    on_answer: OnAnswer,
}

impl ChoiceDialog {
    pub fn new<'a>(question: &str, answers: impl Iterator<Item = &'a str>, on_answer: OnAnswer) -> ChoiceDialog {
        let rows = answers.chain(["Cancel"]).map(|answer| ListRow::new(answer, "")).collect();
        ChoiceDialog { question: question.to_owned(), rows, list: ChoiceList::new(ANSWERS), on_answer }
    }

    fn answer(&mut self, context: &mut AppContext) -> PopUpResponse {
        if self.list.selected() + 1 < self.rows.len() {
            (self.on_answer)(self.list.selected(), context);
        }
        PopUpResponse::Close
    }
}

impl PopUp for ChoiceDialog {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        if self.list.follow_mouse(event, context.mouse, &self.rows).is_some() {
            return self.answer(context);
        }
        let InputEvent::Press(pressed) = event else { return pass_on_releases(event) };
        match pressed.key.name() {
            "Up" | "PadUp" => self.list.move_by(-1, self.rows.len()),
            "Down" | "PadDown" | "Tab" => self.list.move_by(1, self.rows.len()),
            "Enter" | "PadA" => return self.answer(context),
            "Escape" | "PadB" => return PopUpResponse::Close,
            _ => {}
        }
        PopUpResponse::Stay
    }

    fn draw(&self, list: &mut DrawList) {
        draw_box(BOX, list);
        let question = PanelLine::large(&self.question, Colour::WHITE);
        PanelLine::draw_in(&[question], list, Rect { height: ANSWERS.y - INSIDE.y, ..INSIDE });
        self.list.draw(list, &self.rows, None);
    }
}

/// Called with the text on Enter. An `Err` is shown to the player, and keeps the prompt open.
type OnSubmit = Box<dyn FnMut(&str) -> Result<(), String>>;

pub struct TextPrompt {
    heading: String,
    field: TextField,
    /// Whether the initial text is still selected, so that typing replaces it.
    is_selected: bool,
    error: String,
    on_submit: OnSubmit,
}

impl TextPrompt {
    pub fn new(heading: &str, text: &str, on_submit: OnSubmit) -> TextPrompt {
        let field = TextField::new(text);
        TextPrompt { heading: heading.into(), field, is_selected: !text.is_empty(), error: String::new(), on_submit }
    }
}

impl PopUp for TextPrompt {
    fn handle(&mut self, event: &InputEvent, _: &mut AppContext) -> PopUpResponse {
        match event {
            InputEvent::Text(typed) if !typed.contains(char::is_control) => {
                if std::mem::take(&mut self.is_selected) {
                    self.field = TextField::default();
                }
                self.field.type_in(typed);
            }
            InputEvent::MouseDown(_, point) if !BOX.contains(*point) => return PopUpResponse::Close,
            InputEvent::Press(pressed) | InputEvent::Repeat(pressed) => match pressed.key.name() {
                "Enter" => match (self.on_submit)(self.field.text()) {
                    Ok(()) => return PopUpResponse::Close,
                    Err(error) => self.error = error,
                },
                "Escape" | "PadB" => return PopUpResponse::Close,
                "Backspace" | "Delete" if std::mem::take(&mut self.is_selected) => self.field = TextField::default(),
                "Backspace" => self.field.delete_last(),
                "Right" | "End" => self.is_selected = false,
                _ => {}
            },
            _ => {}
        }
        pass_on_releases(event)
    }

    fn draw(&self, list: &mut DrawList) {
        draw_box(Rect { height: 160, ..BOX }, list);
        list.old_text((INSIDE.x, INSIDE.y), Align::Left, 2, Colour::WHITE, &self.heading);
        list.fill(FIELD, RAISED);
        let shown = self.field.shown(FIELD_COLUMNS);
        if self.is_selected {
            list.fill(Rect { width: text_width(&shown, 2), ..FIELD.grown(-4) }, ACCENT.faded(0.35));
        }
        list.old_text((FIELD.x + 8, FIELD.y + 6), Align::Left, 2, Colour::WHITE, &shown);
        let lines =
            [PanelLine::left("Enter set  Esc cancel", Colour::MUTED), PanelLine::left(&self.error, Colour::ERROR)];
        PanelLine::draw_in(&lines, list, Rect { y: FIELD.y + FIELD.height + 10, height: 50, ..INSIDE });
    }
}

/// Consumes every event but releases and focus changes, which the screen below needs to track held keys.
fn pass_on_releases(event: &InputEvent) -> PopUpResponse {
    if matches!(event, InputEvent::Release(_) | InputEvent::Focus(_)) {
        PopUpResponse::Pass
    } else {
        PopUpResponse::Stay
    }
}

fn draw_box(area: Rect, list: &mut DrawList) {
    list.fill(list.bounds(), BACKGROUND.faded(0.6));
    list.fill(area, BACKGROUND);
    list.outline(area, ACCENT);
}
