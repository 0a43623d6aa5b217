// Shows the screen that the address names.

import { KINDS } from "./games/index.js";
import { readAddress } from "./lib/address.js";
import { closeDialog } from "./lib/dialog.js";
import { loadFaces } from "./lib/faces.js";
import { guardGestures } from "./lib/gestures.js";
import { language } from "./lib/language.js";
import { clearMessage } from "./lib/message.js";
import { showLobby } from "./lobby/screen.js";
import { showTable } from "./table/screen.js";

let leaving = new AbortController();

function navigate() {
  leaving.abort();
  leaving = new AbortController();
  closeDialog();
  clearMessage();
  document.documentElement.lang = language;
  const root = document.createElement("div");
  document.getElementById("screen")?.replaceChildren(root);
  scrollTo(0, 0);

  const address = readAddress();
  if (address) showTable(root, address, leaving.signal);
  else showLobby(root, leaving.signal);
}

guardGestures();
await loadFaces(KINDS);
addEventListener("hashchange", navigate);
navigate();
