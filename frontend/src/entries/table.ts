import "../pages/play/play.css";
import "../pages/play/icons.css";
import "../pages/play/screens.css";
import "../pages/play/dialogs.css";
import "../pages/play/unseen.css";
import "../pages/play/open-games.css";
import "../pages/play/main.ts";
