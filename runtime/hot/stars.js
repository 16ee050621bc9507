// export *, which gives a barrel its names as the modules behind it come to have them.

import { bind, view } from './exports.js';
import { slotOf } from './modules.js';

/**
 * Gives a barrel the names that it lacks, takes away those that turn out ambiguous, and so on up to
 * those that export all of it.
 * @param {Slot} from
 * @param {Slot} barrel
 */
export function share(from, barrel) {
  let { bindings, starred, definition } = barrel;
  let source = view(from.id, definition.asNode);
  let changed = false;
  for (let name of new Set([...Object.keys(source), ...from.starred.keys()])) {
    let earlier = starred.get(name);
    if (name === 'default' || earlier === null || (!earlier && name in bindings)) continue;
    let provider = name in source && (earlier ?? from) === from ? from : providerOf(barrel, name, new Map());
    // Of names that only running shows, the first stays.
    if (provider === undefined) provider = earlier && earlier !== from ? earlier : null;
    if (provider === earlier) continue;
    changed = true;
    starred.set(name, provider);
    let provided = provider && view(provider.id, definition.asNode);
    if (provided) bind(barrel, name, () => provided[name]);
    else delete bindings[name];
  }
  if (changed) shareUp(barrel);
}

/** @param {Slot} slot */
const barrelsOf = (slot) => [...slot.barrels].filter((barrel) => barrel.instance?.definition.stars?.includes(slot.id));

/** @param {Slot} slot */
export function shareUp(slot) {
  for (let barrel of barrelsOf(slot)) share(slot, barrel);
}

/**
 * Has the barrels above a replaced module, which need not run again, decide anew on the names that it may have dropped.
 * @param {Slot} slot
 */
export function shareAgain(slot) {
  let above = new Set(barrelsOf(slot));
  for (let barrel of above) for (let next of barrelsOf(barrel)) above.add(next);
  for (let { starred, bindings } of above) {
    for (let [name, provider] of starred) {
      if (provider && provider !== slot && !above.has(provider)) continue;
      starred.delete(name);
      delete bindings[name];
    }
  }
  for (let barrel of above) for (let id of barrel.instance?.definition.stars ?? []) share(slotOf(id), barrel);
}

/** @typedef {Map<string, string | undefined>} Origins By an export's key, that of the variable behind it. */

/** @type {(slot: Slot, name: string) => string} */
const keyOf = (slot, name) => JSON.stringify([slot.id, name]);

/**
 * Returns the module whose export * gives a barrel a name, null if several disagree, or undefined if none is known to.
 * @param {Slot} barrel
 * @param {string} name
 * @param {Origins} known
 */
function providerOf(barrel, name, known) {
  let { stars = [], asNode } = barrel.definition;
  known.set(keyOf(barrel, name), undefined); // A cycle adds nothing.
  let providers = stars
    .map(slotOf)
    .filter((slot) => (slot.definition.kind === 'module' ? originOf(slot, name, known) : asNode && isDetected(slot, name)));
  if (new Set(providers.map((slot) => originOf(slot, name, known))).size > 1) return null;
  // Another may have its name from this barrel.
  return providers.find((slot) => slot === barrel.starred.get(name)) ?? providers.at(0);
}

/**
 * Returns a key for the variable that an export means, if there is just one.
 * @param {Slot} slot
 * @param {string} name
 * @param {Origins} known
 * @returns {string | undefined}
 */
function originOf(slot, name, known) {
  let key = keyOf(slot, name);
  let forward = slot.definition.forwards?.find(([exported]) => exported === name);
  if (!forward && (slot.definition.kind !== 'module' || name === '*' || (name in slot.bindings && !slot.starred.has(name)))) return key;
  if (!known.has(key)) {
    known.set(key, undefined);
    let next = forward ? slotOf(forward[1]) : providerOf(slot, name, known);
    if (next) known.set(key, originOf(next, forward?.[2] ?? name, known));
  }
  return known.get(key);
}

/**
 * Says whether Node sees that a CommonJS module has an export, without running it.
 * @param {Slot} slot
 * @param {string} name
 */
function isDetected(slot, name) {
  let reached = new Set([slot]);
  for (let { definition, bindings } of reached) {
    if (definition.kind === 'module' ? name === '__esModule' || name in bindings : definition.detected?.includes(name)) return true;
    for (let id of definition.relays ?? []) reached.add(slotOf(id));
  }
  return false;
}
