// Bundles the client into the server's package, or into the folder given as an argument.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";

const client = fileURLToPath(new URL("..", import.meta.url));
const site = resolve(process.argv[2] ?? join(client, "../server/untold_server/web"));
const assets = join(site, "assets");

const LATE_STYLES =
  /src.(map|homebrew|history|spectator|tactics|dice|games.epoch.(hero|plans))\W.*\.css$/;

/** Puts these stylesheets into the scripts that import them, so they apply before the first draw. */
const lateStyles = {
  name: "late-styles",
  setup({ onLoad }) {
    onLoad({ filter: LATE_STYLES }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), {
        loader: "css",
        minify: true,
      });
      if (/@import|url\(/.test(code)) throw new Error(`${path} cannot use @import or url().`);
      return {
        contents: `const sheet = new CSSStyleSheet();
          sheet.replaceSync(${JSON.stringify(code)});
          document.adoptedStyleSheets.push(sheet);`,
      };
    });
  },
};

const { metafile, outputFiles } = await build({
  absWorkingDir: client,
  entryPoints: ["src/main.tsx", "src/icon.svg"],
  outdir: assets,
  entryNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy", ".worker.js": "file" },
  plugins: [lateStyles],
  format: "esm",
  target: "es2022",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  write: false,
  logLevel: "warning",
});

const outputs = Object.entries(metafile.outputs);
const [script, { cssBundle }] = outputs.find(([, output]) => output.entryPoint === "src/main.tsx");
const [icon] = outputs.find(([path]) => path.endsWith(".svg"));
const links = { script, icon, styles: cssBundle };

// The entry's stylesheet already holds every chunk's rules, but for the late ones.
const files = outputFiles.filter(
  ({ path }) => !path.endsWith(".css") || basename(path) === basename(cssBundle),
);
const template = await readFile(join(client, "src/index.html"), "utf8");
const page = template.replace(/\{(\w+)\}/g, (_, name) => `assets/${basename(links[name])}`);

/** A server may be reading the folder, so no file is ever seen half written. */
async function replace(path, contents) {
  const draft = join(site, `.${process.pid}-${basename(path)}`);
  await writeFile(draft, contents);
  await rename(draft, path);
}

await mkdir(assets, { recursive: true });
await Promise.all(files.map(({ path, contents }) => replace(path, contents)));
await replace(join(site, "index.html"), page);
// The script's name is a hash of all the code. A page compares its own with the server's.
await replace(join(site, "build.txt"), basename(script));

const current = new Set(files.map(({ path }) => basename(path)));
for (const name of await readdir(assets)) {
  if (!current.has(name)) await rm(join(assets, name), { force: true });
}
