// What webpackPreload, webpackPrefetch and webpackFetchPriority ask for.

import { chunkFiles, chunkPlans, chunkRequests, load } from './chunks.js';
import { chunkPriorities, isStyleSheet } from './fetch.js';

/** @param {number} id */
var filesOf = (id) => [...(chunkPlans[id] || []), id];

/**
 * Gives a priority to the files of a chunk that is about to load.
 * @param {number} id
 * @param {string} priority
 */
export var prioritise = (id, priority) => {
  for (let file of filesOf(id)) chunkPriorities[file] = priority;
  return id;
};

var chunkHints = LINK_HINTS;

/** @type {Record<string, boolean>} */
var hinted = {};

/**
 * Adds a link for each file of the chunks that one wants preloaded (0) or prefetched (1).
 * @param {number} id
 * @param {0 | 1} prefetch
 */
export var hint = (id, prefetch) => {
  for (let child of (globalThis.document && chunkHints[id]?.[prefetch]) || []) {
    for (let file of filesOf(child)) {
      let as = isStyleSheet(file) ? 'style' : 'script';
      let rel = prefetch ? 'prefetch' : as === 'style' ? 'preload' : LINK_PRELOAD;
      if (!chunkRequests[file] && !hinted[rel + file]) LINK_TAG('link', { rel, as, href: LINK_URL(chunkFiles[file]) }, file);
      hinted[rel + file] = true;
    }
  }
};

/** @type {typeof load} */
export var loadWithHints = (id) => {
  let result = load(id);
  hint(id, 0);
  return result.then((exports) => (hint(id, 1), exports));
};
