// Containers, canvases and the address, as page.h declares them.
mergeInto(LibraryManager.library, {
  // Emscripten 4 links these only on request. In 3.1.6 they are always there, and have no entry.
  $DipPage__deps: ['$UTF8ToString', '$stringToUTF8', '$lengthBytesUTF8']
      .filter(name => name in LibraryManager.library),

  $DipPage: {
    objects: {}, // Containers and easels, by number.
    lastNumber: 0,

    add: function (object) {
      DipPage.objects[++DipPage.lastNumber] = object;
      return DipPage.lastNumber;
    },

    findElement: function () {
      let element = Module['diptych'] || document.getElementById('diptych');
      if (element) return element;
      element = document.body.appendChild(document.createElement('div'));
      element.id = 'diptych';
      element.style.cssText = 'position: fixed; inset: 0; outline: none';
      return element;
    },

    removeEnded: function (element) {
      if (element.querySelector(':scope > [data-diptych=live]'))
        element.querySelectorAll(':scope > [data-diptych=ended]').forEach((old) => old.remove());
    },

    // A browser grants it only just after a click or a key, so a refusal waits for the next one.
    followFullscreen: function (container) {
      if (!container.awaitsFullscreen || !container.element.requestFullscreen) return;
      container.awaitsFullscreen = false;
      container.element.requestFullscreen().catch(() => {
        container.awaitsFullscreen = container.wantsFullscreen;
      });
    },

    writeSize: function (pointer, width, height) {
      HEAP32.set([width, height], pointer / 4);
    },
  },

  dip_container_open__deps: ['$DipPage', '$DipInput'],
  dip_container_open: function (width, height) {
    if (typeof document === 'undefined') return 0;
    const element = DipPage.findElement();
    const style = getComputedStyle(element);
    if (style.position === 'static') element.style.position = 'relative';
    if (style.aspectRatio === 'auto' && element.clientHeight === 0)
      element.style.aspectRatio = `${width} / ${height}`;
    element.style.touchAction = 'none';
    if (!element.hasAttribute('tabindex')) element.tabIndex = 0;
    const container = {element, listening: new AbortController()};
    DipInput.listen(container);
    if (document.activeElement === document.body) element.focus({preventScroll: true});
    return DipPage.add(container);
  },

  dip_container_close: function (number) {
    const container = DipPage.objects[number];
    container.listening.abort();
    container.element.style.cursor = '';
    if (container.wantsFullscreen && document.fullscreenElement === container.element)
      document.exitFullscreen();
    delete DipPage.objects[number];
  },

  dip_container_set_title: function (title) {
    const text = UTF8ToString(title);
    if (document.title !== text) document.title = text;
  },

  dip_container_set_cursor: function (number, name) {
    DipPage.objects[number].element.style.cursor = UTF8ToString(name);
  },

  dip_container_set_fullscreen: function (number, fullscreen) {
    const container = DipPage.objects[number];
    container.wantsFullscreen = container.awaitsFullscreen = !!fullscreen;
    DipPage.followFullscreen(container);
    if (!fullscreen && document.fullscreenElement === container.element) document.exitFullscreen();
  },

  dip_easel_create__deps: ['$DipPage', '$specialHTMLTargets'],
  dip_easel_create: function () {
    const canvas = typeof document === 'undefined' ? new OffscreenCanvas(1, 1)
                                                   : document.createElement('canvas');
    const easel = {canvas, losses: 0};
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Or the context would never be restored.
      easel.losses++;
    });
    // A 2D context comes back by itself, but blank.
    canvas.addEventListener('contextrestored', () => easel.losses++);
    const number = DipPage.add(easel);
    specialHTMLTargets['!diptych' + number] = canvas;
    return number;
  },

  dip_easel_use_2d: function (number) {
    const easel = DipPage.objects[number];
    easel.context2d = easel.canvas.getContext('2d', {alpha: false});
    return !!easel.context2d;
  },

  // Metal and Direct3D take a flat varying from a triangle's first vertex. To give GL's last one,
  // ANGLE would build an index buffer or add a geometry shader. The shaders are right with either.
  // A restored context has forgotten its extensions.
  dip_easel_use_first_vertex: function (number) {
    const {canvas} = DipPage.objects[number];
    const choose = () => {
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_provoking_vertex');
      if (extension) extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
    };
    choose();
    canvas.addEventListener('webglcontextrestored', choose);
  },

  // Out of the flow, its count of pixels cannot feed back into the layout.
  dip_easel_show: function (number, containerNumber) {
    const canvas = DipPage.objects[number].canvas;
    const container = DipPage.objects[containerNumber];
    canvas.style.cssText = 'position: absolute; inset: 0; width: 100%; height: 100%';
    canvas.setAttribute('data-diptych', 'live');
    container.canvas = canvas;
    container.element.prepend(canvas);
    DipPage.removeEnded(container.element);
  },

  dip_easel_destroy: function (number, keepsPicture) {
    const {canvas, context2d} = DipPage.objects[number];
    const element = canvas.parentElement;
    delete DipPage.objects[number];
    delete specialHTMLTargets['!diptych' + number];
    if (element && keepsPicture) {
      canvas.setAttribute('data-diptych', 'ended');
      DipPage.removeEnded(element);
      return;
    }
    if (element) canvas.remove();
    // A page may have only so many WebGL contexts, and the collector is in no hurry to free one.
    const gl = !context2d && canvas.getContext('webgl2');
    const losing = gl && gl.getExtension('WEBGL_lose_context');
    if (losing) losing.loseContext();
  },

  // The browser puts each edge on a whole device pixel, so the edges are rounded and not the size.
  dip_easel_measure: function (number, pixels, points) {
    const box = DipPage.objects[number].canvas.getBoundingClientRect();
    const snap = (from, length) =>
      Math.round((from + length) * devicePixelRatio) - Math.round(from * devicePixelRatio);
    DipPage.writeSize(pixels, snap(box.left + scrollX, box.width),
                      snap(box.top + scrollY, box.height));
    DipPage.writeSize(points, Math.round(box.width), Math.round(box.height));
  },

  dip_easel_resize: function (number, size) {
    const {canvas, context2d} = DipPage.objects[number];
    const [width, height] = HEAP32.subarray(size / 4, size / 4 + 2);
    // Setting a side clears the canvas, even if it stays the same.
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const gl = !context2d && canvas.getContext('webgl2');
    if (gl) DipPage.writeSize(size, gl.drawingBufferWidth, gl.drawingBufferHeight);
  },

  dip_easel_losses: function (number) {
    return DipPage.objects[number].losses;
  },

  dip_easel_is_lost: function (number) {
    const {canvas, context2d} = DipPage.objects[number];
    return !context2d && canvas.getContext('webgl2').isContextLost();
  },

  // The view copies nothing. It is made each time, since growing the heap voids it.
  dip_easel_put: function (number, pixels, rects, count) {
    const {canvas, context2d} = DipPage.objects[number];
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * canvas.width * canvas.height);
    const image = new ImageData(bytes, canvas.width, canvas.height);
    for (let at = rects / 4; count > 0; count--, at += 4)
      context2d.putImageData(image, 0, 0, ...HEAP32.subarray(at, at + 4));
  },

  dip_page_query: function (index, key, value, capacity) {
    const pair = typeof location === 'object' && [...new URLSearchParams(location.search)][index];
    if (!pair) return false;
    stringToUTF8(pair[0], key, capacity);
    stringToUTF8(pair[1], value, capacity);
    return true;
  },

  // It takes its place behind the errors and changes that the page has yet to hear of.
  dip_page_exit__deps: ['$DipSettings'],
  dip_page_exit: function (status) {
    DipSettings.call('onExit', status);
  },
});
