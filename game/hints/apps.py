from django.apps import AppConfig


class HintsConfig(AppConfig):
    name = "game.hints"

    def ready(self) -> None:
        from game.hints import services
        from game.play import signals

        signals.followed_game_moved.connect(services.work_ahead)
        signals.game_finished.connect(services.forget_game)
