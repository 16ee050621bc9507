// Linked chunks. They never name each other's files: all of those are in the link's tables.

import { once } from './evaluate.js';

/** Where a classic script came from. It can be found only while that script first runs. */
export var runningScript = /** @type {any} */ (globalThis).document?.currentScript?.src || globalThis.location;

/** What LINK_ROOT is when the runtime is part of the one entry. */
export var rootURL = LINK_OWN_ROOT;

/**
 * Returns the URL of a file in the output folder, wherever that has been put.
 * @param {string} file
 */
export var nearbyURL = (file) => new URL(file, LINK_ROOT).href;

/** What programs may set before a chunk loads, as __webpack_public_path__ and the like. */
export var settings = { publicPath: PUBLIC_PATH === 'auto' ? nearbyURL('./') : PUBLIC_PATH, baseURI: BASE_URI, nonce: '' };

/**
 * Returns the URL of a file under the public path.
 * @param {string} file
 */
export var publicURL = (file) => new URL(settings.publicPath + file, settings.baseURI || globalThis.document?.baseURI || LINK_ROOT).href;

/**
 * The getters that each chunk offers to others, by its id.
 * @type {Record<number, object>}
 */
export var registry = {};

export var chunkFiles = LINK_FILES;
export var chunkPlans = LINK_PLANS;

/**
 * What runs each chunk that has arrived.
 * @type {Record<number, () => unknown>}
 */
var chunkRunners = {};

/**
 * Takes in a chunk's code. The first copy to arrive is the only one that ever runs.
 * @param {number} id
 * @param {Factory} factory
 */
export var receive = (id, factory) => (chunkRunners[id] ||= once(() => factory(registry)));

/** @type {Record<number, Promise<() => unknown> | 0>} */
export var chunkRequests = {};

/**
 * How often each file has failed. Every try has its own URL, because browsers remember that a
 * module failed, and would join a script's request to one that hangs.
 * @type {Record<number, number>}
 */
var chunkFailures = {};

/**
 * Fetches a chunk unless that is done or under way. After a failure, the next call tries again.
 * @param {number} id
 * @param {string} [url]
 * @param {ReturnType<typeof setTimeout>} [timer]
 */
export var request = (id, url = LINK_URL(chunkFiles[id]), timer) =>
  (chunkRequests[id] ||= new Promise((resolve, reject) => {
    timer = setTimeout(reject, CHUNK_TIMEOUT, 'timeout');
    LINK_FETCH(chunkFailures[id] ? url + '?retry=' + chunkFailures[id] : url, id, resolve, reject);
  })
    .then(
      (factory) => receive(id, factory),
      (cause) => {
        chunkRequests[id] = 0;
        chunkFailures[id] = -~chunkFailures[id];
        throw Object.assign(Error(`Loading chunk ${chunkFiles[id]} failed (${cause.type || cause}: ${url})`), {
          name: 'ChunkLoadError',
          request: url,
          cause,
        });
      },
    )
    .finally(() => clearTimeout(timer)));

/**
 * What import() becomes. All that the chunk needs is fetched at once, and then run in order.
 * @param {number} id
 */
export var load = (id) =>
  Promise.all([...(chunkPlans[id] || []), id].map((needed) => request(needed))).then((chunks) => chunks.map((run) => run()).pop());

/**
 * Runs a classic entry after the chunks that it needs, without delay if they are at hand.
 * @param {number[]} ids
 * @param {() => unknown} entry
 */
export var start = (ids, entry) => {
  let runAll = () => {
    for (let id of ids) chunkRunners[id]();
    return entry();
  };
  let missing = ids.filter((id) => {
    let factory = LINK_AT_HAND(id);
    return !(factory && receive(id, factory));
  });
  return missing.length ? Promise.all(missing.map((id) => request(id))).then(runAll) : runAll();
};

/**
 * Runs the classic entries that have queued up for a runtime in a file of its own, and later ones at once.
 * @param {string} key
 */
export var serveEntries = (key) =>
  (/** @type {any} */ (self)[key] || []).map?.((/** @type {any} */ (self)[key] = { push: (/** @type {Factory} */ entry) => entry(registry) }).push);
