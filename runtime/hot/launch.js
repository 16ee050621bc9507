// Starts an entry, and listens for its updates.

import { namespaceOf } from './exports.js';
import { define, run, slots } from './modules.js';
import { showProblems } from './overlay.js';
import { startRefresh } from './react.js';
import { swapLinks } from './styles.js';
import { entries, reload, update, watchStart } from './update.js';

/**
 * Every script has a copy of this runtime. The first serves them all, so that entries share their modules.
 * @param {Script} script
 * @returns {Promise<unknown>} the entry's namespace, in an array in case it exports then
 */
export function launch(script) {
  let key = Symbol.for(`jsld ${script.base}`);
  return (/** @type {any} */ (globalThis)[key] ??= start)(script);
}

/** @param {Script} script */
async function start(script) {
  for (let definition of script.modules.splice(0)) if (!slots.has(definition.id)) define(definition, script);
  if (typeof document === 'object') listen(script);
  if (!script.entry) return;
  if (script.refresh) startRefresh(script.refresh);
  entries.add(script.entry);
  let started = run(script.entry);
  watchStart(started);
  if (script.global) {
    let names = script.global.split('.');
    let holder = names.slice(0, -1).reduce((outer, name) => (outer[name] ??= {}), /** @type {any} */ (globalThis));
    holder[names[names.length - 1]] = slots.get(script.entry)?.module?.exports ?? namespaceOf(script.entry);
  }
  await started;
  return [namespaceOf(script.entry, true)];
}

/**
 * Connects to the server, and again whenever that is lost. The version tells it what the page has missed.
 * @param {Script} script
 */
function listen(script) {
  let url = new URL(`${script.base}${script.reserved}socket`, location.href.replace(/^http/, 'ws'));
  url.search = String(new URLSearchParams({ script: script.name, version: script.version }));
  let socket = new WebSocket(url);
  socket.onclose = () => setTimeout(listen, 1000, script);
  socket.onmessage = ({ data }) => {
    /** @type {Message} */
    let message = JSON.parse(data);
    showProblems(message.problems);
    if (message.reload) reload('the server has a change that cannot be swapped in');
    if (message.sheets) swapLinks(message.sheets);
    if (!message.update) return;
    script.version = message.update.version;
    swapLinks(message.update.sheets);
    update(message.update.modules, script);
  };
}
