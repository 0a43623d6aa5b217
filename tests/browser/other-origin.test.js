// Runs the page that docs/front-ends.md prints.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after } from "node:test";
import { LOST_CONNECTION, scenario } from "./support/scenario.js";
import { statusSays } from "./support/screen.js";

const manual = await readFile(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
const example = manual.match(/^```html\n(.*?)^```$/ms)?.[1] ?? assert.fail("the manual has no example page");

const site = createServer((request, response) => {
  const api = new URL(request.url ?? "", "http://site").searchParams.get("api") ?? "";
  response.setHeader("Content-Type", "text/html").end(example.replace("http://localhost:8080", api));
});
await once(site.listen(0, "127.0.0.1"), "listening");
after(() => site.close().closeAllConnections());
const siteOrigin = `http://127.0.0.1:${site.address().port}`;

scenario("a page on another origin plays with fetch, and EventSource follows through a restart", async ({ server, visit, tolerate }) => {
  const page = await visit(`${siteOrigin}/?api=${server.origin}`);
  await page.getByRole("button").first().click();
  await statusSays(page, "Version 2: your move");
  await page.getByRole("img").evaluate((board) => board.decode());

  tolerate(LOST_CONNECTION);
  await server.kill();
  await server.start();
  await page.getByRole("button").first().click();
  await statusSays(page, "Version 4: your move");
});

scenario("a page on a listed origin can read a refusal and the exposed headers", async ({ server, visit, tolerate }) => {
  const page = await visit(`${siteOrigin}/?api=${server.origin}`);
  await statusSays(page, "Version 0");
  tolerate(/status of 401/);
  const seen = await page.evaluate(async (api) => {
    const created = await fetch(`${api}/v1/games`, { method: "POST", body: '{"kind": "catan"}' });
    const refused = await fetch(new URL(created.headers.get("Location") ?? "", api), { method: "DELETE" });
    return { etag: created.headers.get("ETag"), code: (await refused.json()).code };
  }, server.origin);
  assert.match(seen.etag ?? "", /"0-/);
  assert.equal(seen.code, "unauthorized");
}, ["--cors-origin", siteOrigin]);
