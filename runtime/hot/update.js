// Hot replacement. A change bubbles up through importers until each path meets one that accepts it.

import { define, link, run, slotOf, slots } from './modules.js';
import { calledDirectly, refreshBoundary, renderAgain, settleSignatures } from './react.js';
import { orderStyles, showStyle } from './styles.js';

/** @type {Set<string>} */
export const entries = new Set();

/** @type {Map<Slot, Instance>} Modules that a failed update left, with the versions that last worked. */
let unfinished = new Map();

/** @type {Map<Slot, () => boolean>} The tests of the React boundaries among those. */
let unproven = new Map();

/** @type {Set<Slot>} Modules that have passed an update on to their importers. */
let invalidated = new Set();

let queue = Promise.resolve();
let failedToStart = false;
let reloading = false;

/**
 * Notes how an entry's first run goes. If it fails, nothing that it was to set up can be relied on.
 * @param {Promise<unknown>} started
 */
export function watchStart(started) {
  started.catch(() => (failedToStart = true));
}

/** @param {string} reason */
export function reload(reason) {
  if (reloading) return;
  reloading = true;
  console.info(`[jsld] Reloading: ${reason}.`);
  location.reload();
}

/**
 * Takes in new definitions, after any update that is under way.
 * @param {Definition[]} definitions
 * @param {Script} script
 */
export function update(definitions, script) {
  queue = queue.then(() => install(definitions, script)).catch(reportError);
}

/**
 * @param {Slot} slot
 * @param {string} [message]
 */
export function invalidate(slot, message) {
  if (message) console.info(`[jsld] ${slot.id} passes its update on: ${message}`);
  invalidated.add(slot);
  queue = queue.then(() => replaceAll([])).catch(reportError);
}

/** @param {Definition} definition */
const dependenciesOf = ({ imports = [], requires = [], loads = [] }) => [...imports, ...requires, ...loads];

/**
 * @param {Definition[]} definitions
 * @param {Script} script
 */
async function install(definitions, script) {
  if (failedToStart && definitions.length) return reload('the page did not start');
  let changed = new Set(unfinished.keys());
  let rewired = false;
  let idle = [];
  for (let definition of definitions) {
    let slot = slots.get(definition.id);
    let old = slot?.definition;
    if (old?.hash === definition.hash) continue; // Another entry's script has brought it.
    define(definition, script);
    if (!slot?.instance || !old) continue;
    if (old.kind !== definition.kind) return reload(`${slot.id} is another kind of module now`);
    rewired ||= dependenciesOf(old).join() !== dependenciesOf(definition).join();
    if (!working(slot)) idle.push(slot);
    else if (definition.style !== undefined && old.code === definition.code) showStyle(slot);
    else changed.add(slot);
  }
  for (let slot of idle) slot.instance = undefined;
  await replaceAll([...changed]);
  // A module that is yet to be required must be ready by then.
  for (let slot of idle) link(slot.id, []);
  if (rewired && !reloading) await prune();
}

/**
 * Replaces modules, and then the importers of any that find they cannot take the update after all.
 * @param {Slot[]} changed
 */
async function replaceAll(changed) {
  /** @type {Set<Slot>} */
  let passedOn = new Set();
  while (!reloading && (changed.length || invalidated.size)) {
    let passing = [...invalidated];
    invalidated.clear();
    let again = passing.find((slot) => passedOn.has(slot));
    if (again) return reload(`${again.id} passes its update round a cycle`);
    for (let slot of passing) passedOn.add(slot);
    let plan = new Plan(changed.splice(0), passing);
    if (plan.obstacle) return reload(plan.obstacle);
    await replace(plan);
  }
  if (!reloading) renderAgain();
}

/**
 * Returns the version of a module whose word counts, if the page has had a use for it: even one that
 * never ran, because what it imports threw.
 * @param {Slot} slot
 */
const working = (slot) => unfinished.get(slot) ?? (slot.instance?.ran || slot.instance?.start.error ? slot.instance : undefined);

/** What an update has to do. */
class Plan {
  /** @type {Set<Slot>} To be thrown away. */
  stale = new Set();
  /** @type {Set<Slot>} To be run again, and with them what they import. */
  roots = new Set();
  /** @type {Map<Handler, string[]>} To be told which modules are new. */
  handlers = new Map();
  /** @type {Map<Slot, () => boolean>} */
  boundaries = new Map();
  /** Why only a reload will do. */
  obstacle = '';
  /** @type {Map<string, Slot[]> | undefined} */
  #importers;
  /** @type {Set<unknown> | undefined} */
  #called;

