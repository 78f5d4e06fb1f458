// What the browser build does its own way: documents, compression, text libraries and kernels.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {it} = require('node:test');
const {GL_LEVELS, assertSame, crop, nativePicture, openProbe, openProgram} = require('./harness');

for (const [suite, {leftOut = ''}] of Object.entries({
  pinned_frame: {},
  pinned_shader: {},
  scenes: {},
  kernels_agree: {},
  crowds: {},
  aseprite_tags: {},
  atlas_files: {},
  atlas_formats: {},
  font_files: {},
  map_data: {leftOut: 'an_absent_attribute_is_not_sought_among_all_the_chunks'}, // It is timed.
  map_faults: {},
  decode: {leftOut: 'an_oversized_file_is_refused_unread'}, // Its file would be in memory.
  map_pictures: {},
  svg_features: {},
  svg_files: {},
})) {
  it(`the native suite ${suite} passes`, async (t) => {
    const tab = await openProgram(t, 'web-suites', '', {args: [suite, leftOut]});
    await tab.until(() => spy.lines.includes('finished') || spy.hasCrashed);
    const lines = await tab.lines();
    const failed = lines.filter((line) => line.startsWith('failed'));
    assert.deepEqual(failed, []);
    assert.ok(lines.some((line) => line.startsWith('passed')));
  });
}

it('a map in either syntax, an atlas and a bitmap font look as they do natively', async (t) => {
  const args = ['--text= ']; // Outline text is not exact on WebGL.
  const picture = await (await openProbe(t, 'backend=bitmap', {args})).picture();
  assertSame(picture, nativePicture('tests/web-probe', args));
  assertSame(crop(picture, 16, 16, 64, 32), crop(picture, 96, 16, 64, 32));
  assertSame(await (await openProbe(t, 'backend=gpu', {args})).picture(), picture);
});

// Returns where cmake/Fonts.cmake found a font for the native build.
function findFont(name) {
  const cache = fs.readFileSync(path.join(__dirname, '../../build/CMakeCache.txt'), 'utf8');
  return cache.match(new RegExp(`^DIPTYCH_FONT_${name}:FILEPATH=(.*)$`, 'm'))[1];
}

// The samples in other scripts fit one line, since the browser breaks lines by a simpler rule.
for (const [what, [text, font]] of Object.entries({
  'kerned and wrapped': ['AVATAR To Wave, in office lines that wrap'],
  'joined and ordered': ['שלום (12) سلام عليكم abc'],
  'set in a variable font': ['To Wave -> 48.2 fjörd', 'INTER'],
  'set in Arabic': ['السَّلامُ عليكم ورحمة الله ١٢٣', 'ARABIC'],
  'set in Hindi': ['हिन्दी क्षत्रिय किताब द्वार कार्य', 'DEVANAGARI'],
  'set in Thai': ['น้ำใจ ผู้ใหญ่ ที่นี่ ป่าไม้ กตัญญู', 'THAI'],
  'set in CJK': ['灯塔整夜发光。ひかり', 'CJK'],
  'set in emoji': ['😀👍🏽👩\u200d👩\u200d👧🇫🇷1\ufe0f\u20e3❤\ufe0f', 'EMOJI'],
})) {
  it(`outline text is ${what} as it is natively, and alike on both paths`, async (t) => {
    const args = (file) => [`--text=${text}`, ...(font ? [`--font=${file}`] : [])];
    const file = font && findFont(font);
    const files = font ? {'/font': {base64: fs.readFileSync(file, 'base64')}} : {};
    const label = (picture) => crop(picture, 10, 108, 300, 60);
    const draw = async (query) =>
      label(await (await openProbe(t, query, {args: args('/font'), files})).picture());
    const bitmap = await draw('backend=bitmap');
    assertSame(bitmap, label(nativePicture('tests/web-probe', args(file))));
    assertSame(await draw('backend=gpu'), bitmap, GL_LEVELS);
  });
}

const map = (content) => `<map width="1" height="1" tilewidth="1" tileheight="1">${content}</map>`;
const packed = (compression, data) =>
  map(`<layer><data encoding="base64" compression="${compression}">${data}</data></layer>`);

for (const [what, text, message] of [
  ['corrupt zstd', packed('zstd', 'AQAAAA=='), /compressed data is corrupt/],
  ['a cut gzip header', packed('gzip', 'H4sIHAAAAAAAA///'), /compressed data is corrupt/],
  ['corrupt zlib', packed('zlib', 'AQAAAA=='), /compressed data is corrupt/],
  ['too much data', packed('zlib', 'eJxjYKAMAAAAQAAB'), /more than 1 cells/],
  ['bad XML', '<map>\n<layer></map>', /^\/bad: this is not valid XML .*line 2/],
  ['a bad value', map('<!-- <a>\n-->\n<layer opacity="x"/>'), /^\/bad:3: opacity is "x"/],
  ['an entity', '<!DOCTYPE map [<!ENTITY a "b">]><map/>', /entities are not supported/],
  ['a default', '<!DOCTYPE map [<!ATTLIST a b CDATA "c">]><map/>', /default attributes are not/],
  ['deep XML', map('<a>'.repeat(200) + '</a>'.repeat(200)), /nested too deeply/],
  ['bad JSON', '{"width": 1,}', /^\/bad: this is not valid JSON/],
  ['deep JSON', `{"a": ${'['.repeat(5000)}${']'.repeat(5000)}}`, /nested too deeply/],
  ['neither syntax', 'hello', /neither XML nor a JSON object/],
  ['bytes that are not UTF-8', [60, 109, 233, 47, 62], /not XML in UTF-8/],
]) {
  it(`a map with ${what} is refused by name`, async (t) => {
    const options = {args: ['--map=/bad'], files: {'/bad': text}};
    const tab = await openProbe(t, 'backend=bitmap', options);
    assert.match((await tab.lines()).join('\n').replace('diptych: error: ', ''), message);
    assert.equal((await tab.spy()).status, 1);
  });
}
