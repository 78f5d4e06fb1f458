// Gamepads, the clipboard, input methods, fullscreen and the pointer's leaving. The program runs on
// demand, so each event also has to wake it.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {chromiumOnly} = require('./browsers');
const {EVENT, openProgram} = require('./harness');

const {KEY_DOWN, TEXT, FOCUS} = EVENT;
const [LEAVE, COMPOSITION, CLIPBOARD, ADDED, REMOVED, DOWN, UP, AXIS] =
  [11, 12, 13, 14, 15, 16, 17, 18];
const COPIED = "<b>Ελλάδα</b>,\nin more bytes than an event's text has";

async function openInputProbe(t, options) {
  const tab = await openProgram(t, 'web-input-probe', '', options);
  await tab.until(() => spy.isRunning());
  await tab.run(3);
  return tab;
}

async function eventsOf(tab, types, fields) {
  const events = (await tab.records()).filter((event) => types.includes(event.type));
  events.forEach((event) => { event.string = Buffer.from(event.string, 'hex').toString(); });
  return events.map((event) => fields.map((field) => event[field]));
}

async function awaitClipboard(tab) {
  for (;;) {
    const answers = await eventsOf(tab, [CLIPBOARD], ['string']);
    if (answers.length > 0) return answers.flat();
  }
}

// A browser cannot be given a gamepad, so the page has a list of its own in their place.
function fakeGamepads() {
  window.makeGamepad = (index, id, mapping = 'standard') => ({
    index, id, mapping, connected: true, axes: [0, 0, 0, 0],
    buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))});
  window.gamepads = [makeGamepad(0, 'Wheel', ''), null, makeGamepad(2, 'Pad é')];
  navigator.getGamepads = () => gamepads;
}

it('a gamepad is announced, and leaves nothing held when it or the focus goes', async (t) => {
  const tab = await openInputProbe(t, {prepare: (page) => page.addInitScript(fakeGamepads)});
  const after = async (act) => {
    await tab.page.evaluate(act);
    return eventsOf(tab, [REMOVED, DOWN, UP, AXIS], ['type', 'button', 'axis', 'value']);
  };
  assert.deepEqual(await eventsOf(tab, [ADDED], ['gamepad', 'string']), [[0, 'Pad é']]);

  // The places of the standard mapping, as bits from DIP_GAMEPAD_SOUTH. Two are the triggers.
  const places = [0, 1, 2, 3, 9, 10, null, null, 4, 6, 7, 8, 11, 12, 13, 14, 5];
  for (const [index, place] of places.entries()) {
    await tab.page.evaluate((only) => gamepads[2].buttons.forEach((button, at) => {
      button.pressed = at === only;
    }), index);
    assert.deepEqual(await eventsOf(tab, [DOWN], ['button']), place === null ? [] : [[256 << place]]);
  }
  assert.deepEqual(await after(() => { gamepads[2].axes[3] = -0.5; gamepads[2].buttons[7].value = 1; }),
                   [[AXIS, 0, 3, -0.5], [AXIS, 0, 5, 1]]);
  assert.deepEqual(await after(() => document.querySelector('body > input').focus()),
                   [[UP, 0x2000, 0, 0], [AXIS, 0, 3, 0], [AXIS, 0, 5, 0]]);
  assert.deepEqual(await after(() => { gamepads[2].buttons[7].value = 0; diptych.focus(); }),
                   [[AXIS, 0, 3, -0.5]]);

  await tab.page.evaluate(() => { gamepads[1] = makeGamepad(1, 'Second'); });
  assert.deepEqual(await eventsOf(tab, [ADDED], ['gamepad', 'string']), [[1, 'Second']]);
  assert.deepEqual(await after(() => { gamepads[2] = null; }), [[AXIS, 0, 3, 0], [REMOVED, 0, 0, 0]]);
});

it('Ctrl+V pastes with no permission, with text input on or off', async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    if (!navigator.clipboard) return; // Firefox runs this in a new tab's blank page too.
    navigator.clipboard.readText = () => { throw new Error('this would ask for permission'); };
  });
  const tab = await openInputProbe(t, {prepare});
  const other = tab.page.locator('body > input');
  await other.fill('from the page: é');
  await other.press('Control+a');
  await other.press('Control+c');
  await tab.page.mouse.click(100, 100);
  for (const mode of ['F9', 'F8']) {
    await tab.press(mode);
    for (const key of ['Control+v', 'Enter']) await tab.page.keyboard.press(key);
    const events = await eventsOf(tab, [KEY_DOWN, CLIPBOARD, TEXT], ['type', 'key', 'string']);
    assert.deepEqual(events.slice(-3), [[KEY_DOWN, 118, ''], [CLIPBOARD, 0, 'from the page: é'],
                                        [KEY_DOWN, 13, '']]);
  }
  await tab.page.keyboard.press('F2');
  assert.deepEqual(await awaitClipboard(tab), ['']);
});

