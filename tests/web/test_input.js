// Keys, text, pointers, the wheel and focus reach a program; so do its title and cursor the page.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {EVENT, openProbe} = require('./harness');

const SHIFT_KEY = 0x110009;
const code = (character) => character.codePointAt(0);

async function eventsOf(tab, types, fields) {
  const events = (await tab.records()).filter((event) => types.includes(event.type));
  return events.map((event) => fields.map((field) => event[field]));
}

it('a key has its unshifted character and its place, and types its text', async (t) => {
  const tab = await openProbe(t, '');
  for (const key of ['w', 'Shift+Digit1', 'ArrowDown', 'F2', 'Numpad7', 'Space', 'Escape'])
    await tab.page.keyboard.press(key);
  assert.deepEqual(await eventsOf(tab, [EVENT.KEY_DOWN], ['key', 'scancode', 'modifiers']),
                   [[code('w'), 26, 0], [SHIFT_KEY, 225, 1], [code('1'), 30, 1], [0x110003, 81, 0],
                    [0x110102, 59, 0], [code('7'), 95, 0], [32, 44, 0], [27, 41, 0]]);
  assert.equal(await tab.page.evaluate(() => scrollY), 0);
  for (const key of ['w', 'Shift+Digit1', 'Control+x', 'Enter']) await tab.page.keyboard.press(key);
  assert.deepEqual(await eventsOf(tab, [EVENT.TEXT], ['text']), [['w'], ['!']]);
});

it('a key goes by the layout, and comes up as it went down', async (t) => {
  const tab = await openProbe(t, '');
  await tab.page.evaluate(() => {
    diptych.dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyW', key: 'Ц', shiftKey: true}));
    diptych.dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyW', key: 'ц', repeat: true}));
    diptych.dispatchEvent(new KeyboardEvent('keyup', {code: 'KeyW', key: 'w'}));
  });
  const keys = await eventsOf(tab, [EVENT.KEY_DOWN, EVENT.KEY_UP], ['key', 'scancode', 'repeat']);
  assert.deepEqual(keys, [[code('ц'), 26, 0], [code('ц'), 26, 1], [code('ц'), 26, 0]]);
});

it('losing the focus lets go of held keys, and the page gets what is typed next', async (t) => {
  const tab = await openProbe(t, '');
  await tab.page.keyboard.down('w');
  await tab.records();
  await tab.page.locator('input').focus();
  await tab.page.keyboard.type('xy');
  assert.deepEqual(await eventsOf(tab, Object.values(EVENT), ['type', 'key', 'focused']),
                   [[EVENT.KEY_UP, code('w'), 0], [EVENT.FOCUS, 0, 0]]);
  assert.equal(await tab.page.locator('input').inputValue(), 'xy');
  await tab.page.mouse.click(100, 100);
  assert.deepEqual(await eventsOf(tab, [EVENT.FOCUS], ['focused']), [[1]]);
});

it('two buttons can be held, and a drag is followed off the canvas', async (t) => {
  const tab = await openProbe(t, '');
  const {mouse} = tab.page;
  await mouse.move(120, 70);
  await mouse.down();
  await mouse.down({button: 'right'});
  await mouse.move(420, 70);
  await mouse.up();
  await mouse.up({button: 'right'});
  const {DOWN, UP, MOVE} = EVENT;
  assert.deepEqual(
    await eventsOf(tab, [DOWN, UP, MOVE], ['type', 'button', 'buttons', 'x', 'inside']),
    [[MOVE, 0, 0, 100, 1], [DOWN, 1, 0, 100, 1], [DOWN, 4, 0, 100, 1], [MOVE, 0, 5, 400, 0],
     [UP, 1, 0, 400, 0], [UP, 4, 0, 400, 0]]);
});

it('the wheel counts notches, and does not scroll the page', async (t) => {
  const tab = await openProbe(t, '');
  await tab.page.evaluate(() => addEventListener('wheel', (e) => { spy.kept = e.defaultPrevented; }));
  await tab.page.mouse.move(120, 70);
  await tab.page.mouse.wheel(0, 200);
  await tab.until(() => 'kept' in spy);
  assert.deepEqual(await eventsOf(tab, [EVENT.WHEEL], ['wheel', 'x', 'y']), [[-2, 100, 50]]);
  assert.equal((await tab.spy()).kept, true);
});

it('a finger is the left button', async (t) => {
  const tab = await openProbe(t, '', {hasTouch: true});
  await tab.page.evaluate(() => addEventListener('pointerup', () => { spy.lifted = true; }));
  await tab.page.touchscreen.tap(120, 70);
  await tab.until(() => spy.lifted);
  assert.deepEqual(await eventsOf(tab, [EVENT.DOWN, EVENT.UP], ['type', 'touch', 'button', 'x']),
                   [[EVENT.DOWN, 1, 1, 100], [EVENT.UP, 1, 1, 100]]);
});

it('the title and the cursor reach the page', async (t) => {
  const tab = await openProbe(t, '');
  await tab.press('c', 'b');
  assert.equal(await tab.page.title(), '<b>Café</b>');
  assert.equal(await tab.page.locator('canvas').evaluate((canvas) => getComputedStyle(canvas).cursor),
               'pointer');
});
