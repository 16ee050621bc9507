// Style sheets: <style> elements for those that modules import, and the links that a page has.

import { slotOf } from './modules.js';

/**
 * Puts a module's style sheet, if it is one, into the page, or brings it up to date there.
 * @param {Slot} slot
 */
export function showStyle(slot) {
  let { style } = slot.definition;
  if (style === undefined || typeof document !== 'object') return;
  slot.style ??= document.head.appendChild(document.createElement('style'));
  slot.style.dataset.jsld = slot.id;
  if (slot.style.textContent !== style) slot.style.textContent = style;
}

/**
 * Sorts the page's sheets as a fresh load would have them.
 * @param {string[]} ids the modules, in the order that they would run
 */
export function orderStyles(ids) {
  /** @type {HTMLStyleElement | undefined} */
  let last;
  for (let { style } of ids.map(slotOf)) {
    if (style && last && last.compareDocumentPosition(style) & Node.DOCUMENT_POSITION_PRECEDING) last.after(style);
    last = style ?? last;
  }
}

/** @type {WeakSet<Element>} */
const outgoing = new WeakSet();

/**
 * Loads linked sheets again. Each stays until its successor is there, so that the page does not flash.
 * @param {Record<string, string>} hashes by URL path
 */
export function swapLinks(hashes) {
  for (let link of document.querySelectorAll('link')) {
    let url = new URL(link.href, location.href);
    let hash = url.origin === location.origin && hashes[url.pathname];
    if (!hash || link.rel !== 'stylesheet' || outgoing.has(link) || url.search === `?${hash}`) continue;
    let next = /** @type {HTMLLinkElement} */ (link.cloneNode());
    next.href = `${url.pathname}?${hash}`;
    next.onload = next.onerror = () => link.remove();
    outgoing.add(link);
    link.after(next);
  }
}
