// What the page uses of js-dos, whose package has no types for its player.

interface Emulator {
  /** A zip of the files that have changed since the game's own were unpacked, if any have. */
  persist(onlyChanges: true): Promise<Uint8Array | null>;
}

declare function Dos(
  element: HTMLElement,
  options: {
    dosboxConf: string;
    initFs: Uint8Array[];
    pathPrefix: string;
    autoStart: boolean;
    kiosk: boolean;
    noCloud: boolean;
    noNetworking: boolean;
    theme: "dark";
    renderAspect: "4/3";
    renderBackend: "canvas" | "webgl";
    imageRendering: "pixelated" | "smooth";
    onEvent: (event: string, emulator: Emulator) => void;
  },
): unknown;
