// Linked chunks. They never name each other's files: all of those are in the link's tables.

import { once } from './evaluate.js';

/** What LINK_ROOT is when the runtime is part of the one entry. It must be found while that script runs. */
export var rootURL = LINK_OWN_ROOT;

/** What programs may set before a chunk loads, as __webpack_public_path__ and the like. */
export var settings = { publicPath: PUBLIC_PATH || LINK_ROOT, baseURI: BASE_URI, nonce: '' };

/**
 * Returns the URL of a file in the output folder.
 * @param {string} file
 */
export var urlOf = (file) =>
  new URL(settings.publicPath + file, settings.baseURI || (typeof document === 'object' ? document.baseURI : LINK_ROOT)).href;

/** The getters that each chunk offers to others, by its id. */
export var registry = {};

export var chunkFiles = LINK_FILES;
var chunkPlans = LINK_PLANS;

/** @param {number} id */
export var planOf = (id) => chunkPlans[id] || [id];

/**
 * For each chunk that has arrived, what runs it. For one on its way, a promise of that.
 * @type {Record<number, any>}
 */
var chunkStates = {};

/**
 * Takes in a chunk's code. The first copy to arrive is the only one that ever runs.
 * @param {number} id
 * @param {Factory | void} factory
 */
export var receive = (id, factory) =>
  typeof chunkStates[id] === 'function'
    ? chunkStates[id]
    : (chunkStates[id] = once(() => factory && factory(registry, LINK_REQUIRE)));

/**
 * Fetches a chunk unless that is done or under way. After a failure, the next call tries again.
 * @param {number} id
 * @param {string} [priority]
 */
var request = (id, priority) => {
  if (!chunkStates[id]) {
    let url = urlOf(chunkFiles[id]);
    /** @param {any} cause */
    let fail = (cause) => {
      chunkStates[id] = 0;
      let message = `Loading chunk ${chunkFiles[id]} failed (${cause}: ${url})`;
      throw Object.assign(Error(message), { name: 'ChunkLoadError', request: url, cause });
    };
    try {
      /** @type {any} */
      let result = LINK_FETCH(url, id, priority);
      if (result && result.then) chunkStates[id] = result.then((/** @type {Factory} */ factory) => receive(id, factory), fail);
      else receive(id, result);
    } catch (cause) {
      fail(cause);
    }
  }
  return chunkStates[id];
};

/** @param {(() => unknown)[]} chunks */
var runAll = (chunks) => chunks.map((run) => run()).pop();

/**
 * What import() becomes. All that the chunk needs is fetched at once, and then run in order.
 * @param {number} id
 * @param {string} [priority]
 */
export var load = (id, priority) =>
  Promise.all(planOf(id).map((needed) => new Promise((resolve) => resolve(request(needed, priority))))).then(runAll);

/**
 * Runs an entry after the chunks that it needs, without delay if they are at hand.
 * @param {number[]} ids
 * @param {() => unknown} entry
 */
export var start = (ids, entry) => {
  let chunks = [...ids.map((id) => request(id)), entry];
  return chunks.some((chunk) => chunk.then) ? Promise.all(chunks).then(runAll) : runAll(chunks);
};
