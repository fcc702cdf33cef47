// What game/learn/lessons/steps.py writes.

interface StepBase {
  text: string;
  cards: Card[];
  held: boolean;
  praise: string;
  deal: string;
  moves: string[];
  /** By the order of turning. */
  marks: Mark[];
}

type LessonStep = StepBase &
  (
    | { kind: "step" }
    | { kind: "move"; move: string; mark: Mark }
    | { kind: "remark"; mark: number }
    | { kind: "task"; right: string[]; remarking: boolean; wrong: Record<string, { text: string; stranded: string }> }
  );

interface LessonScript {
  steps: LessonStep[];
  rule: string;
  planner: boolean;
}
