"""Every hook's steps, in the order in which they run."""

from allauth.account.signals import password_changed, password_set
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import pre_delete
from django.utils import translation

from accounts import hooks as account
from accounts.languages import adopt_choice
from accounts.middleware import note_visit
from accounts.models import Player
from accounts.social.selectors import requests_waiting
from game.contests import registry as contests
from game.contests import secrecy
from game.engine import wording
from game.hints import hooks as hint
from game.hints import services as hints
from game.hints.export import export_positions
from game.play import hooks as play
from game.play.export import export_games
from game.play.selectors import games_waiting
from game.play.services import zones
from game.play.services.merging import move_games
from game.puzzles import services as puzzles
from game.puzzles.export import export_puzzles
from game.review import hooks as review
from game.review import summaries
from game.review.wins import reviewed_wins
from leaderboards import hooks as result
from leaderboards.dailies.selectors.notices import nudges_waiting, reactions_received
from leaderboards.dailies.selectors.own import short_day_waiting
from leaderboards.dailies.services import copied_wins, nudges, reactions
from leaderboards.export import export_results
from leaderboards.groups import services as league
from leaderboards.notices.services import choices, planning
from leaderboards.practice import services as practice
from leaderboards.practice.export import export_mistakes
from leaderboards.recaps.selectors.readers import recaps_waiting
from leaderboards.recaps.services import export_links
from leaderboards.services import rebuilding, records
from spider_site.lib.notices import notice_added

wording.catalogue = translation

# The records come last, because their lock is the last in the order.
play.game_started.steps = [records.count_start]
play.followed_game_moved.steps = [hints.work_ahead, contests.game_moved]
play.game_finished.steps = [
    hints.forget_game,
    contests.game_finished,
    copied_wins.judge_win,
    summaries.queue_game,
    records.count_finish,
]
play.contest_page.steps = [contests.page_of]
play.cards_still_matter.steps = [secrecy.cards_still_matter]
play.last_cards_turned.steps = [copied_wins.note_game]

hint.wins_known.steps = [reviewed_wins]
review.line_shown.steps = [copied_wins.note_shown_line]
review.game_judged.steps = [practice.keep_mistakes]
result.win_ruled.steps = [contests.win_ruled, league.score_again]

account.guest_merging.steps = [
    move_games,
    zones.move_days,
    contests.merge_guest,
    puzzles.move_progress,
    reactions.move_reactions,
    practice.move_mistakes,
    nudges.move_nudges,
    choices.move_choices,
    league.move_league_days,
    rebuilding.move_results,
]
account.guest_merged.steps = [rebuilding.adopt_games]
account.visibility_changed.steps = [contests.player_changed, records.recount]
account.name_changed.steps = [contests.player_changed]
account.zone_changing.steps = [zones.keep_days, planning.follow_zone]
account.member_leaving.steps = [league.close_months]
account.export_parts.steps = [
    export_games,
    contests.export,
    export_puzzles,
    export_positions,
    export_results,
    summaries.export_summaries,
    export_mistakes,
    nudges.export_nudges,
    export_links,
    choices.export_choices,
]
account.list_notices.steps = [
    contests.notices,
    games_waiting,
    short_day_waiting,
    requests_waiting,
    nudges_waiting,
    reactions_received,
    recaps_waiting,
]
notice_added.steps = [planning.add_news]

# Django's own signals, since Django is what signs in and what deletes.
user_logged_in.connect(note_visit)
user_logged_in.connect(adopt_choice)
for new_session in (user_logged_in, password_changed, password_set):
    new_session.connect(choices.keep_device)
user_logged_out.connect(choices.forget_device)
pre_delete.connect(records.withdraw, Player)
