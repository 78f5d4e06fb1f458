// WebGL 2 and Canvas 2D: what crosses to the browser, choosing, switching and a lost context.
'use strict';

const assert = require('node:assert/strict');
const {it} = require('node:test');
const {GL_LEVELS, assertSame, openProbe} = require('./harness');

it('WebGL reads no pixel back, and uploads none for a frame', async (t) => {
  const tab = await openProbe(t, 'backend=gpu');
  const first = (await tab.spy()).calls;
  for (let i = 0; i < 5; i++) await tab.press('m');
  const {drawArrays, drawArraysInstanced, texSubImage2D, ...copies} = (await tab.spy()).calls;
  assert.deepEqual(Object.values(copies), Object.values(copies).fill(0));
  assert.deepEqual([drawArrays, drawArraysInstanced, texSubImage2D],
                   [6, 6 * first.drawArraysInstanced, first.texSubImage2D]);
});

it('a steady WebGL frame makes no call that waits for the GPU', async (t) => {
  const tab = await openProbe(t, 'backend=gpu');
  await tab.press('m', 'e');
  const before = await tab.spy();
  assert.ok(before.waits.includes('getError') && before.waits.includes('checkFramebufferStatus'));
  for (let i = 0; i < 10; i++) await tab.press('m', 'e');
  const after = await tab.spy();
  assert.equal(after.calls.drawArrays - before.calls.drawArrays, 10);
  assert.deepEqual(after.waits.slice(before.waits.length), []);
});

it('Canvas 2D gets only the dirty rectangles, which add up to the picture', async (t) => {
  const tab = await openProbe(t, 'backend=bitmap');
  await tab.run(5);
  assert.deepEqual((await tab.spy()).rects, [[0, 0, 320, 180]]);
  await tab.press('m');
  const area = (await tab.spy()).rects.slice(1).reduce((sum, [, , w, h]) => sum + w * h, 0);
  assert.ok(area > 0 && area <= 64 * 64, `${area} pixels`);
  const full = await openProbe(t, 'backend=bitmap&full-redraw&simd=scalar');
  await full.press('m');
  assertSame(await tab.picture(), await full.picture());
});

it('simd may be wasm, but not avx2', async (t) => {
  assert.equal((await (await openProbe(t, 'backend=bitmap&simd=wasm')).spy()).status, undefined);
  const tab = await openProbe(t, 'backend=bitmap&simd=avx2');
  assert.match((await tab.lines()).join('\n'), /lacks the instruction set/);
});

it('the backend switches back and forth, with one canvas and the same picture', async (t) => {
  const tab = await openProbe(t, 'backend=bitmap');
  const picture = await tab.picture();
  // That is more WebGL contexts than a page may have at once.
  for (let i = 0; i < 40; i++) {
    await tab.press('b');
    if (i > 1 && i < 38) continue;
    assert.equal((await tab.state()).backend, i % 2 ? 'bitmap' : 'gpu');
    assertSame(await tab.picture(), picture, i % 2 ? 0 : GL_LEVELS);
    assert.equal(await tab.page.locator('canvas').count(), 1);
  }
});

it('auto passes over software WebGL', async (t) => {
  const tab = await openProbe(t, '');
  assert.match((await tab.lines()).join('\n'), /bitmap backend, since GL here is software/);
});

it('auto takes WebGL that is not software', async (t) => {
  const prepare = (page) => page.addInitScript(() => {
    const {prototype} = WebGL2RenderingContext;
    const original = prototype.getParameter;
    prototype.getParameter = function (name) {
      return name === 0x9246 /* UNMASKED_RENDERER_WEBGL */ ? 'A card' : original.call(this, name);
    };
  });
  assert.equal((await (await openProbe(t, '', {prepare})).state()).backend, 'gpu');
});

it('without WebGL, auto falls back, a switch is refused, and gpu is an error', async (t) => {
  const options = {lacksWebGl: true};
  const tab = await openProbe(t, '', options);
  assert.match((await tab.lines()).join('\n'), /bitmap backend, since there is no GL/);
  await tab.press('b');
  assert.match((await tab.lines()).join('\n'), /gpu backend cannot start: .* no WebGL 2/);
  assert.equal((await tab.state()).backend, 'bitmap');
  assertSame(await tab.picture(), await (await openProbe(t, 'backend=bitmap')).picture());
  assert.equal((await (await openProbe(t, 'backend=gpu', options)).spy()).status, 1);
});

it('a headless renderer has a context of its own', async (t) => {
  const tab = await openProbe(t, 'backend=gpu');
  const picture = await tab.picture();
  await tab.press('o');
  assert.ok((await tab.lines()).includes('headless red: 77'));
  assertSame(await tab.picture(), picture);
});

// Returns once the page has heard of it.
function lose(tab, inPaint) {
  return tab.evaluate(async (during) => {
    const canvas = document.querySelector('canvas');
    const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
    window.losing = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    spy.duringDraw = () => {
      spy.duringDraw = null;
      losing.loseContext();
    };
    await (during ? spy.run(1) : spy.duringDraw());
    await lost;
  }, inPaint);
}

function restore(tab) {
  return tab.evaluate(() => new Promise((resolve) => {
    document.querySelector('canvas').addEventListener('webglcontextrestored', resolve);
    losing.restoreContext();
  }));
}

// A browser offers the extension only where it helps, so the page is given one, or is denied it.
// The stand-in passes the choice on to a real one.
function offerProvokingVertex(isOffered) {
  const {prototype} = WebGL2RenderingContext;
  const original = prototype.getExtension;
  spy.conventions = [];
  prototype.getExtension = function (name) {
    const real = original.call(this, name);
    if (name !== 'WEBGL_provoking_vertex') return real;
    const provokingVertexWEBGL = (convention) => {
      spy.conventions.push(convention);
      real?.provokingVertexWEBGL(convention);
    };
    return isOffered ? {FIRST_VERTEX_CONVENTION_WEBGL: 0x8E4D, provokingVertexWEBGL} : null;
  };
}

it('the first vertex provokes where it can, also in a restored context', async (t) => {
  const openWith = (isOffered) => openProbe(t, 'backend=gpu', {
    prepare: (page) => page.addInitScript(offerProvokingVertex, isOffered)});
  const tab = await openWith(true);
  assert.deepEqual((await tab.spy()).conventions, [0x8E4D]);
  await lose(tab, false);
  await restore(tab);
  await tab.run();
  assert.deepEqual((await tab.spy()).conventions, [0x8E4D, 0x8E4D]);
  assertSame(await tab.picture(), await (await openWith(false)).picture());
});

for (const [when, query, inPaint] of [['between paints', '', false], ['in a paint', '', true],
                                      ['on demand', '&on-demand', false]]) {
  it(`a context lost ${when} comes back three times, with text edited meanwhile`, async (t) => {
    const tab = await openProbe(t, `backend=gpu${query}`);
    const undisturbed = await openProbe(t, 'backend=gpu');
    for (let round = 0; round < 3; round++) {
      await tab.run(2);
      await lose(tab, inPaint);
      await tab.press('m', 'e');
      await undisturbed.press('m', 'e');
      await restore(tab);
      await tab.run();
      assertSame(await tab.picture(), await undisturbed.picture());
    }
    await tab.run(2);
    await lose(tab, false); // Once more, with no turn in between to notice it.
    await restore(tab);
    await tab.run();
    assertSame(await tab.picture(), await undisturbed.picture());
  });
}
