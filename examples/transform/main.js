// @ts-expect-error The file exists only once Bazel has generated it.
import { farewell, welcome } from './english.js';

console.log(welcome({ user: { name: 'Ada' } }));
try {
  farewell({});
} catch (error) {
  console.log(/** @type {Error} */ (error).stack);
}
