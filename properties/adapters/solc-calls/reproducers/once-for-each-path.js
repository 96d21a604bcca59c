// Slow, not wrong. solc's time doubles with each stacked diamond through which a function is
// inherited, though it hardly grows without the function. CPython's does not double in either case.
"use strict";

const solc = require("solc");

for (const body of ["", "function f() internal virtual {}"]) {
  for (const diamonds of [12, 14, 16]) {
    let content = `contract D0 { ${body} }`;
    for (let n = 0; n < diamonds; n++) {
      content += `contract L${n} is D${n} {} contract R${n} is D${n} {}`;
      content += `contract D${n + 1} is L${n}, R${n} {}`;
    }
    const settings = { outputSelection: { "*": { "": ["ast"] } } };
    const start = Date.now();
    solc.compile(JSON.stringify({ language: "Solidity", sources: { a: { content } }, settings }));
    console.log(`${diamonds} diamonds below {${body}}: ${Date.now() - start} ms`);
  }
}
