// The browser's tests. `./dev web-test` runs this file, which runs itself for each browser at once.
// DIPTYCH_BROWSER=chromium or firefox runs every test in that one.
'use strict';

const {spawn} = require('node:child_process');
const {once} = require('node:events');
const {PassThrough} = require('node:stream');

const BROWSERS = ['chromium', 'firefox'];
const TOPICS = ['loop', 'settings', 'backends', 'sizes', 'input', 'devices', 'assets', 'demos',
                'gallery'];

// A test costs twice as much in Firefox, so by default it gets a sample: each thing that the library
// asks of a browser, once.
const FIREFOX_SAMPLE = [
  'one loop paints', 'a page hears of every setting', 'only the dirty rectangles',
  'switches back and forth', 'auto passes over', 'lost between paints', 'ratio of 1.5',
  'gpu: it fills the screen', 'a screenshot is', 'its unshifted character', 'lets go of held keys',
  'two buttons can be held', 'the wheel counts', 'pastes with no permission', 'the pointer leaves',
  'native suite (?!kernels_agree|crowds)', 'in either syntax', 'joined and ordered',
  'a map with .* is refused', '^(passes|showcase) has its native picture', 'the buttons switch live',
  'failed download of diptych-site.wasm'];

function flagsFor(browser) {
  const isChosen = process.execArgv.some((flag) => flag.startsWith('--test-name-pattern'));
  const sample = browser === 'firefox' && !isChosen ? FIREFOX_SAMPLE : [];
  return [...process.execArgv, ...sample.map((pattern) => `--test-name-pattern=${pattern}`)];
}

// One process has all the topics, so that they share the browser.
function runTests(browser) {
  const {after, before, describe} = require('node:test');
  const harness = require('./harness');
  describe(browser, () => {
    before(harness.start);
    after(harness.stop);
    for (const topic of TOPICS) describe(topic, () => { require(`./test_${topic}`); });
  });
}

// Each report waits in memory until the one before it has ended.
async function runInEachBrowser() {
  const runs = BROWSERS.map((browser) => {
    const child = spawn(process.execPath, [...flagsFor(browser), __filename], {
      env: {...process.env, DIPTYCH_BROWSER: browser}, stdio: ['ignore', 'pipe', 'inherit']});
    const report = child.stdout.pipe(new PassThrough({highWaterMark: 2 ** 24}));
    return {report, ended: once(child, 'close')};
  });
  for (const {report, ended} of runs) {
    for await (const text of report) process.stdout.write(text);
    const [status] = await ended;
    if (status !== 0) process.exitCode = 1;
  }
}

const chosen = process.env.DIPTYCH_BROWSER;
if (!chosen) runInEachBrowser();
else if (BROWSERS.includes(chosen)) runTests(chosen);
else throw new Error(`DIPTYCH_BROWSER is "${chosen}", and must be ${BROWSERS.join(' or ')}`);
