import assert from "node:assert/strict";
import { foundClub } from "./support/club.js";
import { PHONE, refusedWith, scenario } from "./support/scenario.js";
import { alertSays, button, group, link, panel, play, reaches, shows, statusSays } from "./support/screen.js";

const titleIs = (page, title) => page.waitForFunction((wanted) => document.title === wanted, title);
const shownLink = (page, label) => group(page, label).getByRole("code").innerText();

scenario("a club is founded, and two members play a game that counts", async ({ visit }) => {
  const ada = await visit();
  await button(ada, "Found a club").click();
  await ada.getByLabel("Name of the club").fill("<b>Thursday</b>");
  await ada.getByLabel("Your name").fill("Ada");
  await button(ada, "Found it").click();
  await button(ada, "Add a member").click();
  await ada.getByLabel("Name", { exact: true }).fill("Jürgen");
  await button(ada, "Add").click();
  const juergen = await visit(await shownLink(ada, "Personal link"), PHONE);
  await shows(juergen.getByRole("main"), "You play as Jürgen.");
  assert(!juergen.url().includes("token"));
  assert.equal(await button(juergen, "Add a member").count(), 0);

  await button(ada, "Close").click();
  await button(ada, "Hase und Igel").click();
  await ada.getByLabel("Amber hare is played by").selectOption({ label: "Ada" });
  await button(ada, "Start").click();
  await alertSays(ada, "Nobody can have two seats.");
  await ada.getByLabel("Amber hare is played by").selectOption({ label: "Jürgen" });
  await button(ada, "Start").click();
  await shows(panel(ada, "Not started yet"), "Yet to accept: Jürgen");
  await titleIs(juergen, "(1) Your move · <b>Thursday</b> · Spielleiter");
  await button(juergen, "Accept").click();
  await titleIs(juergen, "<b>Thursday</b> · Spielleiter");

  await button(ada, "Hint").click();
  await play(button(ada, "Do that"));
  await link(panel(juergen, "Your move"), "Play").click();
  await statusSays(juergen, "Your move");
  await button(juergen, "Share").click();
  assert.doesNotMatch(await juergen.getByRole("dialog").innerText(), /token/);
  await button(juergen, "Close").click();
  await button(juergen, "More").click();
  await button(juergen, "Resign").click();
  await button(juergen, "Resign").click();

  await link(panel(ada, "Result"), "Club").click();
  await shows(panel(ada, "Standings").getByRole("row").nth(1), /^Ada110/);
});

scenario("a member declines, a second one takes the seat, and a replaced link ends", async ({ server, visit, tolerate }) => {
  const club = await foundClub(server, ["Ada", "Ben", "Cleo"]);
  await club.race("ada", ["ada", "ben"], "Friday");
  const ben = await visit(club.linkOf("ben"));
  await button(ben, "Decline").click();
  await shows(panel(ben, "Your move"), "Nobody is waiting for you.");

  const cleo = await visit(club.linkOf("cleo"));
  await link(cleo, "Join").click();
  await button(cleo, "Take a seat").click();
  await reaches(cleo, 2);
  await shows(cleo.getByRole("listitem", { name: "Cleo" }), "you");

  tolerate(refusedWith("40[14]"));
  const organiser = await visit(club.linkOf("owner"));
  await button(organiser, "New link for Ben").click();
  await button(organiser, "New link").click();
  const fresh = await shownLink(organiser, "Personal link");
  await ben.reload();
  await alertSays(ben, "Ask the organiser for a new one.");
  await ben.goto(fresh);
  await shows(ben.getByRole("main"), "You play as Ben.");
});

scenario("a member who asks is notified of a turn, on any screen", async ({ server, visit }) => {
  const club = await foundClub(server, ["Ada", "Ben"]);
  const game = await club.race("owner", ["ada", "ben"], "Friday");
  const ben = await visit(club.linkOf("ben"), { locale: "de-DE" });
  // A browser without a screen shows no notification, and each of its pages has the focus.
  await ben.evaluate(() => {
    document.hasFocus = () => false;
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(title, { body }) {
        window.notified = `${title}: ${body}`;
      }
    };
  });
  await panel(ben, "Mitglieder").waitFor();
  await Promise.all([ben.waitForResponse(/to_move=true/), ben.getByLabel("Benachrichtige mich").check()]);
  await link(ben, "Spielleiter: zur Lobby").click();
  await shows(panel(ben, "Meine Clubs"), "Thursday Circle");

  await club.move(game, "ada");

  assert.equal(await (await ben.waitForFunction(() => window.notified)).jsonValue(), "Du bist dran: Friday · Thursday Circle");
});
