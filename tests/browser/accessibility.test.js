import assert from "node:assert/strict";
import axe from "axe-core";
import { LAPTOP, PHONE, scenario } from "./support/scenario.js";
import { tour } from "./support/tour.js";

for (const [name, device] of Object.entries({ "a laptop in English": LAPTOP, "a phone in German": { ...PHONE, locale: "de-DE" } })) {
  scenario(`on ${name}, axe finds nothing serious on any screen, and none is too wide`, async (world) => {
    const page = await world.visit(world.server.origin, device);
    const findings = [];
    await tour(world, page, async (screen) => {
      if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
      for (const { id, impact, nodes } of violations) {
        if (["serious", "critical"].includes(impact)) findings.push(`${screen}: ${id} at ${nodes.map(({ target }) => target).join(" | ")}`);
      }
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > device.viewport.width) findings.push(`${screen}: too wide`);
    });
    assert.deepEqual(findings, []);
  });
}
