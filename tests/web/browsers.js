// Starts the browser that this process tests. Playwright drives Chromium through its DevTools
// protocol, and Firefox through WebDriver BiDi.
'use strict';

const {execFileSync, spawn} = require('node:child_process');
const {once} = require('node:events');
const {chromium, firefox} = require('playwright-core');

const BROWSER = process.env.DIPTYCH_BROWSER;
const PATIENCE_MS = 300000; // Only so that a hang ends.
const CHROMIUM_FLAGS = ['--disable-background-networking', '--disable-component-update',
                        '--disable-sync', '--disable-quic', '--no-first-run',
                        '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

const browsers = new Map();
let display;

const find = (program) => execFileSync('sh', ['-c', `command -v ${program}`]).toString().trim();

// The headless shell has no user interface to build for each page, which halves a test's cost.
function launchChromium(lacksWebGl) {
  const args = lacksWebGl ? [...CHROMIUM_FLAGS, '--disable-3d-apis'] : CHROMIUM_FLAGS;
  const executablePath = find('chromium-headless-shell');
  return chromium.launch({executablePath, args, timeout: PATIENCE_MS});
}

async function startDisplay() {
  const server = spawn(find('Xvfb'), ['-displayfd', '1', '-nolisten', 'tcp', '-noreset'],
                       {stdio: ['ignore', 'pipe', 'ignore']});
  process.on('exit', () => server.kill());
  const [number] = await once(server.stdout, 'data');
  return {server, name: `:${Number(number)}`};
}

// Even a headless Firefox gets its GL from an X server.
async function launchFirefox(lacksWebGl) {
  display ??= await startDisplay();
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: find('firefox-esr'),
    env: {...process.env, DISPLAY: display.name, WAYLAND_DISPLAY: undefined, LP_NUM_THREADS: '0'},
    firefoxUserPrefs: {'webgl.force-enabled': !lacksWebGl, 'webgl.disabled': lacksWebGl},
    timeout: PATIENCE_MS,
  });
}

async function browserFor(lacksWebGl = false) {
  const launch = {chromium: launchChromium, firefox: launchFirefox}[BROWSER];
  if (!browsers.has(lacksWebGl)) browsers.set(lacksWebGl, await launch(lacksWebGl));
  return browsers.get(lacksWebGl);
}

async function closeBrowsers() {
  for (const browser of browsers.values()) await browser.close();
  display?.server.kill();
}

// The options of a test that Firefox cannot run.
function chromiumOnly(reason) {
  return {skip: BROWSER !== 'chromium' && reason};
}

module.exports = {PATIENCE_MS, browserFor, closeBrowsers, chromiumOnly};
