//! Mods of Waka Waka Arcade: the recipe on its page, and mistakes in the round table.

use crate::workspace::Workspace;

#[test]
fn the_pages_ghost_and_bonus_appear_in_drawn_and_generated_mazes() {
    let workspace = Workspace::with(&[]);
    for block in include_str!("../../../docs/games/waka-arcade.md").split("```").skip(1).step_by(2) {
        if let Some((path, body)) = block.split_once(" file=").and_then(|(_, rest)| rest.split_once('\n')) {
            workspace.write(path, body);
        }
    }
    let scenarios = r#######"(scenarios: {
        "lurker, drawn": (counts: (lurker: 1, ghost: 5), vars: { "lurker.errand": "waiting" }),
        "lurker, generated": (settings: (firstRound: 5), counts: (lurker: 1), vars: { "lurker.errand": "waiting" }),
        "lurker, no house": (map: ["######", "#..p_#", "######"], input: "8", counts: (lurker: 0, golden_pear: 1)),
    })"#######;
    workspace.write("lurker/scripts/waka-arcade/tests/lurker.ron", scenarios);
    assert!(workspace.run("test waka-arcade --mod lurker --only lurker").succeeds().contains("3 passed"));
}

#[test]
fn a_mistake_in_the_round_table_is_refused_at_its_place() {
    for (line, at_fault, words) in [
        ("frigth: [100]", "[100]", r#"no line "frigth""#),
        (r#"bonus: ["pear", "banana"]"#, r#""banana""#, r#""bonus" in the round table has "banana""#),
        (r#"bonus: ["wall"]"#, r#""wall""#, r#"needs a kind that is like "bonus_fruit""#),
        ("fright: 100", "100", r#""fright" in the round table is 100, but must be a list"#),
        ("fright: []", "[]", "must be a list with at least one value"),
        (r#"anger: ["8"]"#, r#""8""#, "needs a number from 0 to 100"),
        ("bonus_points: [2.5]", "2.5", "needs a whole number"),
        ("waka_speed: [2, 12]", "12", "has 12, but needs a number from 0.1 to 10 at this setting of the speed"),
    ] {
        let patch = format!(r#"(kinds: {{ "round_table": (data: (lines: ({line}))) }})"#);
        let place = format!("waka-arcade.patch.ron:1:{}", patch.find(at_fault).unwrap() + 1);
        let workspace = Workspace::with(&[("m/rulesets/waka-arcade.patch.ron", &patch)]);
        workspace.run("check waka-arcade --mod m --set speed=1.5").says(1, &[words, &place]);
    }
}
