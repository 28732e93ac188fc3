// Bundles the page, the client and the board into the service's package. With --check, only says
// whether that copy is current.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const bundle = join(here, "../../service/turnhall_service/web");

const common = {
  absWorkingDir: here,
  outdir: bundle,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox121", "safari17.5"],
  // The board has its own copy of Preact installed, and a bundle needs only one.
  alias: { preact: "preact" },
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  legalComments: "none",
  banner: { js: "/* Built from clients/web. Third-party licences: licences.txt */" },
  metafile: true,
  write: false,
};

/** Has the board import the client that is served beside it, and not hold a second copy. */
const servedClient = {
  name: "served-client",
  setup(build) {
    build.onResolve({ filter: /^(\.\.\/)+index\.js$/ }, ({ importer }) =>
      importer.includes("node_modules") ? undefined : { path: "./turnhall.js", external: true },
    );
  },
};

const builds = await Promise.all([
  build({ ...common, entryPoints: { app: "src/main.tsx" } }),
  build({ ...common, entryPoints: { turnhall: "../typescript/src/index.ts" } }),
  build({
    ...common,
    entryPoints: { "turnhall-board": "../typescript/src/board/index.ts" },
    plugins: [servedClient],
  }),
]);
const outputFiles = builds.flatMap((each) => each.outputFiles);
const inputs = builds.flatMap((each) => Object.keys(each.metafile.inputs));

const files = new Map([
  ...filesIn(join(here, "static")),
  ...outputFiles.map((file) => [basename(file.path), Buffer.from(file.contents)]),
  ["licences.txt", Buffer.from(licences(inputs))],
]);

mkdirSync(bundle, { recursive: true });
const present = filesIn(bundle);
const stale = [...new Set([...files.keys(), ...present.keys()])].filter(
  (name) => !(files.has(name) && present.get(name)?.equals(files.get(name))),
);

if (!process.argv.includes("--check")) {
  for (const name of stale) {
    if (files.has(name)) writeFileSync(join(bundle, name), files.get(name));
    else rmSync(join(bundle, name));
  }
} else if (stale.length > 0) {
  console.error(`The web bundle is out of date (${stale.join(", ")}). Run "make web".`);
  process.exitCode = 1;
}

function filesIn(folder) {
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

/** Gathers the licence of every package that has a file in the bundle. */
function licences(inputs) {
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(folders.filter(Boolean))]
    .map((folder) => notice(join(here, folder)))
    .sort()
    .join(`\n\n${"=".repeat(80)}\n\n`)
    .concat("\n");
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  // Some packages ship no licence file, so licences/ holds one for each of those.
  const path = file ? join(folder, file) : join(here, "licences", `${name.match(/\w+/)[0]}.txt`);
  return `${name} ${version}: ${license}\n\n${readFileSync(path, "utf8").trim()}`;
}
