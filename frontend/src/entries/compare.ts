import "../pages/review/review.css";
import "../pages/records/compare.css";
import "../pages/records/compare.ts";
