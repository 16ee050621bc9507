import { squarify } from './treemap.js';

/** @param {string} id */
const byID = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {BundleReport} */
const report = JSON.parse(byID('data').textContent);

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  let made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {number} bytes */
const spell = (bytes) => (bytes < 1000 ? `${Math.round(bytes)} B` : bytes < 999950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`);

/** @type {Tile} */
const root = { name: report.name, bytes: 0, gzip: 0, children: new Map() };
/** @type {Tile[]} */
const moduleTiles = [];
const duplicated = new Map(report.duplicates.flatMap(({ copies }) => copies.map((copy) => [copy.root, copy.version])));

/**
 * Counts bytes towards the tile at the end of some names, and each on the way, and returns it.
 * @param {string[]} names
 * @param {number} bytes
 * @param {number} ratio of the file's gzip size to its raw size
 */
function add(names, bytes, ratio) {
  let tile = root;
  for (let i = 0; ; i++) {
    tile.bytes += bytes;
    tile.gzip += bytes * ratio;
    if (i === names.length) return tile;
    let next = tile.children.get(names[i]) ?? { name: names[i], bytes: 0, gzip: 0, children: new Map(), parent: tile };
    tile.children.set(names[i], next);
    tile = next;
  }
}

for (let file of report.files) {
  let [rest, ratio] = [file.bytes, file.gzip / (file.bytes || 1)];
  for (let share of file.shares) {
    let module = report.modules[share.module];
    let { path, root: folder = '' } = module;
    let label = [module.package, duplicated.get(folder)].filter(Boolean).join(' ');
    let names = label ? [label, path.slice(folder.length + 1)] : path.split('/');
    let tile = Object.assign(add([file.path, ...names], share.bytes, ratio), { module, package: module.package });
    if (label && tile.parent) tile.parent.package = module.package;
    moduleTiles.push(tile);
    rest -= share.bytes;
  }
  if (rest > 0) add([file.path, '(runtime and joins)'], rest, ratio);
}

let zoomed = root;
/** @type {Tile | undefined} */
let selected;

/** @param {{bytes: number, gzip: number}} tile */
const sizeOf = (tile) => (byID('gzip').checked ? tile.gzip : tile.bytes);

/** @param {Tile} tile @returns {Tile[]} */
const ancestry = (tile) => (tile.parent ? [...ancestry(tile.parent), tile] : [tile]);

/** @param {Tile} tile */
const sizes = (tile) => `${spell(tile.bytes)}, ${ancestry(tile).length > 2 ? 'about ' : ''}${spell(tile.gzip)} gzipped`;

/** A package has one colour wherever it is. The project's own code is blue. @param {Tile} tile */
function hueOf(tile) {
  if (!tile.package) return 215;
  return ([...tile.package].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 7) % 280) + 255;
}

/**
 * Draws a tile's children, and theirs for as long as there is room.
 * @param {Tile} parent
 * @param {Box} area
 * @param {DocumentFragment} into
 */
function draw(parent, area, into) {
  const [heading, margin] = [18, 3];
  let tiles = [...parent.children.values()].filter(sizeOf).sort((a, b) => sizeOf(b) - sizeOf(a));
  squarify(tiles.map(sizeOf), area).forEach(({ x, y, width, height }, i) => {
    if (width < 2 || height < 2) return;
    let tile = tiles[i];
    let label = tile.name;
    // A folder that holds one thing shares its tile.
    while (tile.children.size === 1 && tile.parent !== root && !tile.package) {
      [tile] = tile.children.values();
      label += `/${tile.name}`;
    }
    let opens = tile.children.size > 0 && width > 36 && height > 2 * heading;
    let made = element('div', { title: `${label}\n${sizes(tile)}`, onclick: () => show(tile) });
    if (width > 36 && height > 14) made.append(label, ' ', element('small', {}, spell(sizeOf(tile))));
    made.className = tile === selected ? 'selected' : tile.parent === root ? 'file' : opens ? 'group' : '';
    made.style.cssText = `left:${x}px; top:${y}px; width:${width}px; height:${height}px; --hue:${hueOf(tile)}`;
    into.append(made);
    if (opens) draw(tile, { x: x + margin, y: y + heading, width: width - 2 * margin, height: height - heading - margin }, into);
  });
}

function redraw() {
  let tiles = document.createDocumentFragment();
  draw(zoomed, { x: 0, y: 0, width: byID('map').clientWidth, height: byID('map').clientHeight }, tiles);
  byID('map').replaceChildren(tiles);
  byID('trail').replaceChildren(...ancestry(zoomed).map((tile) => element('button', { onclick: () => show(tile) }, tile.name)));
}

/** Zooms in on a tile, or selects it if it holds no others. @param {Tile} tile */
function show(tile) {
  if (tile.children.size || !tile.parent) [zoomed, selected] = [tile, undefined];
  else [zoomed, selected] = [ancestry(tile).includes(zoomed) ? zoomed : tile.parent, tile];
  let reasons = (tile.module?.chain ?? []).map((index) => {
    let [sentence, line] = report.reasons[index].split('\n');
    return element('li', {}, sentence, line ? element('code', {}, line.trim()) : '');
  });
  byID('details').replaceChildren(element('h2', {}, tile.module?.path ?? tile.name), element('p', {}, sizes(tile)));
  if (reasons.length) byID('details').append(element('h3', {}, 'Kept because'), element('ol', {}, ...reasons));
  redraw();
}

/** @param {(Node | string)[]} cells */
const row = (...cells) => element('tr', {}, ...cells.map((cell) => element('td', {}, cell)));

function search() {
  let words = byID('search').value.toLowerCase();
  let found = words ? moduleTiles.filter(({ module }) => module?.path.toLowerCase().includes(words)) : [];
  let largest = found.sort((a, b) => b.bytes - a.bytes).slice(0, 12);
  byID('found').replaceChildren(...largest.map((tile) => row(element('button', { onclick: () => show(tile) }, tile.module?.path ?? ''), spell(tile.bytes))));
}

for (let { name, files } of report.entries) {
  /** @param {'bytes' | 'gzip'} measure */
  let total = (measure) => spell(files.reduce((sum, index) => sum + report.files[index][measure], 0));
  byID('entries').append(row(name, total('bytes'), `${total('gzip')} gzipped`));
}
for (let { name, copies } of report.duplicates) {
  for (let copy of copies) byID('duplicates').append(row(element('span', { title: copy.root }, `${name} ${copy.version}`), spell(copy.bytes)));
}
if (!report.duplicates.length) byID('duplicates').append(row('None'));
byID('search').oninput = search;
byID('gzip').onchange = window.onresize = redraw;
show(root);
