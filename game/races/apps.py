from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from accounts.signals import collect_export, guest_merging
        from game.play.signals import game_finished, moves_stored, replay_requested
        from game.races import receivers

        moves_stored.connect(receivers.report_progress)
        game_finished.connect(receivers.report_ending)
        replay_requested.connect(receivers.may_replay)
        guest_merging.connect(receivers.move_seats)
        collect_export.connect(receivers.export_races)
