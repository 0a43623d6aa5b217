// Each picture is drawn around the origin, about 40 units across.

import { INK, at, dot, label, line, outline, oval, shape } from "../../lib/drawing.js";
import { t } from "../../lib/language.js";
/** @import { Child } from "../../lib/dom.js" */
/** @import { Phrase } from "../../lib/language.js" */

export const CARROT = [
  line("M6-6 7-17M6-6 15-15M6-6 17-7", "#3f8f3a", 4),
  shape("M-16 16Q-11 0-3-8C4-14 14-4 8 3Q0 11-16 16Z", "#f07f1a"),
  line("M-5-3-1 0M-1 7-3 4M-10 6-7 8", "#b9540a", 1.4),
];

export const SALAD = [
  [[-8, 4], [8, 4], [0, 8], [-6, -6], [6, -6]].map(([x, y]) => dot(x, y, 9, "#2f8436")),
  dot(0, 1, 11, "#a9dc6e"),
  line("M0 11V-6M0 7-6 1M0 2 6-4", "#2f8436", 1.6),
];

const HARE = [
  dot(-15, 8, 4, "#fff"),
  oval(-3, 7, 11, 9, "#70519c"),
  oval(9, -1, 7.5, 6, "#70519c"),
  shape("M6-4Q-4-10-3-16Q5-14 8-5Q4-13 7-19Q14-12 10-4ZM2 12H10Q12 16 8 16H-4Z", "#70519c"),
  dot(11, -2, 1.3, "#fff"),
];

export const HEDGEHOG = [
  shape("M-8-2Q-12 4-19 6Q-13 12-3 11Z", "#fbeccd"),
  shape("M-5 11-9 0-11-7-5-6-5-13 0-9 3-15 6-9 12-12 11-5 18-5 14 1 19 4 14 7 16 11Z", "#54391f"),
  line("M-2-3 1-5M5-2 8-5M2 4 6 2M9 5 12 3", "#a07c50", 1.3),
  dot(-18, 6, 2, INK),
  dot(-11, 4, 1.3, INK),
];

const MARKET = [
  line("M-12-3V14M12-3V14", "#7a5230", 2.5),
  shape("M-14 7H14V15H-14Z", "#a9743f"),
  dot(-5, 5, 3, "#f07f1a"),
  dot(3, 5, 3, "#4a9f44"),
  shape("M-12-14H12L17-2H-17Z", "#fff", outline("#c23b35")),
  shape("M-12-14H-7L-10-2H-17ZM-2.5-14H2.5L3.5-2H-3.5ZM7-14H12L17-2H10Z", "#c23b35"),
];

/** @type {(place: number, ground: string, ink: string) => Child} */
const rosette = (place, ground, ink) => [
  shape("M-9 4-12 18-5 15-1 19 0 6 1 19 5 15 12 18 9 4Z", "#1d6474"),
  dot(0, -4, 12.5, ground, outline("#1d6474", 2)),
  label(place, -4, 18, ink),
];

export const FLAG = [
  shape("M-12-14H16V7H-12Z", "#fff", outline(INK, 1)),
  shape("M-12-14h7v7h-7zM2-14h7v7h-7zM-5-7h7v7h-7zM9-7h7v7h-7zM-12 0h7v7h-7zM2 0h7v7h-7z", INK),
  line("M-12-15V17", INK, 2.5),
];

export const TREE = [
  oval(0, 19, 15, 4, "#0002"),
  line("M0 4V18", "#6b4a2b", 5),
  [[-9, -1], [9, -1], [0, -10], [0, 1]].map(([x, y]) => dot(x, y, 11, "#2f7440")),
  dot(-4, -10, 7, "#418c4e"),
  [[-9, 2], [6, -9], [9, 3]].map(([x, y]) => dot(x, y, 1.8, "#e8553f")),
];

