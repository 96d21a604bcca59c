// Runs a Python file as the main program in Pyodide: run_in_pyodide.js FILE | --version
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { locate } = require("../common/adapter_io.js");

// Pyodide has a file system of its own, in which the file's folder appears under this name.
const MOUNT_POINT = "/program";

// The exit status is worked out in Python, since only there is SystemExit told from a failure.
const RUN_MAIN = `
import os, runpy, sys, traceback

def run_main(file):
    os.chdir(os.path.dirname(file))
    sys.path.insert(0, os.getcwd())
    sys.argv = [file]
    sys.dont_write_bytecode = True
    try:
        runpy.run_path(file, run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0

run_main
`;

/** A writer for Pyodide that passes bytes on unchanged. It copies them, as Pyodide reuses them. */
function passTo(stream) {
  return {
    write(bytes) {
      stream.write(Buffer.from(bytes));
      return bytes.length;
    },
  };
}

async function main(words) {
  if (words.length !== 1) {
    console.error("usage: run_in_pyodide.js FILE | --version");
    return 2;
  }
  const { loadPyodide, version } = require(locate("pyodide"));
  if (words[0] === "--version") {
    console.log(`Pyodide ${version}`);
    return 0;
  }
  const file = fs.realpathSync(words[0]);
  const pyodide = await loadPyodide();
  pyodide.setStdout(passTo(process.stdout));
  pyodide.setStderr(passTo(process.stderr));
  pyodide.mountNodeFS(MOUNT_POINT, path.dirname(file));
  return pyodide.runPython(RUN_MAIN)(`${MOUNT_POINT}/${path.basename(file)}`);
}

main(process.argv.slice(2)).then(
  (status) => {
    process.exitCode = status;
  },
  (error) => {
    console.error(String(error));
    process.exitCode = 1;
  },
);
