//! The window with an emulated sound card and gamepad, which the system's own libraries treat as real devices.

use std::fs::File;
use std::io::{BufReader, Read};
use std::sync::mpsc;
use std::time::Duration;

use super::desktop::Desktop;
use crate::workspace::{CommandOutput, GRIDLING, Workspace};

fn make_pipe(workspace: &Workspace, name: &str) {
    CommandOutput::of(workspace.command("mkfifo").arg(name)).succeeds();
}

/// Builds a WAV file: 16-bit mono, at 44,100 samples a second.
fn wav(samples: &[i16]) -> Vec<u8> {
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let length = |extra: usize| ((data.len() + extra) as u32).to_le_bytes();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data";
    [b"RIFF", &length(36)[..], format, &length(0), &data].concat()
}

#[test]
#[ignore = "needs Xvfb and ALSA; run test.sh"]
fn a_step_reaches_the_sound_card_at_the_chosen_volume() {
    let workspace = Workspace::with(&[
        ("map.txt", "######\n#@ $.#\n######"),
        ("data/settings.json", r#"{"volume": 50}"#),
        ("alsa.conf", "pcm.default { type file; file card; format raw; slave.pcm { type null } }"),
    ]);
    workspace.write("m/resources/sokoban/step.wav", wav(&[16384, -8192, 4096]));
    make_pipe(&workspace, "card");
    let (card, (sender, receiver)) = (workspace.path("card"), mpsc::channel());
    std::thread::spawn(move || {
        let (mut card, mut bytes) = (BufReader::new(File::open(card).unwrap()), [0; 4]);
        while card.read_exact(&mut bytes).is_ok() {
            let sample = f32::from_ne_bytes(bytes);
            if sample != 0.0 {
                _ = sender.send(sample);
            }
        }
    });

    let desktop = Desktop::new(&workspace);
    let mut command = desktop.command(GRIDLING);
    // The program would prefer a sound server to the fake card, so `PULSE_SERVER` names one that does not exist.
    command.env("ALSA_CONFIG_PATH", workspace.path("alsa.conf")).env("PULSE_SERVER", workspace.path("no-server"));
    let window = desktop.open_with(command, "play sokoban --map map.txt --mod m");
    window.send("key Right");
    let samples = [(); 3].map(|()| receiver.recv_timeout(Duration::from_secs(60)).expect("a sound"));
    assert_eq!(samples, [0.125, -0.0625, 0.03125]);
    window.close();
}

#[cfg(feature = "gamepad")]
mod gamepad {
    use std::io::Write;

    use super::*;

    const NODE: &str = "/dev/input/event9";
    // Linux's event types and codes.
    const KEY: u16 = 1;
    const AXIS: u16 = 3;
    const SOUTH: u16 = 0x130;
    const LEFT_SHOULDER: u16 = 0x136;
    const START: u16 = 0x13b;
    const STICK_X: u16 = 0;
    const STICK_Y: u16 = 1;
    const HAT_X: u16 = 0x10;
    const HAT_Y: u16 = 0x11;

    /// Returns a common wired gamepad's answers to the ioctls that describe it, in umockdev's format.
    fn pad_description() -> String {
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02X}")).collect::<String>();
        let bits = |codes: &[u16], bytes: usize| {
            let mut bits = vec![0; bytes];
            codes.iter().for_each(|code| bits[usize::from(code / 8)] |= 1 << (code % 8));
            format!("{bytes} {}", hex(&bits))
        };
        let buttons = [SOUTH, 0x131, 0x133, 0x134, LEFT_SHOULDER, 0x137, 0x13a, START, 0x13c, 0x13d, 0x13e];
        let axes = [STICK_X, STICK_Y, 2, 3, 4, 5, HAT_X, HAT_Y];
        let mut lines = vec![
            format!("EVIOCGID 0 {}", hex(&[3, 0x45e, 0x28e, 0x114].map(u16::to_ne_bytes).concat())),
            format!("EVIOCGBIT({KEY}) {}", bits(&buttons, 96)),
            format!("EVIOCGBIT({AXIS}) {}", bits(&axes, 8)),
        ];
        lines.extend(axes.map(|axis| {
            let max = if axis >= HAT_X { 1 } else { 32767 };
            format!("EVIOCGABS({axis}) 0 {}", hex(&[0, -max, max, 0, 0, 0].map(i32::to_ne_bytes).concat()))
        }));
        lines.join("\n") + "\n"
    }

    #[test]
    #[ignore = "needs Xvfb and umockdev; run .ci/run"]
    fn a_pad_uses_the_menu_plays_undoes_and_pauses() {
        let device = format!(
            "P: /devices/virtual/input/input9/event9\nN: input/event9\n\
             E: DEVNAME={NODE}\nE: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\n"
        );
        let workspace = Workspace::with(&[
            ("pad.umockdev", &device),
            ("pad.ioctl", &pad_description()),
            // The pad's events come from a pipe, so that the test can send each when the window is ready for it.
            ("start.sh", &format!("ln -sf \"$PWD/events\" \"$UMOCKDEV_DIR{NODE}\" && exec \"$@\"")),
            ("m/resources/sokoban/levels.txt", "####\n#@##\n# $.#\n#####"),
        ]);
        make_pipe(&workspace, "events");
        let events = File::options().read(true).write(true).open(workspace.path("events")).unwrap();
        let tap = |kind: u16, code: u16, value: i32| {
            for (kind, code, value) in [(kind, code, value), (0, 0, 0), (kind, code, 0), (0, 0, 0)] {
                let time = [0; 2 * size_of::<usize>()];
                let event = [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
                (&events).write_all(&event).unwrap();
            }
        };

        let desktop = Desktop::new(&workspace);
        let mut command = desktop.command("umockdev-run");
        command.args(["-d", "pad.umockdev", "-i", &format!("{NODE}=pad.ioctl"), "--", "sh", "start.sh", GRIDLING]);
        // umockdev aborts when ALSA looks for cards.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        let window = desktop.open_with(command, "--mod m");
        // Sokoban is the first card of the second row.
        tap(AXIS, HAT_X, 1);
        tap(AXIS, STICK_Y, 30000);
        tap(AXIS, HAT_X, -1);
        tap(KEY, SOUTH, 1);
        window.wait_for_title("Sokoban");
        tap(AXIS, STICK_Y, 30000);
        tap(AXIS, HAT_X, 1);
        window.wait_for_title("won");
        tap(KEY, LEFT_SHOULDER, 1);
        tap(KEY, START, 1);
        window.wait_for_title("paused");
        window.close();
    }
}
