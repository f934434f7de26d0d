import "../pages/puzzles/main.ts";
import "../table/task.css";
