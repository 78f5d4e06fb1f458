// A container's text input and clipboard, as page_input.h declares them.
//
// Input methods, dead keys and a phone's keyboard serve only an editable element. While text input
// is on, an unseen field at the caret therefore has the focus in the container's place. It is
// emptied each time that something has been typed.
mergeInto(LibraryManager.library, {
  $DipText__deps: ['$DipInput'],
  $DipText: {
    LONGEST_TEXT: 7, // In code points, so that it fits dip_event's `text`.
    PASTE_WAIT_MS: 500,

    pushComposition: function (container, event, text, caret) {
      DipInput.push(container, event, {
        'type': 'composition', 'data': text, 'caret': lengthBytesUTF8(text.slice(0, caret))});
    },

    commit: function (container, event) {
      const characters = [...container.field.value];
      container.field.value = '';
      while (characters.length > 0) {
        const text = characters.splice(0, DipText.LONGEST_TEXT).join('');
        DipInput.push(container, event, {'type': 'text', 'key': text});
      }
    },

    // A phone's keyboard edits the field without pressing keys.
    edit: function (container, event) {
      if (event.inputType.startsWith('history')) event.preventDefault();
      if (event.inputType !== 'deleteContentBackward' || container.isComposing) return;
      for (const type of ['keydown', 'keyup'])
        DipInput.push(container, event, {'type': type, 'code': 'Backspace', 'key': 'Backspace'});
    },

    addField: function (container) {
      const element = container.element;
      const field = container.field = element.appendChild(document.createElement('input'));
      for (const help of ['autocomplete', 'autocorrect', 'autocapitalize'])
        field.setAttribute(help, 'off');
      field.spellcheck = false;
      field.setAttribute('aria-label', element.getAttribute('aria-label') || document.title);
      // iOS zooms in on a field whose letters are smaller than 16 pixels.
      field.style.cssText = 'all: initial; position: absolute; width: 1px; font-size: 16px; ' +
                            'opacity: 0; pointer-events: none';
      field.addEventListener('beforeinput', (event) => DipText.edit(container, event));
      field.addEventListener('compositionstart', () => { container.isComposing = true; });
      field.addEventListener('input', (event) => {
        if (container.field !== field) return;
        if (!container.isComposing) DipText.commit(container, event);
        else DipText.pushComposition(container, event, field.value, field.selectionStart);
      });
      field.addEventListener('compositionend', (event) => {
        container.isComposing = false;
        if (container.field !== field) return;
        DipText.pushComposition(container, event, '', 0);
        DipText.commit(container, event);
      });
      // Tab stops at the field in the container's place.
      container.tabIndex = element.tabIndex;
      field.tabIndex = element.tabIndex;
      element.tabIndex = -1;
    },

    removeField: function (container) {
      const element = container.element, field = container.field;
      if (!field) return;
      element.tabIndex = container.tabIndex;
      container.field = null;
      container.isComposing = false;
      if (document.activeElement === field) element.focus({preventScroll: true});
      field.remove();
    },

    // The answer goes before the keys that were typed after the request's cause.
    answer: function (container, text) {
      container.queue.unshift(
        {event: {}, extra: {'type': 'clipboard', 'data': text.replace(/\r\n/g, '\n')}});
    },

    // This is what makes a browser ask its user for permission.
    read: async function (container) {
      let text = '';
      try {
        text = await navigator.clipboard.readText();
      } catch (refusal) {
        console.warn(`dip_request_clipboard: ${refusal}`);
      }
      DipText.answer(container, text);
    },
  },

  dip_container_set_text_input__deps: ['$DipText'],
  dip_container_set_text_input: function (number, area) {
    const container = DipPage.objects[number];
    container.isTextOff = !area;
    if (!area) return DipText.removeField(container);
    if (!container.field) DipText.addField(container);
    const element = container.element, field = container.field;
    const [x, y, , height] = HEAP32.subarray(area / 4, area / 4 + 4);
    // Outside the container, the field would lengthen the page and scroll it.
    const clamp = (value, most) => `${Math.max(Math.min(value, most), 0)}px`;
    field.style.left = clamp(x, element.clientWidth - 1);
    field.style.top = clamp(y, element.clientHeight - height);
    field.style.height = clamp(height, element.clientHeight);
    if (document.activeElement === element) DipInput.focus(container);
  },

  dip_container_set_clipboard: function (number, pointer) {
    const text = UTF8ToString(pointer);
    DipPage.objects[number].paste = {text};
    (async () => navigator.clipboard.writeText(text))().catch(
      (refusal) => console.warn(`dip_set_clipboard: ${refusal}`));
  },

  // A paste shortcut brings the text with no need for permission, though perhaps after its key.
  dip_container_request_clipboard__deps: ['$DipText'],
  dip_container_request_clipboard: function (number) {
    const container = DipPage.objects[number];
    const paste = container.paste;
    if (!paste) return void DipText.read(container);
    if (paste.text !== undefined) return DipText.answer(container, paste.text);
    const timer = setTimeout(() => DipText.read(container), DipText.PASTE_WAIT_MS);
    paste.waiters.push(() => {
      clearTimeout(timer);
      DipText.answer(container, paste.text);
    });
  },
});
