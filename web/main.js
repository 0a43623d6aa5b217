// Shows the screen that the address names.

import { KINDS } from "./games/index.js";
import { readAddress } from "./lib/address.js";
import { closeDialog } from "./lib/dialog.js";
import { loadFaces } from "./lib/faces.js";
import { showLobby } from "./lobby/screen.js";
import { showTable } from "./table/screen.js";

let leaving = new AbortController();

function navigate() {
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
  const root = document.createElement("div");
  document.getElementById("screen")?.replaceChildren(root);
  scrollTo(0, 0);

  const address = readAddress();
  if (address) showTable(root, address, leaving.signal);
  else showLobby(root, leaving.signal);
}

await loadFaces(KINDS);
addEventListener("hashchange", navigate);
navigate();
