import "../pages/records/daily.ts";
