// What the server sends; docs/protocol.md describes it.

type Level = "classic" | "peek";

interface View {
  level: Level;
  turned: string | null;
  next: string | null;
  stock: number;
  foundations: number[];
  piles: string[];
  seen: string;
  moves: string[];
}

interface State {
  type: "state";
  game: string;
  v: number;
  status: "playing" | "won" | "lost" | "resigned" | "expired";
  score: number;
  hints: number;
  view: View;
  legal: string[];
  mode: string;
  ranked: boolean;
  elapsed_ms: number;
  refused?: { v: number; move: string; reason: string };
}

interface Hint {
  type: "hint";
  v: number;
  move: string;
  reason: string;
  chance: number;
  locked: number[][];
  score: number;
  hints: number;
}

interface SocketError {
  type: "error";
  code: string;
  message: string;
}
