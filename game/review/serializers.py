from typing import Any

from rest_framework import serializers

from game.engine.notation import parse_solution
from game.hints.api import StepSerializer
from game.hints.drawbacks import Fault, drawback
from game.hints.explaining import explain
from game.review.exercises import is_exercise
from game.review.models import Review
from game.solver.advice import parse_situation
from game.solver.lines import follow

VERDICTS = ["winnable", "lost", "unknown"]


class TurningPointSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="Moves played up to the last position known to win.")
    played = serializers.CharField(help_text="The move that left it.")
    kept = serializers.CharField(help_text="A move that keeps the win.")
    verdict = serializers.ChoiceField(VERDICTS[1:], help_text="On the position after `played`.")
    cause = serializers.ChoiceField(["mistake", "bad_luck"])


class WinningLineSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="Moves played before it.")
    moves = serializers.CharField()


class DecisionSerializer(serializers.Serializer[Any]):
    """The moves from one new card to the next, without any that were undone."""

    at = serializers.IntegerField(help_text="Moves played before it.")
    to = serializers.IntegerField(help_text="Moves played after it.")
    played = serializers.CharField()
    better = serializers.CharField(help_text="The same, if nothing better was found.")
    chance = serializers.FloatField(help_text="With the best play from its start.")
    cost = serializers.FloatField(help_text="How much of that it gave up.")
    luck = serializers.FloatField(help_text="What the new cards then added, or took.")
    verdict = serializers.ChoiceField(["hard_to_find", "sound", "doubtful", "mistake"])
    fault = serializers.ChoiceField(Fault.values, required=False)
    drawback = serializers.CharField(required=False, help_text="Of what was played.")
    words = serializers.CharField(required=False, help_text="The better plan.")
    aim = serializers.CharField(required=False, allow_blank=True)
    steps = StepSerializer(many=True, required=False)
    exercise = serializers.BooleanField(required=False, help_text="A mistake with a short answer.")


class AnalysisSerializer(serializers.Serializer[Any]):
    """Each list has an entry for the opening, and then one for the position after each move."""

    verdicts = serializers.ListField(child=serializers.ChoiceField(VERDICTS))
    needed = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="The shortest win found."
    )
    best = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="That win's first move."
    )
    turning_point = TurningPointSerializer(allow_null=True)
    winning_line = WinningLineSerializer(allow_null=True)
    chances = serializers.ListField(
        child=serializers.FloatField(), help_text="As seen at the time."
    )
    accuracy = serializers.FloatField(
        allow_null=True, help_text="From 0 to 100. Null with no move."
    )
    decisions = DecisionSerializer(many=True, help_text="Costliest first.")


class ProgressSerializer(serializers.Serializer[Any]):
    """The other fields come as soon as they are known."""

    progress = serializers.FloatField(help_text="From 0 to 1.")
    chances = serializers.ListField(child=serializers.FloatField(), required=False)
    accuracy = serializers.FloatField(allow_null=True, required=False)
    decisions = DecisionSerializer(many=True, required=False)


def findings(review: Review) -> dict[str, Any]:
    found: dict[str, Any] = {"chances": review.chances} if review.chances else {}
    if judgement := review.judgement:
        found = judgement | {"decisions": list(map(in_words, judgement["decisions"]))}
    if review.analysis and review.finished:
        # An analysis from an earlier release has no line.
        shown = {key: value for key, value in review.analysis.items() if key != "other_wins"}
        return {"winning_line": None, **shown, **found}
    return {"progress": review.progress} | found


def in_words(stored: dict[str, Any]) -> dict[str, Any]:
    if "view" not in stored:
        return stored
    decision = dict(stored)
    view, _, relaxed = parse_situation(decision.pop("view"))
    lines = (decision.pop("weighed"), decision["better"])
    played, better = (follow(view, parse_solution(line), relaxed) for line in lines)
    added = {"drawback": drawback(played, better).words, "exercise": is_exercise(decision)}
    return decision | explain(better) | added
