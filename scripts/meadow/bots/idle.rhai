// Only watches.
fn choose_action(me, game) {}
