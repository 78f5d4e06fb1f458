// Shows what a demo says: its title, which has the counters, and its log. Messages can quote the
// address, so they are only ever set as text.
'use strict';

var Module = (() => {
  const status = document.getElementById('status');
  const log = document.getElementById('log');
  const print = (line) => {
    log.append(`${line}\n`);
    log.scrollTop = log.scrollHeight;
  };
  const titles = new MutationObserver(() => {
    status.textContent = document.title.replaceAll(' | ', '  ·  ');
  });
  const end = (text) => {
    titles.disconnect();
    status.textContent = `${text} Reload the page to start again.`;
  };
  titles.observe(document.querySelector('title'), {childList: true});

  return {
    thisProgram: document.currentScript.dataset.program,
    print,
    printErr: print,
    onRuntimeInitialized: () => { status.textContent = 'Running'; },
    onAbort: () => end('It could not run in this browser.'),
    onExit: (code) => {
      document.body.dataset.exit = code;
      end(code === 0 ? 'Ended.' : `Failed, with status ${code}.`);
    },
  };
})();
