/** What report.go writes into the page. Its lists refer to each other by index. */
interface BundleReport {
  name: string;
  files: { path: string; bytes: number; gzip: number; shares: { module: number; bytes: number }[] }[];
  /** Each with the files that it loads at once. */
  entries: { name: string; files: number[] }[];
  /** root is the folder of its package. chain is the reasons that keep it, from it back to an entry. */
  modules: { path: string; package?: string; root?: string; chain: number[] }[];
  duplicates: { name: string; copies: { root: string; version: string; bytes: number }[] }[];
  /** Each a sentence, and perhaps a line of source after a line break. */
  reasons: string[];
}

/** A tile of the treemap: the bundle, a file, a package, a folder or a module. */
interface Tile {
  name: string;
  bytes: number;
  /** Measured for a file. For a part of one, that file's size in proportion. */
  gzip: number;
  children: Map<string, Tile>;
  parent?: Tile;
  module?: BundleReport['modules'][number];
  /** The package that it is or is in. */
  package?: string;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
