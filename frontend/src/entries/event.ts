import "../pages/events/page.ts";
