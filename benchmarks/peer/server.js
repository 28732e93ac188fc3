// Serves tic-tac-toe on a free loopback port: in memory or, given a folder, on the file store.

const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

const game = {
  name: "tic-tac-toe",
  // Spares the peer a copy of the state at each move.
  disableUndo: true,
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, square) {
      if (G.cells[square - 1] !== null) return INVALID_MOVE;
      G.cells[square - 1] = playerID;
    },
  },
  endIf({ G: { cells } }) {
    for (const [a, b, c] of LINES) {
      if (cells[a] !== null && cells[a] === cells[b] && cells[a] === cells[c]) {
        return { winner: cells[a] };
      }
    }
    if (!cells.includes(null)) return { draw: true };
  },
};

const dir = process.argv[2];
const db = dir ? new FlatFile({ dir }) : undefined;
const server = Server({ games: [game], origins: [Origins.LOCALHOST], db });

// The port goes straight to Node's `listen`, which is the only way to name a host.
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => {
  console.log(`127.0.0.1:${appServer.address().port}`);
});
