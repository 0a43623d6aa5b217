import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { chapter } from "../../lib/rules.js";
import { grid, pieces } from "./artwork.js";
/** @import { Child } from "../../lib/dom.js" */
/** @import { Phrase } from "../../lib/language.js" */

/** @type {(caption: Phrase, rows: string[]) => Child} */
const example = (caption, rows) =>
  h("figure", {}, h("svg", { viewBox: "-0.1 -0.1 5.2 4.2", "aria-hidden": true }, grid(5, 4), pieces(rows)), h("figcaption", {}, caption));

export const rules = () => [
  chapter(t("Who wins", "Wer gewinnt"),
    t("Cover more cells than the other side. One side plays blue and red, the other yellow and green. Each colour has 21 pieces of one to five squares, and the colours take turns: blue, yellow, red, green.",
      "Bedecke mehr Felder als die Gegenseite. Eine Seite spielt Blau und Rot, die andere Gelb und Grün. Jede Farbe hat 21 Steine aus einem bis fünf Quadraten, und die Farben ziehen reihum: Blau, Gelb, Rot, Grün."),
    t("Each covered cell is a point. A colour that places all its pieces gets 15 more, and another 5 if the single square was the last.",
      "Jedes bedeckte Feld ist ein Punkt. Legt eine Farbe alle ihre Steine, bekommt sie 15 dazu, und noch einmal 5, wenn der Einer der letzte war.")),
  chapter(t("Placing a piece", "Einen Stein legen"),
    t("All colours begin with the same start piece, which is drawn by lot. It must cover a cell on the board's border, on any side.",
      "Alle Farben beginnen mit demselben Startstein, der ausgelost wird. Er muss ein Feld am Rand des Spielplans bedecken, an einer beliebigen Seite."),
    t("Each later piece must touch its own colour at a corner, and never along an edge. Any other colour, your second one too, it may touch as it likes. You may turn and flip it.",
      "Jeder weitere Stein muss die eigene Farbe an einer Ecke berühren und nie an einer Kante. Jede andere Farbe, auch deine zweite, darf er beliebig berühren. Du darfst ihn drehen und wenden.")),
  h("div", { class: "blokus-examples" },
    example(t("✓ Corner to corner", "✓ Ecke an Ecke"), ["B....", "BB...", "..BBB", "...B."]),
    example(t("✗ Along an edge of its own colour", "✗ An einer Kante der eigenen Farbe"), ["B....", "BB...", ".BBB.", "..B.."]),
    example(t("✓ Along another colour", "✓ An einer anderen Farbe"), ["B.YY.", "BBYY.", "..BBB", "...B."])),
  chapter(t("The end", "Das Ende"),
    t("After its first piece, a colour may skip a turn and stay in the game. If its turn comes and none of its pieces fits, it is out, and the others play on. The game ends when all are out, or after round 24.",
      "Nach ihrem ersten Stein darf eine Farbe aussetzen und bleibt im Spiel. Ist sie am Zug und passt keiner ihrer Steine, scheidet sie aus, und die anderen spielen weiter. Das Spiel endet, wenn alle ausgeschieden sind, oder nach Runde 24.")),
  chapter(t("On this page", "Auf dieser Seite"),
    t("Choose a piece, and the board tints the cells where it fits. With a mouse, click where it is to go. With a finger, tap there and then on “Place”. “Next spot” goes through all the ways in which it fits.",
      "Wähl einen Stein, dann tönt der Spielplan die Felder, auf die er passt. Mit der Maus klickst du dorthin, wo er liegen soll. Mit dem Finger tippst du dorthin und dann auf „Legen“. „Nächste Stelle“ zeigt nacheinander alle Arten, wie er passt."),
    t("A good start: place the large pieces first, head for the middle, and cover the other side's corners.",
      "Ein guter Anfang: Leg die großen Steine zuerst, geh zur Mitte und verbau der Gegenseite die Ecken.")),
];
