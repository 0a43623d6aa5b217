/** A race on a track of carrot fields but for `fields`, with hares that differ from fresh ones by `one` and `two`. */
export function race(server, fields, one = {}, two = {}, { turn = 0, ...settings } = {}) {
  const board = Object.assign(["start", ...Array(63).fill("carrots"), "goal"], fields);
  const hares = Object.entries({ one, two }).map(([team, hare]) => ({ team, position: 0, salads: 5, carrots: 68, ...hare }));
  return server.create({ kind: "hase-und-igel", position: { turn, board, hares }, ...settings });
}
