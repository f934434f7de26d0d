import "../pages/analysis/main.ts";
import "../pages/analysis/analysis.css";
import "../table/task.css";
