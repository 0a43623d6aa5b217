// The kinds that the app can show.

/** @import { Face } from "./types.js" */

/** @type {Record<string, Face>} */
export const FACES = {};

/** @param {string[]} kinds Each has a folder of its name, whose `index.js` exports its `face`. */
export async function loadFaces(kinds) {
  const modules = await Promise.all(kinds.map((kind) => import(`../games/${kind}/index.js`)));
  kinds.forEach((kind, place) => (FACES[kind] = modules[place].face));
  await Promise.all([...new Set(Object.values(FACES).map(({ styleSheet }) => styleSheet.href))].map(addStyleSheet));
}

/** @param {string} href */
const addStyleSheet = (href) =>
  new Promise((settle) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
