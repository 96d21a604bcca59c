// Runs pyright's own command, from the user's node_modules or from NODE_PATH.
"use strict";

// A checker is started in the folder of its files, so only PWD still names the user's folder.
const paths = [process.env.PWD ?? process.cwd(), process.cwd(), __dirname];

require(require.resolve("pyright/index.js", { paths }));
