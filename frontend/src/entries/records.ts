import { byId, embedded } from "../lib/dom.ts";
import { keepCurrent } from "../pages/records/current.ts";
import { explainMarks } from "../pages/records/marks.ts";
import { setUpPractice } from "../pages/records/practice.ts";
import { setUpToday } from "../pages/records/today.ts";

explainMarks();
if (document.getElementById("refresh")) keepCurrent(byId("page"));
if (document.getElementById("daily-state")) setUpToday(byId("page"));
if (document.getElementById("got-away")) setUpPractice();
for (const svg of document.querySelectorAll(".trend > svg"))
  void import("../charts/trend.ts").then(({ drawTrend }) =>
    drawTrend(svg, JSON.parse(svg.nextElementSibling?.textContent ?? "")),
  );
if (document.getElementById("spread"))
  void import("../charts/spread.ts").then(({ drawSpread }) =>
    drawSpread(byId("spread"), embedded("spread-data")),
  );
