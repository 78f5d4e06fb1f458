// What the browser's tests share: a server for the build folder, pages, and pictures.
'use strict';

const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const {PNG} = require('pngjs');
const {PATIENCE_MS, browserFor, closeBrowsers} = require('./browsers');

const ROOT = path.resolve(__dirname, '../..');
const TYPES = {'.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript',
               '.wasm': 'application/wasm'};

const server = http.createServer((request, response) => {
  const {pathname} = new URL(request.url, 'http://127.0.0.1');
  fs.readFile(path.join(ROOT, 'build-web', pathname), (error, bytes) => {
    const type = TYPES[path.extname(pathname)] || 'application/octet-stream';
    response.writeHead(error ? 404 : 200, {'Content-Type': type, 'Cache-Control': 'max-age=3600'})
      .end(bytes);
  });
});

async function start() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
}

async function stop() {
  await closeBrowsers();
  server.close();
}

// A page, with a program in it that moves only when it is told to.
class Tab {
  #page;
  isReusable = true;

  constructor(page) {
    this.#page = page;
  }

  // A test that takes the page can leave a key down, or the screen another size.
  get page() {
    this.isReusable = false;
    return this.#page;
  }

  evaluate(code, argument) {
    return this.#page.evaluate(code, argument);
  }

  until(condition) {
    return this.#page.waitForFunction(condition, null, {polling: 20});
  }

  run(frames = 1) {
    return this.#page.evaluate((count) => spy.run(count), frames);
  }

  spy() {
    return this.#page.evaluate(() => JSON.parse(JSON.stringify(spy)));
  }

  // The lines printed since this was last asked.
  lines() {
    return this.#page.evaluate(() => spy.lines.splice(0));
  }

  // Those of them that are JSON, after one more frame.
  async records() {
    await this.run();
    return (await this.lines()).filter((line) => line[0] === '{').map((line) => JSON.parse(line));
  }

  async press(...keys) {
    for (const key of keys) await this.#page.keyboard.press(key);
    await this.run();
  }

  async state() {
    await this.#page.keyboard.press('s');
    return (await this.records()).findLast((record) => record.backend);
  }

  style(css) {
    return this.#page.evaluate((text) => { diptych.style.cssText += text; }, css);
  }

  // Gives the container this size, at the corner of the page and over all else.
  pin(width, height) {
    return this.style(`position: fixed; inset: 0; z-index: 1; width: ${width}px; height: ${height}px`);
  }

  // What the screen shows of the container.
  async picture() {
    const clip = await this.evaluate(() => diptych.getBoundingClientRect().toJSON());
    return PNG.sync.read(await this.#page.screenshot({clip, caret: 'initial'}));
  }
}

// Opening a page costs more than most tests do, so plain ones are used again.
const sparePages = [];

async function newPage({lacksWebGl, prepare, ...options}) {
  const browser = await browserFor(lacksWebGl);
  const page = await browser.newPage({viewport: {width: 800, height: 600}, ...options});
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript({path: path.join(__dirname, 'spy.js')});
  if (prepare) await prepare(page);
  return page;
}

// The test fails if the page throws, or if WebGL complains of a call.
async function open(t, address, options = {}) {
  const isPlain = Object.keys(options).length === 0;
  const page = (isPlain && sparePages.pop()) || await newPage(options);
  const tab = new Tab(page);
  const faults = [];
  // Firefox reports the findings of DOMParser as if they had been thrown.
  page.on('pageerror', ({stack}) => stack.startsWith('XML Parsing Error') || faults.push(stack));
  page.on('console', (note) => /INVALID_(ENUM|VALUE)/.test(note.text()) && faults.push(note.text()));
  t.after(async () => {
    page.removeAllListeners('pageerror');
    page.removeAllListeners('console');
    if (isPlain && tab.isReusable) sparePages.push(page);
    else await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  return tab;
}

// Runs one of this folder's programs in page.html. `files` are texts, bytes or `{base64}`, by path.
async function openProgram(t, program, query, {args = [], files = {}, ...options} = {}) {
  const tab = await open(t, `tests/page.html?${query}`, options);
  await tab.evaluate(([name, words, texts]) => {
    const contents = (text) => {
      if (text.base64) return Uint8Array.from(atob(text.base64), (byte) => byte.charCodeAt(0));
      return Array.isArray(text) ? Uint8Array.from(text) : text;
    };
    Module.arguments = words;
    Module.preRun.push(() =>
      Object.entries(texts).forEach(([file, text]) => FS.writeFile(file, contents(text))));
    document.body.appendChild(document.createElement('script')).src = `${name}.js`;
  }, [program, args, files]);
  return tab;
}

// It has had its first frame, unless it failed to start.
async function openProbe(t, query, options) {
  const tab = await openProgram(t, 'web-probe', query, options);
  await tab.until(() => spy.isRunning() || 'status' in spy);
  await tab.run();
  return tab;
}

function untilStarted(tab) {
  return tab.until(() => spy.isRunning() || document.body.dataset.exit);
}

// A page of the gallery, before its first frame.
async function openDemo(t, name, query, options) {
  const tab = await open(t, `site/${name}.html?${query}`, options);
  await untilStarted(tab);
  return tab;
}

// From the native bitmap backend, as a window would show it: over black.
function nativePicture(program, flags) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'diptych-web-'));
  const file = path.join(folder, 'picture.png');
  try {
    execFileSync(path.join(ROOT, 'build', program),
                 ['--headless', '--backend=bitmap', `--screenshot=${file}`, ...flags], {cwd: ROOT});
    const picture = PNG.sync.read(fs.readFileSync(file));
    picture.data.forEach((value, i, data) => {
      data[i] = i % 4 === 3 ? 255 : Math.round(value * data[i | 3] / 255);
    });
    return picture;
  } finally {
    fs.rmSync(folder, {recursive: true});
  }
}

function colorAt(picture, x, y) {
  const at = 4 * (Math.floor(y) * picture.width + Math.floor(x));
  return [...picture.data.subarray(at, at + 3)];
}

function crop(picture, x, y, width, height) {
  const part = new PNG({width, height});
  PNG.bitblt(picture, part, x, y, width, height, 0, 0);
  return part;
}

function assertSame(a, b, levels = 0) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const apart = a.data.map((value, i) => Math.abs(value - b.data[i]));
  const worst = apart.reduce((most, value) => Math.max(most, value));
  const at = apart.indexOf(worst) >> 2;
  assert.ok(worst <= levels, `${apart.filter((value) => value > levels).length} channels differ; ` +
            `by ${worst} at (${at % a.width}, ${Math.floor(at / a.width)})`);
  assert.ok(a.data.some((value, i) => value !== a.data[i % 4]), 'the pictures are blank');
}

module.exports = {
  start, stop, open, openProgram, openProbe, openDemo, untilStarted,
  nativePicture, colorAt, crop, assertSame,
  BACKENDS: ['gpu', 'bitmap'],
  GL_LEVELS: 2, // The tolerance of the native tests, for blended and filtered pictures.
  EVENT: {KEY_DOWN: 2, KEY_UP: 3, TEXT: 4, DOWN: 5, UP: 6, MOVE: 7, WHEEL: 8, FOCUS: 9, RESIZE: 10},
};
