// Save this file while the game runs, and the change takes effect at once.
// A function here replaces the one of the same name in `@PARENT@`, which `super::` still reaches.

@DECISION@
// The functions that you can replace (`gridling copy scripts/@PARENT@ --to original` shows their code):
@FUNCTIONS@