it('copied text reaches the clipboard, which can be read with permission',
   chromiumOnly('Firefox has no such permission to grant'), async (t) => {
  const tab = await openInputProbe(t, {permissions: ['clipboard-read', 'clipboard-write']});
  await tab.press('Control+c');
  while (await tab.page.evaluate(() => navigator.clipboard.readText()) !== COPIED) continue;
  await tab.page.keyboard.press('F2');
  assert.deepEqual(await awaitClipboard(tab), [COPIED]);
});

it('an input method composes at the caret, and its text comes whole',
   chromiumOnly('BiDi cannot act as an input method'), async (t) => {
  const tab = await openInputProbe(t);
  const typed = () => eventsOf(tab, [TEXT, COMPOSITION, FOCUS], ['type', 'string', 'caret']);
  await tab.records();
  await tab.press('F8');
  const box = await tab.page.locator('#diptych input').boundingBox();
  assert.deepEqual([box.x, box.y, box.height], [20 + 60, 20 + 80, 24]);

  const method = await tab.page.context().newCDPSession(tab.page);
  await method.send('Input.imeSetComposition', {text: 'にほん', selectionStart: 2, selectionEnd: 2});
  assert.deepEqual(await typed(), [[COMPOSITION, 'にほん', 6]]);
  const sentence = '日本語の長い文は三十一バイトを超えます😀';
  await method.send('Input.insertText', {text: sentence});
  const events = await typed();
  assert.deepEqual(events.findLast(([type]) => type === COMPOSITION), [COMPOSITION, '', 0]);
  assert.equal(events.filter(([type]) => type === TEXT).map(([, text]) => text).join(''), sentence);

  await tab.press('a', 'Space', 'Control+z');
  assert.deepEqual(await typed(), [[TEXT, 'a', 0], [TEXT, ' ', 0]]);
  await method.send('Input.imeSetComposition', {text: 'に', selectionStart: 1, selectionEnd: 1});
  await tab.page.evaluate(() =>
    diptych.dispatchEvent(new KeyboardEvent('keydown', {code: 'F9', key: 'F9'})));
  await tab.records();
  await tab.press('b');
  assert.deepEqual(await eventsOf(tab, [KEY_DOWN, TEXT, FOCUS], ['type', 'key']), [[KEY_DOWN, 98]]);
});

it("text input takes a phone's Backspace, and does not trap Tab", async (t) => {
  const tab = await openInputProbe(t);
  await tab.press('F8');
  await tab.records();
  await tab.page.evaluate(() => document.activeElement.dispatchEvent(
    new InputEvent('beforeinput', {inputType: 'deleteContentBackward'})));
  await tab.page.keyboard.press('Backspace');
  assert.deepEqual(await eventsOf(tab, [KEY_DOWN], ['key']), [[8], [8]]);

  await tab.page.evaluate(() => document.body.prepend(document.createElement('button')));
  const focused = () => tab.page.evaluate(() => document.activeElement.matches('#diptych input'));
  for (const [key, isOurs] of [['Tab', false], ['Shift+Tab', true], ['Shift+Tab', false]]) {
    await tab.page.keyboard.press(key);
    assert.equal(await focused(), isOurs);
  }
});

it('a shortcut keeps its meaning, and comes with its modifiers', async (t) => {
  const tab = await openInputProbe(t);
  await tab.page.evaluate(() => addEventListener('keydown', (event) => {
    if (event.key.length === 1) (spy.kept ??= []).push(event.defaultPrevented);
  }));
  await tab.press('Control+f', 'Meta+b', 'Alt+d', 'f');
  assert.deepEqual((await tab.spy()).kept, [false, false, false, true]);
  const keys = await eventsOf(tab, [KEY_DOWN], ['key', 'modifiers']);
  assert.deepEqual(keys.filter(([key]) => key < 128), [[102, 2], [98, 8], [100, 4], [102, 0]]);
});

it('one key brings fullscreen back after the browser has left it', async (t) => {
  const tab = await openInputProbe(t);
  await tab.press('F11');
  await tab.until(() => document.fullscreenElement === diptych);
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.press('F11');
  await tab.until(() => document.fullscreenElement === diptych);
  await tab.press('F11');
  await tab.until(() => !document.fullscreenElement);
});

it('the pointer leaves once, and after the end of a drag', async (t) => {
  const tab = await openInputProbe(t);
  const {mouse} = tab.page;
  const events = () => eventsOf(tab, [EVENT.UP, LEAVE], ['type']);
  await mouse.move(100, 100);
  await mouse.down();
  await mouse.move(500, 100);
  assert.deepEqual(await events(), []);
  await mouse.up();
  await mouse.move(510, 100);
  assert.deepEqual(await events(), [[EVENT.UP], [LEAVE]]);
});

it('each cursor for resizing has its shape', async (t) => {
  const tab = await openInputProbe(t);
  for (const name of ['ew-resize', 'ns-resize', 'nwse-resize', 'nesw-resize', 'not-allowed']) {
    await tab.press('F4');
    assert.equal(await tab.page.evaluate(() => diptych.style.cursor), name);
  }
});
