/** The parts of the API's answers that the table reads. */

export interface Game {
  id: string;
  kind: string;
  date: string | null;
  number: number | null;
  suits: number;
  relaxed: boolean;
  status: string;
  moves: number;
  hinted: boolean;
  par: number | null;
  grade: string | null;
  seconds: number;
  paused: boolean;
}

export type Seen = (string | null)[];

export interface GameHistory {
  game: Game;
  moves: string[];
  seen: Seen;
}

export interface Advice {
  move?: string | null;
  reason?: string;
  verdict?: string;
  go_back?: number;
}

export interface Result {
  pure: boolean;
  too_fast: boolean;
  new_best_score: boolean;
  new_best_time: boolean;
  win_streak: number;
  daily_streak: number;
  rank: number | null;
}
