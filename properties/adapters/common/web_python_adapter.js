// The Pythons that run in JavaScript. The argument picks one: brython or skulpt.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { locate, serve } = require("./adapter_io.js");

// Each gives the Python version that it follows, and a function that runs a program and returns the
// string that the program left in `_result`.
const runtimes = {
  brython() {
    // Brython expects a browser, though it needs little of one.
    const script = { src: "file:///brython.js" };
    const ignore = () => {};
    const page = {
      console: { log: ignore, debug: ignore, error: ignore, warn: ignore },
      Event,
      CustomEvent,
      setTimeout,
      clearTimeout,
      TextEncoder,
      TextDecoder,
      URL,
      performance,
      addEventListener: ignore,
      location: { href: "file:///page.html", origin: "file://", pathname: "/page.html" },
      navigator: { language: "en" },
      document: {
        currentScript: script,
        getElementsByTagName: () => [script],
        querySelectorAll: () => [],
        addEventListener: ignore,
        dispatchEvent: ignore,
      },
    };
    page.window = page.self = page;
    vm.runInNewContext(fs.readFileSync(locate("brython/brython.js"), "utf8"), page);
    const brython = page.__BRYTHON__;
    return {
      name: "Brython",
      python: [brython.version_info[0], brython.version_info[1]],
      run: (source) =>
        String(brython.module_getattr(brython.runPythonSource(source, "case"), "_result")),
    };
  },
  skulpt() {
    const Sk = require(locate("skulpt"));
    Sk.configure({
      __future__: Sk.python3,
      output: () => {},
      read: (name) => Sk.builtinFiles.files[name],
    });
    return {
      name: "Skulpt",
      python: [3, 7],
      run: (source) => Sk.importMainWithBody("case", false, source, false).$d._result.v,
    };
  },
};

const { name, python, run } = runtimes[process.argv[2]]();
const { version } = require(locate(`${process.argv[2]}/package.json`));
const liveClasses = fs.readFileSync(path.join(__dirname, "live_classes.py"), "utf8");

// An error that escapes is reported by its Python name, not by the JavaScript object that carries it.
function evaluate(definitions, expression) {
  const result = run(`${definitions}
try: _result = ${expression}
except Exception as error: _result = '?' + type(error).__name__ + ': ' + str(error)
`);
  if (result.startsWith("?")) throw result.slice(1);
  return result;
}

// Here a case holds only numbers and identifiers, so its JSON is also a Python literal.
function answer(asked, { prelude }) {
  if (asked.program !== undefined) {
    const trace = evaluate(prelude + asked.program, "'|'.join(_trace)");
    return { trace: trace === "" ? [] : trace.split("|") };
  }
  const literal = evaluate(
    liveClasses,
    `repr(answer_hierarchy(${JSON.stringify(asked)}, lambda cls: cls.__mro__))`,
  );
  return JSON.parse(literal.replaceAll("'", '"').replaceAll("None", "null"));
}

evaluate("", "'warm'");
serve(
  {
    name: `${name} ${version}`,
    root: "object",
    python,
    features: ["same-names", "lookup", "super", "scenarios"],
  },
  answer,
);
