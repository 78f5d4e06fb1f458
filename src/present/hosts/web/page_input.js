// A container's queue of DOM events, as page_input.h declares it.
mergeInto(LibraryManager.library, {
  $DipInput__deps: ['$DipPage'],
  $DipInput: {
    LONGEST_QUEUE: 4096, // For a program that never polls.
    BUTTON_BITS: [1, 4, 2, 8, 16], // The bit of `buttons` for each value of an event's `button`.
    INPUT_METHOD_KEY_CODE: 229, // The `keyCode` of a key that an input method has taken.
    MODIFIER_KEYS: ['Shift', 'Control', 'Alt', 'AltGraph', 'Meta'],

    push: function (container, event, extra = {}) {
      const entry = {event, extra, paste: container.latestPaste};
      if (container.queue.push(entry) > DipInput.LONGEST_QUEUE) container.queue.shift();
    },

    // The page may lay controls of its own over the canvas, and what they get is theirs.
    owns: function (container, target) {
      return !!target && [container.element, container.canvas, container.field].includes(target);
    },

    focus: function (container) {
      (container.field || container.element).focus({preventScroll: true});
    },

    // A phone shows its keyboard only for a focus that is given during a tap.
    showKeyboard: function (container, event) {
      if (container.field && event.pointerType === 'touch') {
        container.element.focus({preventScroll: true});
        DipInput.focus(container);
      }
    },

    // The focus passing between the container and its text field is no news to the program.
    followFocus: function (container, event) {
      if (DipInput.owns(container, event.relatedTarget)) return;
      if (event.type === 'focusout') DipInput.releaseAll(container, event);
      DipInput.push(container, event);
      if (event.type === 'focusin') DipInput.focus(container);
    },

    // The browser follows a paste shortcut with the clipboard's text. That text goes with the
    // shortcut's key event, and is good until the next press or change of focus.
    expectPaste: function (container, event) {
      const isV = /^v$/i.test(event.key) || (event.code === 'KeyV' && !/^[ -~]$/.test(event.key));
      const isPaste = event.ctrlKey || event.metaKey ? isV
                                                     : event.shiftKey && event.key === 'Insert';
      container.latestPaste = isPaste ? {waiters: []} : null;
    },

    // Any other paste, as from a phone's keyboard, is typed into the text field.
    receivePaste: function (container, event) {
      const paste = container.latestPaste;
      if (!paste || paste.text !== undefined) return;
      event.preventDefault();
      paste.text = event.clipboardData.getData('text/plain');
      paste.waiters.forEach((answer) => answer());
    },

    read: function (number, field) {
      const {event, extra} = DipPage.objects[number].current;
      const name = UTF8ToString(field);
      return name in extra ? extra[name] : event[name];
    },

    locate: function (container, event) {
      const box = (container.canvas || container.element).getBoundingClientRect();
      return {
        'x': (event.clientX - box.left) / box.width || 0,
        'y': (event.clientY - box.top) / box.height || 0,
      };
    },

    // Releases those of a pointer's held buttons that are in `mask`, where the pointer last was.
    lift: function (container, pointer, mask) {
      DipInput.BUTTON_BITS.forEach((bit, button) => {
        if (!(pointer.held & mask & bit)) return;
        pointer.held &= ~bit;
        DipInput.push(container, pointer.event, Object.assign(
          {'type': 'pointerup', 'button': button, 'buttons': pointer.held}, pointer.place));
      });
    },

    // A release can go to another window, a menu or a dialog. Each event therefore first releases
    // what it shows to be up, and a release that has no press becomes a move.
    point: function (container, event) {
      const place = DipInput.locate(container, event);
      const pointer = container.pointers.get(event.pointerId) || {held: 0};
      const isCancel = event.type === 'pointercancel';
      const named = isCancel ? 0 : DipInput.BUTTON_BITS[event.button] || 0;
      const isPress = event.type === 'pointerdown' || (event.buttons & named) !== 0;
      const missed = (~event.buttons & ~named) | (isPress ? named : 0);
      DipInput.lift(container, pointer, isCancel ? pointer.held : missed);

      const changes = isPress || (pointer.held & named) !== 0;
      pointer.held = isPress ? pointer.held | named : pointer.held & ~named;
      if (pointer.held)
        container.pointers.set(event.pointerId, Object.assign(pointer, {event, place}));
      else container.pointers.delete(event.pointerId);
      if (isCancel) return;
      DipInput.push(container, event, Object.assign(
        {'button': changes ? event.button : -1, 'buttons': pointer.held}, place));
    },

    // The DOM tells only what a key types now. What it typed with no modifier is remembered, and a
    // key comes up under the name that it went down with.
    press: function (container, event) {
      if (event.isComposing || event.keyCode === DipInput.INPUT_METHOD_KEY_CODE) return;
      const isAltGraph = event.getModifierState('AltGraph');
      const isLetter = event.key.toLowerCase() !== event.key.toUpperCase();
      const isCharacter = [...event.key].length === 1;
      if (isCharacter && !event.altKey && !isAltGraph && (isLetter || !event.shiftKey))
        container.unshifted[event.code] = event.key.toLowerCase().codePointAt(0);
      if (!event.repeat) DipInput.release(container, event, event.code); // Its release never came.
      const repeat = event.code in container.held;
      const identity = container.held[event.code] ||
        {'code': event.code, 'key': event.key, 'character': container.unshifted[event.code]};
      container.held[event.code] = identity;
      DipInput.push(container, event, Object.assign({'repeat': repeat}, identity));

      const isShortcut = (event.ctrlKey || event.metaKey) && !isAltGraph;
      const isInField = event.target === container.field;
      if (isCharacter && isInField) return; // The field's own event has the text.
      if (isCharacter && !isShortcut && !container.isTextOff)
        DipInput.push(container, event, {'type': 'text'});
      if (isInField && event.key === 'Enter') event.preventDefault(); // It would submit a form.
      // Tab and the browser's shortcuts keep their meanings, so that nobody is trapped.
      const isOurs = isCharacter || /^(Arrow.*|Page.*|Home|End|Backspace|F11)$/.test(event.key);
      if (isOurs && !isShortcut && !event.altKey) event.preventDefault();
    },

    release: function (container, event, code) {
      if (!(code in container.held)) return;
      DipInput.push(container, event,
                    Object.assign({'type': 'keyup', 'repeat': false}, container.held[code]));
      delete container.held[code];
    },

    // While Cmd is down, browsers on macOS report no release but a modifier's. The other keys
    // therefore come up with Cmd. If the system took Cmd's own release, the next event shows that.
    followCommandKey: function (container, event) {
      const codes = Object.keys(container.held);
      const isCommand = (code) => container.held[code]['key'] === 'Meta';
      const isReleased = event.type === 'keyup' && event.key === 'Meta';
      const wasMissed = event.key !== 'Meta' && !event.metaKey && codes.some(isCommand);
      if (!isReleased && !wasMissed) return;
      const others =
        codes.filter((code) => !DipInput.MODIFIER_KEYS.includes(container.held[code]['key']));
      for (const code of wasMissed ? others.concat(codes.filter(isCommand)) : others)
        DipInput.release(container, event, code);
    },

    // A finger stays down, since the browser always tells when it lifts.
    releaseAll: function (container, event) {
      for (const code of Object.keys(container.held)) DipInput.release(container, event, code);
      for (const pointer of container.pointers.values())
        if (pointer.event.pointerType !== 'touch') DipInput.lift(container, pointer, pointer.held);
    },

    listen: function (container) {
      Object.assign(container, {queue: [], held: {}, unshifted: {}, pointers: new Map()});
      const options = {signal: container.listening.signal, passive: false};
      const on = (types, handle) => types.split(' ').forEach((type) =>
        container.element.addEventListener(type, (event) => {
          if (DipInput.owns(container, event.target)) handle(event);
        }, options));

      on('keydown pointerdown focusout', (event) => DipInput.expectPaste(container, event));
      on('keydown keyup pointerdown pointermove', (e) => DipInput.followCommandKey(container, e));
      on('pointerdown pointermove pointerup pointercancel', (e) => DipInput.point(container, e));
      on('wheel', (event) => DipInput.push(container, event, DipInput.locate(container, event)));
      on('pointerdown', (event) => {
        DipInput.focus(container);
        if (event.isTrusted) container.element.setPointerCapture(event.pointerId);
      });
      on('pointerup', (event) => DipInput.showKeyboard(container, event));
      on('pointerout', (event) => {
        if (event.pointerType !== 'touch' && !DipInput.owns(container, event.relatedTarget))
          DipInput.push(container, event);
      });
      // These would scroll, show a menu, select text, or go back in the history.
      on('wheel contextmenu mousedown mouseup', (event) => event.preventDefault());
      on('keydown', (event) => DipInput.press(container, event));
      on('keyup', (event) => DipInput.release(container, event, event.code));
      on('pointerup keydown', () => DipPage.followFullscreen(container));
      on('focusin focusout', (event) => DipInput.followFocus(container, event));
      document.addEventListener('paste', (e) => DipInput.receivePaste(container, e), options);
      // The user can leave fullscreen without the program, as with Escape.
      document.addEventListener('fullscreenchange', () => {
        if (document.fullscreenElement !== container.element && !container.awaitsFullscreen)
          container.wantsFullscreen = false;
      }, options);
      document.addEventListener('visibilitychange', () => { container.wasHidden = true; }, options);
    },
  },

  dip_container_next_event: function (number) {
    const container = DipPage.objects[number];
    const entry = container.current = container.queue.shift();
    if (entry && /^(keydown|pointerdown|focusout)$/.test(entry.event.type))
      container.paste = entry.paste;
    return !!entry;
  },

  dip_container_has_event: function (number) {
    return DipPage.objects[number].queue.length > 0;
  },

  dip_container_event_number__deps: ['$DipInput'],
  dip_container_event_number: function (number, field) {
    return Number(DipInput.read(number, field)) || 0;
  },

  dip_container_event_text__deps: ['$DipInput'],
  dip_container_event_text: function (number, field, text, capacity) {
    const value = DipInput.read(number, field) || '';
    stringToUTF8(value, text, capacity);
    return lengthBytesUTF8(value);
  },

  dip_container_has_focus__deps: ['$DipInput'],
  dip_container_has_focus: function (number) {
    return document.hasFocus() && DipInput.owns(DipPage.objects[number], document.activeElement);
  },

  dip_container_is_fullscreen: function (number) {
    return document.fullscreenElement === DipPage.objects[number].element;
  },

  dip_container_was_hidden: function (number) {
    const container = DipPage.objects[number];
    const wasHidden = !!container.wasHidden;
    container.wasHidden = false;
    return wasHidden;
  },
});
