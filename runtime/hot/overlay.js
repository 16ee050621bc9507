// Build errors, shown over the page.

const overlayStyle = `
  div { position: fixed; inset: 0; z-index: 2147483647; overflow: auto; padding: 5vh 5vw; background: #000c; }
  pre { max-width: 70rem; margin: auto; padding: 1.5rem; overflow-x: auto; border-top: 4px solid #f66; border-radius: 6px;
        background: #1c1c1f; color: #eee; font: 14px/1.5 ui-monospace, monospace; text-align: left; }`;

/**
 * Shows errors in place of any that are shown. A click beside them puts them away until the next build.
 * @param {string} text empty if there are none
 */
export function showProblems(text) {
  document.querySelector('jsld-overlay')?.remove();
  if (!text) return;
  let [overlay, style, backdrop, message] = ['jsld-overlay', 'style', 'div', 'pre'].map((name) => document.createElement(name));
  style.textContent = overlayStyle;
  message.textContent = text;
  message.role = 'alert';
  backdrop.onclick = (event) => event.target === backdrop && overlay.remove();
  backdrop.append(message);
  overlay.attachShadow({ mode: 'open' }).append(style, backdrop);
  document.documentElement.append(overlay);
}
