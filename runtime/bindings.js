// Stand-ins for what the engine does with variables that the link had to move.

/** What a let, const or class holds until its declaration has run. */
export var uninitialised = {};

/**
 * Reads a variable that may be in its dead zone.
 * @param {unknown} value
 */
export var initialised = (value) => {
  if (value === uninitialised) throw ReferenceError('Cannot access a variable before initialization');
  return value;
};

/**
 * Gives an assignment to a constant or an import a target that throws.
 * @param {unknown} value
 */
export var constant = (value) => ({
  get value() {
    return value;
  },
  set value(_) {
    throw TypeError('Assignment to constant variable.');
  },
});

/** @param {string} text */
export var decodeBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

/**
 * Gives an assignment to a variable that may be in its dead zone a target that checks.
 * @param {unknown} value
 * @param {(value: unknown) => void} assign
 */
export var assignable = (value, assign) => ({
  get value() {
    return initialised(value);
  },
  set value(next) {
    initialised(value);
    assign(next);
  },
});
