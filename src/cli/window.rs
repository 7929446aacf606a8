use super::args::*;
use super::{Console, Done};
pub fn menu(_: &Mods, _: &WindowArgs, _: &mut Console) -> Done {
    Ok(())
}
pub fn play(_: &PlayArgs, _: &mut Console) -> Done {
    Ok(())
}
pub fn watch(_: &RecordingArgs, _: &mut Console) -> Done {
    Ok(())
}