/** @type {Record<string, {name: Phrase, ground: string, art: Child, rule?: Phrase}>} */
export const FIELDS = {
  start: { name: t("Start", "Start"), ground: "#fff", art: shape("M-14-6H1V-14L16 0 1 14V6H-14Z", "#3d7a3a") },
  carrots: {
    name: t("Carrots", "Karotten"), ground: "#fff6e3", art: CARROT,
    rule: t("Instead of moving, you may take or give 10 carrots.", "Statt zu ziehen, darfst du 10 Karotten nehmen oder abgeben."),
  },
  salad: {
    name: t("Salad", "Salat"), ground: "#d9f2b8", art: SALAD,
    rule: t(
      "Needs a salad. In your next turn you eat it, and get 10 carrots if you are ahead, or else 30.",
      "Nur mit Salat. Im nächsten Zug frisst du ihn und bekommst 10 Karotten, wenn du vorn liegst, sonst 30."),
  },
  market: { name: t("Market", "Markt"), ground: "#fbd9d2", art: MARKET, rule: t("You must buy a card for 10 carrots.", "Du musst für 10 Karotten eine Karte kaufen.") },
  hare: { name: t("Hare", "Hase"), ground: "#e0d3f2", art: HARE, rule: t("You must play one of your cards.", "Du musst eine deiner Karten spielen.") },
  hedgehog: {
    name: t("Hedgehog", "Igel"), ground: "#cfae84", art: HEDGEHOG,
    rule: t(
      "Only backwards, to the nearest if it is free. You get 10 carrots for each field that you go back.",
      "Nur rückwärts, zum nächsten, wenn er frei ist. Du bekommst 10 Karotten für jedes Feld, das du zurückgehst."),
  },
  position_1: {
    name: t("First place", "Erster Platz"), ground: "#cdeaf0", art: rosette(1, "#1d6474", "#fff"),
    rule: t("You get 10 carrots if you are ahead when your turn comes.", "Du bekommst 10 Karotten, wenn du zu Beginn deines Zugs vorn liegst."),
  },
  position_2: {
    name: t("Second place", "Zweiter Platz"), ground: "#cdeaf0", art: rosette(2, "#fff", "#1d6474"),
    rule: t("You get 30 carrots if you are behind when your turn comes.", "Du bekommst 30 Karotten, wenn du zu Beginn deines Zugs hinten liegst."),
  },
  goal: { name: t("Goal", "Ziel"), ground: "#ffd95e", art: FLAG, rule: t("Arrive with no salad, and 10 carrots at most.", "Komm ohne Salat und mit höchstens 10 Karotten an.") },
};

/** @type {Record<string, {name: Phrase, art: Child, rule: Phrase}>} */
export const CARDS = {
  eat_salad: {
    name: t("Eat a salad", "Salat fressen"), art: SALAD,
    rule: t("If you have one. It pays 10 carrots if you are ahead, or else 30.", "Wenn du einen hast. Er bringt 10 Karotten, wenn du vorn liegst, sonst 30."),
  },
  hurry_ahead: {
    name: t("Hurry ahead", "Vorrücken"), art: line("M-14-11-3 0-14 11M2-11 13 0 2 11", "#70519c", 6),
    rule: t("If you are behind: jump to just past the other hare.", "Wenn du hinten liegst: Spring direkt vor den anderen Hasen."),
  },
  fall_back: {
    name: t("Fall back", "Zurückfallen"), art: line("M14-11 3 0 14 11M-2-11-13 0-2 11", "#70519c", 6),
    rule: t("If you are ahead: jump to just behind the other hare.", "Wenn du vorn liegst: Spring direkt hinter den anderen Hasen."),
  },
  swap_carrots: {
    name: t("Swap carrots", "Karotten tauschen"),
    art: [at(0, 0, 0.65, CARROT), line("M-17 0Q-17-16-1-17L-5-20M17 0Q17 16 1 17L5 20", "#70519c", 3)],
    rule: t(
      "All yours for all theirs, if both are before field 57 and neither has just swapped.",
      "Alle deine gegen alle des anderen, wenn beide vor Feld 57 stehen und keiner gerade getauscht hat."),
  },
};

/** @type {(colour: string, ears: string) => Child} */
const pawn = (colour, ears) => [
  shape(`${ears}C19 4 12 19 0 19S-19 4-9-3Z`, colour, { ...outline("#fff", 3.5), "paint-order": "stroke" }),
  oval(0, 13, 6.5, 4.5, "#fff"),
  [-5.5, 5.5].map((x) => [dot(x, 5.5, 2.9, "#fff"), dot(x, 5.8, 1.6, INK)]),
  shape("M-2.2 10.5h4.4L0 13Z", INK),
];

/** One is dark with both ears up, the other light with an ear hanging, so that hue need not part them. */
export const SEATS = {
  one: { label: t("Blue hare", "Blauer Hase"), colour: "#2467d1", emblem: pawn("#2467d1", "M-9-3C-15-14-12-20-8-20S-2-13-2-6H2C2-13 4-20 8-20S15-14 9-3") },
  two: { label: t("Amber hare", "Gelber Hase"), colour: "#ffab1f", emblem: pawn("#ffab1f", "M-9-3C-15-14-12-20-8-20S-2-13-2-6H1C3-16 15-16 19-9S17 0 14-3 10-6 9-3") },
};
