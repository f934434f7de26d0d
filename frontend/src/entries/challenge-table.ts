import "../pages/challenges/table.ts";
