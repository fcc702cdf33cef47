// What the puzzles' API sends; docs/puzzles.md describes it.

interface Puzzle {
  id: string;
  rating: number;
  view: View;
  marks: Marks;
  change_marks: boolean;
  rated: boolean;
  played: string | null;
  plays_added: number;
}

interface ExplainedMove {
  move: string;
  chance: number;
  reason: string;
  cards: Card[];
}

interface PuzzleVerdict {
  right: boolean;
  accepted: string[];
  reason: string;
  better: ExplainedMove;
  worse: ExplainedMove;
  remark: { card: Card; mark: number } | null;
  theme: string;
  standing: { rating: number; provisional: boolean; solved: number; change: number | null };
}