  /**
   * @param {Slot[]} changed
   * @param {Slot[]} passing modules that are up to date, but whose importers are not
   */
  constructor(changed, passing) {
    for (let slot of changed) this.stale.add(slot);
    for (let slot of passing) this.#bubble(slot);
    for (let slot of this.stale) {
      let instance = working(slot);
      let holds = !instance?.acceptsSelf && !entries.has(slot.id) && this.#boundaryOf(slot);
      if (instance?.declines?.has(slot.id)) this.obstacle = `${slot.id} declines updates`;
      else if (instance?.acceptsSelf || holds) this.#accept(slot, slot);
      else this.#bubble(slot);
      if (holds) this.boundaries.set(slot, holds);
    }
    for (let slot of this.stale) {
      // An importer that runs again has no use for what its last version would have done.
      for (let handler of working(slot)?.handlers ?? []) if (!handler.ids.includes(slot.id)) this.handlers.delete(handler);
    }
  }

  /** @param {Slot} slot */
  #boundaryOf(slot) {
    return unfinished.has(slot) ? unproven.get(slot) : refreshBoundary(slot, (this.#called ??= calledDirectly()));
  }

  /**
   * @param {Slot} slot
   * @param {Slot} by
   */
  #accept(slot, by) {
    this.roots.add(slot);
    for (let handler of working(by)?.handlers ?? []) {
      if (handler.ids.includes(slot.id)) this.handlers.set(handler, [...(this.handlers.get(handler) ?? []), slot.id]);
    }
  }

  /** @param {Slot} slot */
  #bubble(slot) {
    if (entries.has(slot.id)) this.obstacle = `nothing accepts the update on its way to ${slot.id}`;
    for (let importer of this.#importersOf(slot.id)) {
      let instance = /** @type {Instance} */ (working(importer));
      if (instance.declines?.has(slot.id)) this.obstacle = `${importer.id} declines updates of ${slot.id}`;
      else if (instance.handlers.some(({ ids }) => ids.includes(slot.id))) this.#accept(slot, importer);
      else this.stale.add(importer);
    }
  }

  /** @param {string} id */
  #importersOf(id) {
    if (!this.#importers) {
      this.#importers = new Map();
      for (let slot of slots.values()) {
        let definitions = working(slot) ? [slot.instance?.definition ?? slot.definition] : [];
        for (let needed of definitions.flatMap(dependenciesOf)) {
          if (!this.#importers.get(needed)?.push(slot)) this.#importers.set(needed, [slot]);
        }
      }
    }
    return this.#importers.get(id) ?? [];
  }
}

/**
 * @param {Slot} slot
 * @param {'onDispose' | 'onPrune'} event
 */
async function notify(slot, event) {
  for (let callback of slot.instance?.[event].splice(0) ?? []) await callback((slot.data ??= {}));
}

/** @param {Plan} plan */
async function replace({ stale, roots, handlers, boundaries }) {
  settleSignatures();
  /** @type {Map<Slot, Instance>} */
  let previous = new Map();
  for (let slot of stale) {
    let instance = working(slot);
    if (instance) previous.set(slot, instance);
    if (slot.instance?.onDispose.length) await notify(slot, 'onDispose').catch(reportError);
  }
  for (let slot of stale) Object.assign(slot, { instance: undefined, wasReplaced: true });
  // A module that threw remembers it, and so do all that were waiting for it.
  if (unfinished.size) for (let slot of slots.values()) if (slot.instance?.start.error) slot.instance = undefined;
  [unfinished, unproven] = [new Map(), new Map()];
  let current;
  try {
    for (current of roots) await run(current.id);
  } catch (error) {
    // The page stays as it is, and the next update takes these up again.
    [unfinished, unproven] = [previous, boundaries];
    let onError = current && previous.get(current)?.onError;
    return onError ? onError(error) : reportError(error);
  }
  for (let [handler, ids] of handlers) await (async () => handler.call(ids))().catch(reportError);
  for (let [slot, holds] of boundaries) if (!holds()) invalidated.add(slot);
}

/** Removes the modules that nothing imports any more, and puts the style sheets that remain in order. */
async function prune() {
  let seen = new Set();
  /** @type {string[]} */
  let order = [];
  let later = [...entries];
  /** @param {string} id */
  let visit = (id) => {
    if (seen.has(id)) return;
    seen.add(id);
    let { imports = [], requires = [], loads = [] } = slotOf(id).definition;
    later.push(...loads);
    [...imports, ...requires].forEach(visit);
    order.push(id);
  };
  for (let slot of slots.values()) if (slot.id === slot.script.refresh) later.push(slot.id);
  for (let id of later) visit(id);
  for (let slot of slots.values()) {
    if (seen.has(slot.id) || (!slot.instance && !slot.style)) continue;
    await notify(slot, 'onDispose').then(() => notify(slot, 'onPrune')).catch(reportError);
    slot.style?.remove();
    unfinished.delete(slot);
    Object.assign(slot, { instance: undefined, style: undefined, data: undefined, wasReplaced: false });
  }
  orderStyles(order);
}
