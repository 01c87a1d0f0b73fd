// Names for the API's types. schema.d.ts, which they come from, is generated from openapi.yaml.

import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
export type Board = Schemas["Board"];
export type ChatMessage = Schemas["ChatMessage"];
export type ClaimKind = Schemas["ClaimKind"];
export type ErrorCode = Schemas["ErrorCode"] | "offline";
export type Event = Schemas["Event"];
export type EventPage = Schemas["EventPage"];
export type EventType = Schemas["EventType"];
export type Match = Schemas["Match"];
export type MatchItem = Schemas["MatchItem"];
export type MatchResult = Schemas["MatchResult"];
export type OfferKind = Schemas["OfferKind"];
export type Session = Schemas["Session"];
export type ClientFrame = Schemas["ClientFrame"];
export type ServerFrame = Schemas["ServerFrame"] | Schemas["LeanFrame"];

/** Any frame, of this version or a later one. */
export type Frame = { type: string } & Record<string, any>;

/** A token, or a function that gets a fresh one. */
export type Token = string | null | (() => string | Promise<string>);

interface CommonOptions {
  signal?: AbortSignal;
  /** In place of the client's. */
  token?: string | null;
  /** One is made up where it is needed. Give your own to make a request safe to repeat after your program restarts. */
  idempotencyKey?: string;
  retryForMs?: number;
  /** Lets the request outlive the page. */
  keepalive?: boolean;
}

export interface CallOptions extends CommonOptions {
  /** Sent as JSON, unless it is text or a Blob. */
  body?: object | string;
  query?: Record<string, string | number | boolean | null | undefined>;
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Routes = { [Full in keyof paths as Full extends `/api/v1${infer Rest}` ? Rest : never]: paths[Full] };

/** The paths that take this method. */
export type Path<M extends Method> = {
  [P in keyof Routes]: Routes[P][Lowercase<M>] extends { responses: object } ? P : never;
}[keyof Routes];

type Operation<M extends Method, P extends keyof Routes> = Routes[P][Lowercase<M>];
type Content<T> = T extends { content: infer ByType } ? ByType[keyof ByType] : void;

export type RequestOptions<M extends Method, P extends keyof Routes> = CommonOptions & {
  path?: Operation<M, P> extends { parameters: { path?: infer T } } ? T : never;
  query?: Operation<M, P> extends { parameters: { query?: infer T } } ? T : never;
  body?: Operation<M, P> extends { requestBody?: infer T } ? Exclude<Content<T>, void> : never;
};

export type Reply<M extends Method, P extends keyof Routes> =
  Operation<M, P> extends { responses: infer R } ? Content<R[Exclude<keyof R, "default">]> : never;

/** The paths of lists. */
export type ListPath = { [P in Path<"GET">]: Reply<"GET", P> extends { items: unknown[] } ? P : never }[Path<"GET">];
export type Item<P extends ListPath> = Reply<"GET", P> extends { items: (infer T)[] } ? T : never;
