//! What each of the window's commands does in a game, such as pause, restart or opening the level picker.

use std::cell::RefCell;
use std::rc::Rc;

use super::game_screen::GameScreen;
use super::help::HelpPopUp;
use super::input::{DeferredPresses, change_view};
use super::restart::restart;
use super::rewind::SeekTarget;
use super::session::Session;
use super::state::{NextGame, Pause, Status};
use crate::app::input::DeviceKey;
use crate::app::levels::{LevelActions, LevelPicker};
use crate::app::screen::{AppContext, Response};
use crate::app::settings::SettingsPage;
use crate::pack::Command;

/// Carries out a command that `key` has given.
pub fn run_command(
    shared: &Rc<RefCell<Session>>,
    command: Command,
    key: &DeviceKey,
    deferred: &mut DeferredPresses,
    context: &mut AppContext,
) -> Response {
    let session = &mut *shared.borrow_mut();
    let status = session.status();
    let Some(command) = guard_duel(command, &status) else { return Response::Stay };
    if !matches!(command, Command::Cursor(_)) {
        context.notice.dismiss();
        session.with_input(|input, _| input.stop_walking());
    }
    let view = session.view();
    // The level picker also offers the replay of the best result, even if there is only one level.
    let has_best_replay =
        view.progress.is_enabled() && view.progress.best().is_some() && session.game().setup().map.is_some();
    match command {
        Command::Menu if view.comparison.tick().is_some() || status.is_inspecting => session.close_top_panel(),
        Command::Menu if view.menu_key_leaves() => return Response::Close,
        Command::Menu | Command::Pause if view.shows_pause_menu() && view.pace.is_before_first_input() => {
            session.pace_mut().set_pause(Pause::None);
        }
        Command::Menu if view.shows_pause_menu() => resume(session, deferred),
        Command::Menu => session.pace_mut().set_pause(Pause::Requested),
        Command::Quit => return Response::Close,
        Command::Timeline => session.pace_mut().set_pause(Pause::Quiet),
        Command::Settings => return open_settings(session, context),
        Command::Help => return Response::OpenPopUp(Box::new(HelpPopUp::new(shared.clone(), context))),
        Command::Edit => return open_editor(session, context),
        Command::Compare => session.start_comparison(context),
        Command::Confirm if status.has_won_last_level => return open_level_picker(session, shared, context),
        Command::Levels if status.has_levels || has_best_replay => return open_level_picker(session, shared, context),
        Command::NextLevel if status.has_levels => step_level(session, 1, context),
        Command::PreviousLevel if status.has_levels => step_level(session, -1, context),
        Command::Levels | Command::NextLevel | Command::PreviousLevel => {
            context.notice.show("There are no other levels.");
        }
        Command::Confirm if status.has_next_level => _ = session.switch_game(NextGame::NextLevel, context),
        Command::Confirm if status.is_over => return restart(session, shared, context),
        Command::Restart => return restart(session, shared, context),
        Command::Pause | Command::Confirm if status.is_stopped || status.awaits_first_input => {
            resume(session, deferred)
        }
        Command::Pause => session.pace_mut().set_pause(Pause::Requested),
        Command::Confirm => {}
        Command::Cursor(way) => session.with_input(|input, context| input.move_cursor(key.clone(), way, context)),
        Command::NextButton => session.with_input(|input, _| input.hud_buttons_mut().focus_next(&status)),
        Command::Hint => session.request_hint(context),
        Command::Debug => session.toggle_debug(),
        Command::Slower => session.pace_mut().slow_down(),
        Command::Faster => session.pace_mut().speed_up(),
        Command::First => jump_to(session, 0, context),
        Command::Last => jump_to(session, *session.play().range().end(), context),
        Command::Rewind if view.progress.can_undo_restart(session.play()) => session.undo_restart(context),
        Command::Rewind | Command::Forward | Command::StepBack | Command::StepForward => {
            session.start_winding(command, key.clone(), context);
        }
        Command::Pan(_) | Command::ZoomIn | Command::ZoomOut | Command::ResetView | Command::ScrollLog => {
            session.with_input(|input, context| change_view(command, input, context));
        }
        Command::Mute
        | Command::Quieter
        | Command::Louder
        | Command::MusicQuieter
        | Command::MusicLouder
        | Command::Fullscreen => return Response::Command(command),
    }
    Response::Stay
}

/// The command to run for `command`. Stray keys are likely in a duel, so one that could spoil it pauses or is ignored.
fn guard_duel(command: Command, status: &Status) -> Option<Command> {
    if !status.is_duel || status.is_stopped || status.awaits_first_input {
        return Some(command);
    }
    match command {
        Command::Menu | Command::Confirm if status.shows_ending => Some(command),
        Command::Menu | Command::Pause => Some(Command::Pause),
        Command::Help | Command::Mute | Command::Quieter | Command::Louder => Some(command),
        Command::MusicQuieter | Command::MusicLouder | Command::Fullscreen | Command::Cursor(_) => Some(command),
        Command::Edit if status.is_playtest => Some(command),
        Command::NextButton if !status.is_real_time => Some(command),
        _ => None,
    }
}

pub fn jump_to(session: &mut Session, tick: u64, context: &mut AppContext) {
    session.pace_mut().set_pause(Pause::Quiet);
    session.seek(SeekTarget::Tick(tick), context);
}

fn resume(session: &mut Session, deferred: &mut DeferredPresses) {
    deferred.clear();
    session.unpause();
}

/// Goes to the next level or the previous one. In live play the first press only pauses, in case it was a slip.
fn step_level(session: &mut Session, step: isize, context: &mut AppContext) {
    if session.status().is_in_live_play() && session.play().has_progress() {
        session.pace_mut().set_pause(Pause::Requested);
        context.notice.show("Press it again to leave this level.");
    } else {
        session.switch_game(NextGame::AdjacentLevel(step), context);
    }
}

fn open_editor(session: &mut Session, context: &mut AppContext) -> Response {
    let status = session.status();
    if status.is_playtest {
        return Response::Close;
    }
    if !status.can_edit {
        return Response::Stay;
    }
    if status.is_in_live_play() {
        // The first press only pauses, in case it was a slip.
        session.pace_mut().set_pause(Pause::Requested);
        context.notice.show("Press it again to edit this level.");
        return Response::Stay;
    }
    session.suspend(context);
    context.mixer.silence();
    Response::Edit(Box::new(session.view().loader.edit_request(session.play())))
}

fn open_settings(session: &mut Session, context: &mut AppContext) -> Response {
    session.suspend(context);
    let game = session.game();
    Response::Open(Box::new(SettingsPage::over_game(game.setup().rules.clone(), context)))
}

fn open_level_picker(session: &mut Session, shared: &Rc<RefCell<Session>>, context: &mut AppContext) -> Response {
    let shared = shared.clone();
    let play = move |level, context: &mut AppContext| {
        if shared.borrow_mut().switch_game(NextGame::Level(level), context) { Response::Close } else { Response::Stay }
    };
    session.suspend(context);
    context.mixer.silence();
    let (view, game) = (session.view(), session.game());
    let (options, setup) = view.loader.latest_levels(game.setup());
    let actions = LevelActions { play: Box::new(play), watch: GameScreen::watch_replay };
    let (images, level) = (&view.viewport.assets().images, view.loader.latest_number_of(game));
    LevelPicker::open(&options, &setup, images, level, actions, context)
}
