// Options, which JsRuntime defines. An empty string means that the option is not set.
declare const PUBLIC_PATH: string;
declare const BASE_URI: string;
declare const CROSSORIGIN: string;
declare const INTEGRITY: boolean;
declare const CHUNK_TIMEOUT: number;

// What depends on the module graph, which JsLink defines.

/** The URL of the output folder, found from the running script. */
declare const LINK_ROOT: string;
declare const LINK_OWN_ROOT: string;
/** Each chunk's or style sheet's file, by id. */
declare const LINK_FILES: Record<number, string>;
/** Each file's subresource integrity, by id. */
declare const LINK_INTEGRITY: Record<number, string>;
/** For a chunk that needs others, all that it takes, in the order that they run. */
declare const LINK_PLANS: Record<number, number[]>;
/** For a chunk, those to preload with it and those to prefetch after it. */
declare const LINK_HINTS: Record<number, [number[], number[]]>;
/** The bundle's way to fetch a file. */
declare const LINK_FETCH: Fetch;
/** The rel of a link that preloads a chunk. */
declare const LINK_PRELOAD: string;
/** What chunks use to get externals, if the format has such a thing. */
declare const LINK_REQUIRE: ((specifier: string) => any) | undefined;

/** A chunk's code. It registers the chunk's exports, runs its modules, and returns what import() gives. */
type Factory = (registry: object, require: unknown) => unknown;
/** Gets a chunk's factory, at once if it can. For a style sheet it gives nothing. */
type Fetch = (url: string, id: number, priority?: string) => Factory | void | Promise<Factory | void>;

/** Starts a module. One that is async or in a cycle has the other fields, which follow the specification's. */
interface Module {
  (): void;
  imports?: () => Module[];
  body: () => any;
  awaits?: number;
  index: number;
  ancestor: number;
  root?: Module;
  order: number;
  pending: number;
  parents: Module[];
  waiters: (() => void)[];
  error?: [unknown];
}

/** The require of Node itself. */
declare const LINK_HOST_REQUIRE: (specifier: string) => any;
declare function importScripts(url: string): void;
/** Where classic chunks leave their factories, by a hash of their own text. */
declare var jsld: Record<string, Factory> | undefined;
