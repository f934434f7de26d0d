import "../charts/charts.css";
import "../pages/review/review.css";
import { openReview } from "../pages/review/page.ts";

openReview();
