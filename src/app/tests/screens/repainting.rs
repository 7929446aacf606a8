//! Checks that a host's framebuffer follows real screens exactly, and has nothing to do while they are idle.

use proptest::prelude::{Strategy, prop};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game, menu};
use crate::testing::{Scratch, bundled, seeded};
use crate::view::{Framebuffer, Rasteriser, Surface};

const DIRECTIONS: [&str; 4] = ["Left", "Right", "Up", "Down"];
/// After the moves, these keys show the debug overlay, the help and the pause menu.
const COMMANDS: [(&str, usize); 4] = [("F3", 1), ("F1", 1), ("F1", 1), ("P", 1)];

#[test]
fn repainting_what_changed_in_a_game_gives_the_same_pixels_as_painting_everything() {
    let surfaces = [Surface::new(585, 700, 1.5), Surface::new(900, 640, 1.0)];
    let moves = prop::collection::vec((prop::sample::select(&DIRECTIONS[..]), 1..12usize), 6);
    let mut runner = TestRunner::new(seeded(1));
    for (index, ruleset) in ["waka", "antarctic", "delve", "snake", "life", "caves"].into_iter().enumerate() {
        let moves = moves.new_tree(&mut runner).unwrap().current();
        let data = Scratch::with(&[]);
        let mut app = game(&data, bundled(ruleset), "");
        app.context.host_surface = surfaces[index % 2];
        app.run(SETTLE_FRAMES);
        let (mut framebuffer, mut rasteriser) = (Framebuffer::default(), Rasteriser::default());
        let mut changed_frames = 0;
        for (key, frames) in moves.into_iter().chain(COMMANDS) {
            app.hold(key, frames);
            let list = app.draw();
            let expected = rasteriser.paint(&list);
            changed_frames += usize::from(!framebuffer.assert_updates_to(list, &expected).is_empty());
        }
        assert!(changed_frames > 3, "{ruleset}");
    }
}

fn assert_repaints_only_after(key: &str, app: &mut App) {
    let mut framebuffer = Framebuffer::default();
    framebuffer.update(app.draw());
    for _ in 0..10 {
        app.run(7);
        assert_eq!(framebuffer.update(app.draw()), []);
    }
    app.press(key);
    assert_ne!(framebuffer.update(app.draw()), []);
}

#[test]
fn an_idle_menu_or_turn_based_game_is_not_repainted() {
    let data = Scratch::with(&[]);
    assert_repaints_only_after("Down", &mut menu(&data));
    let mut app = game(&data, bundled("sokoban"), "###### #@-$.# ######");
    app.run(SETTLE_FRAMES);
    assert_repaints_only_after("Right", &mut app);
}
