import "../styles/play.css";
import "../styles/play-icons.css";
import "../styles/play-shapes.css";
import "../styles/play-dialogs.css";
import "../pages/play/main.ts";
