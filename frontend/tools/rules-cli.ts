/**
 * The browser's rules as a program, so that a Python test can hold them to the engine.
 * Each line of input is a question in JSON, and each line of output its answer.
 */

import { createInterface } from "node:readline";
import { bestMove } from "../src/model/best-move.ts";
import { KING, parseFaces, writeCard } from "../src/model/cards.ts";
import { deadEnd } from "../src/model/dead-ends.ts";
import { finishingMoves } from "../src/model/finish.ts";
import { advance, replay, START, score } from "../src/model/history.ts";
import { DEAL, type Forward, parseMove, writeMove } from "../src/model/moves.ts";
import { numberedDeal } from "../src/model/numbered.ts";
import { COLUMNS, type Table } from "../src/model/position.ts";
import { refusal } from "../src/model/rules.ts";
import { findSlip, judge, type TaskFields, taskOf } from "../src/model/tasks.ts";

interface Line {
  ask: "follow" | "taps" | "stuck" | "finish";
  cards: string[];
  moves: string[];
  relaxed?: boolean;
}

interface Try {
  task: TaskFields;
  moves: string[];
}

const EVERY_SHIFT = COLUMNS.flatMap((source) =>
  COLUMNS.flatMap((target) =>
    Array.from({ length: KING }, (_, index) => ({ source, target, count: index + 1 })),
  ),
);

/** The game after each of the moves. */
function follow({ cards, moves, relaxed = false }: Line): unknown[] {
  const faces = parseFaces(cards);
  const written = (ids: readonly number[]): string[] =>
    ids.flatMap((id) => faces[id] ?? []).map(writeCard);
  let history = START;
  return moves.map((move) => {
    history = advance(history, faces, parseMove(move));
    const { position } = history;
    const table = { position, faces, relaxed };
    const shifts = EVERY_SHIFT.filter((shift) => !refusal(table, shift));
    return {
      columns: position.columns.map(({ cards, down }) => [down, written(cards.slice(down))]),
      deals_left: position.dealsLeft,
      runs: position.runs.map((run) => faces[run[0] ?? 0]?.suit),
      score: score(history),
      legal: [...shifts.map(writeMove), ...(refusal(table, DEAL) ? [] : [DEAL])].sort(),
    };
  });
}

/** For each of the moves, the move that a tap on its back card would have made. */
function taps({ cards, moves, relaxed = false }: Line): (string | null)[] {
  const faces = parseFaces(cards);
  let history = START;
  return moves.map(parseMove).map((move) => {
    const table = { position: history.position, faces, relaxed };
    const best = typeof move === "string" ? move : bestMove(table, move);
    history = advance(history, faces, move);
    return best && writeMove(best);
  });
}

function lastTable({ cards, moves, relaxed = false }: Line): Table {
  const faces = parseFaces(cards);
  return { position: replay(START, faces, moves).position, faces, relaxed };
}

const ANSWERS = {
  follow,
  taps,
  stuck: (line: Line) => deadEnd(lastTable(line)) !== null,
  finish: (line: Line) => finishingMoves(lastTable(line))?.map(writeMove) ?? null,
};

/** Where a line at a puzzle or a lesson stands, and how it could still have been solved. */
function tried({ task: fields, moves }: Try): unknown {
  const task = taskOf(fields);
  const line = moves.map(parseMove) as Forward[];
  const { at, answer } = findSlip(task, line);
  return { standing: judge(task, line), at, answer: answer.map(writeMove) };
}

function answerTo(question: Line | Try | { suits: number; number: number }): unknown {
  if ("task" in question) return tried(question);
  if ("cards" in question) return ANSWERS[question.ask](question);
  return numberedDeal(question.suits, question.number);
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answerTo(JSON.parse(line))));
}
