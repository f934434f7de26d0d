import "../pages/accounts/forms.ts";
