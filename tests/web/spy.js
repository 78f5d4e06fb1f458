// Runs in the page before anything else. It counts what the program asks of the browser, and hands
// out animation frames as the test allows, each 1/60 s after the last however slow the machine is.
'use strict';

window.spy = (() => {
  const spy = {requests: 0, mostWaiting: 0, frames: 0, now: 0, calls: {}, rects: [], lines: [],
               waits: []};
  const request = requestAnimationFrame.bind(window);
  const waiting = [];

  performance.now = () => spy.now;
  window.requestAnimationFrame = (callback) => {
    spy.mostWaiting = Math.max(spy.mostWaiting, waiting.push(callback));
    return ++spy.requests;
  };
  spy.isRunning = () => waiting.length > 0;
  const giveFrame = () => {
    spy.now += 1000 / 60;
    spy.frames++;
    waiting.splice(0).forEach((callback) => callback(spy.now));
  };
  // These frames do not wait for the display, which shows only the last.
  spy.hurry = (count) => {
    for (; count > 0 && spy.isRunning(); count--) giveFrame();
  };
  spy.run = async (count) => {
    for (; count > 0 && spy.isRunning(); count--) {
      await new Promise((resolve, reject) => request(() => {
        try {
          resolve(giveFrame());
        } catch (error) {
          reject(error);
        }
      }));
    }
  };

  const watch = (type, names) => names.forEach((name) => {
    const original = type.prototype[name];
    spy.calls[name] = 0;
    type.prototype[name] = function (...args) {
      spy.calls[name]++;
      if (name === 'putImageData') spy.rects.push(args.slice(3));
      if (name === 'drawArraysInstanced' && spy.duringDraw) spy.duringDraw();
      return original.apply(this, args);
    };
  });
  watch(WebGL2RenderingContext, ['readPixels', 'getBufferSubData', 'drawArrays',
                                 'drawArraysInstanced', 'texSubImage2D']);
  watch(CanvasRenderingContext2D, ['putImageData', 'getImageData', 'drawImage']);
  watch(HTMLCanvasElement, ['toDataURL', 'toBlob']);

  // Any WebGL call that gives an answer may wait for the GPU's process, except for these two.
  const webgl = WebGL2RenderingContext.prototype;
  const isLocal = (name, what) => name === 'isContextLost' ||
                                  (name === 'getParameter' && what === webgl.FRAMEBUFFER_BINDING);
  for (const name of Object.keys(webgl)) {
    if (!/^(get|is|check|readPixels|finish|clientWait)/.test(name)) continue;
    const original = webgl[name];
    webgl[name] = function (...args) {
      if (!isLocal(name, args[0])) spy.waits.push(name);
      return original.apply(this, args);
    };
  }

  const print = (line) => spy.lines.push(line);
  window.Module = {print, printErr: print, preRun: [], onExit: (status) => { spy.status = status; }};
  addEventListener('error', () => { spy.hasCrashed = true; });
  addEventListener('unhandledrejection', () => { spy.hasCrashed = true; });
  return spy;
})();
