// The request loop of the JavaScript adapters.
"use strict";

const readline = require("node:readline");

/** The path of a file in a package from the working folder's node_modules, or from NODE_PATH. */
function locate(name) {
  return require.resolve(name, { paths: [process.cwd(), __dirname] });
}

function send(message) {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

/** Greets, then answers each case. `answer` gets the case and its request, and may be async. */
async function serve(greeting, answer) {
  send({ c3check: 1, ...greeting });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const results = [];
    for (const asked of request.cases) {
      try {
        results.push(await answer(asked, request));
      } catch (error) {
        results.push({ error: String(error) });
      }
    }
    send({ results });
  }
  process.exit(0);
}

module.exports = { locate, serve };
