// The modules of a page or worker, each in a function of its own.

import { cachedCommonJS, choose, fromCommonJS, notFound, readExport, requireCache, toCommonJS } from '../commonjs.js';
import { defineModule, evaluate, once } from '../evaluate.js';
import { viteAPI, webpackAPI } from './api.js';
import { bind, namespaceOf, view } from './exports.js';
import { describe } from './react.js';
import { share, shareAgain, shareUp } from './stars.js';
import { showStyle } from './styles.js';

/** @type {Map<string, Slot>} */
export const slots = new Map();

/** @param {string} id */
export const slotOf = (id) => /** @type {Slot} */ (slots.get(id));

/**
 * Makes a definition the one that its module will next be linked from.
 * @param {Definition} definition
 * @param {Script} script
 */
export function define(definition, script) {
  let { id } = definition;
  if (slots.has(id)) slotOf(id).definition = definition;
  else slots.set(id, { id, definition, script, bindings: Object.create(null), starred: new Map(), barrels: new Set(), namespaces: [] });
}

/** Chunks are not loaded here, but programs that say where from must still run. */
const settings = { __webpack_public_path__: '', __webpack_base_uri__: '', __webpack_nonce__: '' };

/**
 * Returns what a module's code uses the runtime through.
 * @param {Slot} slot
 * @param {Instance} instance
 */
function contextOf(slot, instance) {
  let { base, path, isWorker } = slot.script;
  settings.__webpack_public_path__ ||= base;
  let { asNode } = instance.definition;
  /** @type {any} */
  let meta;
  return {
    view: (/** @type {string} */ id) => view(id, asNode),
    namespace: (/** @type {string} */ id) => namespaceOf(id, asNode),
    import: importModule,
    choose,
    notFound,
    settings,
    requireCache,
    require: requireModule,
    /** @param {Record<string, () => unknown>} getters */
    export(getters) {
      for (let name of Object.keys(slot.bindings)) delete slot.bindings[name];
      slot.starred.clear();
      for (let name of Object.keys(getters)) bind(slot, name, getters[name]);
    },
    /** The imports that a direct eval may name. */
    pinned: Object.create(null),
    pin(/** @type {string} */ name, /** @type {() => unknown} */ get) {
      Object.defineProperty(this.pinned, name, { get });
    },
    /** Leaves alone a class that has a static member of that name. */
    setName(/** @type {object} */ value, /** @type {string} */ name) {
      if (Object.getOwnPropertyDescriptor(value, 'name')?.writable === false) Object.defineProperty(value, 'name', { value: name });
    },
    get meta() {
      return (meta ??= Object.create(null, {
        url: { value: new URL(base + path, location.href).href, enumerable: true },
        hot: { value: isWorker ? undefined : viteAPI(slot, instance) },
        webpackHot: { value: isWorker ? undefined : webpackAPI(slot, instance) },
        $refresh: { value: describe.bind(null, slot.id, instance) },
      }));
    },
  };
}

/**
 * Turns a module's text into its function. The evaluation is indirect, so it sees only globals, and may be sloppy.
 * @param {Slot} slot
 */
function compile({ id, definition: { code, hash }, script: { base, reserved } }) {
  let folder = new URL(base + reserved, location.href).href;
  let name = id.split('/').map((piece) => (piece === '..' ? 'up' : encodeURIComponent(piece)));
  // oxlint-disable-next-line no-eval
  return (0, eval)(`${code}\n//# sourceURL=${folder}modules/${name.join('/')}?${hash}\n//# sourceMappingURL=${folder}maps/${hash}`);
}

/**
 * Gives a module an instance that is ready to run.
 * @param {Slot} slot
 * @param {Promise<unknown>[]} waits receives what must settle before that
 */
