// The gallery's pages as a visitor meets them: buttons, focus, phones, failures and sources.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {it} = require('node:test');
const {chromiumOnly} = require('./browsers');
const {assertSame, colorAt, crop, open, openDemo, untilStarted} = require('./harness');

const DEMOS = path.resolve(__dirname, '../../demos');
const PHONE = {viewport: {width: 390, height: 844}, deviceScaleFactor: 3, hasTouch: true};

const centre = (box) => [box.x + box.width / 2, box.y + box.height / 2];
const boxOf = (tab, selector) => tab.page.locator(selector).boundingBox();
const textOf = (tab, selector) => tab.page.locator(selector).textContent();

// Playwright's own click would wait for animation frames, which spy.js keeps back.
async function click(tab, selector) {
  await tab.page.mouse.click(...centre(await boxOf(tab, selector)));
}

async function use(tab, label) {
  await click(tab, `#controls button:has-text("${label}")`);
  await tab.run(3);
}

async function follow(tab, selector) {
  const loaded = tab.page.waitForEvent('load');
  await click(tab, selector);
  await loaded;
}

function shown(tab) {
  return tab.evaluate(() => [...document.querySelectorAll('[aria-pressed=true], #controls span')]
    .filter((element) => element.offsetParent).map((element) => element.textContent));
}

it('the buttons switch live, and show what is so, also after a key', async (t) => {
  const tab = await openDemo(t, 'canvas', 'fps=10');
  await tab.run(12);
  assert.deepEqual(await shown(tab), ['Canvas 2D', 'linear', 'native']);
  await use(tab, 'Pause');
  await tab.run(6);
  const paused = await tab.picture();
  await use(tab, 'WebGL 2');
  await use(tab, 'Filter');
  assert.deepEqual(await shown(tab), ['WebGL 2', 'nearest', 'native', 'Pause']);
  assertSame(await tab.picture(), paused, 2);
  await use(tab, 'Dirty');
  assert.match(await textOf(tab, '#notice'), /Choose Canvas 2D/);
  assert.match(tab.page.url(), /\?fps=10&backend=gpu&filter=nearest&show-dirty=on$/);

  await tab.press('b', 'f', 'd', 'Space');
  assert.deepEqual(await shown(tab), ['Canvas 2D', 'sharp', 'native']);
  await tab.press('Control+Alt+b', 'Control+f', 'Alt+Space', 'Meta+d');
  assert.deepEqual(await shown(tab), ['Canvas 2D', 'sharp', 'native']);
});

it('the keys work after a click on the header, and after Back', async (t) => {
  const tab = await openDemo(t, 'canvas', '');
  await tab.run();
  await click(tab, 'h1');
  await tab.press('f');
  assert.deepEqual(await shown(tab), ['Canvas 2D', 'nearest', 'native']);
  // A browser under test keeps no page for Back. This is what a page that was kept finds.
  await tab.page.locator('.home').focus();
  await tab.evaluate(() => dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true})));
  await tab.press('f');
  assert.deepEqual(await shown(tab), ['Canvas 2D', 'sharp', 'native']);
});

it('the button or F11 fills the screen, with one press after the browser has left it', async (t) => {
  const tab = await openDemo(t, 'canvas', 'render-scale=0.25');
  const isShownOn = async (isOn) => {
    await tab.until(isOn ? () => document.fullscreenElement : () => !document.fullscreenElement);
    await tab.run();
    assert.equal((await shown(tab)).includes('Fullscreen'), isOn);
  };
  await tab.run();
  await use(tab, 'Fullscreen');
  await isShownOn(true);
  await tab.page.evaluate(() => document.exitFullscreen()); // As Escape does.
  await isShownOn(false);
  await tab.press('F11');
  await isShownOn(true);
  await click(tab, '#leave');
  await tab.run();
  await isShownOn(false);
});

it('a demo fills a phone that is turned, and its buttons suit a finger',
   chromiumOnly('Playwright sends no touches through BiDi'), async (t) => {
  const tab = await openDemo(t, 'bitmap', '', PHONE);
  for (const [width, height] of [[390, 844], [844, 390]]) {
    await tab.page.setViewportSize({width, height});
    await tab.run();
    const box = await boxOf(tab, '#diptych');
    assert.ok(box.width * box.height > 0.7 * width * height, JSON.stringify(box));
    const picture = await tab.picture();
    for (const at of [[0, 0], [picture.width - 1, picture.height - 1]])
      assert.notDeepEqual(colorAt(picture, ...at), [0, 0, 0]);
    for (const button of await tab.page.locator('#controls button:visible').all()) {
      const {x, y, width: across, height: down} = await button.boundingBox();
      assert.ok(across >= 44 && down >= 44 && x + across <= width && y + down <= height);
    }
  }
  await tab.page.touchscreen.tap(...centre(await boxOf(tab, '[data-key=paused]')));
  await tab.until(() => spy.run(1).then(() => Module.settings.get('paused') === 'on'));
  assert.ok((await shown(tab)).includes('Pause'));
});

async function assertLinkWorks(tab, cause) {
  await tab.until(() => !document.querySelector('#message a').hidden);
  assert.match(await textOf(tab, '#message p'), cause);
  await follow(tab, '#message a');
  await untilStarted(tab);
  await tab.run();
  assert.ok((await shown(tab)).includes('Canvas 2D'));
  assert.equal(await tab.page.locator('#message').isVisible(), false);
}

