// The types are in types.d.ts.

export {};
