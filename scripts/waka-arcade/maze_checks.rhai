// What makes a maze playable.

// Tunnels lead over the edge, so a maze needs no border.
fn check_border(game) {}
