// The ways to get a chunk. The link picks one as LINK_FETCH.

import { chunkFiles, load, planOf, settings, urlOf } from './chunks.js';

var chunkIntegrity = LINK_INTEGRITY;

/**
 * Returns a promise that is rejected if it takes too long.
 * @template T
 * @param {(resolve: (value: T) => void, reject: (cause: unknown) => void) => void} begin
 * @param {() => void} [giveUp]
 * @returns {Promise<T>}
 */
var inTime = (begin, giveUp) =>
  new Promise((resolve, reject) => {
    /** @param {unknown} cause */
    let fail = (cause) => {
      clearTimeout(timer);
      if (giveUp) giveUp();
      reject(cause);
    };
    let timer = setTimeout(fail, CHUNK_TIMEOUT, 'timeout');
    begin((value) => (clearTimeout(timer), resolve(value)), fail);
  });

/**
 * Adds a script or link to the page.
 * @param {string} name
 * @param {object} properties
 * @param {number} id
 * @param {string} [priority]
 */
var addTag = (name, properties, id, priority) => {
  let tag = Object.assign(document.createElement(name), properties, { nonce: settings.nonce, fetchPriority: priority || 'auto' });
  if (CROSSORIGIN || INTEGRITY) Object.assign(tag, { crossOrigin: CROSSORIGIN || 'anonymous' });
  if (INTEGRITY) Object.assign(tag, { integrity: chunkIntegrity[id] });
  return document.head.appendChild(tag);
};

/**
 * Waits for a tag to load. One that fails is removed, so that the next try makes another.
 * @param {Element} tag
 */
var loaded = (tag) =>
  inTime(
    (resolve, reject) => {
      tag.addEventListener('load', resolve);
      tag.addEventListener('error', () => reject('error'));
    },
    () => tag.remove(),
  );

/**
 * Returns a classic chunk's factory, if its script has run. The file's name ends with its key.
 * @param {number} id
 */
var arrived = (id) => self.jsld && self.jsld[/** @type {string} */ (chunkFiles[id].split('#').pop())];

/** @param {number} id */
var mustHaveArrived = (id) => {
  let factory = arrived(id);
  if (!factory) throw 'missing';
  return factory;
};

/** @type {Fetch} */
export var fetchByScript = (url, id, priority) =>
  arrived(id) ||
  loaded([...document.scripts].find((tag) => tag.src === url.split('#')[0]) || addTag('script', { src: url.split('#')[0] }, id, priority)).then(
    () => mustHaveArrived(id),
  );

/** @type {Fetch} */
export var fetchByImportScripts = (url, id) => arrived(id) || (importScripts(url), mustHaveArrived(id));

/** @type {Record<number, number>} */
var importAttempts = {};

/** @type {Fetch} */
export var fetchByImport = (url, id, priority) => {
  // Browsers remember that a module's URL failed, so each try has its own.
  if (importAttempts[id]) url += `?retry=${importAttempts[id]}`;
  importAttempts[id] = (importAttempts[id] || 0) + 1;
  // import() takes no options for its request, but it shares the one that a preload made.
  if ((INTEGRITY || CROSSORIGIN || priority) && typeof document === 'object') addTag('link', { rel: 'modulepreload', href: url }, id, priority);
  return inTime((resolve, reject) => import(/* webpackIgnore: true */ url).then((chunk) => resolve(chunk.default), reject));
};

/** @type {Fetch} */
export var fetchByRequire = (url) => LINK_HOST_REQUIRE(LINK_HOST_REQUIRE('url').fileURLToPath(url));

/** @type {Fetch} */
export var fetchByReading = (url) => {
  let filename = LINK_HOST_REQUIRE('url').fileURLToPath(url);
  let vm = LINK_HOST_REQUIRE('vm');
  let options = { filename, importModuleDynamically: vm.constants && vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  /** @param {string} code */
  let compile = (code) => {
    let module = { exports: undefined };
    vm.compileFunction(code, ['module', '__filename', '__dirname'], options)(module, filename, LINK_HOST_REQUIRE('path').dirname(filename));
    return module.exports;
  };
  return inTime((resolve, reject) => LINK_HOST_REQUIRE('fs').promises.readFile(filename, 'utf8').then(compile).then(resolve, reject));
};

/** @param {number} id */
var isStyleSheet = (id) => chunkFiles[id].endsWith('.css');

/**
 * Extends a way to fetch chunks to style sheets.
 * @param {Fetch} fetchChunk
 * @returns {Fetch}
 */
export var withStyles = (fetchChunk) => (url, id, priority) => {
  if (!isStyleSheet(id)) return fetchChunk(url, id, priority);
  if (typeof document !== 'object') return;
  let links = /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll('link[rel=stylesheet]'));
  let present = [...links].find((tag) => tag.href === url);
  if (!present || !present.sheet) return loaded(present || addTag('link', { rel: 'stylesheet', href: url }, id, priority)).then(() => {});
};

var chunkHints = LINK_HINTS;
/** @type {Record<number, number>} */
var hinted = {};

/**
 * Adds the links that webpackPreload (0) or webpackPrefetch (1) asks for beside a chunk.
 * @param {number} id
 * @param {0 | 1} prefetch
 */
export var hint = (id, prefetch) => {
  if (typeof document !== 'object' || !chunkHints[id]) return;
  for (let child of chunkHints[id][prefetch]) {
    for (let file of planOf(child)) {
      let as = isStyleSheet(file) ? 'style' : 'script';
      let rel = prefetch ? 'prefetch' : as === 'style' ? 'preload' : LINK_PRELOAD;
      if (!hinted[file]) addTag('link', { rel, as, href: urlOf(chunkFiles[file]).split('#')[0] }, file);
      hinted[file] = 1;
    }
  }
};

/** @type {typeof load} */
export var loadWithHints = (id, priority) => {
  let result = load(id, priority);
  for (let file of planOf(id)) hinted[file] = 1;
  hint(id, 0);
  return result.then((exports) => (hint(id, 1), exports));
};
