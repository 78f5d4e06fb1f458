// DOMParser and JSON.parse behind the cursor that document_web.c declares.
mergeInto(LibraryManager.library, {
  // Emscripten 4 links these only on request. In 3.1.6 they are always there, and have no entry.
  $DipParsed__deps: ['$UTF8ToString', '$stringToUTF8', '$lengthBytesUTF8']
      .filter(name => name in LibraryManager.library),

  $DipParsed: {
    // As ElementKind.
    TAG: 0, ATTRIBUTE: 1, OBJECT: 2, ARRAY: 3, NUMBERS: 4, STRING: 5, NUMBER: 6, BOOLEAN: 7,

    // From the root to the cursor. Each has a kind, and may have a name, a text, a line, and items:
    // its numbers, or what `describe` makes its children from.
    path: [],

    cursor: function () {
      return DipParsed.path[DipParsed.path.length - 1];
    },

    parseJson: function (bytes) {
      // An object lists keys such as "10" first and in order of value, but the order of an atlas's
      // frames matters. So each gets a prefix, which no name in C can have.
      const text = new TextDecoder().decode(bytes).replace(/([{,]\s*")(\d+"\s*:)/g, '$1\\u0000$2');
      try {
        return DipParsed.describeJson(['', JSON.parse(text)]);
      } catch (error) {
        throw new Error(`: this is not valid JSON (${error.message})`);
      }
    },

    describeJson: function ([key, value]) {
      const name = key[0] === '\0' ? key.slice(1) : key;
      const isNumber = (item) => typeof item === 'number';
      if (isNumber(value)) return {kind: DipParsed.NUMBER, name, items: [value]};
      if (typeof value === 'string') return {kind: DipParsed.STRING, name, text: value};
      if (typeof value === 'boolean') return {kind: DipParsed.BOOLEAN, name, text: `${value}`};
      const isArray = Array.isArray(value);
      if (isArray && value.length > 0 && value.every(isNumber))
        return {kind: DipParsed.NUMBERS, name, items: value};
      const entries = isArray ? value.map((item) => ['', item]) : Object.entries(value);
      return {
        kind: isArray ? DipParsed.ARRAY : DipParsed.OBJECT,
        name,
        items: entries.filter((entry) => entry[1] !== null), // As if it were not given.
        describe: DipParsed.describeJson,
      };
    },

    // DOMParser takes text, and so never sees the encoding.
    decodeXml: function (bytes) {
      const start = String.fromCharCode(...bytes.subarray(0, 100));
      const declared = /^<\?xml[^>]* encoding=["']([\w-]+)/.exec(start);
      // Adobe's Flash declares UTF-16 in files that it writes as UTF-8.
      let encoding = declared && !/^utf-16$/i.test(declared[1]) ? declared[1] : 'UTF-8';
      if (/^(\xff\xfe|<\0)/.test(start)) encoding = 'UTF-16LE';
      if (/^(\xfe\xff|\0<)/.test(start)) encoding = 'UTF-16BE';
      try {
        return new TextDecoder(encoding, {fatal: true}).decode(bytes);
      } catch (error) {
        throw new Error(`: this is not XML in ${encoding}; save and declare it as UTF-8`);
      }
    },

    // The DOM keeps no lines for messages to name. But its tags are in the order of the text, and in
    // valid XML nothing else begins with a <, outside comments and the like.
    findLines: function (text, tags) {
      const marks = /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<\?[^]*?\?>|(<[^!\/])|\n/g;
      const lines = new Map();
      let line = 1;
      // Not for...of, which the minifier of Emscripten 3.1.6 garbles.
      for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
        if (mark[1]) lines.set(tags[lines.size], line);
        else line += mark[0].split('\n').length - 1;
      }
      return lines;
    },

    // As check_entity() in document_xml.c. The character references that could spell one count too.
    checkEntities: function (text) {
      const ampersands = text.split('&').length - 1;
      const entities = /<!ENTITY(?:\s+[^\s%"']+\s+(?:"([^"]*)"|'([^']*)'))?/g;
      for (let entity = entities.exec(text); entity; entity = entities.exec(text)) {
        const value = entity[1] === undefined ? entity[2] : entity[1];
        if (value === undefined || /&(?!#|(amp|lt|gt|quot|apos);)|&#(0*38|x0*26);/.test(value))
          throw new Error(': an XML entity that refers to another, or to a file, is not supported');
        if (value.length * ampersands > 67108864)
          throw new Error(': an XML entity could stand for too much text; the limit is 67108864 bytes');
      }
    },

    parseXml: function (bytes, isMarkup) {
      const text = DipParsed.decodeXml(bytes);
      if (!text.trimStart().startsWith('<'))
        throw new Error(isMarkup ? ':1: this is not XML: it must begin with <'
          : ':1: this is neither XML nor a JSON object: it must begin with < or {');
      // A few lines of entities can stand for gigabytes. Tiled writes none, but Illustrator does.
      if (isMarkup) DipParsed.checkEntities(text);
      else if (text.includes('<!ENTITY')) throw new Error(': XML entities are not supported');
      if (text.includes('<!ATTLIST'))
        throw new Error(": a DTD's default attributes are not supported");
      const parsed = new DOMParser().parseFromString(text, 'application/xml');
      const fault = parsed.querySelector('parsererror');
      if (fault) {
        const report = (fault.querySelector('div') || fault).textContent.trim();
        // Firefox gives the place on a later line of its report.
        const place = /^Line Number (\d+)/m.exec(report);
        const cause = (place ? `error on line ${place[1]}: ` : '') + report.split('\n')[0];
        throw new Error(`: this is not valid XML (${cause})`);
      }
      const lines = DipParsed.findLines(text, parsed.querySelectorAll('*'));
      const isKept = (node) => node instanceof Element || (isMarkup && node instanceof Text);
      const describe = (node) => !(node instanceof Element) ? {
        kind: DipParsed.ATTRIBUTE,
        name: node.name,
        text: node.nodeValue,
        line: lines.get(node.ownerElement || node.parentNode),
      } : {
        kind: DipParsed.TAG,
        name: node.tagName,
        text: isMarkup || node.firstElementChild ? '' : node.textContent,
        line: lines.get(node),
        items: [...node.attributes, ...[...node.childNodes].filter(isKept)],
        describe,
      };
      return describe(parsed.documentElement);
    },
  },

  dip_parsed_open__deps: ['$DipParsed'],
  dip_parsed_open: function (bytes, size, isJson, isMarkup, cause, capacity) {
    try {
      const parse = isJson ? DipParsed.parseJson : DipParsed.parseXml;
      DipParsed.path = [parse(HEAPU8.subarray(bytes, bytes + size), isMarkup)];
      return true;
    } catch (error) {
      stringToUTF8(error.message, cause, capacity);
      return false;
    }
  },

  dip_parsed_enter: function (child) {
    const parent = DipParsed.cursor();
    DipParsed.path.push(parent.describe(parent.items[child]));
  },

  dip_parsed_leave: function () {
    DipParsed.path.pop();
  },

  dip_parsed_kind: function () {
    return DipParsed.cursor().kind;
  },

  dip_parsed_count: function () {
    return DipParsed.cursor().items.length;
  },

  dip_parsed_line: function () {
    return DipParsed.cursor().line;
  },

  dip_parsed_numbers: function (numbers) {
    HEAPF64.set(DipParsed.cursor().items, numbers / 8);
  },

  dip_parsed_text: function (part, text, capacity) {
    const value = (part ? DipParsed.cursor().text : DipParsed.cursor().name) || '';
    stringToUTF8(value, text, capacity);
    return lengthBytesUTF8(value);
  },
});
