//! The dialog in which a player signs a score: by typing, or by picking letters from a grid.

use super::dialog_box::DialogBox;
use super::dialogs::pass_on_releases;
use crate::app::input::{DeviceKey, InputDevice, InputEvent};
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::app::widgets::{ButtonState, CORNER_RADIUS, RAISED, TextButton, control_height};
use crate::pack::Colour;
use crate::play::Initials;
use crate::view::{DrawList, Rect, TextStyle};

/// The prompt takes no input until nothing has been pressed for this many frames, because the player may still be
/// hammering the keys of the game that has just ended.
const QUIET_FRAMES: u32 = 36;
const LETTER_COUNT: usize = 26;
/// The grid has two long rows on a screen that is lower than this, and otherwise four short ones.
const MIN_HEIGHT_FOR_FOUR_ROWS: i32 = 420;
const CELL_WIDTH: i32 = 48;
const CELL_GAP: i32 = 4;
const GAP: i32 = 10;
const HEADING_HEIGHT: i32 = 26;
const LINE_HEIGHT: i32 = 22;
const SLOT_SIDE: i32 = 52;

/// Called with the initials once the player has confirmed them.
type OnDone = Box<dyn FnMut(Initials, &mut AppContext)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Letter(char),
    Delete,
    Skip,
    Done,
}

#[derive(Default)]
struct Layout {
    frame: DialogBox,
    heading: Rect,
    advice: Rect,
    slots: Rect,
    buttons: Vec<(Target, Rect)>,
    device: InputDevice,
}

pub struct InitialsPrompt {
    /// The place and the result, such as "2nd place: 1,240 points".
    heading: String,
    accent: Colour,
    initials: Initials,
    /// Whether `initials` are still those from last time, which the first new letter replaces.
    is_suggestion: bool,
    focus: Target,
    frames_until_ready: u32,
    /// The latest key that went down after the prompt was ready. Only that key may repeat.
    held_key: Option<DeviceKey>,
    /// Whether the next text comes from a fresh press, and not from a key that repeats.
    expects_text: bool,
    layout: Layout,
    on_done: OnDone,
}

impl InitialsPrompt {
    /// A prompt that offers the initials which the player used last.
    pub fn new(heading: String, accent: Colour, context: &AppContext, on_done: OnDone) -> InitialsPrompt {
        let initials = context.preferences.initials.clone();
        let must_pick = initials.is_empty() && context.device == InputDevice::Pad;
        InitialsPrompt {
            heading,
            accent,
            initials,
            is_suggestion: true,
            focus: if must_pick { Target::Letter('A') } else { Target::Done },
            frames_until_ready: QUIET_FRAMES,
            held_key: None,
            expects_text: false,
            layout: Layout::default(),
            on_done,
        }
    }

    fn activate(&mut self, target: Target, context: &mut AppContext) -> PopUpResponse {
        match target {
            Target::Letter(letter) => {
                if std::mem::take(&mut self.is_suggestion) {
                    self.initials = Initials::default();
                }
                self.initials.push(letter);
                if self.initials.is_full() {
                    self.focus = Target::Done;
                }
            }
            Target::Delete => {
                self.is_suggestion = false;
                self.initials.pop();
            }
            Target::Done if !self.initials.is_empty() => {
                let initials = self.initials.clone();
                context.change_preferences(|preferences, store| preferences.set_initials(initials, store));
                (self.on_done)(self.initials.clone(), context);
                return PopUpResponse::Close;
            }
            Target::Done | Target::Skip => return PopUpResponse::Close,
        }
        PopUpResponse::Stay
    }

    /// Moves the focus to the nearest button in a direction. At an edge it stays where it is.
    fn move_focus(&mut self, (right, down): (i32, i32)) {
        let buttons = &self.layout.buttons;
        let Some(&(_, from)) = buttons.iter().find(|(target, _)| *target == self.focus) else { return };
        let is_ahead = |area: &Rect| match down {
            0 => area.y == from.y && (area.x - from.x).signum() == right,
            _ => (area.y - from.y).signum() == down,
        };
        let distance = |area: &Rect| ((area.y - from.y).abs(), (area.centre().0 - from.centre().0).abs());
        let nearest = buttons.iter().filter(|(_, area)| is_ahead(area)).min_by_key(|(_, area)| distance(area));
        self.focus = nearest.map_or(self.focus, |&(target, _)| target);
    }

    fn press(&mut self, key: &DeviceKey, is_repeat: bool, context: &mut AppContext) -> PopUpResponse {
        match key.key.name() {
            "Left" | "PadLeft" => self.move_focus((-1, 0)),
            "Right" | "PadRight" => self.move_focus((1, 0)),
            "Up" | "PadUp" => self.move_focus((0, -1)),
            "Down" | "PadDown" => self.move_focus((0, 1)),
            "Backspace" | "Delete" => return self.activate(Target::Delete, context),
            _ if is_repeat => {}
            "Enter" | "PadA" => return self.activate(self.focus, context),
            "PadStart" => return self.activate(Target::Done, context),
            "PadB" if !self.initials.is_empty() => return self.activate(Target::Delete, context),
            "Escape" | "PadB" => return self.activate(Target::Skip, context),
            _ => {}
        }
        PopUpResponse::Stay
    }

