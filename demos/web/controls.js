// The buttons beside a program, which work through Module.settings, and the focus that gives the
// program its keys. A button names its key, and has a value, a list of values, or is a switch.
'use strict';

var controls = (() => {
  const KEPT_IN_ADDRESS = ['backend', 'filter', 'render-scale', 'resolution', 'show-dirty'];
  const NOTICE_MS = 6000;
  const picture = document.getElementById('diptych');
  const panel = document.getElementById('controls');
  const notice = document.getElementById('notice');
  const buttons = [...document.querySelectorAll('button[data-key]')];
  const buttonFor = (key) => panel.querySelector(`[data-key=${key}]`);
  const asked = new Map(); // So that a second tap within one frame goes on from the first.
  let noticeTimer;

  function say(text) {
    notice.textContent = text;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => { notice.textContent = ''; }, NOTICE_MS);
  }

  async function press({value, dataset: {key, values = 'off on'}}) {
    const choices = values.split(' ');
    const current = asked.get(key) ?? Module.settings.get(key);
    asked.set(key, value || choices[(choices.indexOf(current) + 1) % choices.length]);
    await Module.settings.set(key, asked.get(key)).catch((error) => say(error.message));
    asked.delete(key);
  }

  // A reload or a shared link then starts as this page is now.
  function keepInAddress(changes) {
    const address = new URL(location);
    for (const key of KEPT_IN_ADDRESS) if (key in changes) address.searchParams.set(key, changes[key]);
    if (address.href !== location.href) history.replaceState(null, '', address);
  }

  function show(changes) {
    const {get} = Module.settings;
    for (const button of buttons.filter((each) => panel.contains(each))) {
      const value = get(button.dataset.key);
      if (button.dataset.values) button.querySelector('span').textContent = value;
      else button.setAttribute('aria-pressed', value === (button.value || 'on'));
    }
    // The filter shows only on a stretched picture, and one of these two decides whether it is.
    const hasScale = document.body.dataset.flags.includes('--render-scale');
    buttonFor('render-scale').hidden = !hasScale;
    buttonFor('resolution').hidden = hasScale;
    if (!panel.disabled) keepInAddress(changes);
    panel.disabled = false;
    const hidesDirty = get('show-dirty') === 'on' && get('backend') === 'gpu';
    if (hidesDirty && (changes['show-dirty'] || changes.backend))
      say('WebGL 2 redraws everything. Choose Canvas 2D to see the dirty rectangles.');
  }

  function giveKeys() {
    if (!picture.contains(document.activeElement)) picture.focus({preventScroll: true});
  }

  for (const button of buttons) {
    button.addEventListener('click', () => press(button));
    // The picture keeps the focus, and with it any key that is held.
    button.addEventListener('mousedown', (event) => event.preventDefault());
  }
  buttonFor('fullscreen').hidden = !document.fullscreenEnabled;
  // Whoever came by Tab, or has selected some text, keeps the focus.
  addEventListener('click', (event) => {
    if (event.detail > 0 && getSelection().isCollapsed) giveKeys();
  });
  addEventListener('pageshow', giveKeys); // Back would leave it on the link that led away.

  return {show, say, disable: () => { panel.disabled = true; }};
})();
