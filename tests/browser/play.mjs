// Plays a web zip in Chromium. `tests/emulator/tests/emulator/browser.rs` unpacks one and starts this.
//
// The game is `counter`. Its screen has one colour for each count, and Space adds one and saves it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Page | import("playwright-core").Frame} View */

const [executablePath, folder, title] = process.argv.slice(2);
const [FIRST, SECOND] = ["/jam/my%20game/", "/jam/other/"];
/** A page that scrolls, with the game in a frame, as on itch.io. */
const HOST_PAGE = `<link rel="icon" href="data:,"><body style="height: 3000px">
<iframe src="${FIRST}" width="640" height="480"></iframe>`;

/** @type {string[]} */
const faults = [];

// Each folder under /jam has the same game. Only a page and a style have a type, and there is no other header.
const server = createServer(async (request, response) => {
  const name = (request.url ?? "").replace(/^\/jam\/[^/]+\//, "") || "index.html";
  const body = name === "/host.html" ? HOST_PAGE : await readFile(join(folder, name)).catch(() => null);
  if (body === null) faults.push(`missing: ${request.url}`);
  const type = name.match(/\.(html|css)$/)?.[1];
  response.writeHead(body === null ? 404 : 200, type ? { "content-type": `text/${type}` } : {}).end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** Notes whether anything that reaches the speakers is ever other than silence. */
function listen() {
  const connect = AudioNode.prototype.connect;
  Object.assign(AudioNode.prototype, {
    /** @this {AudioNode} @param {AudioNode} to */
    connect(to) {
      if (to instanceof AudioDestinationNode) {
        const [meter, samples] = [new AnalyserNode(this.context), new Float32Array(2048)];
        Reflect.apply(connect, this, [meter]);
        setInterval(() => {
          meter.getFloatTimeDomainData(samples);
          if (Math.max(...samples) - Math.min(...samples) > 0.05) document.body.dataset.heard = "";
        }, 20);
      }
      return Reflect.apply(connect, this, [to]);
    },
  });
}

/**
 * Gives a test a page of its own, with empty storage.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} play
 */
function testPage(name, play) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 900, height: 600 } });
    context.setDefaultTimeout(120_000);
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== origin) faults.push(`another host: ${request.url()}`);
    });
    context.on("weberror", (report) => {
      // js-dos asks for that even in a frame, and carries on without it.
      if (!report.error().message.includes("'lock' on 'Keyboard'")) faults.push(String(report.error().stack));
    });
    await context.addInitScript(listen);
    try {
      await play(await context.newPage());
      assert.deepEqual(faults.splice(0), []);
    } finally {
      await context.close();
    }
  });
}

/**
 * Waits for the game to show any count, or a given one, and returns it.
 * @param {View} view
 * @param {number} [wanted]
 */
async function shown(view, wanted) {
  const found = await view.waitForFunction((wanted) => {
    const [red, green, blue] = document.querySelector("canvas")?.getContext("2d")?.getImageData(9, 9, 1, 1).data ?? [];
    const count = Math.round(green / 32);
    return red > 240 && blue < 16 && (wanted ?? count) === count && { count };
  }, wanted, { polling: 50 });
  return /** @type {{ count: number }} */ (await found.jsonValue()).count;
}

/** @param {Page} page @param {string} path */
async function start(page, path) {
  await page.goto(origin + path);
  await page.click("#start");
  return shown(page);
}

/** Waits until the zip of saves has the count and has stopped changing, and returns it. @param {Page} page */
async function saved(page) {
  const read = async () => {
    const [{ name = "" }] = await indexedDB.databases();
    const opening = indexedDB.open(name);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const reading = opening.result.transaction("saves").objectStore("saves").get(0);
    await new Promise((resolve) => (reading.onsuccess = resolve));
    return String.fromCharCode(...(reading.result ?? []));
  };
  for (let last = "", tries = 0; ; tries++) {
    await page.waitForTimeout(3000);
    const now = await page.evaluate(read);
    if (now.includes("COUNT.DAT") && now === last) return now;
    assert.ok(tries < 30, "the saves never settled");
    last = now;
  }
}

testPage("a click starts it with sound, a key changes it, and only that game keeps the save", async (page) => {
  assert.equal(await start(page, FIRST), 0);
  await page.waitForSelector("body[data-heard]", { state: "attached" });
  await page.keyboard.press("Space", { delay: 50 });
  await shown(page, 1);
  // The game's own files there would hide those of a later build.
  assert.doesNotMatch(await saved(page), /COUNTER\.EXE|STEP\.TXT|dosbox\.conf/);
  assert.equal(await start(page, `${FIRST}index.html`), 1);

  // A visit that saves nothing must not lose what an earlier one did.
  await saved(page);
  assert.equal(await start(page, FIRST), 1);
  await page.keyboard.press("Space", { delay: 50 });
  await shown(page, 2);
  await page.keyboard.press("Escape", { delay: 50 });
  await saved(page);
  await page.keyboard.press("Enter", { delay: 50 });
  assert.equal(await shown(page), 2);
  assert.equal(await start(page, FIRST), 2);
  assert.equal(await start(page, SECOND), 0);
});

testPage("the name is text, and the picture is crisp, 4:3 and as large as fits", async (page) => {
  await page.goto(origin + FIRST);
  assert.deepEqual([await page.title(), await page.textContent("#start strong")], [title, title]);
  await start(page, FIRST);
  assert.equal(await page.$eval("canvas", (it) => getComputedStyle(it).imageRendering), "pixelated");
  for (const [width, height, ...wanted] of [[900, 600, 50, 0, 800, 600], [400, 700, 0, 200, 400, 300]]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction((wanted) => {
      const { x, y, width, height } = document.querySelector("canvas")?.getBoundingClientRect() ?? {};
      return String([x, y, width, height]) === String(wanted);
    }, wanted);
  }
  await page.click("#full-screen");
  await page.waitForFunction(() => document.fullscreenElement?.querySelector("canvas"));
  await page.keyboard.press("Space", { delay: 50 });
  await shown(page, 1);
  assert.ok(await page.evaluate(() => document.fullscreenElement !== null));
});

testPage("in a frame it takes the keys, and they do not scroll the page", async (page) => {
  await page.goto(`${origin}/host.html`);
  const frame = page.frames()[1];
  await frame.click("#start");
  await page.keyboard.press("ArrowDown");
  await shown(frame, 0);
  await page.mouse.click(800, 300);
  await page.mouse.click(300, 300);
  await page.keyboard.press("ArrowDown", { delay: 50 });
  await page.keyboard.press("Space", { delay: 50 });
  await shown(frame, 1);
  assert.equal(await page.evaluate(() => scrollY), 0);
});
