// The Solidity compiler's linearizedBaseContracts.
"use strict";

const { locate, serve } = require("../common/adapter_io.js");

const solc = require(locate("solc"));

const LINEARIZATION_IMPOSSIBLE = "5005";

function compile(content) {
  const settings = { outputSelection: { "*": { "": ["ast"] } } };
  return JSON.parse(
    solc.compile(
      JSON.stringify({ language: "Solidity", sources: { "case.sol": { content } }, settings }),
    ),
  );
}

// One contract a line, with the bases reversed as Solidity lists them. The compiler stops at the
// first contract that it rejects, so that line is blanked and the rest compiled again.
function answer({ classes, ask }) {
  const lines = classes.map(({ name, bases }) => {
    const listed = bases.map((base) => classes[base].name).reverse();
    return `contract ${name} ${listed.length ? "is" : ""} ${listed.join(", ")} {}`;
  });
  for (;;) {
    const content = lines.join("\n");
    const lineAt = (offset) => content.slice(0, offset).split("\n").length - 1;
    const output = compile(content);
    const error = output.errors?.find(({ severity }) => severity === "error");
    if (!error) {
      const contracts = new Map(
        output.sources["case.sol"].ast.nodes.map((node) => [node.name, node]),
      );
      const indexOf = new Map(classes.map(({ name }, index) => [contracts.get(name)?.id, index]));
      const orderOf = (index) =>
        contracts.get(classes[index].name)?.linearizedBaseContracts.map((id) => indexOf.get(id));
      return { orders: ask.map((index) => orderOf(index) ?? "inconsistent") };
    }
    if (error.type === "ParserError") return { unsupported: error.message };
    if (error.errorCode !== LINEARIZATION_IMPOSSIBLE)
      return { error: `${error.type}: ${error.message}` };
    lines[lineAt(error.sourceLocation.start)] = "";
  }
}

compile("contract Warm {}");
const reserved = ["constructor", "false", "null", "super", "this", "true", "type"];
serve({ name: `solc ${solc.version().split("+")[0]}`, language: "solidity", reserved }, answer);
