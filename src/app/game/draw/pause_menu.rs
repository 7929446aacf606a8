//! The menu that shows when the player has paused.

use super::overlay::Overlay;
use crate::app::game::state::Status;
use crate::app::input::InputDevice;
use crate::app::widgets::{ButtonRows, CommandButtons};
use crate::pack::{Colour, Command};
use crate::play::BestResult;
use crate::view::{MARGIN, PADDING, Panel, PanelLine, Rect, TextShaper, TextStyle};

const MIN_BUTTONS_WIDTH: i32 = 220;
/// The space between the heading and the buttons.
const GAP: i32 = 10;
/// The fraction of the screen's height that a finger's buttons may take, if they can be arranged more tightly.
const MAX_HEIGHT_FRACTION: f64 = 0.36;
/// The height to leave above the buttons for the heading and the best result.
const HEADING_HEIGHT: i32 = 56;
/// How much the game behind the menu is darkened, from 0 to 1.
const DIMMING: f64 = 0.3;

pub struct PauseMenu<'a> {
    pub status: Status,
    pub best: Option<&'a BestResult>,
    /// The index of the button that the confirm key presses.
    pub focused: usize,
}

impl PauseMenu<'_> {
    /// Draws the panel beside the board, or else near its middle, where it hides no player.
    pub fn draw(&self, overlay: &mut Overlay) {
        let (accent, shaper) = (overlay.accent(), overlay.list.shaper.clone());
        let room = overlay.placer.bounds().inset(MARGIN + PADDING, MARGIN + PADDING);
        let commands = pause_commands(&self.status);
        let selected = Some(self.focused.min(commands.len() - 1));
        let mut buttons = CommandButtons::new(commands, overlay.keys);
        buttons.selected = selected;

        let mut lines = vec![PanelLine::new("PAUSED", TextStyle::HEADING.coloured(accent).centred())];
        let best = self.best.map(|best| format!("Best: {}", best.summary()));
        lines.extend(best.map(|best| PanelLine::new(&best, TextStyle::SMALL.coloured(Colour::MUTED).centred())));

        let scene = overlay.scene;
        let preferred_with = |rows: ButtonRows| {
            let (buttons_width, buttons_height) = buttons.size(rows, &shaper);
            let width = buttons_width.max(MIN_BUTTONS_WIDTH).min(room.width);
            let height = (PanelLine::measure(&lines, &shaper, width).1 + GAP + buttons_height).min(room.height);
            Rect::around(scene.frame.stage.centre(), width, height).grown(PADDING)
        };
        let players = scene.player_areas();
        let has_room = |rows: &ButtonRows| {
            buttons.size(*rows, &shaper).0 <= room.width
                && overlay.placer.find_free(preferred_with(*rows), &[&players, overlay.placer.hud()]).is_some()
        };
        let usual_rows = choose_rows(&buttons, overlay.keys.device, &shaper, room);
        // Up and Down step through the buttons, so only a finger gets them side by side to keep the board in view.
        let is_flattened = self.status.is_touch && !has_room(&usual_rows) && has_room(&ButtonRows::Two);
        let rows = if is_flattened { ButtonRows::Two } else { usual_rows };
        let (preferred, buttons_height) = (preferred_with(rows), buttons.size(rows, &shaper).1);
        let area = self.place(preferred, overlay);
        overlay.list.fill(overlay.placer.bounds(), Colour::BLACK.faded(DIMMING));
        Panel::draw_frame(overlay.list, area, accent);
        let mut inside = area.grown(-PADDING);
        let buttons_area = inside.cut_bottom(buttons_height);
        PanelLine::draw_in(&lines, overlay.list, inside);
        // The mouse moves the focus, so it needs no highlight of its own, which would compete while the mouse rests.
        overlay.hotspots.extend(buttons.draw(overlay.list, buttons_area, rows, accent, None));
        overlay.panel = Some(area);
    }

    /// Finds room for the panel. If it must hide a player or the HUD, it hides the player of a turn-based game, who
    /// is in no danger when play resumes. It then goes as low as it can, where a phone has room to spare.
    fn place(&self, preferred: Rect, overlay: &mut Overlay) -> Rect {
        let (scene, placer) = (overlay.scene, &mut overlay.placer);
        let (players, hud) = (scene.player_areas(), placer.hud().to_vec());
        // Beside the board, the buttons are in the same place at every pause.
        let board = scene.board.area();
        let beside = Rect { x: board.x - 2 * MARGIN - preferred.width, ..preferred };
        if placer.find_free(beside, &[&[board], &hud]) == Some(beside) {
            return placer.place(beside, &[], &[]);
        }
        if self.status.is_real_time {
            return placer.place(preferred, &players, &[scene.mover_areas(), scene.rare_tile_areas()].concat());
        }
        if placer.find_free(preferred, &[&players, &hud]).is_some() {
            return placer.place(preferred, &players, &scene.mover_areas());
        }
        placer.place(Rect { y: placer.bounds().bottom(), ..preferred }, &hud, &[])
    }
}

/// The pause menu's buttons, each with its label.
pub fn pause_commands(status: &Status) -> Vec<(Command, &'static str)> {
    let mut commands = vec![(Command::Pause, "resume"), (Command::Restart, "restart")];
    if status.has_levels {
        commands.push((Command::Levels, "levels"));
    }
    let leave = if status.is_playtest { "back to the editor" } else { "quit" };
    commands.extend([
        (Command::Help, "how to play"),
        (Command::Settings, "settings"),
        (Command::Timeline, "timeline"),
        (Command::Quit, leave),
    ]);
    commands
}

/// One column if that fits. A finger's buttons are too high for it, and are arranged to leave the board in view.
fn choose_rows(buttons: &CommandButtons, device: InputDevice, shaper: &TextShaper, room: Rect) -> ButtonRows {
    let is_low = |rows| f64::from(buttons.size(rows, shaper).1) <= MAX_HEIGHT_FRACTION * f64::from(room.height);
    if device != InputDevice::Touch && buttons.size(ButtonRows::UnderMain(1), shaper).1 + HEADING_HEIGHT <= room.height
    {
        ButtonRows::UnderMain(1)
    } else if is_low(ButtonRows::UnderMain(2)) || buttons.size(ButtonRows::Two, shaper).0 > room.width {
        ButtonRows::UnderMain(2)
    } else {
        ButtonRows::Two
    }
}
