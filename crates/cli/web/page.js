// Starts the game in js-dos, and keeps the files that it writes.
"use strict";

const SAVE_EVERY_MS = 500;
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space"];
const STORE = "saves";
// All the games on a host share its storage, so each has a database named after its folder.
const DATABASE = `blit13 ${new URL(".", location.href).pathname}${document.body.dataset.program}`;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
function showProblem(text) {
  Object.assign(element("problem"), { textContent: text, hidden: text === "" });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The zip of the files that the game has written, and a way to replace it. */
async function openSaves() {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  /** @type {Uint8Array | null} */
  const zip = (await resultOf(database.transaction(STORE).objectStore(STORE).get(0))) ?? null;
  /** @param {Uint8Array | null} changed */
  const write = (changed) =>
    new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, "readwrite");
      transaction.objectStore(STORE).put(changed, 0);
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  return { zip, write };
}

/** @param {unknown} error */
function cannotSave(error) {
  showProblem(`The browser will not keep saved games. Let this site store data, and reload. (${error})`);
}

/**
 * The names and checksums in a zip's central directory. Its bytes will not do, since they hold the time.
 * @param {Uint8Array | null} zip
 */
function contentsOf(zip) {
  if (zip === null) {
    return "";
  }
  const [view, end] = [new DataView(zip.buffer, zip.byteOffset), zip.length - 22];
  const entries = [];
  for (let at = view.getUint32(end + 16, true); at < end; ) {
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    entries.push(`${zip.subarray(at + 46, at + 46 + name)} ${view.getUint32(at + 16, true)}`);
    at += 46 + name + extra + comment;
  }
  return entries.sort().join("\n");
}

/**
 * js-dos does not say when a file changes, so this keeps asking. It writes only changes, so that an
 * idle tab does not undo another's saves.
 * @param {Emulator} emulator
 * @param {Awaited<ReturnType<typeof openSaves>>} saves
 */
async function keepSaving(emulator, saves) {
  let kept = contentsOf(saves.zip);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, SAVE_EVERY_MS));
    const zip = await emulator.persist(true);
    const contents = contentsOf(zip);
    if (contents !== kept) {
      try {
        await saves.write(zip);
        kept = contents;
        showProblem("");
      } catch (error) {
        cannotSave(error);
      }
    }
  }
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) {
    throw new Error(`${path}: ${response.status} ${response.statusText}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  const [game, saves] = await Promise.all([download("game.jsdos"), openSaves().catch(cannotSave)]);
  // Given a URL, js-dos would cache the game for ever, under a name that other games share.
  Dos(element("screen"), {
    // The game's own takes the place of this.
    dosboxConf: "[autoexec]",
    initFs: [game, ...(saves?.zip ? [saves.zip.slice()] : [])],
    pathPrefix: "js-dos/emulators/",
    autoStart: true,
    kiosk: true,
    noCloud: true,
    noNetworking: true,
    theme: "dark",
    renderAspect: "4/3",
    renderBackend: "canvas",
    imageRendering: "pixelated",
    onEvent: (event, emulator) => {
      if (event === "ci-ready" && saves) {
        keepSaving(emulator, saves).catch(cannotSave);
      }
    },
  });
  element("start").remove();
}

// A browser allows sound only after a click or a key.
element("start").addEventListener(
  "click",
  () => {
    element("prompt").textContent = "Loading";
    addEventListener("keydown", (event) => SCROLLING_KEYS.includes(event.code) && event.preventDefault());
    start().catch((error) => {
      showProblem(`The game cannot start. Serve all of its files from a web server, not from the disk. (${error})`);
    });
  },
  { once: true },
);

element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").addEventListener("click", () => {
  element("full-screen").blur();
  const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();
  change.catch((error) => showProblem(`The browser refused the full screen. (${error})`));
});

// The button would cover a corner of the game, so it hides while the keyboard is in use.
addEventListener("keydown", () => document.body.classList.add("typing"), { capture: true });
addEventListener("pointermove", () => document.body.classList.remove("typing"), { capture: true });

// js-dos swallows clicks, so one would not bring the keyboard back to a page within another.
addEventListener("pointerdown", () => focus(), { capture: true });
