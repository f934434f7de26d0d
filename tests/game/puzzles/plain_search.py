"""A breadth-first search from the rules alone. It shares no code with the product."""

RANKS = "A23456789TJQK"
HIDDEN = (0, "")


def fewest_moves(puzzle):
    """The fewest moves to the goal of a puzzle as the API gives it, if within its limit."""
    start = tuple(
        (HIDDEN,) * column["down"] + tuple((RANKS.index(r) + 1, s) for r, s in column["up"])
        for column in puzzle["columns"]
    )
    seen, edge = {start}, [start]
    for made in range(1, puzzle["moves"] + 1):
        further = []
        for table in edge:
            for after in _tables_after(table):
                turned = any(column[-1:] == (HIDDEN,) for column in after)
                reached = {
                    "turn_card": turned,
                    "free_column": after.count(()) > start.count(()),
                    "complete_run": sum(map(len, after)) < sum(map(len, start)),
                    "win": not any(after) and not puzzle["deals_left"],
                }
                if reached[puzzle["goal"]]:
                    return made
                if not turned and after not in seen:
                    seen.add(after)
                    further.append(after)
        edge = further
    return None


def _tables_after(table):
    for source, giver in enumerate(table):
        for count in range(1, _run(giver) + 1):
            for target, taker in enumerate(table):
                if target != source and (not taker or taker[-1][0] == giver[-count][0] + 1):
                    after = list(table)
                    after[source], after[target] = giver[:-count], taker + giver[-count:]
                    if _run(after[target]) == len(RANKS):
                        after[target] = after[target][: -len(RANKS)]
                    yield tuple(sorted(after))


def _run(column):
    length = min(len(column), 1)
    while length < len(column):
        rank, suit = column[-length]
        if column[-length - 1] != (rank + 1, suit):
            break
        length += 1
    return length
