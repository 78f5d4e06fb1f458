// The browser's gamepads, as page_input.h declares them.
mergeInto(LibraryManager.library, {
  $DipGamepads: {
    reading: [],
    devices: [], // The index and the name of each gamepad that has been seen.

    button: function (index, button) {
      return DipGamepads.reading[index].buttons[button] || {};
    },
  },

  // A page has no gamepads if it is not secure, or if its frame is forbidden them.
  dip_page_read_gamepads__deps: ['$DipGamepads'],
  dip_page_read_gamepads: function () {
    try {
      DipGamepads.reading = [...navigator.getGamepads()].filter(
        (gamepad) => gamepad && gamepad.connected && gamepad.mapping === 'standard');
    } catch (refusal) {
      DipGamepads.reading = [];
    }
    return DipGamepads.reading.length;
  },

  // The browser gives a gamepad's index to the next one, perhaps between two readings.
  dip_page_gamepad_device: function (index) {
    const gamepad = DipGamepads.reading[index];
    const identity = `${gamepad.index} ${gamepad.id}`;
    if (!DipGamepads.devices.includes(identity)) DipGamepads.devices.push(identity);
    return DipGamepads.devices.indexOf(identity);
  },

  dip_page_gamepad_name: function (index, name, capacity) {
    stringToUTF8(DipGamepads.reading[index].id, name, capacity);
  },

  dip_page_gamepad_pressed: function (index, button) {
    return !!DipGamepads.button(index, button).pressed;
  },

  dip_page_gamepad_button: function (index, button) {
    return DipGamepads.button(index, button).value || 0;
  },

  dip_page_gamepad_axis: function (index, axis) {
    return DipGamepads.reading[index].axes[axis] || 0;
  },
});
