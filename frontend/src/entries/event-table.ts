import "../pages/events/table.ts";
