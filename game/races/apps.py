from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from accounts.signals import collect_export, guest_merging
        from game.play.signals import followed_game_moved, game_finished, replay_requested
        from game.races import receivers

        followed_game_moved.connect(receivers.report_progress)
        game_finished.connect(receivers.report_ending)
        replay_requested.connect(receivers.may_replay)
        guest_merging.connect(receivers.move_seats)
        collect_export.connect(receivers.export_races)
