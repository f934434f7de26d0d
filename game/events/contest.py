from game.contests.registry import Contest
from game.events import selectors
from game.events.export import export_events
from game.events.services import entering, upkeep
from game.play.kinds import Kind

CONTEST = Contest(
    kind=Kind.EVENT,
    page_of=selectors.event_page,
    notices=selectors.rounds_waiting,
    export=export_events,
    merge_guest=entering.move_entries,
    deals_in_play=selectors.deals_in_play,
    invitations={"event": selectors.event_invites, "series": selectors.series_invites},
    game_finished=entering.record_progress,
    win_ruled=upkeep.place_again,
    sweep=upkeep.sweep,
)
