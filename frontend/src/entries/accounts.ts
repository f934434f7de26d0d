import "../pages/accounts/forms.ts";
import "../pages/accounts/devices.ts";
import "../pages/accounts/passkeys.ts";
import "../pages/accounts/invite.css";
