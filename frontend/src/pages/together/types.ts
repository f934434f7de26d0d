/** The parts of the API's races and challenges that these pages use. */

export interface Progress {
  moves: number;
  score: number;
  runs: number;
  face_down: number;
  deals_used: number;
}

export interface Mark extends Progress {
  seconds: number;
}

export interface Seat extends Mark {
  seat: number;
  player: string;
  computer: string | null;
  me: boolean;
  resigned: boolean;
  place: number | null;
  timeline: Mark[];
}

export interface Race {
  id: string;
  status: "lobby" | "countdown" | "running" | "finished";
  minutes: number;
  game: string | null;
  seconds: number | null;
  refresh_in: number | null;
  players: Seat[];
}

export interface Challenge {
  sender: string;
  game: string;
  ghost: Mark[];
}

export const ALL_RUNS = 8;
