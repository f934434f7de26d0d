/** The searches that would hold up the page. Each message is a table, and gets one answer. */

import type { Table } from "../../model/position.ts";
import { outlookOf } from "./outlook-search.ts";

addEventListener("message", ({ data }: MessageEvent<Table>) => postMessage(outlookOf(data)));
