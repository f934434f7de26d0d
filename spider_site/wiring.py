"""Every hook's steps, in the order in which they run."""

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.utils import translation

from accounts import hooks as account
from accounts.languages import adopt_choice
from accounts.middleware import note_visit
from accounts.models import Player
from accounts.social.selectors import requests_waiting
from game.challenges import services as challenges
from game.challenges.export import export_challenges
from game.challenges.selectors import challenge_page, challenges_waiting
from game.engine import wording
from game.events.export import export_events
from game.events.selectors import event_page, rounds_waiting
from game.events.services import entering
from game.hints import services as hints
from game.play import hooks as play
from game.play.export import export_games
from game.play.selectors import games_waiting
from game.play.services.merging import move_games
from game.puzzles import services as puzzles
from game.puzzles.export import export_puzzles
from game.races.export import export_races
from game.races.selectors import race_page, races_waiting
from game.races.services import lobby, running
from leaderboards.export import export_results
from leaderboards.services import groups, rebuilding, records

wording.catalogue = translation

# The records come last, because their lock is the last in the order.
play.game_started.steps = [records.count_start]
play.followed_game_moved.steps = [hints.work_ahead, running.report_progress]
play.game_finished.steps = [
    hints.forget_game,
    running.report_ending,
    challenges.record_outcome,
    entering.record_mark,
    records.count_finish,
]
play.contest_page.steps = [race_page, challenge_page, event_page]

account.guest_merging.steps = [
    move_games,
    lobby.move_seats,
    challenges.move_challenges,
    entering.move_entries,
    puzzles.move_progress,
    groups.move_reactions,
    rebuilding.move_results,
]
account.guest_merged.steps = [rebuilding.adopt_games]
account.visibility_changed.steps = [running.announce_player, records.recount]
account.name_changed.steps = [running.announce_player]
account.zone_changing.steps = []
account.member_leaving.steps = []
account.export_parts.steps = [
    export_games,
    export_races,
    export_challenges,
    export_events,
    export_puzzles,
    export_results,
]
account.list_notices.steps = [
    races_waiting,
    rounds_waiting,
    games_waiting,
    challenges_waiting,
    requests_waiting,
]

# Django's own signals, since Django is what signs in and what deletes.
user_logged_in.connect(note_visit)
user_logged_in.connect(adopt_choice)
pre_delete.connect(records.withdraw, Player)