for (const [file, fail, cause] of [
  ['diptych-site.wasm', (route) => route.fulfill({status: 503}), /site.wasm did not arrive: .* 503/],
  ['diptych-site.js', (route) => route.fulfill({contentType: 'text/html', body: '<p>'}), /a web page/],
  ['diptych-site.data', (route) => route.abort(), /site.data did not arrive: \w/],
  ['page.js', (route) => route.abort(), /page.js did not arrive/]]) {
  it(`a failed download of ${file} is named, with a link that works`, async (t) => {
    // Firefox asks for a script a second time, so the file stays away until the failure is shown.
    const tab = await open(t, 'site/first.html', {prepare: (page) => page.route(`**/${file}`, fail)});
    await tab.until(() => !document.querySelector('#message a').hidden);
    await tab.page.unroute(`**/${file}`);
    await assertLinkWorks(tab, cause);
  });
}

it('a bad value in the address is shown as text, with a link that works', async (t) => {
  const tab = await openDemo(t, 'first', `filter=${encodeURIComponent('<b id=bold>x</b>')}`);
  assert.equal(await tab.page.locator('#bold').count(), 0);
  await assertLinkWorks(tab, /filter must be .*<b id=bold>x<\/b>/);
});

it('missing WebGL is named, with a link that works', async (t) => {
  const tab = await openDemo(t, 'gpu', 'render-scale=0.25', {lacksWebGl: true});
  await assertLinkWorks(tab, /no WebGL 2/);
  await click(tab, '[value=gpu]');
  await tab.run();
  assert.match(await textOf(tab, '#notice'), /no WebGL 2/);
  assert.ok((await shown(tab)).includes('Canvas 2D'));
});

it('the index leads to every page, which says what a click does and has its source', async (t) => {
  const {page} = await open(t, 'site/index.html');
  assert.ok(await page.evaluate(() => [...document.images].every((image) => image.naturalWidth)));
  const pages = await page.evaluate(async () => {
    const found = {};
    for (const {pathname} of document.links) {
      const html = new DOMParser().parseFromString(await (await fetch(pathname)).text(), 'text/html');
      found[html.body.dataset.program] =
        ['#hint', 'aside h2', 'aside code'].map((part) => html.querySelector(part)?.textContent);
    }
    return found;
  });
  const examples = fs.readdirSync(path.join(DEMOS, 'examples')).filter((file) => /\.c$/.test(file));
  const listed = ['first', ...examples.map((file) => file.slice(0, -2))];
  assert.deepEqual(Object.keys(pages).sort(),
                   [...listed, 'bitmap', 'canvas', 'dashboard', 'gpu', 'passes', 'showcase'].sort());
  for (const [name, [hint, file, source]] of Object.entries(pages)) {
    assert.match(hint, /click.* touch/i, name);
    if (listed.includes(name))
      assert.equal(source, fs.readFileSync(path.join(DEMOS, '..', file), 'utf8'));
  }
});

// The game is shown at half the size of its stage, and on every paint.
async function openBricks(t) {
  const tab = await openDemo(t, 'canvas', 'fps=0');
  await tab.pin(640, 360);
  await tab.run(2);
  return tab;
}

async function paddleOf(tab) {
  const picture = await tab.picture();
  return [...Array(640).keys()].find((x) => colorAt(picture, x, 321)[0] > 200);
}

it('the paddle follows the keys that are held, and stands still while paused', async (t) => {
  const tab = await openBricks(t);
  const {keyboard, mouse} = tab.page;
  await tab.press('Enter');
  const start = await paddleOf(tab);
  await keyboard.down('ArrowLeft');
  await keyboard.down('ArrowRight');
  await keyboard.up('ArrowRight');
  await tab.run(4);
  const moved = await paddleOf(tab);
  assert.equal(start - moved, 30);

  await tab.press('Space');
  await mouse.move(500, 200);
  await keyboard.up('ArrowLeft');
  await tab.run(3);
  assert.equal(await paddleOf(tab), moved);
  await tab.press('Space');
  await tab.run(3);
  assert.equal(await paddleOf(tab), moved);
  await mouse.move(400, 200);
  await tab.run();
  assert.ok(Math.abs(await paddleOf(tab) - (400 - 37.5)) < 1);
});

it('a gamepad starts the game of bricks, steers and pauses', async (t) => {
  const tab = await openBricks(t);
  const hold = async (button, stick) => {
    await tab.page.evaluate(([down, x]) => {
      const buttons = [...Array(17).keys()].map((i) => ({pressed: i === down, value: Number(i === down)}));
      const pad = {index: 0, id: 'Pad', connected: true, mapping: 'standard', buttons, axes: [x, 0, 0, 0]};
      navigator.getGamepads = () => [pad];
      dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pad}));
    }, [button, stick]);
    await tab.run(4);
    return paddleOf(tab);
  };
  const [SOUTH, START, RIGHT] = [0, 9, 15];
  const start = await hold(SOUTH, 0.1);
  assert.equal(await hold(null, -0.5), start - 15);
  assert.equal(await hold(RIGHT, 0), start + 15);
  assert.equal(await hold(START, 1), start + 15);
});

it('a game of bricks ends, keeps its final score in view, and starts again', async (t) => {
  const tab = await openBricks(t);
  await tab.press('Enter');
  await tab.run();
  const court = async () => crop(await tab.picture(), 0, 0, 640, 290);
  const fresh = await court();
  const hurry = (seconds) => tab.evaluate((count) => spy.hurry(count), 60 * seconds);
  await tab.evaluate(() => { Module.settings.set('fps', 1); });
  await tab.page.keyboard.down('ArrowLeft'); // The paddle hides in a corner.
  await hurry(40);
  const ended = await court();
  assert.ok(colorAt(ended, 140, 200).every((level) => level < 50), 'there is no card');
  await hurry(10);
  assertSame(await court(), ended);
  await tab.page.keyboard.up('ArrowLeft');
  await tab.evaluate(() => { Module.settings.set('fps', 0); });
  await tab.press('Enter');
  assertSame(await court(), fresh);
});
