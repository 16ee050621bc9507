/** What toolchain/devlink passes to launch(). */
interface Script {
  /** The URL path of the bundle's folder, and the folder in it that the server keeps for itself. */
  base: string;
  reserved: string;
  /** The script's name under the base, and the same as part of a URL. */
  name: string;
  path: string;
  version: string;
  /** The ids of the module to run and of React Refresh's runtime. Either may be empty. */
  entry: string;
  refresh: string;
  isWorker: boolean;
  /** The dotted path of a global that is to hold the entry's exports. */
  global: string;
  modules: Definition[];
}

/** One version of a module. */
interface Definition {
  id: string;
  hash: string;
  kind: 'module' | 'commonjs' | 'external';
  /** The text of a function that takes what contextOf() returns. */
  code: string;
  style?: string;
  awaits?: boolean;
  /** It imports CommonJS as Node does. */
  asNode?: boolean;
  /** The export that require() gives, in place of the namespace. */
  required?: string;
  /** The ids of what it imports statically, exports all of, requires, and loads by import(). */
  imports?: string[];
  stars?: string[];
  requires?: string[];
  loads?: string[];
  /** Each export that is also another, with that one's module and name. A namespace is named "*". */
  forwards?: [name: string, id: string, original: string][];
  /** The imports that are named like components, but that it calls itself. */
  calls?: [id: string, name: string][];
  /** For CommonJS: the exports that Node can see, and the ids of what it passes on whole. */
  detected?: string[];
  relays?: string[];
  specifiers?: Record<string, string>;
}

/** What the server sends when it connects, and after each build. */
interface Message {
  problems: string;
  reload?: boolean;
  update?: { version: string; modules: Definition[]; sheets: Record<string, string> };
  /** The static style sheets that have changed, each with a mark to fetch it by. */
  sheets?: Record<string, string>;
}

/** What outlives the versions of a module. */
interface Slot {
  id: string;
  definition: Definition;
  /** The script that brought it. */
  script: Script;
  /** Getters of the current version's exports. Importers hold this object. */
  bindings: Record<string | symbol, any>;
  /** Which module's export * gave it each name, or null if several did that disagree. */
  starred: Map<string, Slot | null>;
  /** The modules that export all that it does. */
  barrels: Set<Slot>;
  /** Its namespace, and for CommonJS a second by Node's rule. */
  namespaces: object[];
  /** For CommonJS: its module object, and its exports as they were when it was first imported. */
  module?: { exports: any };
  snapshot?: any;
  instance?: Instance;
  /** What one version leaves for the next. */
  data?: object;
  wasReplaced?: boolean;
  style?: HTMLStyleElement;
}

/** One version of a module, from when it is linked. */
interface Instance {
  definition: Definition;
  /** Runs it for an import. CommonJS is run in another way for require(). */
  start: any;
  require?: () => unknown;
  ran?: boolean;
  /** It has components that React Refresh knows. */
  refreshes?: boolean;
  acceptsSelf?: boolean;
  declines?: Set<string>;
  handlers: Handler[];
  onDispose: ((data: any) => unknown)[];
  onPrune: ((data: any) => unknown)[];
  onError?: (error: unknown) => void;
}

/** What to call once some modules have been replaced. */
interface Handler {
  ids: string[];
  call: (replaced: string[]) => unknown;
}
