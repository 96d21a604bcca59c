// The Solidity compiler's linearizedBaseContracts. With the argument `calls` it also answers
// lookups, which needs the code generator and is many times slower.
"use strict";

const { locate, serve } = require("../common/adapter_io.js");

const solc = require(locate("solc"));

const LINEARIZATION_IMPOSSIBLE = "5005";

const COMPILED_FUNCTIONS = "evm.deployedBytecode.functionDebugData";

/** Gives the AST, and the list of compiled functions for each of the named contracts. */
function compile(content, names = []) {
  const outputs = [["", ["ast"]], ...names.map((name) => [name, [COMPILED_FUNCTIONS]])];
  const settings = { outputSelection: { "*": Object.fromEntries(outputs) } };
  return JSON.parse(
    solc.compile(
      JSON.stringify({ language: "Solidity", sources: { "case.sol": { content } }, settings }),
    ),
  );
}

function firstError(output) {
  return output.errors?.find(({ severity }) => severity === "error");
}

function contractsByName(output) {
  return new Map(output.sources["case.sol"].ast.nodes.map((node) => [node.name, node]));
}

/** The names of the bases, reversed as Solidity lists them. */
function listBases(classes, bases) {
  return bases
    .map((base) => classes[base].name)
    .reverse()
    .join(", ");
}

// The functions that each contract needs for one lookup. `_Root` has one too, where a call that
// finds nothing ends. Solidity refuses a contract that inherits two functions of one name and has
// none itself, so such a contract gets one that passes the call to `super`.
function functionsFor(classes, lookup, number) {
  const method = `_q${number}`;
  const owners = []; // For each contract, the name of the nearest one that has the function.
  return classes.map(({ name, bases }, index) => {
    const inherited = bases.length ? [...new Set(bases.map((base) => owners[base]))] : ["_Root"];
    const defines = lookup.defined_in.includes(index);
    const hasFunction = defines || inherited.length > 1;
    owners.push(hasFunction ? name : inherited[0]);
    const body = defines ? "" : `super.${method}();`;
    return hasFunction
      ? `function ${method}() internal virtual override(${inherited}) {${body}}`
      : "";
  });
}

// An external function that makes the calls which start in this contract.
function callsFrom(index, lookups) {
  const calls = lookups.map((lookup, number) => {
    if ((lookup.after ?? lookup.class) !== index) return "";
    return `${lookup.after === undefined ? "" : "super."}_q${number}();`;
  });
  return `function _start${index}() external {${calls.join("")}}`;
}

// The AST resolves a call only for the contract that it is written in. But the code of a contract
// holds just the internal functions that its calls reach, so it shows where each chain of calls ends.
function lookUp(classes, orders, lookups) {
  if (lookups.length === 0) return [];
  const ends = lookups.map((_, number) => `function _q${number}() internal virtual {}`);
  const functions = lookups.map((lookup, number) => functionsFor(classes, lookup, number));
  const lines = classes.map(({ name, bases }, index) => {
    if (!Array.isArray(orders[index])) return "";
    const listed = listBases(classes, bases) || "_Root";
    const members = [callsFrom(index, lookups), ...functions.map((bodies) => bodies[index])];
    return `contract ${name} is ${listed} {${members.join("")}}`;
  });
  const output = compile(
    [`contract _Root {${ends.join(" ")}}`, ...lines].join("\n"),
    lookups.map((lookup) => classes[lookup.class].name),
  );
  const error = firstError(output);
  if (error) throw `${error.type}: ${error.message}`;
  const contracts = contractsByName(output);
  return lookups.map((lookup, number) => {
    if (!Array.isArray(orders[lookup.class])) return null;
    const { evm } = output.contracts["case.sol"][classes[lookup.class].name];
    const reached = new Set(
      Object.values(evm.deployedBytecode.functionDebugData).map(({ id }) => id),
    );
    const isReached = (index) =>
      contracts
        .get(classes[index].name)
        ?.nodes.some(({ name, id }) => name === `_q${number}` && reached.has(id));
    const found = lookup.defined_in.filter(isReached);
    if (found.length > 1) throw `one call reaches the functions of contracts ${found}`;
    return found[0] ?? null;
  });
}

// One contract a line. The compiler stops at the first contract that it rejects, so that line is
// blanked and the rest compiled again.
function answer({ classes, ask, lookups = [] }) {
  const lines = classes.map(
    ({ name, bases }) =>
      `contract ${name} ${bases.length ? "is" : ""} ${listBases(classes, bases)} {}`,
  );
  for (;;) {
    const content = lines.join("\n");
    const lineAt = (offset) => content.slice(0, offset).split("\n").length - 1;
    const output = compile(content);
    const error = firstError(output);
    if (!error) {
      const contracts = contractsByName(output);
      const indexOf = new Map(classes.map(({ name }, index) => [contracts.get(name)?.id, index]));
      const orderOf = (index) =>
        contracts.get(classes[index].name)?.linearizedBaseContracts.map((id) => indexOf.get(id));
      const orders = classes.map((_, index) => orderOf(index) ?? "inconsistent");
      return { orders: ask.map((index) => orders[index]), found: lookUp(classes, orders, lookups) };
    }
    if (error.type === "ParserError") return { unsupported: error.message };
    if (error.errorCode !== LINEARIZATION_IMPOSSIBLE)
      return { error: `${error.type}: ${error.message}` };
    lines[lineAt(error.sourceLocation.start)] = "";
  }
}

compile("contract Warm {}");
const reserved = ["constructor", "false", "null", "super", "this", "true", "type"];
const features = process.argv[2] === "calls" ? ["lookup", "super"] : [];
serve(
  {
    name: `solc ${solc.version().split("+")[0]}`,
    language: "solidity",
    features,
    reserved,
  },
  answer,
);
