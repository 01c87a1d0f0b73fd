// Gathers what the package needs besides the JavaScript. `tsc` leaves out declarations, and `npm pack` leaves out links.

import { copyFileSync } from "node:fs";

for (const name of ["schema.d.ts", "types.d.ts"]) copyFileSync(`boardhall/${name}`, `types/${name}`);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(name, `types/${name}`);
