// Module.settings and the page's callbacks, as settings.h declares them.
mergeInto(LibraryManager.library, {
  $DipSettings__postset: "Module['settings'] = {'get': DipSettings.get, 'set': DipSettings.set};",
  $DipSettings: {
    values: {},
    changes: {},
    requests: [],
    isClosed: false,

    get: function (key) {
      const name = String(key).toLowerCase().replace(/_/g, '-');
      return Object.keys(DipSettings.values).includes(name) ? DipSettings.values[name] : undefined;
    },

    set: function (key, value) {
      return new Promise((resolve, reject) => {
        DipSettings.requests.push({key: String(key), value: String(value), resolve, reject});
        if (DipSettings.isClosed) DipSettings.close();
      });
    },

    close: function () {
      DipSettings.isClosed = true;
      for (const request of DipSettings.requests.splice(0))
        request.reject(new Error('the program has ended'));
    },

    // The page's code runs once the turn is over, so that a fault in it cannot unwind the loop.
    call: function (name, argument) {
      queueMicrotask(() => Module[name] && Module[name](argument));
    },
  },

  dip_page_next_request__deps: ['$DipSettings'],
  dip_page_next_request: function (key, value, capacity) {
    const request = DipSettings.requests[0];
    if (!request) return false;
    stringToUTF8(request.key, key, capacity);
    stringToUTF8(request.value, value, capacity);
    return true;
  },

  dip_page_answer: function (refusal) {
    const {key, resolve, reject} = DipSettings.requests.shift();
    if (refusal) reject(new Error(UTF8ToString(refusal)));
    else resolve(DipSettings.get(key));
  },

  dip_page_note: function (key, value) {
    const [name, text] = [UTF8ToString(key), UTF8ToString(value)];
    if (DipSettings.values[name] !== text)
      DipSettings.values[name] = DipSettings.changes[name] = text;
  },

  dip_page_announce: function () {
    if (Object.keys(DipSettings.changes).length > 0)
      DipSettings.call('onSettings', DipSettings.changes);
    DipSettings.changes = {};
  },

  dip_page_error: function (message) {
    DipSettings.call('onError', UTF8ToString(message));
  },

  dip_page_refuse_requests: function () {
    DipSettings.close();
  },
});
