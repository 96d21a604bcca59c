// pyright, through its language server. It shows no order, so it is asked for the revealed type of
// attributes that are declared differently in several classes.
"use strict";

const { spawn } = require("node:child_process");
const { locate, serve } = require("../common/adapter_io.js");

const { version } = require(locate("pyright/package.json"));
const rpc = require(locate("vscode-jsonrpc/node"));

const URI = "untitled:case.py";

// Class i is on line i. The lookups follow, one a line.
function sourceOf({ classes, lookups = [] }) {
  const declarations = classes.map(({ name, bases }, index) => {
    if (index === 0) return "from typing import Literal as _Literal";
    const body = lookups.flatMap((lookup, number) =>
      lookup.defined_in.includes(index) ? `q${number}: _Literal[${index}]` : [],
    );
    return `class ${name}(${bases.map((base) => classes[base].name).join(", ")}): ${body.join("; ") || "pass"}`;
  });
  return [
    ...declarations,
    ...lookups.map((lookup, number) => `reveal_type(${classes[lookup.class].name}().q${number})`),
  ].join("\n");
}

async function main() {
  const server = spawn(process.execPath, [locate("pyright/langserver.index.js"), "--stdio"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  server.on("exit", () => process.exit(1));
  const connection = rpc.createMessageConnection(server.stdout, server.stdin);
  connection.onRequest(() => null);
  connection.listen();
  const capabilities = { textDocument: { diagnostic: { dynamicRegistration: true } } };
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: null,
    capabilities,
  });
  await connection.sendNotification("initialized", {});
  let revision = 0;
  await connection.sendNotification("textDocument/didOpen", {
    textDocument: { uri: URI, languageId: "python", version: revision, text: "" },
  });

  async function answer(asked) {
    const contentChanges = [{ text: sourceOf(asked) }];
    await connection.sendNotification("textDocument/didChange", {
      textDocument: { uri: URI, version: ++revision },
      contentChanges,
    });
    const { items } = await connection.sendRequest("textDocument/diagnostic", {
      textDocument: { uri: URI },
    });
    const said = (line, pattern) =>
      items
        .map(({ range, message }) => range.start.line === line && pattern.exec(message))
        .find(Boolean);
    const verdict = (index) => {
      if (said(index, /^Duplicate base class/)) return "duplicate-base";
      return said(index, /^Cannot create consistent method ordering/) ? "inconsistent" : "accepted";
    };
    const revealed = (_, number) =>
      said(asked.classes.length + number, /^Type of .* is "Literal\[(\d+)\]"/);
    return {
      orders: asked.ask.map(verdict),
      found: asked.lookups?.map(revealed).map((match) => (match ? Number(match[1]) : null)),
    };
  }

  await answer({
    classes: [{}, { name: "Warm", bases: [] }],
    ask: [1],
    lookups: [{ class: 1, defined_in: [1] }],
  });
  // pyright knows a call of `super` by its name alone.
  await serve(
    {
      name: `pyright ${version}`,
      root: "object",
      reserved: ["super"],
      features: ["no-orders", "lookup"],
    },
    answer,
  );
}

main();
