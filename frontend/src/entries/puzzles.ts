import "../pages/puzzles/main.ts";
import "../pages/puzzles/puzzles.css";
