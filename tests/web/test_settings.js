// Module.settings: a page reads and changes the settings of any program, and hears of changes.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {openProbe} = require('./harness');

const prepare = (page) => page.addInitScript(() => {
  spy.changes = [];
  spy.errors = [];
  Module.onSettings = (changes) => spy.changes.push(changes);
  Module.onError = (message) => spy.errors.push(message);
});

// Makes the requests at once, and returns each one's value, or its refusal after "!".
function set(tab, ...pairs) {
  return tab.evaluate(async (list) => {
    const answers = list.map(([key, value]) =>
      Module.settings.set(key, value).catch((error) => `! ${error.message}`));
    await spy.run(list.length);
    return Promise.all(answers);
  }, pairs);
}

const changes = (tab) => tab.evaluate(() => spy.changes.splice(0));

it('a page hears of every setting, and then of each change, whoever makes it', async (t) => {
  const tab = await openProbe(t, 'fps=0&on-demand', {prepare});
  const [first, ...more] = await changes(tab);
  assert.deepEqual(more, []);
  assert.deepEqual([first.backend, first.fps, first.logical, first.vsync, first.msaa, first.paused],
                   ['bitmap', '0', '320x180', 'on', 'auto', 'off']);
  assert.ok(!('screenshot' in first) && !('config' in first));

  await tab.run(5); // It is now at rest.
  assert.deepEqual(await set(tab, ['backend', 'gpu'], ['Show_Dirty', true], ['paused', 'on']),
                   ['gpu', 'on', 'on']);
  assert.deepEqual(await changes(tab), [{backend: 'gpu'}, {'show-dirty': 'on'}, {paused: 'on'}]);
  const before = await tab.state();
  assert.equal(before.backend, 'gpu');
  await tab.press('b');
  assert.deepEqual(await changes(tab), [{backend: 'bitmap'}]);
  assert.equal((await tab.state()).time, before.time);
  assert.equal(await tab.evaluate(() => Module.settings.get('backend')), 'bitmap');
});

it('a change that cannot be made is refused by name, and the program goes on', async (t) => {
  const tab = await openProbe(t, 'backend=bitmap', {prepare});
  await changes(tab);
  const answers = await set(tab, ['filter', 'blurry'], ['screenshot', '/a.png'], ['colour', 'red'],
                            ['simd', 'avx2'], ['filter', 'sharp']);
  [/^! .*filter must be/, /^! .*no setting "screenshot"/, /^! .*no setting "colour"/,
   /^! .*lacks the instruction set/, /^sharp$/].forEach((text, i) => assert.match(answers[i], text));
  assert.deepEqual(await changes(tab), [{filter: 'sharp'}]);
  assert.match((await tab.spy()).errors.join(), /lacks the instruction set/);
  await tab.press('q');
  assert.deepEqual(await set(tab, ['filter', 'linear']), ['! the program has ended']);
});
