from game.challenges import selectors, services
from game.challenges.export import export_challenges
from game.contests.registry import Contest
from game.play.kinds import Kind

CONTEST = Contest(
    kind=Kind.CHALLENGE,
    page_of=selectors.challenge_page,
    notices=selectors.challenges_waiting,
    export=export_challenges,
    merge_guest=services.move_challenges,
    would_spoil=selectors.would_spoil,
    invitations={"challenge": selectors.challenge_invites},
    game_finished=services.record_outcome,
    win_ruled=services.decide_again,
)
