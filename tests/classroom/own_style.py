"""Code of a student's own, for tests of what counts as the same."""

EXTRA = '''
best_scores = []


def remember(points, most=5):
    """Keep the best few."""
    best_scores.append(points)
    best_scores.sort(reverse=True)
    del best_scores[most:]
    return best_scores.index(points) + 1 if points in best_scores else None


def count_holes(grid):
    holes = 0
    for shaft in zip(*grid):  # Top first.
        covered = False
        for mark in shaft:
            holes += covered and not mark
            covered |= bool(mark)
    return holes


def tallest(grid):
    heights = {x: len(grid) - y for y, line in enumerate(grid) for x in range(9) if line[x]}
    try:
        peak = max(heights, key=heights.get)
    except ValueError:
        return -1, 0
    assert peak >= 0
    return peak, heights.pop(peak)
'''


def with_extra(source, extra=EXTRA):
    return source.replace("def main(", f"{extra}\n\ndef main(", 1)
