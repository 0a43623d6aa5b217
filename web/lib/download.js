// Saving an answer as a file. A plain link would need the token in its URL.

/** @type {(response: Response, name: string) => Promise<void>} */
export async function saveFile(response, name) {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
