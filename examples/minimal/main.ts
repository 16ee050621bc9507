import { greet } from './greet';

console.log(greet('Bazel'));
