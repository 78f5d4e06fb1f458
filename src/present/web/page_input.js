// A stage's queue of DOM events, as page.h declares it.
mergeInto(LibraryManager.library, {
  $DipInput__deps: ['$DipPage'],
  $DipInput: {
    LONGEST_QUEUE: 4096, // For a program that never polls.

    push: function (stage, event, extra = {}) {
      if (stage.queue.push({event, extra}) > DipInput.LONGEST_QUEUE) stage.queue.shift();
    },

    read: function (number, field) {
      const {event, extra} = DipPage.objects[number].current;
      const name = UTF8ToString(field);
      return name in extra ? extra[name] : event[name];
    },

    point: function (stage, event) {
      const box = (stage.canvas || stage.element).getBoundingClientRect();
      DipInput.push(stage, event, {
        'x': (event.clientX - box.left) / box.width || 0,
        'y': (event.clientY - box.top) / box.height || 0,
      });
    },

    // The DOM tells only what a key types now. What it typed with no modifier is remembered, and a
    // key comes up under the name that it went down with.
    press: function (stage, event) {
      const isAltGraph = event.getModifierState('AltGraph');
      const isLetter = event.key.toLowerCase() !== event.key.toUpperCase();
      const isCharacter = [...event.key].length === 1;
      if (isCharacter && !event.altKey && !isAltGraph && (isLetter || !event.shiftKey))
        stage.unshifted[event.code] = event.key.toLowerCase().codePointAt(0);
      const identity = stage.held[event.code] ||
        {'code': event.code, 'key': event.key, 'character': stage.unshifted[event.code]};
      stage.held[event.code] = identity;
      DipInput.push(stage, event, identity);

      const isShortcut = (event.ctrlKey || event.metaKey) && !isAltGraph;
      if (isCharacter && !isShortcut) DipInput.push(stage, event, {'type': 'text'});
      // Tab and the browser's shortcuts keep their meanings, so that nobody is trapped.
      const isOurs = isCharacter || /^(Arrow.*|Page.*|Home|End|Backspace|F11)$/.test(event.key);
      if (isOurs && !isShortcut && !event.altKey) event.preventDefault();
    },

    release: function (stage, event, code) {
      if (!(code in stage.held)) return;
      DipInput.push(stage, event, Object.assign({'type': 'keyup'}, stage.held[code]));
      delete stage.held[code];
    },

    listen: function (stage) {
      Object.assign(stage, {queue: [], held: {}, unshifted: {}});
      const options = {signal: stage.listening.signal, passive: false};
      // The page may lay controls of its own over the canvas, and what they get is theirs.
      const on = (types, handle) => types.split(' ').forEach((type) =>
        stage.element.addEventListener(type, (event) => {
          if (event.target === stage.element || event.target === stage.canvas) handle(event);
        }, options));

      on('pointerdown pointermove pointerup pointercancel wheel', (e) => DipInput.point(stage, e));
      on('pointerdown', (event) => {
        stage.element.focus({preventScroll: true});
        if (event.isTrusted) stage.element.setPointerCapture(event.pointerId);
      });
      // These would scroll, show a menu, select text, or go back in the history.
      on('wheel contextmenu mousedown mouseup', (event) => event.preventDefault());
      on('keydown', (event) => DipInput.press(stage, event));
      on('keyup', (event) => DipInput.release(stage, event, event.code));
      on('pointerup keydown', () => DipPage.followFullscreen(stage));
      on('blur', (e) => Object.keys(stage.held).forEach((key) => DipInput.release(stage, e, key)));
      on('focus blur', (event) => DipInput.push(stage, event));
      document.addEventListener('visibilitychange', () => { stage.wasHidden = true; }, options);
    },
  },

  dip_stage_next_event: function (number) {
    const stage = DipPage.objects[number];
    stage.current = stage.queue.shift();
    return !!stage.current;
  },

  dip_stage_has_event: function (number) {
    return DipPage.objects[number].queue.length > 0;
  },

  dip_stage_event_number__deps: ['$DipInput'],
  dip_stage_event_number: function (number, field) {
    return Number(DipInput.read(number, field)) || 0;
  },

  dip_stage_event_text__deps: ['$DipInput'],
  dip_stage_event_text: function (number, field, text, capacity) {
    stringToUTF8(DipInput.read(number, field) || '', text, capacity);
  },

  dip_stage_was_hidden: function (number) {
    const stage = DipPage.objects[number];
    const wasHidden = !!stage.wasHidden;
    stage.wasHidden = false;
    return wasHidden;
  },
});
