// The npm package c3-linearization, in its Python mode.
"use strict";

const { locate, serve } = require("../common/adapter_io.js");

const { linearize } = require(locate("c3-linearization"));
const { version } = require(locate("c3-linearization/package.json"));

// It linearizes a whole graph or nothing, so each class gets the graph of its own ancestry.
function verdict(classes, asked) {
  const ancestry = new Set([asked]);
  for (const index of ancestry) classes[index].bases.forEach((base) => ancestry.add(base));
  const nameOf = (index) => classes[index].name;
  const inOrder = [...ancestry].sort((left, right) => left - right);
  const graph = Object.fromEntries(
    inOrder.map((index) => [nameOf(index), classes[index].bases.map(nameOf)]),
  );
  const indexOf = new Map(inOrder.map((index) => [nameOf(index), index]));
  try {
    return linearize(graph, { python: true })[nameOf(asked)].map((name) => indexOf.get(name));
  } catch (error) {
    if (error.message.startsWith("cannot find")) return "inconsistent";
    if (error.message.startsWith("circular")) return "cycle";
    throw error;
  }
}

serve(
  { name: `c3-linearization ${version}`, language: "javascript", features: ["forward"] },
  ({ classes, ask }) => ({
    orders: ask.map((asked) => verdict(classes, asked)),
  }),
);
