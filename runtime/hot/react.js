// React Refresh, through the project's own react-refresh package. toolchain/compile/refresh.go writes the calls.

import { requireModule } from './modules.js';

/** @type {any} */
let refresher;

/** @type {unknown[]} Those whose custom hooks have not been looked at yet. */
let unsettled = [];

/**
 * Loads the runtime, which must come before React's renderer.
 * @param {string} id
 */
export function startRefresh(id) {
  if (refresher) return;
  refresher = requireModule(id);
  refresher.injectIntoGlobalHook(globalThis);
}

/**
 * Tells React Refresh of a component or a hook, and returns it.
 * @param {string} id
 * @param {Instance} instance
 * @param {unknown} value
 * @param {string} name
 * @param {string} signature the hooks that it calls
 * @param {() => unknown[]} hooks their values
 * @param {boolean} [reset] whether every edit is to lose its state
 */
export function describe(id, instance, value, name, signature, hooks, reset) {
  if (!refresher || (typeof value !== 'function' && !refresher.isLikelyComponentType(value))) return value;
  if (signature || reset) {
    refresher.setSignature(value, signature, reset, hooks);
    unsettled.push(value);
  }
  if (!name.startsWith('use')) {
    refresher.register(value, `${id} ${name}`);
    instance.refreshes = true;
  }
  return value;
}

/** Fixes the signatures so far. After an update, an old component's imports would lead to the new hooks. */
export function settleSignatures() {
  for (let value of unsettled.splice(0)) refresher.collectCustomHooksForSignature(value);
}

/** @param {unknown} value */
const isComponent = (value) => refresher.isLikelyComponentType(value) && !!refresher.getFamilyByType(value);

/**
 * If a module exports components, returns a test to run once it has been replaced: whether its
 * importers can stay as they are, because nothing else that it exports has changed.
 * @param {Slot} slot
 */
export function refreshBoundary(slot) {
  if (!slot.instance?.refreshes) return;
  let before = { ...slot.bindings };
  if (!Object.values(before).some(isComponent)) return;
  /** @param {string} name */
  let holds = (name) => {
    let [old, now] = [before[name], slot.bindings[name]];
    return Object.is(old, now) || (isComponent(now) && refresher.getFamilyByType(old) === refresher.getFamilyByType(now));
  };
  return () => Object.keys(before).every(holds);
}

export function renderAgain() {
  refresher?.performReactRefresh();
}
