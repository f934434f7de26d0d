from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from accounts import signals
        from game.play import export, merging

        signals.guest_merging.connect(merging.move_games)
        signals.collect_export.connect(export.export_games)