function instantiate(slot, waits) {
  let { id, definition } = slot;
  /** @type {Instance} */
  let instance = (slot.instance = { definition, start: () => {}, handlers: [], onDispose: [], onPrune: [] });
  let context = contextOf(slot, instance);
  let imports = () => (definition.imports ?? []).map((id) => link(id, []).start);
  let tellBarrels = () => (slot.wasReplaced ? shareAgain : shareUp)(slot);
  let begin = () => {
    instance.ran = true;
    showStyle(slot);
  };
  if (definition.kind === 'external') {
    /** @param {Record<string, unknown>} namespace */
    let adopt = (namespace) => {
      for (let name of Object.keys(namespace)) bind(slot, name, () => namespace[name]);
      tellBarrels();
    };
    waits.push(import(id.slice('external:'.length)).then(adopt));
  } else if (definition.kind === 'commonjs') {
    delete requireCache[id];
    /** @type {(exports: object, module: any) => void} */
    let body = (exports, module) => {
      slot.snapshot = undefined;
      slot.module = Object.defineProperty(module, 'hot', { get: () => context.meta.webpackHot });
      for (let start of imports()) start();
      begin();
      compile(slot).call(exports, context, exports, module);
    };
    let require = (instance.require = cachedCommonJS(id, undefined, body, +(id === slot.script.entry)));
    instance.start = once(() => {
      slot.snapshot = fromCommonJS(require(), 1, readExport);
      tellBarrels();
    });
  } else {
    let steps = compile(slot)(context);
    let prepared = steps.next();
    if (definition.awaits) waits.push(prepared);
    instance.start = defineModule(imports, () => (begin(), steps.next()), +!!definition.awaits);
    tellBarrels();
  }
}

/** @type {WeakMap<Instance, Promise<unknown>>} For an instance that cannot run at once, when it can. */
const readiness = new WeakMap();

/**
 * Instantiates a module and all that it can import or require, as far as they are not yet.
 * @param {string} id
 * @param {Promise<unknown>[]} waits receives what must settle before any of them runs
 */
export function link(id, waits) {
  let fresh = slotOf(id).instance ? [] : [slotOf(id)];
  if (fresh.length) instantiate(fresh[0], waits);
  for (let { definition } of fresh) {
    for (let needed of [...(definition.imports ?? []), ...(definition.requires ?? [])].map(slotOf)) {
      let ready = needed.instance && readiness.get(needed.instance);
      if (ready) waits.push(ready);
      if (!needed.instance) instantiate(fresh[fresh.push(needed) - 1], waits);
    }
  }
  let instances = fresh.map((slot) => /** @type {Instance} */ (slot.instance));
  for (let slot of fresh.reverse()) {
    for (let source of (slot.definition.stars ?? []).map(slotOf)) {
      source.barrels.add(slot);
      share(source, slot);
    }
  }
  let instance = /** @type {Instance} */ (slotOf(id).instance);
  let earlier = readiness.get(instance);
  if (earlier) waits.push(earlier);
  else if (waits.length) {
    let ready = Promise.all(waits).then(() => instances.forEach((each) => readiness.delete(each)));
    for (let each of instances) readiness.set(each, ready);
  }
  return instance;
}

/**
 * Runs a module, at once unless something has to be waited for.
 * @param {string} id
 */
export async function run(id) {
  /** @type {Promise<unknown>[]} */
  let waits = [];
  let { start } = link(id, waits);
  if (waits.length) await Promise.all(waits);
  if (start.imports) await evaluate(start);
  else start();
}

/**
 * @param {string} id
 * @param {boolean} asNode
 */
async function importModule(id, asNode) {
  await Promise.resolve(id).then(run);
  return namespaceOf(id, asNode);
}

/** @param {string} id */
export function requireModule(id) {
  let { require, start } = link(id, []);
  if (require) return require();
  start();
  let { bindings, definition } = slotOf(id);
  if (definition.kind === 'external') return 'default' in bindings ? bindings.default : bindings;
  return definition.required && definition.required in bindings ? bindings[definition.required] : toCommonJS(bindings, definition.asNode && 'default' in bindings);
}
