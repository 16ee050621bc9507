// The ways to get a chunk. The link picks one as LINK_FETCH.

import { chunkFiles, settings } from './chunks.js';

/** @type {AddTag} */
export var addTag = (name, properties) => document.head.appendChild(Object.assign(document.createElement(name), properties));

var chunkIntegrity = LINK_INTEGRITY;

/** @type {Record<number, string>} */
export var chunkPriorities = {};

/**
 * Adds a tag with all that options, comments and the program ask for.
 * @type {AddTag}
 */
export var addSteeredTag = (name, properties, id) => {
  if (settings.nonce) properties.nonce = settings.nonce;
  if (chunkPriorities[id]) properties.fetchPriority = chunkPriorities[id];
  if (CROSSORIGIN !== 'none' || INTEGRITY) properties.crossOrigin = CROSSORIGIN === 'none' ? 'anonymous' : CROSSORIGIN;
  if (INTEGRITY) properties.integrity = chunkIntegrity[id];
  return addTag(name, properties, id);
};

/**
 * Waits for a tag, which may be the page's own, with handlers of its own.
 * @param {Element} tag
 * @param {() => void} loaded
 * @param {(event: Event) => void} failed
 */
var watchTag = (tag, loaded, failed) => {
  tag.addEventListener('load', loaded);
  tag.addEventListener('error', failed);
};

/**
 * Returns a classic chunk's factory, if its script has run.
 * @param {number} id
 */
export var arrived = (id) => self.jsld?.[LINK_KEYS[id]];

/**
 * Is arrived() for an entry that is starting. A tag that should have run before it has failed, and
 * is removed so that nothing waits for it.
 * @param {number} id
 */
export var arrivedInTurn = (id) => {
  let entry = /** @type {HTMLScriptElement} */ (document.currentScript);
  let tags = [...document.scripts];
  for (let tag of entry && !entry.async && !arrived(id) ? tags.slice(0, tags.indexOf(entry)) : []) {
    if (tag.src === LINK_URL(chunkFiles[id]) && !tag.async && (entry.defer || !tag.defer)) tag.remove();
  }
  return arrived(id);
};

/** @type {Fetch} */
export var fetchByScript = (url, id, resolve, reject) =>
  arrived(id)
    ? resolve(arrived(id))
    : watchTag(
        [...document.scripts].find((tag) => tag.src === url) || LINK_TAG('script', { charset: 'utf-8', src: url }, id),
        () => (arrived(id) ? resolve(arrived(id)) : reject('missing')),
        reject,
      );

/**
 * @param {number} id
 * @param {string} [url]
 */
export var importScript = (id, url = LINK_URL(chunkFiles[id])) => arrived(id) || (importScripts(url), arrived(id));

/** @type {Fetch} */
export var fetchByImportScripts = (url, id, resolve, reject) => (importScript(id, url) ? resolve(arrived(id)) : reject('missing'));

/** @type {Fetch} */
export var fetchByImport = (url, _, resolve, reject) => import(/* webpackIgnore: true */ url).then((chunk) => resolve(chunk.default), reject);

/**
 * import() takes no options for its request, but it gets the module that a preload fetched.
 * @type {Fetch}
 */
export var fetchByPreload = (url, id, resolve, reject) => {
  let proceed = () => fetchByImport(url, id, resolve, reject);
  let tag = globalThis.document && addSteeredTag('link', { rel: 'modulepreload', href: url }, id);
  // After a failed check, import() might fetch the file again without one.
  if (INTEGRITY && tag) watchTag(tag, proceed, reject);
  else proceed();
};

/** @type {Fetch} */
export var fetchByRequire = (url, _, resolve) => resolve(LINK_REQUIRE(LINK_REQUIRE('url').fileURLToPath(url)));

/** @type {Fetch} */
export var fetchByReading = (url, _, resolve, reject) => {
  let filename = LINK_REQUIRE('url').fileURLToPath(url);
  let vm = LINK_REQUIRE('vm');
  let options = { filename, importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  /** @param {string} code */
  let compile = (code) => {
    let module = { exports: undefined };
    vm.compileFunction(code, ['module', '__filename', '__dirname'], options)(module, filename, LINK_REQUIRE('path').dirname(filename));
    return module.exports;
  };
  LINK_REQUIRE('fs').promises.readFile(filename, 'utf8').then(compile).then(resolve, reject);
};

/** @param {number} id */
export var isStyleSheet = (id) => chunkFiles[id].endsWith('.css');

/**
 * A sheet keeps its link from one try to the next, and so its place in the cascade.
 * @type {Record<number, HTMLLinkElement>}
 */
var sheetLinks = {};

/**
 * Extends the way to fetch scripts to style sheets.
 * @type {Fetch}
 */
export var fetchWithStyles = (url, id, resolve, reject) => {
  if (!isStyleSheet(id)) return LINK_FETCH_SCRIPT(url, id, resolve, reject);
  let done = () => resolve(() => {});
  if (!globalThis.document) return done();
  let links = /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll('link[rel=stylesheet]'));
  let link = (sheetLinks[id] ||= [...links].find((tag) => tag.href === url) || LINK_TAG('link', { rel: 'stylesheet' }, id));
  // It must come after the page's own sheets, wherever those are.
  if (!link.href && document.querySelector('body link[rel=stylesheet]')) document.body.append(link);
  if (link.href !== url) link.href = url;
  else if (link.sheet) return done();
  watchTag(link, done, reject);
};
