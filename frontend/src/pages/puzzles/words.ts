import { gettext, ngettext, signed } from "../../lib/i18n.ts";
import { DEAL, type Forward } from "../../model/moves.ts";
import { after } from "../../model/rules.ts";
import type { Standing, Task } from "../../model/tasks.ts";
import { ApiError } from "../../net/api.ts";
import type { Fate } from "../../net/outbox.ts";
import type { Api } from "../../net/types.ts";
import { describeGrip } from "../../table/words.ts";

export function describeTask({ goal, moves }: Task): string {
  switch (goal) {
    case "turn_card":
      return ngettext("Turn a card in %(count)s move.", "Turn a card in %(count)s moves.", moves);
    case "free_column":
      return ngettext(
        "Gain an empty column in %(count)s move.",
        "Gain an empty column in %(count)s moves.",
        moves,
      );
    case "complete_run":
      return ngettext(
        "Complete a run, king to ace, in %(count)s move.",
        "Complete a run, king to ace, in %(count)s moves.",
        moves,
      );
    default:
      return ngettext("Win in %(count)s move.", "Win in %(count)s moves.", moves);
  }
}

export function describeFailure(standing: Standing): string {
  return standing === "new-cards"
    ? gettext("That turned a card, which ends the try.")
    : gettext("That try ran out of moves.");
}

/** `at` counts the moves of the line that were sound. */
export function describeSlip(task: Task, line: readonly Forward[], at: number): string {
  const move = line[at];
  if (!move || move === DEAL) return "";
  return gettext(
    "It went wrong at move %(number)s, when the %(cards)s went to column %(target)s.",
    {
      number: at + 1,
      cards: describeGrip(after(task.start, line.slice(0, at)), move),
      target: move.target + 1,
    },
  );
}

export function describeRating(outcome: Fate<Api["PuzzleOutcome"]>): string {
  if (outcome instanceof ApiError) return outcome.message;
  if (!outcome) return gettext("Your try is kept here until there is a network.");
  const { rating, rating_change: points } = outcome;
  if (points === null) return gettext("Only your first try at it was rated.");
  return gettext("Your rating is now %(rating)s (%(change)s).", { rating, change: signed(points) });
}
