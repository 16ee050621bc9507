// CommonJS modules, and the bridges between them and ES modules.

/**
 * Returns a module's require function. As in Node, a module that threw runs again when next required.
 * @param {(exports: object, module: object) => void} body
 * @param {{exports: any} | 0} [module]
 */
export var commonJS = (body, module) => () => {
  if (!module) {
    module = { exports: {} };
    try {
      body.call(module.exports, module.exports, module);
    } catch (error) {
      module = 0;
      throw error;
    }
  }
  return module.exports;
};

/**
 * Returns an object whose default property is a module's default export by Babel's convention.
 * @param {any} exports
 */
export var withDefault = (exports) => (exports && exports.__esModule ? exports : { default: exports });

/**
 * Reads an export as Node does for an importer, to which one whose getter throws is undefined.
 * @param {any} exports
 * @param {string} name
 */
export var readExport = (exports, name) => {
  try {
    return exports[name];
  } catch {}
};

/**
 * Returns what a module's names are listed from. A string exports none of its indices.
 * @param {any} exports
 */
export var asObject = (exports) => (Object(exports) === exports ? exports : {});

/**
 * Returns the namespace of a CommonJS module.
 * @param {any} exports
 * @param {number} [asNode] whether to follow Node: fix the values now, and ignore __esModule
 * @param {(source: object, name: string) => unknown} [read]
 */
export var fromCommonJS = (exports, asNode, read = Reflect.get) => {
  let source = asObject(exports);
  let result = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  let names = Object.keys(source);
  // Node also lists what defineProperty gives a value, such as __esModule, but not a function's own properties.
  if (asNode) {
    for (let name of Object.getOwnPropertyNames(source)) {
      if (!(name in Function || Object.getOwnPropertyDescriptor(source, name)?.get)) names.push(name);
    }
  }
  // Bundlers have always let a namespace reach what a class instance inherits.
  if (!asNode) Object.setPrototypeOf(result, source);
  for (let name of new Set([...names, 'default'].sort())) {
    let get = name === 'default' && (asNode || !source.__esModule) ? () => exports : () => read(source, name);
    let isData = asNode && !Object.getOwnPropertyDescriptor(source, name)?.get;
    Object.defineProperty(result, name, isData ? { value: get(), enumerable: true } : { get, enumerable: true });
  }
  return Object.preventExtensions(result);
};

var requiredViews = new WeakMap();

/**
 * Returns what require() gives for a namespace: its live exports, marked so that Babel's code finds the default.
 * @param {any} exports
 * @param {any} [enumerable] whether the mark is listed, as Node lists it beside a default export
 * @param {object} [view]
 */
export var toCommonJS = (exports, enumerable, view = requiredViews.get(exports)) => {
  if (!view) {
    view = '__esModule' in exports ? {} : Object.defineProperty({}, '__esModule', { value: true, enumerable });
    // Object.keys would read each export, which in a cycle may be in its dead zone.
    requiredViews.set(exports, forwardNames(view, exports, Object.getOwnPropertyNames(exports)));
  }
  return view;
};

/**
 * Does export * for an exports object.
 * @param {object} target
 * @param {any} source In a cycle, it may not have run yet.
 * @param {string[]} hidden names to leave out
 */
export var exportAll = (target, source, ...hidden) =>
  forwardNames(target, source, Object.keys(asObject(source)).filter((name) => !['default', ...hidden].includes(name)));

/**
 * Gives an object a getter for each of some names of another that it lacks.
 * @param {object} target
 * @param {any} source
 * @param {string[]} names
 */
var forwardNames = (target, source, names) => {
  for (let name of names) {
    if (!Object.getOwnPropertyDescriptor(target, name)) {
      Object.defineProperty(target, name, { get: () => source[name], enumerable: true });
    }
  }
  return target;
};

/**
 * Stands in for require() where there is nothing to return.
 * @param {string} specifier
 * @param {number | boolean} [isImport]
 */
export var notFound = (specifier, isImport) => {
  throw Object.assign(Error(`Cannot find module '${specifier}'`), { code: (isImport ? 'ERR_' : '') + 'MODULE_NOT_FOUND' });
};

/**
 * Returns the require() or import() of a computed specifier.
 * @param {Record<string, () => unknown>} matches
 * @param {number | boolean} [isImport]
 */
export var choose = (matches, isImport) => (/** @type {string} */ specifier) => {
  let pick = () => (Object.keys(matches).includes(specifier) ? matches[specifier]() : notFound(specifier, isImport));
  return isImport ? new Promise((resolve) => resolve(pick())) : pick();
};

/**
 * What require.cache is.
 * @type {Record<string, any>}
 */
export var requireCache = { __proto__: null };

/** @type {any} */
var requiringModule = null;

/**
 * Like commonJS, for a program that looks at its module objects or at require.cache.
 * @param {string} id
 * @param {unknown} require
 * @param {(exports: object, module: object) => void} body
 * @param {number} [isEntry]
 */
export var cachedCommonJS = (id, require, body, isEntry) => () => {
  let module = requireCache[id];
  if (!module) {
    let parent = requiringModule;
    // Programs test for a parent to tell whether they are the entry, so every other module has one.
    module = { id, filename: id, exports: {}, loaded: false, parent: isEntry ? null : parent || {}, children: [], paths: [], require };
    if (parent) parent.children.push(module);
    requiringModule = requireCache[id] = module;
    try {
      body.call(module.exports, module.exports, module);
      module.loaded = true;
    } finally {
      requiringModule = parent;
      if (!module.loaded) delete requireCache[id];
    }
  }
  return module.exports;
};

/** @type {object | undefined} */
var mainModule;

/**
 * Returns require.main: the entry's module if Node was started on it, or else that of the program around the bundle.
 * @param {{main?: object}} require
 */
export var requireMain = (require) => mainModule || require.main;

/**
 * Returns an entry's body, which first makes its module the main one if Node was started on its file.
 * @param {(exports: object, module: object) => void} body
 * @param {unknown} isMain
 * @param {string} filename
 * @param {string} path
 */
export var asMain = (body, isMain, filename, path) => (/** @type {object} */ exports, /** @type {any} */ module) => {
  if (isMain) mainModule = Object.assign(module, { id: '.', filename, path, paths: module.require.resolve.paths('_') });
  body.call(exports, exports, module);
};
