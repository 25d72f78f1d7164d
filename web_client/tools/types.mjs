// Writes src/protocol/X.gen.ts for each module untold_protocol.X, so the protocol is written once.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

const client = fileURLToPath(new URL("..", import.meta.url));
const folder = join(client, "src/protocol");
const inVenv = ["bin/python", "Scripts/python.exe"].map((path) => join(client, "../.venv", path));
const python = process.env.PYTHON ?? inVenv.find(existsSync) ?? "python3";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** Keeps what shapes a type. Titles and limits would turn into aliases and long unions. */
function shape(schema, nameOf) {
  if (typeof schema !== "object") return schema;
  const inner = (part) => shape(part, nameOf);
  const { $ref, anyOf, prefixItems, items, properties, additionalProperties, type } = schema;
  if ($ref) return { tsType: nameOf($ref.split("/").pop()) };
  if (anyOf) return { anyOf: anyOf.map(inner) };
  if (schema.enum) return { enum: schema.enum };
  if (prefixItems) {
    const { length } = prefixItems;
    return { type, items: prefixItems.map(inner), minItems: length, maxItems: length };
  }
  if (items) return { type, items: inner(items) };
  if (properties) {
    const fields = mapValues(properties, inner);
    return { type, properties: fields, required: schema.required, additionalProperties: false };
  }
  if (type === "object") return { type, additionalProperties: inner(additionalProperties ?? true) };
  return type ? { type } : { tsType: "unknown" };
}

/** Where two Structs share a name, the module's own keeps it and the other stays qualified. */
function declarations({ exports, definitions }) {
  const own = new Map();
  const aliases = {};
  for (const [name, schema] of Object.entries(exports)) {
    const key = schema.$ref?.split("/").pop();
    if (key?.endsWith(name)) own.set(key, name);
    else aliases[name] = schema;
  }
  const nameOf = (key) =>
    own.get(key) ?? key.replace(/(?:^|[\W_]+)(\w?)/g, (_, c) => c.toUpperCase());
  const structs = Object.entries(definitions).map(([key, schema]) => [nameOf(key), schema]);
  return mapValues({ ...aliases, ...Object.fromEntries(structs) }, (each) => shape(each, nameOf));
}

const printed = execFileSync(python, [join(client, "tools/schemas.py")], { maxBuffer: 1 << 26 });
await rm(folder, { recursive: true, force: true });
for (const [module, schema] of Object.entries(JSON.parse(printed))) {
  const types = await Promise.all(
    Object.entries(declarations(schema)).map(([name, type]) =>
      compile(type, name, { bannerComment: "", format: false }),
    ),
  );
  if (types.length === 0) continue;
  const path = `${join(folder, ...module.split(".").slice(1))}.gen.ts`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `// Generated from ${module} by \`npm run types\`.\n${types.join("")}`);
}
