// The JSON that passes between the page and its WebAssembly player. `src/web/events.rs` and `src/web/browser.rs`
// document each message, and must be kept in step with this file.

type PageEvent =
  | { kind: "close" | "mouseLeave" | "canvasWiped" | "touchScreen" | "soundStarts" | "toggleMute" | "saveReplay" | "saveProgress" }
  | { kind: "resize"; width: number; height: number; density: number }
  | { kind: "frame"; time: number }
  | { kind: "focus"; hasFocus: boolean }
  | { kind: "fullscreen"; isOn: boolean }
  | { kind: "key"; code: string; key: string; isDown: boolean; isRepeat: boolean; control: boolean; alt: boolean; meta: boolean }
  | { kind: "mouseMove"; x: number; y: number }
  | { kind: "mouseButton"; button: number; isDown: boolean; hasMacControl: boolean; x: number; y: number }
  | { kind: "wheel"; notches: number }
  | { kind: "fingerDown" | "fingerMove"; finger: number; x: number; y: number }
  | { kind: "fingerOnButton"; finger: number; index: number }
  | { kind: "fingerUp"; finger: number; isCancelled: boolean }
  | { kind: "pads"; pads: { index: number; isStandard: boolean; pressed: number[]; axes: readonly number[] }[] }
  | { kind: "answer"; text: string | null }
  | { kind: "sound"; samples: number }
  | { kind: "openFile"; name: string; base64: string };

type PageRequest =
  | { kind: "keys"; prefix: string }
  | { kind: "seed" | "time" }
  | { kind: "has" | "isStored" | "read" | "delete"; key: string }
  | { kind: "write"; key: string; text: string | null }
  | { kind: "writeIfRoom"; key: string; text: string }
  | { kind: "log" | "alert" | "describe" | "prompt" | "panic" | "fail"; text: string }
  | { kind: "theme"; css: string }
  | { kind: "buttons"; buttons: ButtonAppearance[] }
  | { kind: "fullscreen" | "muted"; isOn: boolean }
  | { kind: "download"; name: string; text: string };

interface ButtonAppearance {
  group: "ways" | "actions" | "commands";
  label: string;
  icon: string | null;
  step: [number, number] | null;
  isChosen: boolean | null;
}

interface Navigator {
  /** Only Safari has an audio session. */
  audioSession?: { type: string };
}

interface PlayerExports {
  memory: WebAssembly.Memory;
  start(length: number, isInMenu: boolean): void;
  handle(length: number): void;
}
