// React Refresh, through the project's own react-refresh package. toolchain/compile/refresh.go writes the calls.

import { readExport } from '../commonjs.js';
import { requireModule, slots } from './modules.js';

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

/** Returns the exports that look like components, and that some importer calls without React's knowledge. */
export function calledDirectly() {
  let called = new Set();
  for (let { instance } of slots.values()) {
    for (let [id, name] of instance?.definition.calls ?? []) called.add(readExport(slots.get(id)?.bindings, name));
  }
  return called;
}

/** React takes these from a component's newest version. */
const reactMembers = ['propTypes', 'defaultProps', 'contextType', 'contextTypes', 'childContextTypes'];

/** @type {(old: unknown, now: unknown) => boolean} */
const standsFor = (old, now) => Object.is(old, now) || (isComponent(now) && refresher.getFamilyByType(old) === refresher.getFamilyByType(now));

/**
 * Lists what importers may read from a component, as in Tabs.Item. The other keys of memo() and its like are their own.
 * @param {any} component
 */
const membersOf = (component) =>
  Object.keys(component).filter((key) => (typeof component === 'function' ? !reactMembers.includes(key) : /^[A-Z]/.test(key)));

/**
 * If a module exports components, returns a test to run once it has been replaced: whether its
 * importers can stay as they are, because nothing else that it exports has changed.
 * @param {Slot} slot
 * @param {Set<unknown>} called
 */
export function refreshBoundary(slot, called) {
  if (!slot.instance?.refreshes) return;
  let before = { ...slot.bindings };
  if (!Object.values(before).some(isComponent)) return;
  /** @param {string} name */
  let holds = (name) => {
    let [old, now] = /** @type {any[]} */ ([before[name], slot.bindings[name]]);
    return Object.is(old, now) || (standsFor(old, now) && !called.has(old) && membersOf(old).every((key) => standsFor(old[key], now[key])));
  };
  return () => Object.keys(before).every(holds);
}

export function renderAgain() {
  refresher?.performReactRefresh();
}
