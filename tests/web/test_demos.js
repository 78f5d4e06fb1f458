// The gallery, and each demo's picture against its native one.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {it} = require('node:test');
const {GL_LEVELS, assertSame, nativePicture, open} = require('./harness');

// Pixel for pixel, stretched with margins, and shrunk.
const DEMOS = {
  first: {program: 'diptych-first', frames: 10, size: [640, 360]},
  bitmap: {program: 'diptych-demo-bitmap', frames: 10, size: [640, 360]},
  canvas: {program: 'diptych-demo-canvas', frames: 10, size: [701, 400]},
  dashboard: {program: 'diptych-demo-dashboard', frames: 110, size: [640, 360], fps: 4},
  gpu: {program: 'diptych-demo-gpu', frames: 3, size: [400, 300], logical: '640x360'},
  passes: {program: 'diptych-demo-passes', frames: 3, size: [640, 360]},
  showcase: {program: 'diptych-demo-showcase', frames: 90, size: [790, 420], fps: 2},
};

async function openDemo(t, name, query) {
  const tab = await open(t, `site/${name}.html?${query}`);
  await tab.until(() => spy.isRunning() || document.body.dataset.exit);
  return tab;
}

for (const [name, {program, size: [width, height], ...settings}] of Object.entries(DEMOS)) {
  it(`${name} has its native picture on Canvas 2D, and the same on WebGL`, async (t) => {
    const pictureOn = async (backend) => {
      const query = new URLSearchParams({backend, headless: 'on', ...settings});
      const tab = await openDemo(t, name, query);
      await tab.style(`width: ${width}px; height: ${height}px`);
      await tab.run(settings.frames);
      assert.equal(await tab.page.locator('body').getAttribute('data-exit'), '0');
      assert.equal((await tab.spy()).calls.putImageData > 0, backend === 'bitmap');
      return tab.picture();
    };
    const flags = Object.entries(settings).map(([key, value]) => `--${key}=${value}`);
    const bitmap = await pictureOn('bitmap');
    assertSame(bitmap, nativePicture(`bin/${program}`, [`--window=${width}x${height}`, ...flags]));
    assertSame(await pictureOn('gpu'), bitmap, GL_LEVELS);
  });
}

it('no page of the gallery has code of the text libraries', () => {
  const librariesIn = (program) => {
    const bytes = fs.readFileSync(path.join(__dirname, `../../build-web/${program}.wasm`));
    // A service of FreeType, a language subtag of HarfBuzz, and words of Brotli's dictionary.
    return ['truetype-engine', '-hbot', 'timedownlifeleft'].filter((text) => bytes.includes(text));
  };
  assert.equal(librariesIn('tests/web-probe').length, 3);
  for (const {program} of Object.values(DEMOS)) {
    assert.deepEqual(librariesIn(`site/${program}`), [], program);
  }
});

it('keys and clicks reach the showcase', async (t) => {
  const pictureAfter = async (act) => {
    const tab = await openDemo(t, 'showcase', 'backend=bitmap&fps=2');
    await tab.run();
    await act(tab.page);
    await tab.run(61);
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
    await tab.run(61);
    return (await tab.picture()).data;
  };
  const clicked = await pictureAfter((page) => page.mouse.click(480, 280));
  assert.ok(!clicked.equals(await pictureAfter(() => {})));
  assert.ok(clicked.equals(await pictureAfter((page) => page.keyboard.press('Enter'))));
});

it('a bad value in the address is shown as text', async (t) => {
  const tab = await openDemo(t, 'first', `filter=${encodeURIComponent('<b id=bold>x</b>')}`);
  assert.match(await tab.page.locator('#log').textContent(), /filter must be .*<b id=bold>x<\/b>/);
  assert.equal(await tab.page.locator('#bold').count(), 0);
  assert.equal(await tab.page.locator('body').getAttribute('data-exit'), '2');
});

it('the gallery leads to every demo, and its pictures load', async (t) => {
  const {page} = await open(t, 'site/index.html');
  const targets = await page.locator('a').evaluateAll((links) => links.map((a) => a.pathname));
  assert.deepEqual(new Set(targets), new Set(Object.keys(DEMOS).map((name) => `/site/${name}.html`)));
  assert.ok(await page.evaluate(() => [...document.images].every((image) => image.naturalWidth)));
});
