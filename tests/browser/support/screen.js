// Finding things on the screen as a player does, and waiting for what a click brings.


const byRole = (role) => (within, name) => within.getByRole(role, { name, exact: true });

export const button = byRole("button");
export const link = byRole("link");
export const panel = byRole("region");
export const group = byRole("group");

export const player = (page, name) => page.getByRole("list", { name: "Players" }).getByRole("listitem", { name, exact: true });

export const shows = (within, text) => within.filter({ hasText: text }).waitFor();

export const statusSays = (page, text) => shows(page.getByRole("status"), text);

export const historySays = (page, text) => shows(page.getByRole("log"), text);

export const versionOn = async (page) => Number(await page.locator("main[data-version]").getAttribute("data-version"));

/** Waits until the screen has come to rest at this version or a later one. */
export async function reaches(page, version) {
  const earlier = Array.from({ length: version }, (_, each) => `:not([data-version="${each}"])`);
  await page.locator(`main[data-version][aria-busy="false"]${earlier.join("")}`).waitFor();
}

/** Clicks something that makes a move, and waits until the move is shown, in the other browsers too. */
export async function play(control, others = []) {
  const page = control.page();
  await control.waitFor();
  const before = await versionOn(page);
  await control.click();
  await Promise.all([page, ...others].map((each) => reaches(each, before + 1)));
}

/** Starts a game from the lobby. */
export async function start(page, title, company, choices = {}) {
  await button(panel(page, title), company).click();
  for (const [label, choice] of Object.entries(choices)) {
    if (label.startsWith("Name")) await page.getByLabel(label).fill(choice);
    else await page.getByLabel(label).selectOption({ label: choice });
  }
  await button(page, "Start").click();
  await reaches(page, 0);
}

/** Opens a host's invite link in another browser, and takes a seat. */
export async function invite(host, visit, name) {
  const guest = await visit(await group(host, "Invite link").getByRole("code").innerText());
  await guest.getByLabel("Your name").fill(name);
  await button(guest, "Join the game").click();
  await shows(player(guest, name), "you");
  return guest;
}

export const alertSays = (page, text) => shows(page.getByRole("alert"), text);

export const stat = (page, name, title) => player(page, name).getByTitle(title, { exact: true }).textContent();

/** Opens the links of these seats in one browser, one after the other. */
export async function visitSeats({ server, visit }, game, seats, options) {
  const page = await visit(server.linkTo(game, seats[0]), options);
  await reaches(page, 0);
  for (const seat of seats.slice(1)) await openLink(page, server.linkTo(game, seat));
  return page;
}

/** Loads the page anew, so that nothing of the screen before can be taken for the new one. */
export async function openLink(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  await reaches(page, 0);
}

/** Holds the page's clock, so that a test decides how much time lies between two events, however busy the machine is. */
export async function stopClock(page) {
  await page.locator(".shield").waitFor({ state: "detached" });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export async function centreOf(control) {
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Two clicks on one spot, 200 ms apart, between which the first has its `effect`. */
export async function doubleClick(control, effect) {
  const page = control.page();
  const spot = await centreOf(control);
  await stopClock(page);
  await page.mouse.click(...spot);
  await effect();
  await page.clock.runFor(200);
  await page.mouse.click(...spot);
  await reaches(page, 0);
}

/** Keeps the next such request from the server, until the function that this returns is called. */
export async function holdBack(page, url) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(url, (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}

/** Whether all of it is on the screen, with nothing on top of its middle. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, right, bottom, left } = element.getBoundingClientRect();
    const onTop = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2).find((each) => !each.matches(".shield"));
    return top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1 && element.contains(onTop);
  });
