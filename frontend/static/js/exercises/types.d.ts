// What the puzzles' API sends; docs/programming/api.md describes it.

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

// What game/learn/lessons/steps.py writes.

interface LessonStep {
  text: string;
  view: View;
  marks: Marks;
  right: string[];
  praise: string;
  wrong: Record<string, string>;
  cards: Card[];
}

interface LessonScript {
  steps: LessonStep[];
  rule: string;
}
