// What the server sends about ended games; docs/programming/api.md describes it.

interface Replay {
  player: string;
  deal: string;
  level: string;
  peeks: boolean;
  piles: number;
  moves: string[];
  times: number[];
  hints: number[];
  marks: MarkChange[];
  opening: number;
  score: number;
  status: State["status"];
}

type Verdict = "best" | "fine" | "mistake" | "blunder" | "undone" | "inherited" | "too_late";
type Label = Verdict | "unlucky" | "solver";

interface ReviewedMove {
  move: string;
  chance: number;
  best: string;
  best_chance: number;
  verdict: Verdict;
  luck: number;
  better: string;
  reason: string;
  harm: string;
  theme: string | null;
  cards: number[][];
  by_solver: boolean;
  fate: "winnable" | "unknown" | "lost" | "locked";
}

interface Rescue {
  after: number;
  line: string[];
}

interface MissedBonus {
  number: number;
  line: string[];
  points: number;
  risk: number;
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
  habit: string | null;
  points_left: MissedBonus[];
  no_return: (Rescue & { proved: boolean; lost_after: number | null; advice_wins: boolean | null }) | null;
  lock: { after: number; reason: string; cards: number[][] } | null;
  advisor_version: string;
  commentary: Commentary;
}

/** See game/study/commentary.py. */
interface Commentary {
  key_move: number | null;
  doubt: { from: number; to: number; lost: boolean } | null;
  if_clean: string;
  title: string;
  story: string;
  start: string;
  moves: { role: string; drop: string; cost: string; seen: string; caveat: string; notes: [string, string, string] }[];
  points_left: { gain: string; risk: string }[];
}

/** See `parting_told` in game/study/comparisons.py. Games that never part have no choices. */
interface Parting {
  card: number;
  move: number;
  lead: string;
  choices: Choice[];
}

interface Choice {
  who: string;
  words: string;
  place: string;
  card: number[] | null;
}

interface Comparison {
  games: Replay[];
  steps: number[][];
  parting: Parting;
}
