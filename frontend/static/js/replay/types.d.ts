// What the server sends about ended games; docs/replays.md describes it.

interface Replay {
  player: string;
  deal: string;
  level: Level;
  moves: string[];
  times: number[];
  hints: number[];
  opening: number;
  score: number;
  status: State["status"];
}

type Verdict = "best" | "fine" | "mistake" | "blunder" | "undone" | "inherited" | "too_late";

interface ReviewedMove {
  move: string;
  chance: number;
  best: string;
  best_chance: number;
  verdict: Verdict;
  luck: number;
  better: string;
  reason: string;
}

interface Review {
  moves: ReviewedMove[];
  start_chance: number;
  accuracy: number | null;
  skill: number;
  too_late: number;
  luck: number;
  moments: number[];
  no_return: { after: number; line: string[]; proved: boolean } | null;
  lock: { after: number; reason: string; cards: number[][] } | null;
  advisor_version: string;
}

interface Comparison {
  games: Replay[];
  steps: number[][];
  first_difference: number | null;
}
