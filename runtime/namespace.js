// Module namespace objects. Their properties are writable data that cannot be written, and that
// change by themselves, which only a proxy can imitate.

import { asObject } from './commonjs.js';

/** @param {Record<string | symbol, () => unknown>} getters in sorted order, with no prototype */
export var namespace = (getters) => {
  let target = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  for (let name in getters) target[name] = 0;
  /** @param {string | symbol} name */
  let refresh = (name) => (getters[name] && (target[name] = getters[name]()), target);
  // Node's inspector looks through one proxy, and would show the target's stale values.
  return new Proxy(
    new Proxy(Object.seal(target), {
      get: (_, name) => refresh(name)[name],
      set: () => false,
      getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(refresh(name), name),
      defineProperty: (_, name, change) =>
        change.writable !== !getters[name] &&
        (!('value' in change) || Object.is(change.value, refresh(name)[name])) &&
        Reflect.defineProperty(target, name, change),
    }),
    {},
  );
};

/**
 * Returns the namespace of a module whose exports no longer change.
 * @param {Record<string | symbol, unknown>} values in sorted order, with no prototype
 */
export var fixedNamespace = (values) =>
  new Proxy(Object.seal(Object.defineProperty(values, Symbol.toStringTag, { value: 'Module' })), {
    set: () => false,
    /** @type {(target: object, name: string | symbol, change: any, now?: any) => boolean} */
    defineProperty: (_, name, change, now = Object.getOwnPropertyDescriptor(values, name)) =>
      now && Object.keys(change).every((key) => key in now && Object.is(change[key], now[key])),
  });

/**
 * Adds the exports that only a running module can list, for export * from one.
 * @param {Record<string, () => unknown>} getters
 * @param {any[]} sources In a cycle, one may not have run yet.
 */
export var withStars = (getters, sources) => {
  for (let source of sources) {
    for (let name of Object.keys(asObject(source))) {
      if (name !== 'default' && !getters[name]) getters[name] = () => source[name];
    }
  }
  let sorted = Object.create(null);
  for (let name of Object.keys(getters).sort()) sorted[name] = getters[name];
  return sorted;
};
