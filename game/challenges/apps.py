from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "game.challenges"

    def ready(self) -> None:
        from accounts.signals import collect_export, guest_merging
        from game.challenges import receivers
        from game.play.signals import game_finished, replay_requested

        game_finished.connect(receivers.record_outcome)
        replay_requested.connect(receivers.may_replay)
        guest_merging.connect(receivers.move_challenges)
        collect_export.connect(receivers.export_challenges)
