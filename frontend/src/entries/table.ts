import "../pages/play/dialogs.css";
import "../pages/play/unseen.css";
import "../pages/play/open-games.css";
import "../pages/play/main.ts";
