//! Tests of the offers that hooks make, and of their answers.

use super::helpers::{failing_tick, play_toy};
use crate::play::{Bot, LoadOptions, Play, Reloaded, SavedGame};
use crate::testing::{Scratch, load_from, no_deadline, pixels, play_words, start_toy, toy, variable};

fn shop(clock: &str) -> Scratch {
    let script = r#"fn decide(me, game) { RIGHT }
        fn press(game) { game.offer("Buy?", ["Tea", "Cake", "No"], "buy", 2); game.stop_tick(); }
        fn buy(game, index) { game.log += index; }"#;
    toy(clock, "a.......", r#"on_press: "press""#, script)
}

#[test]
fn the_answer_is_an_input_that_calls_the_hook_and_then_plays_a_turn() {
    let play = play_toy(&shop("turns"), "go ?2 go ?1 go");
    assert_eq!((variable(&play, "log"), pixels(&play, "a")), ("10".into(), vec![(32, 0)]));
    assert!(play.to_replay().to_text().unwrap().contains("go ?2 go ?1 go"));
    let mut resumed = SavedGame::of(&play, None).resume(play.game().compiled()).unwrap();
    assert_eq!(resumed.game().offer(), play.game().offer());
    resumed.undo_turn(&no_deadline()).result.unwrap();
    assert_eq!((resumed.tick(), resumed.game().offer()), (4, None));
}

#[test]
fn real_time_stands_still_until_the_answer() {
    let mut play = play_toy(&shop("real_time"), "3 +go 50 stop");
    assert_eq!(pixels(&play, "a"), [(6, 0)]);
    play_words(&mut play, "?3 1");
    assert_eq!((variable(&play, "log"), pixels(&play, "a")), ("2".into(), vec![(10, 0)]));
}

#[test]
fn an_input_that_does_not_fit_the_offer_is_an_error() {
    let mut play = start_toy(&shop("turns"));
    assert!(failing_tick(&mut play, "?1").message.contains("nothing is on offer"));
    play_words(&mut play, "go");
    assert!(failing_tick(&mut play, "?4").message.contains("from ?1 to ?3, not ?4"));
    assert!(failing_tick(&mut play, "go").message.contains("not a key"));
    for (call, cause) in [
        (r#"[], "buy""#, "from 1 to 200 options"),
        (r#"[1], "buy""#, "text for each option"),
        (r#"["a"], "buy", 1"#, "from 0 to 0"),
        (r#"["a"], "by""#, "`buy`"),
    ] {
        let script = format!(
            r#"fn decide(me, game) {{}} fn buy(game, index) {{}} fn end_tick(game) {{ game.offer("", {call}) }}"#
        );
        let message = failing_tick(&mut start_toy(&toy("turns", "a", "", &script)), "go").message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_bot_answers_an_offer_itself_or_else_at_random() {
    let scratch = shop("turns");
    let script = r#"fn choose_action(me, game) { if "Cake" in game.offered() { answer(1) } else { "go" } }"#;
    scratch.write("scripts/toy/bots/own.rhai", script);
    let answers = |bot: &str| {
        let compiled = load_from(&LoadOptions { bot: Some(bot.into()), ..scratch.load_options("toy") });
        let mut play = Play::start(&compiled, 0).result.unwrap();
        let mut bot = Bot::of(play.game(), 0).unwrap();
        for _ in 0..60 {
            let input = bot.input(play.game()).result.unwrap();
            play.advance(input).result.unwrap();
        }
        variable(&play, "log")
    };
    assert_eq!(answers("own"), "1".repeat(30));
    assert!(["0", "1", "2"].iter().all(|index| answers("random").contains(index)));
}

#[test]
fn a_reload_that_loses_the_hook_closes_the_offer_and_says_so() {
    let mut play = play_toy(&shop("turns"), "go");
    let renamed = toy("turns", "a.......", "", "fn decide(me, game) {} fn purchase(game, index) {}");
    let renamed = load_from(&renamed.load_options("toy"));
    let Reloaded::Kept(dropped) = play.reload(&renamed).result.unwrap() else { panic!() };
    assert_eq!((dropped, play.game().offer()), (vec!["the offer and its hook `buy`".to_owned()], None));
}
