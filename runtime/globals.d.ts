// Options, which JsRuntime defines.
declare const PUBLIC_PATH: string;
declare const BASE_URI: string;
declare const CROSSORIGIN: string;
declare const INTEGRITY: boolean;
declare const CHUNK_TIMEOUT: number;

// What depends on the module graph, which JsLink defines.

/** The URL of the output folder or of a file in it, found from the running script. */
declare const LINK_ROOT: string;
declare const LINK_OWN_ROOT: string;
/** Each chunk's or style sheet's file, by id. */
declare const LINK_FILES: Record<number, string>;
/** Each file's subresource integrity, by id. */
declare const LINK_INTEGRITY: Record<number, string>;
/** For a chunk that needs other files, those, in the order that they apply or run. */
declare const LINK_PLANS: Record<number, number[]>;
/** For a chunk, those to preload with it and those to prefetch after it. */
declare const LINK_HINTS: Record<number, [number[], number[]]>;
/** The key under which each classic chunk leaves its factory. */
declare const LINK_KEYS: Record<number, string>;
/** The bundle's way to find a chunk's URL. */
declare const LINK_URL: (file: string) => string;
/** Its way to fetch any file, and to fetch a script. */
declare const LINK_FETCH: Fetch;
declare const LINK_FETCH_SCRIPT: Fetch;
/** Its way to get a chunk without waiting, where there is one. */
declare const LINK_AT_HAND: (id: number) => Factory | undefined;
/** Its way to add a tag to the page. */
declare const LINK_TAG: AddTag;
/** The rel of a link that preloads a chunk. */
declare const LINK_PRELOAD: string;
/** The require of Node itself. */
declare const LINK_REQUIRE: (specifier: string) => any;

/** A chunk's code. It registers the chunk's exports, runs its modules, and returns what import() gives. */
type Factory = (registry: object) => unknown;
/** Gets a chunk's factory. It may throw in place of calling reject. */
type Fetch = (url: string, id: number, resolve: (factory: any) => void, reject: (cause: unknown) => void) => unknown;
/** Adds a script or link for a file to the page, and returns it. */
type AddTag = (name: string, properties: Record<string, string>, id: number) => any;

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

declare function importScripts(url: string): void;
/** Where classic chunks leave their factories, by a key that holds a hash of their own text. */
declare var jsld: Record<string, Factory> | undefined;