    fn draw_slots(&self, list: &mut DrawList) {
        let area = self.layout.slots;
        let mut row = Rect::around(area.centre(), Initials::LENGTH as i32 * (SLOT_SIDE + GAP) - GAP, area.height);
        let next = if self.is_suggestion { 0 } else { self.initials.as_str().len() };
        for index in 0..Initials::LENGTH {
            let slot = row.cut_left(SLOT_SIDE);
            row.cut_left(GAP);
            list.fill_rounded(slot, CORNER_RADIUS, RAISED);
            if index == next && self.frames_until_ready == 0 {
                list.fill({ slot.inset(10, 5) }.cut_bottom(3), self.accent);
            }
            if let Some(letter) = self.initials.as_str().get(index..=index) {
                list.label(slot, TextStyle::TITLE.centred(), letter);
            }
        }
    }
}

impl PopUp for InitialsPrompt {
    fn arrange(&mut self, context: &AppContext) {
        let is_low = context.surface().bounds().height < MIN_HEIGHT_FOR_FOUR_ROWS;
        let width = DialogBox::content_width(if is_low { 14 } else { 7 } * (CELL_WIDTH + CELL_GAP), context);
        let cell_height = control_height(context.drawn_device);
        let columns = (width / cell_height).clamp(1, if is_low { 14 } else { 7 });
        let gap = (width / columns - cell_height).clamp(0, CELL_GAP);
        let rows = LETTER_COUNT as i32 / columns + 1;
        let grid_height = rows * (cell_height + gap) - gap;
        let height = HEADING_HEIGHT + LINE_HEIGHT + SLOT_SIDE + grid_height + cell_height + 3 * GAP;
        let frame = DialogBox::around(width, height, context);
        let mut area = frame.content;
        let mut bottom = area.cut_bottom(cell_height);
        let grid = area.cut_bottom(grid_height + 2 * GAP).inset(0, GAP);
        let cell = |index: i32| {
            let left = |column: i32| grid.x + column * (width + gap) / columns;
            let (x, y) = (left(index % columns), grid.y + index / columns * (cell_height + gap));
            Rect::new(x, y, left(index % columns + 1) - gap - x, cell_height)
        };
        let letters = ('A'..='Z').zip(0..).map(|(letter, index)| (Target::Letter(letter), cell(index)));
        let mut buttons: Vec<_> = letters.collect();
        buttons.push((Target::Delete, cell(LETTER_COUNT as i32).union(cell(rows * columns - 1))));
        buttons.push((Target::Skip, bottom.cut_left((width - GAP) / 2)));
        buttons.push((Target::Done, bottom.cut_right((width - GAP) / 2)));
        let heading = area.cut_top(HEADING_HEIGHT);
        // On a screen that is too low for everything, the advice makes way first.
        let slots = area.cut_bottom(SLOT_SIDE);
        let advice = area.cut_top(LINE_HEIGHT);
        self.layout = Layout { frame, heading, advice, slots, buttons, device: context.device };
    }

    fn step(&mut self) {
        self.frames_until_ready = self.frames_until_ready.saturating_sub(1);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        let expects_text = std::mem::take(&mut self.expects_text);
        match event {
            InputEvent::Press(_) | InputEvent::MouseDown(..) if self.frames_until_ready > 0 => {
                self.frames_until_ready = QUIET_FRAMES;
            }
            InputEvent::Press(key) => {
                (self.held_key, self.expects_text) = (Some(key.clone()), true);
                return self.press(key, false, context);
            }
            InputEvent::Repeat(key) if self.held_key.as_ref() == Some(key) => return self.press(key, true, context),
            InputEvent::Text(typed) if expects_text => {
                for letter in typed.chars().filter(char::is_ascii_alphanumeric) {
                    self.activate(Target::Letter(letter), context);
                    self.focus = Target::Done;
                }
            }
            InputEvent::MouseDown(key, point) if key.is_left_button() => {
                if let Some(&(target, _)) = self.layout.buttons.iter().find(|(_, area)| area.contains(*point)) {
                    return self.activate(target, context);
                }
            }
            _ => {}
        }
        pass_on_releases(event)
    }

    fn draw(&self, list: &mut DrawList) {
        let layout = &self.layout;
        layout.frame.draw(list, self.accent);
        list.label(layout.heading, TextStyle::HEADING.sized(18).coloured(self.accent).centred(), &self.heading);
        if layout.advice.height == LINE_HEIGHT {
            let advice =
                if layout.device == InputDevice::Keyboard { "Type your initials" } else { "Pick your initials" };
            list.label(layout.advice, TextStyle::BODY.coloured(Colour::MUTED).centred(), advice);
        }
        self.draw_slots(list);
        for &(target, area) in &layout.buttons {
            let label = match target {
                Target::Letter(letter) => &letter.to_string(),
                Target::Delete => "Delete",
                Target::Skip => "Skip",
                Target::Done => "Done",
            };
            let state = match target {
                _ if self.frames_until_ready > 0 => ButtonState::Disabled,
                _ if target == self.focus => ButtonState::Selected,
                _ => ButtonState::Normal,
            };
            TextButton { state, accent: self.accent, ..TextButton::new(area, label) }.draw(list, layout.frame.mouse);
        }
    }
}
