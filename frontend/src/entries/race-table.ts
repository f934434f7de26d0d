import "../pages/races/table.ts";
