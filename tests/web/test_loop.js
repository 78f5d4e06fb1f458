// The one animation loop: its cadence, its rests, its settings and its end.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {BACKENDS, assertSame, openProbe} = require('./harness');

for (const backend of BACKENDS) {
  it(`${backend}: one loop paints, and at fps=30 every other paint renders`, async (t) => {
    const tab = await openProbe(t, `backend=${backend}&fps=30&frames=40&stats`);
    await tab.run(100);
    const spy = await tab.spy();
    assert.deepEqual([spy.requests, spy.mostWaiting, spy.frames, spy.status], [40, 1, 40, 0]);
    const totals = JSON.parse(spy.lines.find((line) => line.includes('scene_frames')));
    assert.deepEqual([totals.backend, totals.paints, totals.presents, totals.scene_frames],
                     [backend, 40, 40, 20]);
    assert.equal(totals.steps, 80);
  });

  it(`${backend}: on demand, a still scene is left alone until something happens`, async (t) => {
    const tab = await openProbe(t, `backend=${backend}&on-demand`);
    await tab.run(3);
    const before = await tab.state();
    const {calls} = await tab.spy();
    const still = await tab.picture();
    await tab.run(30);
    const after = await tab.state();
    assert.deepEqual((await tab.spy()).calls, calls);
    assert.deepEqual([after.paints, after.steps], [before.paints + 1, before.steps + 2]);
    assert.ok(Math.abs(after.time - before.time - 31 / 60) < 1e-4);
    assertSame(await tab.picture(), still);

    await tab.press('m');
    assert.notDeepEqual((await tab.picture()).data, still.data);
    await tab.run(3);
    await tab.style('width: 640px; height: 360px');
    await tab.run();
    assert.equal(await tab.page.locator('canvas').getAttribute('width'), '640');
  });
}

it('on demand, a deadline gets a paint', async (t) => {
  const tab = await openProbe(t, 'on-demand');
  await tab.press('d');
  const before = await tab.state();
  await tab.run(40);
  assert.equal((await tab.state()).paints, before.paints + 2);
});

it('a hidden tab is owed no steps, and a stall no more than the cap', async (t) => {
  const tab = await openProbe(t, '');
  const stepsAfterAMinute = async (isHidden) => {
    const before = await tab.state();
    // Headless Chromium never hides a tab. This is what a page sees of it: events, and no frames.
    await tab.evaluate((hides) => {
      if (hides) document.dispatchEvent(new Event('visibilitychange'));
      spy.now += 60000;
      if (hides) document.dispatchEvent(new Event('visibilitychange'));
    }, isHidden);
    await tab.run();
    return (await tab.state()).steps - before.steps - 2; // Less those of the paint that asked.
  };
  assert.equal(await stepsAfterAMinute(true), 0);
  assert.equal(await stepsAfterAMinute(false), 8);
});

it('the locals of main() last, and quitting cleans up and leaves the picture', async (t) => {
  const tab = await openProbe(t, '');
  await tab.run(5);
  assert.equal((await tab.state()).locals, 1);
  const picture = await tab.picture();
  await tab.press('q');
  assert.equal((await tab.spy()).status, 7);
  assert.equal((await tab.lines()).at(-1), 'cleaned up');
  assert.equal(await tab.evaluate(() => spy.isRunning()), false);
  assertSame(await tab.picture(), picture);
});

it('the threaded loop runs as the single one, and says so', async (t) => {
  const tab = await openProbe(t, 'loop=threaded');
  assert.match((await tab.lines()).join('\n'), /using the single loop/);
  assert.equal((await tab.state()).paints, 1);
});

it('the address outranks flags, and its files and strange keys are passed over', async (t) => {
  const query = 'Logical=200x100&utm_source=x&config=/none.ini&screenshot=/shot.png&frames=2';
  const tab = await openProbe(t, query, {args: ['--logical=100x50']});
  assert.equal((await tab.state()).logical, 200);
  assert.equal((await tab.spy()).status, 0);
  assert.equal(await tab.evaluate(() => FS.analyzePath('/shot.png').exists), false);
});
