import "../pages/accounts/forms.ts";
import "../pages/accounts/devices.ts";
