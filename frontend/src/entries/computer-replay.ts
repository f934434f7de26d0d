import "../pages/review/computer-replay.ts";
