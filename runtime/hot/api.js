// import.meta.hot as Vite defines it, and module.hot as webpack does. Both only make notes for update.js.

import { namespaceOf } from './exports.js';
import { invalidate } from './update.js';

/**
 * Returns the ids of the modules that accept() or decline() names.
 * @param {Instance} instance
 * @param {string | string[]} specifiers
 */
function idsOf({ definition: { id, specifiers: known = {} } }, specifiers) {
  /** @param {string} specifier */
  let stem = (specifier) => specifier.replace(/\.[cm]?[jt]sx?$/, '').replace(/\/index$/, '');
  return [specifiers].flat().map((specifier) => {
    let imported = Object.hasOwn(known, specifier) ? specifier : Object.keys(known).find((other) => stem(other) === stem(specifier));
    if (imported === undefined) console.warn(`[jsld] ${id} cannot accept ${specifier}, which it does not import.`);
    return imported === undefined ? '' : known[imported];
  });
}

/**
 * @param {Slot} slot
 * @param {Instance} instance
 */
export const viteAPI = (slot, instance) => ({
  get data() {
    return (slot.data ??= {});
  },
  /**
   * @param {string | string[] | ((module: unknown) => void)} [dependencies]
   * @param {(modules: unknown) => void} [callback]
   */
  accept(dependencies, callback) {
    if (!dependencies || typeof dependencies === 'function') {
      instance.acceptsSelf = true;
      if (typeof dependencies === 'function') instance.handlers.push({ ids: [slot.id], call: () => dependencies(namespaceOf(slot.id)) });
      return;
    }
    let ids = idsOf(instance, dependencies);
    /** @param {string[]} replaced */
    let call = (replaced) => {
      let modules = ids.map((id) => (replaced.includes(id) ? namespaceOf(id) : undefined));
      callback?.(Array.isArray(dependencies) ? modules : modules[0]);
    };
    instance.handlers.push({ ids, call });
  },
  dispose: (/** @type {(data: object) => void} */ callback) => void instance.onDispose.push(callback),
  prune: (/** @type {(data: object) => void} */ callback) => void instance.onPrune.push(callback),
  /** @param {string} [message] */
  invalidate(message) {
    // Before any update there is none to pass on.
    if (slot.wasReplaced) invalidate(slot, message);
  },
});

/**
 * @param {Slot} slot
 * @param {Instance} instance
 */
export function webpackAPI(slot, instance) {
  /** @param {(data: object) => void} callback */
  let dispose = (callback) => void instance.onDispose.push(callback);
  return {
    data: slot.wasReplaced ? slot.data : undefined,
    /**
     * @param {string | string[] | ((error: unknown) => void)} [dependencies] or what to do if the module itself fails
     * @param {(replaced: string[]) => void} [callback]
     */
    accept(dependencies, callback) {
      if (!dependencies || typeof dependencies === 'function') Object.assign(instance, { acceptsSelf: true, onError: dependencies });
      else instance.handlers.push({ ids: idsOf(instance, dependencies), call: (replaced) => callback?.(replaced) });
    },
    /** @param {string | string[]} [dependencies] */
    decline(dependencies) {
      instance.declines = new Set([...(instance.declines ?? []), ...(dependencies ? idsOf(instance, dependencies) : [slot.id])]);
    },
    dispose,
    addDisposeHandler: dispose,
    /** @param {(data: object) => void} callback */
    removeDisposeHandler(callback) {
      instance.onDispose = instance.onDispose.filter((other) => other !== callback);
    },
    invalidate: () => invalidate(slot),
  };
}
