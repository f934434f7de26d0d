import { byId, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import { score } from "../../model/history.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Link } from "../../net/outbox.ts";
import type { Session } from "../../net/session.ts";
import type { Game } from "../../net/types.ts";

function kindText({ kind, date, number }: Game): string {
  const { counted, label } = rulesOf({ kind });
  if (!counted) return label;
  if (date) {
    const style = { month: "short", day: "numeric", timeZone: "UTC" } as const;
    // The site's English puts the day before the month.
    const { lang } = document.documentElement;
    const day = new Date(date).toLocaleDateString(lang === "en" ? "en-GB" : lang, style);
    return gettext("Daily, %(day)s", { day });
  }
  if (number) return gettext("Deal %(number)s", { number });
  return label;
}

function rulesText({ suits, relaxed, grade, hinted, apart, undo }: Game): string {
  const grades = { easy: gettext("easy"), medium: gettext("medium"), hard: gettext("hard") };
  const parts = [
    ngettext("%(count)s suit", "%(count)s suits", suits),
    undo === false && gettext("no undo"),
    hinted && gettext("with hints"),
    apart && gettext("kept apart"),
    relaxed && gettext("relaxed"),
    grades[grade as keyof typeof grades],
  ];
  return parts.filter(Boolean).join(" · ");
}

export function gameTitle(game: Game): string {
  return `${kindText(game)} · ${rulesText(game)}`;
}

export function showClock(session: Session): void {
  setText(byId("clock"), clockText(session.clock.seconds));
}

export function showLink(session: Session, link: Link): void {
  const count = session.save.unsent.length;
  const kept = ngettext(
    "Waiting for the network. %(count)s move is kept here.",
    "Waiting for the network. %(count)s moves are kept here.",
    count,
  );
  const waiting = count ? kept : gettext("Waiting for the network.");
  const unkept = gettext(
    "This browser can’t store your moves. Keep this page open until the network is back.",
  );
  setText(byId("link"), link === "fine" ? "" : session.atRisk ? unkept : waiting);
  byId("board").classList.toggle("waiting", link !== "fine");
}

/** The figures and buttons around the board. */
export function showHud(session: Session): void {
  const { game, history, status } = session;
  const playing = status === "playing";
  setText(byId("kind"), kindText(game));
  setText(byId("rules"), rulesText(game));
  setText(byId("score"), String(score(history)));
  setText(byId("moves"), String(history.moveCount));
  // A deal that began offline has no par until the server has heard of it.
  setText(byId("par"), String(game.par ?? "–"));
  showClock(session);
  const usable = {
    undo: history.undo !== null,
    redo: history.redo !== null,
    deal: history.position.dealsLeft > 0,
    hint: true,
    pause: true,
  };
  for (const [id, can] of Object.entries(usable)) byId(id).ariaDisabled = String(!(can && playing));
  const paused = playing && session.save.pause !== null;
  byId("paused").hidden = !paused;
  const saved = String(session.confirmed);
  const rules = { ...rulesOf(game), undo: game.undo !== false };
  const forbids = Object.entries(rules).flatMap(([rule, allowed]) => (allowed ? [] : rule));
  const state = {
    game: game.id,
    kind: game.kind,
    forbids: forbids.join(" "),
    status,
    saved,
    paused,
  };
  Object.assign(byId("table").dataset, state);
}
