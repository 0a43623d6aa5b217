// How the files of web/ depend on each other. This needs no browser.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { KINDS } from "../../web/games/index.js";

const WEB = fileURLToPath(new URL("../../web", import.meta.url));
const names = readdirSync(WEB, { recursive: true }).filter((name) => /\.(js|css|html)$/.test(name));
const sources = new Map(names.map((name) => [name, readFileSync(join(WEB, name), "utf8")]));

test("outside the games' folders, one line names each kind", () => {
  const shared = [...sources].filter(([name]) => !/^games\/.+\//.test(name));
  const lines = shared.flatMap(([name, text]) => text.split("\n").map((line) => `${name}: ${line.trim()}`));
  const naming = lines.filter((line) => KINDS.some((kind) => new RegExp(kind.replaceAll("-", ".?"), "i").test(line)));
  assert.deepEqual(naming, KINDS.map((kind) => `games/index.js: "${kind}",`));
});

test("no file imports itself by way of others, not even for a type", () => {
  const cleared = new Set();
  function visit(name, trail) {
    assert(!trail.includes(name), [...trail, name].join(" → "));
    if (cleared.has(name)) return;
    for (const [, path] of sources.get(name).matchAll(/(?:from |import[ (])"(\.[^"]+)"/g)) visit(join(dirname(name), path), [...trail, name]);
    cleared.add(name);
  }
  for (const name of names) visit(name, []);
});
