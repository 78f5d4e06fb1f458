// Downloads and starts a page's program, and shows its counters, its errors and its end. Messages
// can quote the address, so they are only ever set as text.
'use strict';

var Module = (() => {
  const PROGRAM = 'diptych-site';
  const STALL_MS = 30000;
  const STATUS_USAGE = 2;
  const message = document.getElementById('message');
  const [heading, cause, link] = message.children;
  let hasEnded = !link.hidden; // controls.js did not arrive.
  let lastError = '';
  let bytesReceived = 0;

  // Only the first end is shown, since any other follows from it.
  function end(title, text, label, address) {
    if (hasEnded) return;
    hasEnded = true;
    controls.disable();
    controls.say('');
    heading.textContent = title;
    cause.textContent = text;
    link.textContent = label;
    link.href = address;
    message.hidden = link.hidden = false;
  }

  function fail(text) {
    const needsSimd = /CompileError/.test(text) ? ' Diptych needs WebAssembly SIMD.' : '';
    if (/gpu backend/.test(text)) end('It cannot run', text, 'Run it on Canvas 2D', '?backend=bitmap');
    else end('It cannot run', text + needsSimd, 'Try again with the usual settings', '?backend=auto');
  }

  function onExit(status) {
    document.body.dataset.exit = status;
    // A run of so many frames leaves its last picture in view.
    if (status === 0 && Module.settings.get('frames') !== 'auto') controls.disable();
    else if (status === 0) end('It has ended', '', 'Start again', '');
    else if (status === STATUS_USAGE)
      end('The address has a bad setting', lastError, 'Run it without these settings', '?backend=auto');
    else fail(lastError || `The program failed, with status ${status}.`);
  }

  // Emscripten would fetch these files itself, but tells a page neither of progress nor of a stall.
  async function download(name) {
    const stall = new AbortController();
    let timer;
    const awaitMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
    };
    try {
      awaitMore();
      const response = await fetch(name, {signal: stall.signal});
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      // Some servers answer for a missing file with a page of their own.
      if (response.headers.get('Content-Type')?.startsWith('text/html'))
        throw new Error('the server sent a web page instead');
      const reader = response.body.getReader();
      const parts = [];
      for (let part; !(part = await reader.read()).done; awaitMore()) {
        parts.push(part.value);
        bytesReceived += part.value.length;
        if (!hasEnded) cause.textContent = `${Math.round(bytesReceived / 1000)} kB so far`;
      }
      return new Blob(parts);
    } catch (error) {
      const reason = stall.signal.aborted ? `nothing came for ${STALL_MS / 1000} s` : error.message;
      end('The download failed', `The file ${name} did not arrive: ${reason}.`, 'Try again', '');
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async function start() {
    heading.textContent = 'Loading';
    const [script, wasm, data] =
      await Promise.all(['js', 'wasm', 'data'].map((type) => download(`${PROGRAM}.${type}`)));
    const assets = await data.arrayBuffer();
    Module.getPreloadedPackage = () => assets;
    Module.wasmBinary = await wasm.arrayBuffer();
    const src = URL.createObjectURL(new Blob([script], {type: 'text/javascript'}));
    document.body.append(Object.assign(document.createElement('script'), {src}));
  }

  // A demo has its counters in its title, after its name and its settings.
  new MutationObserver(() => {
    document.getElementById('status').textContent = document.title.split(' | ').slice(2).join(' · ');
  }).observe(document.querySelector('title'), {childList: true});
  addEventListener('error', (event) => fail(event.message));
  if (!hasEnded) start().catch((error) => fail(error.message));

  return {
    thisProgram: document.body.dataset.program,
    arguments: document.body.dataset.flags.split(' ').filter(Boolean),
    onRuntimeInitialized: () => { message.hidden = !hasEnded; },
    onSettings: (changes) => hasEnded || controls.show(changes),
    onError: (text) => controls.say(lastError = text),
    onAbort: (reason) => fail(String(reason)),
    onExit,
  };
})();
