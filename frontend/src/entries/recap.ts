import "../pages/recap/sharing.ts";
