// The browser's tests, in one process so that they share a Chromium. `./dev web-test` runs it.
'use strict';

const {after, before, describe} = require('node:test');
const harness = require('./harness');

describe('web', () => {
  before(harness.start);
  after(harness.stop);
  for (const topic of ['loop', 'backends', 'sizes', 'input', 'devices', 'assets', 'demos'])
    describe(topic, () => { require(`./test_${topic}`); });
});
