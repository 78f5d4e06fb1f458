// Each demo's picture against its native one, and its input.
'use strict';

const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {it} = require('node:test');
const {GL_LEVELS, assertSame, nativePicture, openDemo} = require('./harness');

// Pixel for pixel, stretched with margins, and shrunk.
const DEMOS = {
  first: {program: 'diptych-first', frames: 10, size: [640, 360]},
  bitmap: {program: 'diptych-demo-bitmap', frames: 10, size: [640, 360]},
  canvas: {program: 'diptych-demo-canvas', frames: 10, size: [701, 400]},
  dashboard: {program: 'diptych-demo-dashboard', frames: 110, size: [640, 360], fps: 4},
  gpu: {program: 'diptych-demo-gpu', frames: 3, size: [400, 300], logical: '640x360'},
  passes: {program: 'diptych-demo-passes', frames: 3, size: [640, 360]},
  showcase: {program: 'diptych-demo-showcase', frames: 90, size: [790, 420], fps: 2},
  water: {program: 'diptych-example-water', frames: 3, size: [640, 360]},
};

for (const [name, {program, size: [width, height], ...settings}] of Object.entries(DEMOS)) {
  it(`${name} has its native picture on Canvas 2D, and the same on WebGL`, async (t) => {
    const pictureOn = async (backend) => {
      const query = new URLSearchParams({backend, headless: 'on', resize: 'fixed',
                                         resolution: 'logical', ...settings});
      const tab = await openDemo(t, name, query);
      await tab.pin(width, height);
      await tab.evaluate((count) => spy.hurry(count), settings.frames - 1);
      await tab.run();
      assert.equal(await tab.evaluate(() => document.body.dataset.exit), '0');
      assert.equal((await tab.spy()).calls.putImageData > 0, backend === 'bitmap');
      return tab.picture();
    };
    const flags = Object.entries(settings).map(([key, value]) => `--${key}=${value}`);
    const bitmap = await pictureOn('bitmap');
    assertSame(bitmap, nativePicture(`bin/${program}`, [`--window=${width}x${height}`, ...flags]));
    assertSame(await pictureOn('gpu'), bitmap, GL_LEVELS);
  });
}

it('the gallery has no code of the text libraries', () => {
  const librariesIn = (program) => {
    const bytes = fs.readFileSync(path.join(__dirname, `../../build-web/${program}.wasm`));
    // A service of FreeType, a language subtag of HarfBuzz, and words of Brotli's dictionary.
    return ['truetype-engine', '-hbot', 'timedownlifeleft'].filter((text) => bytes.includes(text));
  };
  assert.equal(librariesIn('tests/web-probe').length, 3);
  assert.deepEqual(librariesIn('site/diptych-site'), []);
});

// Emscripten 3.1.6 deletes a destructuring declaration whose value has no side effect, as if it
// declared nothing. Only the gallery is linked that way, and it does not reach all of this code.
it("the library's JavaScript has no declaration that an optimised link drops", () => {
  const files = execFileSync('find', [path.join(__dirname, '../../src'), '-name', '*.js']);
  const dropped = files.toString().trim().split('\n').flatMap((file) =>
    fs.readFileSync(file, 'utf8').match(/(const|let) [{[][^=;]*[}\]] (= \w+;|of )/g) || []);
  assert.deepEqual(dropped, []);
});

it('keys and clicks reach the showcase', async (t) => {
  const pictureAfter = async (act) => {
    const tab = await openDemo(t, 'showcase', 'backend=bitmap&fps=2');
    await tab.run();
    await act(tab.page);
    await tab.evaluate(() => spy.hurry(60));
    await tab.run();
    return (await tab.picture()).data;
  };
  const alone = await pictureAfter(() => {});
  assert.ok(alone.equals(await pictureAfter(() => {})));
  assert.ok(!alone.equals(await pictureAfter((page) => page.keyboard.down('d'))));
  assert.ok(!alone.equals(await pictureAfter((page) => page.mouse.click(480, 280))));
});

it('a click or Enter opens the dialog of the dashboard', async (t) => {
  const pictureAfter = async (act) => {
    const tab = await openDemo(t, 'dashboard', 'backend=bitmap&fps=2');
    await tab.run();
    await act(tab.page);
    await tab.evaluate(() => spy.hurry(60));
    await tab.run();
    return (await tab.picture()).data;
  };
  const clicked = await pictureAfter((page) => page.mouse.click(480, 280));
  assert.ok(!clicked.equals(await pictureAfter(() => {})));
  assert.ok(clicked.equals(await pictureAfter((page) => page.keyboard.press('Enter'))));
});
