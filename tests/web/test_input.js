// Keys, text, pointers, the wheel and focus reach a program; so do its title and cursor the page.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {chromiumOnly} = require('./browsers');
const {EVENT, openProbe} = require('./harness');

const SHIFT_KEY = 0x110009;
const SUPER_KEY = 0x11000c;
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

// The DOM gets these as they are given, so a test can leave out what a system would keep back.
function dispatch(tab, kind, events) {
  return tab.page.evaluate(([name, list]) => list.forEach(([type, fields]) =>
    diptych.dispatchEvent(new window[name](type, fields))), [kind, events]);
}

it('keys that are released unseen under Cmd come up with it, or at their next press', async (t) => {
  const tab = await openProbe(t, '');
  const {KEY_DOWN, KEY_UP} = EVENT;
  const keys = () => eventsOf(tab, [KEY_DOWN, KEY_UP], ['type', 'key', 'repeat']);
  const command = {code: 'MetaLeft', key: 'Meta', metaKey: true};
  const z = {code: 'KeyZ', key: 'z', metaKey: true};
  await dispatch(tab, 'KeyboardEvent', [
    ['keydown', {code: 'KeyW', key: 'w'}], ['keydown', {code: 'ShiftLeft', key: 'Shift'}],
    ['keydown', command], ['keydown', z], ['keydown', z], ['keyup', {...command, metaKey: false}]]);
  assert.deepEqual(await keys(), [
    [KEY_DOWN, code('w'), 0], [KEY_DOWN, SHIFT_KEY, 0], [KEY_DOWN, SUPER_KEY, 0],
    [KEY_DOWN, code('z'), 0], [KEY_UP, code('z'), 0], [KEY_DOWN, code('z'), 0],
    [KEY_UP, code('w'), 0], [KEY_UP, code('z'), 0], [KEY_UP, SUPER_KEY, 0]]);

  // W was in fact still held, and this time Cmd's own release goes to the system.
  await dispatch(tab, 'KeyboardEvent', [
    ['keydown', {code: 'KeyW', key: 'w', repeat: true}], ['keydown', command]]);
  await tab.page.mouse.move(120, 70);
  assert.deepEqual(await keys(), [[KEY_DOWN, code('w'), 0], [KEY_DOWN, SUPER_KEY, 0],
                                  [KEY_UP, code('w'), 0], [KEY_UP, SUPER_KEY, 0]]);
});

it('losing the focus lets go of held buttons once, and the next press arrives', async (t) => {
  const tab = await openProbe(t, '');
  const {mouse} = tab.page;
  const {DOWN, UP, MOVE, FOCUS} = EVENT;
  await mouse.move(120, 70);
  await mouse.down();
  await tab.records();
  await tab.page.locator('input').focus();
  await mouse.move(130, 70);
  await mouse.up();
  await mouse.down();
  assert.deepEqual(await eventsOf(tab, [DOWN, UP, MOVE, FOCUS], ['type', 'button', 'buttons', 'x']),
                   [[UP, 1, 0, 100], [FOCUS, 0, 0, 0], [MOVE, 0, 0, 110], [MOVE, 0, 0, 110],
                    [DOWN, 1, 0, 110], [FOCUS, 0, 0, 0]]);
});

it('a button whose release went elsewhere comes up with the next pointer event', async (t) => {
  const tab = await openProbe(t, '');
  const {DOWN, UP} = EVENT;
  const right = ['pointerdown', {button: 2, buttons: 2}];
  await dispatch(tab, 'PointerEvent', [
    right, ['pointermove', {button: -1, buttons: 0}],
    right, right, ['pointermove', {button: 0, buttons: 3}], ['pointercancel', {}]]);
  assert.deepEqual(await eventsOf(tab, [DOWN, UP], ['type', 'button']),
                   [[DOWN, 4], [UP, 4], [DOWN, 4], [UP, 4], [DOWN, 4], [DOWN, 1], [UP, 1], [UP, 4]]);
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

it('a finger is the left button', chromiumOnly('Playwright sends no touches through BiDi'), async (t) => {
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
