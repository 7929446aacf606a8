//! `--series` and `--chart`, which record numbers over time, and settings that are fractions.

use crate::workspace::Workspace;

/// Creates the game `counter`, whose variables change at every tick. It may be won by chance at tick 5.
fn counter_game() -> Workspace {
    let ruleset = r#"(clock: "real_time", title: "<b>&", board: (width: 2, height: 2), layers: { "ground": 0 },
        kinds: { "dot": (tile: true, layer: "ground") }, actions: { "go": (keys: "G") },
        settings: { "odds": (default: 0.5, max: 1), "word": (default: "a") },
        variables: (score: 0, note: "=1+1", bag: []), cell_variables: (heat: 1))"#;
    let script = r#"fn end_tick(game) {
        game.score -= 1;
        if game.tick < 3 { game.bag.push(0); game.create("dot", game.cell(game.tick - 1, 0)); }
        if game.tick == 5 && game.chance(game.settings.odds) { game.win("Luck"); }
    }"#;
    Workspace::with(&[("rulesets/counter.ron", ruleset), ("scripts/counter/rules.rhai", script)])
}

#[test]
fn a_series_has_a_row_for_tick_0_and_each_tick_after() {
    let workspace = counter_game();
    workspace.run("run counter --ticks 2 --series s.csv --record r.json").succeeds();
    let expected = "tick,score,note,bag,count:dot,sum:heat\n0,0,'=1+1,0,0,4\n1,-1,'=1+1,1,1,4\n2,-2,'=1+1,2,2,4\n";
    assert_eq!(workspace.read("s.csv"), expected);
    workspace.run("replay r.json --series s.csv --columns count:dot,odds").succeeds();
    assert_eq!(workspace.read("s.csv"), "tick,count:dot,odds\n0,0,0.5\n1,1,0.5\n2,2,0.5\n");
    workspace.run("run counter --series s.csv --columns dot").says(1, &["--columns", "`count:dot`"]);
    assert!(workspace.read("s.csv").starts_with("tick,count:dot"));
    workspace.run("replay r.json --series r.json").says(1, &["this command reads it"]);
}

#[test]
fn simulate_writes_the_series_of_every_game_in_order_however_long() {
    let workspace = counter_game();
    workspace
        .run("simulate counter --games 2 --ticks 1 --sweep odds=0..0.5:0.5 --series s.csv --columns score")
        .succeeds();
    let expected =
        "set.odds,seed,tick,score 0,0,0,0 0,0,1,-1 0,1,0,0 0,1,1,-1 0.5,0,0,0 0.5,0,1,-1 0.5,1,0,0 0.5,1,1,-1 ";
    assert_eq!(workspace.read("s.csv").replace('\n', " "), expected);

    workspace.run("simulate counter --games 2 --ticks 40000 --set odds=0 --series s.csv").succeeds();
    let series = workspace.read("s.csv");
    assert_eq!((series.lines().count(), series.lines().last()), (80_003, Some("1,40000,-40000,'=1+1,2,2,4")));
}

#[test]
fn a_fraction_is_bounded_and_a_replay_keeps_it() {
    let workspace = counter_game();
    workspace.run("run counter --set odds=1.5").says(1, &["setting `odds`", "0 to 1"]);
    workspace.run("simulate counter --games 1 --sweep odds=0.1..0.5").says(1, &["needs a step"]);
    workspace.run("run counter --set odds=0.123456 --ticks 9 --record r.json").succeeds();
    workspace.run("replay r.json --ticks 0 --series s.csv --columns odds").succeeds();
    assert_eq!(workspace.read("s.csv"), "tick,odds\n0,0.123456\n");
}

#[test]
fn a_chart_has_a_point_for_each_value_and_keeps_text_as_text() {
    let workspace = counter_game();
    for (sweep, label) in [("odds=0..1:0.5", "odds"), ("word=<i>,b,c", "<i>")] {
        workspace
            .run(&format!("simulate counter --games 20 --ticks 9 --sweep {sweep} --chart c.svg --columns score"))
            .succeeds();
        let svg = workspace.read("c.svg");
        let chart = roxmltree::Document::parse(&svg).unwrap();
        let texts: Vec<&str> = chart.descendants().filter_map(|node| node.text()).map(str::trim).collect();
        for text in ["<b>&: 20 games a point, with 95% intervals", "games won (%)", "mean score at the end", label] {
            assert!(texts.contains(&text), "no {text} in {texts:?}");
        }
        let points = chart.descendants().filter(|node| node.has_tag_name("circle"));
        let heights: Vec<i32> = points.map(|point| point.attribute("cy").unwrap().parse().unwrap()).collect();
        assert_eq!(heights.len(), 9);
        assert_eq!(heights[0] > heights[1] && heights[1] > heights[2], label == "odds", "{heights:?}");
    }
}
