// Runs programs one after another, and writes what each logged as a line of a file.
// The arguments are a JSON file that lists each program's entries, to load in turn, and that file.
import { openSync, readFileSync, writeSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

let lines, finished, crashed;
const turn = () => new Promise((resolve) => setImmediate(resolve));
const settle = async () => {
  for (let seen = -1; seen !== lines.length; ) {
    seen = lines.length;
    for (let i = 0; i < 3; i++) await turn();
  }
};
const describe = (error) => (error.name === 'Error' ? error.message : error.name);
const attempt = (read) => {
  try {
    return read();
  } catch (error) {
    return describe(error);
  }
};
const log = (...values) => lines.push(JSON.stringify(values));

// Imports each module in turn, and those that it can import, and logs its exports.
async function explore(loaders, atLast, depth = 0) {
  for (const load of loaders) {
    await settle();
    try {
      const namespace = await load();
      await settle();
      log('loaded', Object.keys(namespace).map((name) => [name, typeof namespace[name], namespace[name]]));
      if (depth < 2) await explore(namespace.more(), () => {}, depth + 1);
    } catch (error) {
      await settle();
      log('failed', describe(error));
    }
  }
  await settle();
  atLast();
}

Object.assign(globalThis, { log, attempt, turn, explore, finish: (promise) => finished(promise) });
process.on('unhandledRejection', (error) => crashed(error));

const output = openSync(process.argv[3], 'w');
for (const entries of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
  lines = [];
  globalThis.shared = undefined;
  for (const entry of entries) {
    let timer;
    await new Promise((resolve, reject) => {
      [finished, crashed] = [resolve, reject];
      timer = setTimeout(reject, 5000, new Error('never finished'));
      import(pathToFileURL(entry)).catch(reject);
    }).catch((error) => log('crashed', describe(error)));
    clearTimeout(timer);
    await settle();
  }
  writeSync(output, `${JSON.stringify(lines)}\n`);
}
