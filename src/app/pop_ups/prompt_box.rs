//! A dialog's box in which a line of text is typed. The pop-up that owns it decides what an answer does.

use super::dialog_box::{DIALOG_GAP, DialogBox};
use crate::app::input::{InputDevice, InputEvent};
use crate::app::screen::AppContext;
use crate::app::widgets::{ACCENT, ButtonState, TextButton, TextField, control_height};
use crate::pack::Colour;
use crate::view::{DrawList, PanelLine, Rect, TextShaper, TextStyle};

const MAX_WIDTH: i32 = 460;
const FIELD_HEIGHT: i32 = 44;
const BUTTON_WIDTH: i32 = 96;
const GAP: i32 = 8;

pub enum PromptAnswer {
    Submit,
    Cancel,
}

#[derive(Default)]
struct PromptLayout {
    frame: DialogBox,
    question: Rect,
    field: Rect,
    error: Rect,
    /// The room for the names of the keys. It is empty on other devices, and on a narrow screen.
    hint: Rect,
    submit: Rect,
    cancel: Rect,
}

pub struct PromptBox {
    question: Vec<PanelLine>,
    field: TextField,
    /// The label of the button that submits the text.
    submit_label: &'static str,
    /// Why the last answer was refused.
    pub error: String,
    /// The shaper for the question and the answer. A game's has the fonts of its pack.
    pub shaper: TextShaper,
    layout: PromptLayout,
}

impl PromptBox {
    /// A prompt whose field starts with `text`, selected so that typing replaces it. `advice` may be empty.
    pub fn new(heading: &str, advice: &str, text: &str) -> PromptBox {
        let mut question = vec![PanelLine::new(heading, TextStyle::HEADING.sized(18))];
        if !advice.is_empty() {
            question.push(PanelLine::left(advice, Colour::MUTED));
        }
        let (field, shaper) = (TextField::selected(text), TextShaper::bundled());
        let layout = PromptLayout::default();
        PromptBox { question, field, submit_label: "Set", error: String::new(), shaper, layout }
    }

    pub fn with_submit_label(self, submit_label: &'static str) -> PromptBox {
        PromptBox { submit_label, ..self }
    }

    pub fn text(&self) -> &str {
        self.field.text()
    }

    pub fn arrange(&mut self, context: &AppContext) {
        let width = DialogBox::content_width(MAX_WIDTH, context);
        let question_height = PanelLine::measure(&self.question, &self.shaper, width).1;
        let error_height = self.shaper.wrap(&self.error, TextStyle::SMALL, Some(width)).height;
        let button_height = control_height(context.drawn_device);
        let height = question_height + DIALOG_GAP + FIELD_HEIGHT + error_height + 2 * GAP + button_height;
        let frame = DialogBox::around(width, height, context);
        // If the screen is too low, the buttons and the field keep their size, and the texts are shortened.
        let mut area = frame.content;
        let mut buttons = area.cut_bottom(button_height);
        let error = area.cut_bottom(error_height.min(area.height / 3) + 2 * GAP).inset(0, GAP);
        let field = area.cut_bottom(FIELD_HEIGHT);
        let submit = buttons.cut_right(BUTTON_WIDTH);
        buttons.cut_right(GAP);
        let cancel = buttons.cut_right(BUTTON_WIDTH);
        let hint =
            if context.device == InputDevice::Keyboard && buttons.width > 170 { buttons } else { Rect::default() };
        self.layout = PromptLayout { frame, question: area, field, error, hint, submit, cancel };
    }

    /// Edits the text, and returns the answer if the event gives one.
    pub fn handle(&mut self, event: &InputEvent) -> Option<PromptAnswer> {
        match event {
            InputEvent::Text(typed) => self.field.type_in(typed),
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.layout.submit.contains(*point) => {
                return Some(PromptAnswer::Submit);
            }
            InputEvent::MouseDown(_, point)
                if self.layout.cancel.contains(*point) || !self.layout.frame.contains(*point) =>
            {
                return Some(PromptAnswer::Cancel);
            }
            InputEvent::Press(pressed) | InputEvent::Repeat(pressed) => match pressed.key.name() {
                // The key that has opened the prompt may still be held.
                "Enter" | "PadA" if matches!(event, InputEvent::Press(_)) => return Some(PromptAnswer::Submit),
                "Escape" | "PadB" => return Some(PromptAnswer::Cancel),
                "Backspace" => self.field.delete_last(),
                "Delete" => self.field.delete_selection(),
                "Right" | "End" => self.field.deselect(),
                _ => {}
            },
            _ => {}
        }
        None
    }

    pub fn draw(&self, list: &mut DrawList) {
        let layout = &self.layout;
        layout.frame.draw(list, ACCENT);
        if !layout.hint.is_empty() {
            let hint = format!("Enter {} · Esc cancel", self.submit_label.to_lowercase());
            list.label(layout.hint, TextStyle::SMALL.coloured(Colour::MUTED), &hint);
        }
        TextButton::new(layout.cancel, "Cancel").draw(list, layout.frame.mouse);
        TextButton { state: ButtonState::Selected, ..TextButton::new(layout.submit, self.submit_label) }
            .draw(list, layout.frame.mouse);
        list.with_shaper(&self.shaper, |list| {
            PanelLine::draw_in(&self.question, list, layout.question);
            self.field.draw(list, layout.field);
            list.paragraph(layout.error, TextStyle::SMALL.coloured(Colour::ERROR), &self.error);
        });
    }
}
