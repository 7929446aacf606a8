// Does what a single number proves, and guesses when none proves anything. It never looks under a cover.
fn choose_action(me, game) {
    let unknown = game.area("cover") - "flag";
    for count in 1..=8 {
        let numbers = game.area("open").having("near", count);
        let safe = numbers.with_around("flag", count).grown_around & unknown;
        if !safe.is_empty {
            return press_at("dig", safe.first);
        }
        let mined = numbers.with_around("cover", count).grown_around & unknown;
        if !mined.is_empty {
            return press_at("flag", mined.first);
        }
    }
    if unknown.is_empty {
        press_at("flag", game.area("flag").first)
    } else {
        press_at("dig", game.pick(unknown))
    }
}
