"""Checking, leeway, completion and advice, against brute force on generated games."""

import os
import re
from functools import cache
from random import Random

from character.small_games import BASE, SKILLS, a_game, every_character, progress_of

GAMES = int(os.environ.get("GENERATED_GAMES", 30))  # set it to some hundreds after a change


@cache
def games():
    random = Random(0)
    return [(rules, *every_character(rules)) for rules in (a_game(random) for _ in range(GAMES))]


def trials(each):
    """Yield games, with all that they can make and some characters, of which half are sound."""
    random = Random(each)
    for rules, finished, sound in games():
        some = [random.choice(sorted(pool)) for pool in (finished, sound) * each if pool]
        nudged = [tuple(max(0, n + random.choice([0, 0, 1, -1, 2])) for n in one) for one in some]
        yield rules, finished, sound, some + nudged


def test_a_character_is_legal_or_unfinished_or_broken_as_brute_force_has_it():
    verdicts = []
    for rules, finished, sound, characters in trials(each=2):
        game = rules.read()
        for values in characters:
            progress = progress_of(game, values)
            verdicts.append(verdict := (not progress.findings, not progress.broken))
            said = [finding.report for finding in progress.findings]
            assert verdict == (values in finished, values in sound), (rules, values, said)
    assert all(verdicts.count(each) > 5 for each in [(True, True), (False, True), (False, False)])


def test_a_rating_may_move_just_as_far_as_brute_force_has_it():
    for rules, _, sound, characters in trials(each=1):
        game = rules.read()
        for values in (each for each in characters if each in sound):
            progress = progress_of(game, values)
            for at, skill in enumerate(SKILLS):
                allowed = [n for n in range(12) if (*values[:at], n, *values[at + 1 :]) in sound]
                higher = [n for n in allowed if n > values[at]]
                lower = [n for n in allowed if n < values[at]]
                state = progress.rating(skill)
                got = state.up, state.down, progress.highest(skill)
                wanted = min(higher, default=None), max(lower, default=None), max(allowed)
                assert got == wanted, (rules, values, skill)
                assert bool(state.why_not) == (not higher)


def test_completion_breaks_nothing_and_nearly_always_finishes():
    results = []
    for rules, finished, sound, _ in trials(each=0):
        start = (BASE,) * len(SKILLS)
        new = progress_of(rules.read(), start).completion({"aim": 3, "bake": 1})
        values = tuple(new.get(skill, BASE) for skill in SKILLS)
        assert values in sound, (rules, values)
        if finished:
            results.append(values in finished)
    assert results.count(True) >= 0.75 * len(results) > 0


def test_following_advice_breaks_no_other_rule():
    random, followed = Random(0), 0
    for rules, _, sound, characters in trials(each=2):
        condition = random.choice(["", "aim <= 4", "bake >= 3", "aim + climb <= 8", "aim >= bake"])
        game = rules._replace(requires=condition).read()
        for values in characters:
            before = progress_of(game, values)
            words = " ".join(finding.report for finding in before.findings)
            after_values = _after_advice(values, before.findings)
            if after_values == values:
                assert condition or not before.broken, (rules, values, words)
                continue
            followed += 1
            after = progress_of(game, after_values)
            case = rules, condition, values, words, after_values
            assert after_values in sound or (condition and _is_out_of_range(before)), case
            if not _is_out_of_range(before):  # whatever that costs, it must be mended
                unmet = [[f.formula for f in p.findings if f.formula] for p in (before, after)]
                assert len(unmet[1]) <= len(unmet[0]), case
    assert followed > 10


def _unlimited(budget):
    """Give it points, and room in its list, which may be short as well."""
    on = [each | {"choose": 3} if isinstance(each, dict) else each for each in budget["on"]]
    return budget | {"points": 50, "on": on}


def _is_out_of_range(progress):
    return any(finding.rating and finding.fix for finding in progress.findings)


def _after_advice(values, findings):
    """Do what the messages say, going by their words alone."""
    new = dict(zip(SKILLS, values, strict=True))
    for text in (finding.report.lower() for finding in findings):
        text = re.sub(r"^(\w+) is (.*?)\. (lower|raise) it", r"\3 \1", text)
        for verb, skill, points in re.findall(r"(lower|raise) (\w+) by (\d+)", text):
            new[skill] += int(points) if verb == "raise" else -int(points)
        for points, source, target in re.findall(r"move (\d+) points? from (\w+) to (\w+)", text):
            new[source] -= int(points)
            new[target] += int(points)
    return tuple(new.values())


def test_the_budget_that_is_blamed_is_one_that_more_points_would_help():
    blamed = 0
    for rules, _, sound, characters in trials(each=2):
        game = rules.read()
        for values in (each for each in characters if each not in sound):
            [finding, *others] = progress_of(game, values).broken
            names = " ".join(re.findall(r"too few points in (.*?) for", finding.report))
            names += " ".join(re.findall(r"(\w+): \d+ are spent", finding.report))
            has_other_causes = others or re.search(r" is \d| allows only", finding.report)
            if names and not has_other_causes:
                blamed += 1
                labels = [*(f"B{n}" for n in range(len(rules.budgets) - 1)), "Job"]
                pairs = zip(labels, rules.budgets, strict=True)
                richer = [_unlimited(b) if label in names else b for label, b in pairs]
                _, then_sound = every_character(rules._replace(budgets=richer))
                assert values in then_sound, (rules, values, finding.report)
    assert blamed > 1
