// The only file outside a game's folder that names a kind. The lobby shows them in this order.

export const KINDS = [
  "catan",
  "hase-und-igel",
  "blokus",
  "piranhas",
  "catan-island",
];
