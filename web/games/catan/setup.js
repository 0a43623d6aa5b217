// The island's part of the form for a new game, with which a real table's island can be laid out.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { field, note, select } from "../../lib/widgets.js";
import { RESOURCES, TERRAINS } from "./artwork.js";
/** @import { Setup } from "../../lib/types.js" */
/** @import { Choices } from "../../lib/widgets.js" */

const ROWS = [[0, 1, 2], [3, 4, 5, 6], [7, 8, 9, 10, 11], [12, 13, 14, 15], [16, 17, 18]];
/** The box's tiles, in an order that only serves as a start. */
const FIRST_TERRAINS = "forest pasture fields hills mountains hills pasture fields forest desert fields forest hills pasture mountains pasture mountains fields forest".split(" ");
const FIRST_NUMBERS = [5, 10, 8, 2, 9, 3, 4, 6, 11, 2, 6, 11, 3, 4, 5, 12, 8, 10, 9];
/** @type {Choices} */
const NUMBERS = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12].map((number) => [number, number]);

/** Clockwise, as the frame has them. */
const HARBOURS = [
  { path: [0, 1], first: "any", name: t("Hex 1, upper left", "Feld 1, links oben") },
  { path: [3, 4], first: "grain", name: t("Hex 2, upper right", "Feld 2, rechts oben") },
  { path: [14, 15], first: "ore", name: t("Hex 7, upper right", "Feld 7, rechts oben") },
  { path: [26, 37], first: "any", name: t("Hex 12, right", "Feld 12, rechts") },
  { path: [45, 46], first: "wool", name: t("Hex 16, lower right", "Feld 16, rechts unten") },
  { path: [50, 51], first: "any", name: t("Hex 18, lower right", "Feld 18, rechts unten") },
  { path: [47, 48], first: "any", name: t("Hex 17, lower left", "Feld 17, links unten") },
  { path: [28, 38], first: "brick", name: t("Hex 13, left", "Feld 13, links") },
  { path: [7, 17], first: "lumber", name: t("Hex 4, left", "Feld 4, links") },
];

export const islandFields = () => [
  field(t("Island", "Insel"), select({ name: "layout" }, [
    ["spiral", t("Numbers in a spiral", "Zahlen als Spirale")],
    ["random", t("Numbers shuffled", "Zahlen gemischt")],
    ["own", t("As on our table", "Wie auf unserem Tisch")],
  ])),
  h("div", { class: "own-island" },
    note(t("Copy your hexes row by row. The robber starts on the desert, so there must be one.", "Übertrag eure Felder Reihe für Reihe. Der Räuber beginnt in der Wüste, es muss also eine geben.")),
    ROWS.map((hexes) => h("div", { class: "hex-row" }, hexes.map(hexFields))),
    h("h3", {}, t("Harbours", "Häfen")),
    h("div", { class: "harbours" }, HARBOURS.map(harbourField))),
];

/** @param {number} hex */
function hexFields(hex) {
  /** @type {Choices} */
  const terrains = Object.entries(TERRAINS).map(([terrain, { resource, name }]) => [terrain, resource ? RESOURCES[resource].name : name]);
  const ground = (/** @type {string} */ terrain) => TERRAINS[terrain].ground;
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => target.parentElement?.style.setProperty("--ground", ground(target.value));
  return h("div", { class: "hex-fields", style: { "--ground": ground(FIRST_TERRAINS[hex]) } },
    h("small", {}, hex + 1),
    select({ name: `terrain-${hex}`, "aria-label": t(`Terrain of hex ${hex + 1}`, `Landschaft von Feld ${hex + 1}`), onchange }, terrains, FIRST_TERRAINS[hex]),
    select({ name: `number-${hex}`, "aria-label": t(`Number of hex ${hex + 1}`, `Zahl von Feld ${hex + 1}`) }, NUMBERS, FIRST_NUMBERS[hex]));
}

/** @param {HARBOURS[number]} harbour */
function harbourField({ path, first, name }) {
  /** @type {Choices} */
  const special = Object.entries(RESOURCES).map(([resource, each]) => [resource, each.name]);
  return field(name, select({ name: `harbour-${path}` }, [["any", [3, ":", 1]], ...special, ["none", t("none", "keiner")]], first));
}

/** @type {(answers: Record<string, string>) => Setup} */
export function readIsland(answers) {
  if (answers.layout !== "own") return { options: { layout: answers.layout } };
  const hexes = ROWS.flat().map((hex) => {
    const terrain = answers[`terrain-${hex}`];
    return { terrain, number: terrain === "desert" ? null : Number(answers[`number-${hex}`]) };
  });
  const harbours = HARBOURS.flatMap(({ path }) => {
    const resource = answers[`harbour-${path}`];
    return resource === "none" ? [] : { path, resource: resource === "any" ? null : resource };
  });
  return { options: {}, position: { island: { hexes, harbours } } };
}
