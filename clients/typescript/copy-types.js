// `tsc` writes declarations for the JavaScript, but leaves out those that are declarations already.

import { copyFileSync } from "node:fs";

for (const name of ["schema.d.ts", "types.d.ts"]) copyFileSync(`boardhall/${name}`, `types/${name}`);
