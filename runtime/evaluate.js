// ES modules that cannot simply run where they stand in a chunk.

/**
 * Returns a function that runs its body once, and then repeats what it returned or threw.
 * @template T
 * @param {() => T} body
 * @returns {() => T}
 */
export var once = (body) => () => {
  let run = body;
  /** @type {any} */
  let outcome;
  body = () => outcome;
  try {
    return (outcome = run());
  } catch (error) {
    body = () => {
      throw error;
    };
    throw error;
  }
};

// The rest is the specification's Evaluate(), for modules that await or that are in a cycle.

var moduleClock = 0;
/** @type {Module[]} */
var moduleStack = [];

/**
 * @param {() => Module[]} imports
 * @param {() => unknown} body
 * @param {number} [awaits]
 */
export var defineModule = (imports, body, awaits) => {
  let start = () => {
    let height = moduleStack.length;
    try {
      visitModule(module);
    } catch (error) {
      for (let failed of moduleStack.splice(height)) failed.error = [error];
      throw error;
    }
  };
  /** @type {Module} */
  let module = Object.assign(start, { imports, body, awaits, index: 0, ancestor: 0, order: 0, pending: 0, parents: [], waiters: [] });
  return module;
};

/** @param {Module} module */
var visitModule = (module) => {
  if (!module.imports) return module();
  if (module.error) throw module.error[0];
  if (module.index) return;
  module.index = module.ancestor = ++moduleClock;
  let height = moduleStack.push(module) - 1;
  for (let imported of module.imports()) {
    visitModule(imported);
    if (imported.root) visitModule((imported = imported.root));
    else if (imported.ancestor < module.ancestor) module.ancestor = imported.ancestor;
    if (imported.order) {
      module.pending++;
      imported.parents.push(module);
    }
  }
  if (module.pending || module.awaits) module.order = ++moduleClock;
  if (!module.pending) executeModule(module);
  if (module.ancestor === module.index) for (let member of moduleStack.splice(height)) member.root = module;
};

/** @param {Module} module */
var executeModule = (module) => {
  let result = module.body();
  if (module.awaits) result.then(() => moduleFulfilled(module), (/** @type {unknown} */ error) => moduleRejected(module, error));
};

/** @param {Module} module */
var moduleSettled = (module) => {
  module.order = 0;
  for (let waiter of module.waiters) waiter();
};

/** @param {Module} module */
var moduleFulfilled = (module) => {
  if (module.error) return;
  /** @type {Module[]} */
  let ready = [];
  /** @param {Module} child */
  let gather = (child) => {
    for (let parent of child.parents) {
      if (!(parent.root || parent).error && !--parent.pending) {
        ready.push(parent);
        if (!parent.awaits) gather(parent);
      }
    }
  };
  moduleSettled(module);
  gather(module);
  for (let parent of ready.sort((a, b) => a.order - b.order)) {
    if (parent.error) continue;
    try {
      executeModule(parent);
      if (!parent.awaits) moduleSettled(parent);
    } catch (error) {
      moduleRejected(parent, error);
    }
  }
};

/**
 * @param {Module} module
 * @param {unknown} error
 */
var moduleRejected = (module, error) => {
  if (module.error) return;
  module.error = [error];
  moduleSettled(module);
  for (let parent of module.parents) moduleRejected(parent, error);
};

/**
 * Starts a module, and returns a promise that it has finished.
 * @param {Module} module
 * @returns {Promise<void>}
 */
export var evaluate = (module) =>
  new Promise((resolve, reject) => {
    module();
    let root = module.root || module;
    let settle = () => (root.error ? reject(root.error[0]) : resolve());
    if (root.order) root.waiters.push(settle);
    else settle();
  });

/**
 * What import() becomes for a module that is already in the file.
 * @param {() => unknown} finish
 */
export var soon = (finish) => Promise.resolve().then(finish);

/**
 * Reads the options of an import() as the engine would, and then loads the module.
 * @param {any} options
 * @param {() => unknown} load
 */
export var withOptions = (options, load) =>
  new Promise((resolve) => {
    let attributes = options === undefined ? options : Object(options) === options ? options.with : null;
    if (attributes !== undefined && (Object(attributes) !== attributes || Object.values(attributes).some((value) => typeof value !== 'string'))) {
      throw TypeError('The options of import() must be an object, with strings as its attributes');
    }
    resolve(load());
  });
