// What importers see of a module. It is there before the module has run, and follows its replacements.

import { asObject, withDefault } from '../commonjs.js';
import { slotOf } from './modules.js';

/**
 * Returns an object from which to read a module's exports by name.
 * @param {string} id
 * @param {boolean} [asNode]
 */
export const view = (id, asNode) => (slotOf(id).definition.kind === 'commonjs' ? namespaceOf(id, asNode) : slotOf(id).bindings);

/**
 * Returns a module's namespace.
 * @param {string} id
 * @param {boolean} [asNode] whether CommonJS is imported as Node does it, and not by Babel's convention
 * @returns {any}
 */
export function namespaceOf(id, asNode) {
  let slot = slotOf(id);
  let isCommonJS = slot.definition.kind === 'commonjs';
  let source = () => (isCommonJS ? (asNode && slot.snapshot) || asObject(slot.module?.exports) : slot.bindings);
  /** @param {string | symbol} name */
  let isOwn = (name) => (isCommonJS && name === 'default') || Object.hasOwn(source(), name);
  /** @param {string | symbol} name */
  let read = (name) => {
    if (name === Symbol.toStringTag) return 'Module';
    if (!isCommonJS) return slot.bindings[name];
    let exports = slot.module?.exports;
    if (name === 'default') return asNode ? exports : withDefault(exports).default;
    return asNode && slot.snapshot && name in slot.snapshot ? slot.snapshot[name] : exports?.[name];
  };
  return (slot.namespaces[+(isCommonJS && !!asNode)] ??= new Proxy(Object.create(null), {
    get: (_, name) => read(name),
    set: () => false,
    has: (_, name) => isOwn(name),
    ownKeys: () => [...new Set([...Object.keys(source()), ...(isCommonJS ? ['default'] : [])])].sort(),
    getOwnPropertyDescriptor: (_, name) => (isOwn(name) ? { value: read(name), enumerable: true, configurable: true } : undefined),
  }));
}

/**
 * @param {Slot} slot
 * @param {string} name
 * @param {() => unknown} get
 */
export function bind(slot, name, get) {
  Object.defineProperty(slot.bindings, name, { get, enumerable: true, configurable: true });
}
