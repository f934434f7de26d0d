import "../pages/accounts/reminders.ts";
