// CSS sizes, pixel ratios and fullscreen change the presentation, and nothing else.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {PNG} = require('pngjs');
const {chromiumOnly} = require('./browsers');
const {BACKENDS, EVENT, assertSame, colorAt, openProbe} = require('./harness');

const CORNERS = [[2, 2, [255, 0, 0]], [318, 2, [0, 255, 0]], [2, 178, [0, 0, 255]],
                 [318, 178, [255, 255, 0]]];

// Headless Firefox has a screen of this size, and its screenshots show no more than the viewport.
const SCREEN = {width: 1366, height: 768};

function canvasSize(tab) {
  return tab.evaluate(() => ['width', 'height'].map((side) => document.querySelector('canvas')[side]));
}

// The canvas has a pixel for each of the screen's, all four corners show, and clicks land on them.
async function assertFits(tab, ratio) {
  await tab.run();
  const box = await tab.page.locator('#diptych').boundingBox();
  assert.deepEqual(await canvasSize(tab), [box.width * ratio, box.height * ratio]);
  const picture = await tab.picture();
  const dots = picture.width / box.width;
  const scale = Math.min(box.width / 320, box.height / 180);
  for (const [x, y, color] of CORNERS) {
    const left = box.width / 2 + (x - 160) * scale;
    const top = box.height / 2 + (y - 90) * scale;
    assert.deepEqual(colorAt(picture, left * dots, top * dots), color);
    await tab.page.mouse.click(box.x + left, box.y + top);
    const click = (await tab.records()).find((event) => event.type === EVENT.DOWN);
    assert.ok(click.inside && Math.hypot(click.x - x, click.y - y) < 1, JSON.stringify(click));
  }
  assert.equal((await tab.state()).logical, 320);
}

for (const backend of BACKENDS) {
  for (const ratio of [0.75, 1, 1.5, 2]) {
    it(`${backend}: it fits at a pixel ratio of ${ratio}, and after a CSS resize`, async (t) => {
      const tab = await openProbe(t, `backend=${backend}`, {deviceScaleFactor: ratio});
      await assertFits(tab, ratio);
      await tab.style('width: 600px; height: 240px');
      const resizes = (await tab.records()).filter((event) => event.type === EVENT.RESIZE);
      assert.deepEqual(resizes.map((event) => event.width), [600 * ratio]);
      await assertFits(tab, ratio);
    });
  }

  it(`${backend}: a canvas of a quarter the size shows the mean of each 4x4 block`, async (t) => {
    const tab = await openProbe(t, `backend=${backend}&filter=linear`);
    const whole = await tab.picture();
    await tab.style('width: 80px; height: 45px');
    await tab.run(2);
    const data = new Uint8Array(4 * 80 * 45).map((_, i) => {
      const corner = 16 * (Math.floor(i / 320) * 320 + (i >> 2) % 80) + i % 4;
      let sum = 0;
      for (let k = 0; k < 16; k++) sum += whole.data[corner + 4 * (320 * (k >> 2) + k % 4)];
      return Math.round(sum / 16);
    });
    assertSame(await tab.picture(), {width: 80, height: 45, data}, 1);
  });

  it(`${backend}: a screenshot is what the canvas shows, and as opaque`, async (t) => {
    const tab = await openProbe(t, `backend=${backend}&frames=3`, {args: ['--screenshot=shot.png']});
    const shown = await tab.picture();
    await tab.run(2);
    await tab.until(() => 'status' in spy);
    const bytes = await tab.evaluate(() => [...FS.readFile('shot.png')]);
    assertSame(PNG.sync.read(Buffer.from(bytes)), shown);
  });

  it(`${backend}: a new pixel ratio keeps a logical size that came from the canvas`,
     chromiumOnly("it changes the ratio through Chromium's own protocol"), async (t) => {
    const tab = await openProbe(t, `backend=${backend}&logical=auto`);
    const session = await tab.page.context().newCDPSession(tab.page);
    await session.send('Emulation.setDeviceMetricsOverride',
                       {width: 800, height: 600, deviceScaleFactor: 2, mobile: false});
    await tab.until(() => devicePixelRatio === 2);
    await tab.run();
    assert.deepEqual(await canvasSize(tab), [640, 360]);
    assert.equal((await tab.state()).logical, 320);
  });

  it(`${backend}: it fills the screen, switches there, and comes back`, async (t) => {
    const tab = await openProbe(t, `backend=${backend}`, {viewport: SCREEN});
    await tab.press('f');
    await tab.until(() => document.fullscreenElement && diptych.clientWidth === innerWidth);
    await tab.press('b');
    await assertFits(tab, 1);
    await tab.press('g');
    await tab.until(() => !document.fullscreenElement && diptych.clientWidth === 320);
    await assertFits(tab, 1);
  });

  it(`${backend}: it outlasts a time with no size`, async (t) => {
    const tab = await openProbe(t, `backend=${backend}`);
    await tab.style('display: none');
    await tab.run(3);
    await tab.style('display: block');
    await assertFits(tab, 1);
  });
}

for (const [what, change, size] of [
  ['an element with no height gets the proportions of the window', 'height', [320, 160]],
  ['a page with no element is filled', 'element', [800, 600]]]) {
  it(what, async (t) => {
    const prepare = (page) => page.addInitScript((lacks) => Module.preRun.push(() => {
      if (lacks === 'height') diptych.style.height = '';
      else diptych.remove();
    }), change);
    const tab = await openProbe(t, 'window=200x100', {prepare});
    assert.deepEqual(await canvasSize(tab), size);
  });
}
