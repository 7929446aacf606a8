//! The `gridling` command, used as people use it. One test binary keeps the build short.

mod advice;
mod architecture;
mod desktop;
mod desktops;
mod devices;
mod docs;
mod guidance;
mod levels;
mod mod_folders;
mod modding;
mod needs;
mod outputs;
mod profiling;
mod released;
mod replays;
mod running;
mod sandbox;
mod scenarios;
mod series;
mod simulating;
mod sprites;
mod text_output;
mod window;
mod workspace;
