from game.contests.registry import Contest
from game.play.kinds import Kind
from game.races import selectors
from game.races.export import export_races
from game.races.services import lobby, running, upkeep

CONTEST = Contest(
    kind=Kind.RACE,
    page_of=selectors.race_page,
    notices=selectors.races_waiting,
    export=export_races,
    merge_guest=lobby.move_seats,
    deals_in_play=selectors.deals_in_play,
    invitations={"race": selectors.race_invites},
    game_moved=running.report_progress,
    game_finished=running.report_ending,
    win_ruled=running.place_again,
    player_changed=running.announce_player,
    sweep=upkeep.sweep,
)
