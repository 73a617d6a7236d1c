"""Ready-made characters: varied by chance, and shaped by one of the game's concepts."""

from dataclasses import replace
from random import Random
from typing import Any

from sheetgen.character.character import Character, RatingValue
from sheetgen.character.values import Values
from sheetgen.game.game import Bounded, Concept, Game, Group, Pick, Rating
from sheetgen.game.record import Ref
from sheetgen.names import match_key, to_id

_NAMES = """Ada Amara Anton Bram Carys Dario Dele Edith Emeka Farah Femi Greta Hana Idris Imre Ines
Jonas Jun Kaveh Kira Lena Leif Luca Mara Mateo Mina Nadia Nils Noor Odile Omar Petra Priya Rafi Rosa
Ruth Sana Silas Talia Teo Tove Uma Vera Wen Yara Yusuf Zofia""".split()  # noqa: SIM905
_SURNAMES = """Abara Aldous Baptiste Brandt Calder Castell Dacosta Dunmore Eklund Farrow Ferreira
Galt Haddad Hale Ibarra Ito Joshi Kamara Kovac Lacey Lindqvist Mbeki Moreau Nakamura Novak Okafor
Orlov Pike Quill Rahman Rook Santos Sayer Tamm Thorne Underhill Vance Whitlock Yilmaz""".split()  # noqa: SIM905
_MOST_TRAINED = 12  # of a long list of skills; points spread over all of it make nobody good


def random_name(game: Game, random: Random) -> str:
    own = game.random
    parts = (own.names, own.surnames) if own.names else (_NAMES, own.surnames or _SURNAMES)
    return " ".join(random.choice(names) for names in parts if names)


class Pregen:
    """One try at a character. The caller checks it, and tries again if a rule got in the way."""

    def __init__(self, game: Game, concept: Concept, random: Random) -> None:
        self.game, self.concept, self.random = game, concept, random
        self.has = {to_id(key): value for key, value in concept.has.items()}
        self.ratings: dict[str, RatingValue] = {}

    def keys(self) -> dict[str, Any]:
        """What goes in the character's file."""
        game, keys = self.game, dict(self.has)
        for group in game.ratings.values():
            self._start(group)
            for budget in game.budgets.values():
                last = max((g.id for g in game.groups_of(budget)), key=list(game.ratings).index)
                if last == group.id:
                    self._spend(self._values().number(budget.points) or 0, set(budget.on))
            if points := game.random.points.get(Ref(group.id)):
                self._spend(points, {group.id})
        for field in game.fields_of(npc=False):
            if field.id in game.names_in_formulas and field.default is None:
                keys.setdefault(field.id, self.random.randint(1, 10))
        values = self._values()
        for group in game.ratings.values():
            keys[group.id] = {
                rated.id if rated.id in group.list else rated.name:
                {"rating": rated.value, "note": rated.note} if rated.note else rated.value
                for rated in self.ratings.values()
                if rated.group == group.id
            }  # fmt: skip
        for pick in game.picks.values():
            if (count := values.number(pick.count)) is not None:
                keys[pick.id] = self._picks(pick, count)
        return keys

    def _values(self) -> Values:
        return Values(self.game, Character(name="", place=self.game.place, ratings=self.ratings))

    def _range(self, rule: Bounded, values: Values) -> tuple[int, int | None]:
        highs = [values.number(bound, rule) for bound in (rule.max_at_creation, rule.max)]
        low = values.number(rule.min or rule.base, rule) or 0
        return low, min((high for high in highs if high is not None), default=None)

    def _start(self, group: Group) -> None:
        """Roll each rating, or leave it at its lowest for a budget to raise."""
        wanted = self.has.get(group.id, {})
        notes = wanted if isinstance(wanted, dict) else {}
        notes = {match_key(key): str(note) for key, note in notes.items()}
        own = [str(name) for name in wanted] if isinstance(wanted, list) else []
        named: list[tuple[str, str, Rating | None]] = [
            (to_id(name), name, group.list.get(to_id(name.partition("(")[0]))) for name in own
        ]
        named += [(key, r.name, r) for key, r in group.list.items() if not r.specialised]
        paid = {on for budget in self.game.budgets.values() for on in budget.on}
        paid |= set(self.game.random.points)
        values = self._values()
        for key, name, rating in named:
            rule = rating or group
            note, kind = notes.get(match_key(key), ""), rating.id if rating else ""
            rated = RatingValue(
                id=key, name=name, group=group.id, value=0, place=rule.place, note=note, kind=kind
            )
            low, high = self._range(rule, values)
            dice = rule.roll or self.game.random.roll.get(Ref(group.id))
            if {kind, group.id} & paid or (rule.base and not dice):
                value = max(low, values.number(rule.base, rule) or low)
            elif dice:
                value = max(
                    dice.roll(self.random) for _ in range(1 + 3 * (key in self.concept.favours))
                )
            else:
                top = max(self.game.check_of(group).dice.weights) if high is None else high
                value = round(self.random.triangular(low, top))
            self.ratings[key] = replace(
                rated, value=max(low, value if high is None else min(value, high))
            )

    def _spend(self, points: int, on: set[str]) -> None:
        values = self._values()
        keys = [key for key, rated in self.ratings.items() if {rated.kind, rated.group} & on]
        for key in keys:
            rule = values.rule_for(key)
            if not rule.base:  # its minimum was not free
                points -= self.ratings[key].value
        spread = 0.35 if len(keys) <= 6 and points >= 50 else 0.75
        weights = {key: self.random.uniform(1 - spread, 1 + spread) for key in keys}
        others = [key for key in keys if key not in self.concept.favours]
        for key in self.random.sample(others, min(len(others), max(0, len(keys) - _MOST_TRAINED))):
            weights[key] /= 1000
        for key in set(keys) - set(others):
            weights[key] = 1 + spread * 2
        highs = {key: self._range(values.rule_for(key), values)[1] for key in keys}
        now = {key: self.ratings[key].value for key in keys}
        added = dict.fromkeys(keys, 0)
        step = max(5, points // 500) if points >= 50 else 1
        while points > 0 and (room := [k for k in keys if (h := highs[k]) is None or now[k] < h]):
            key = min(room, key=lambda k: (added[k] + step) / weights[k])
            high = highs[key]
            gain = min(step - now[key] % step, points, points if high is None else high - now[key])
            now[key], added[key], points = now[key] + gain, added[key] + gain, points - gain
        for key in keys:
            self.ratings[key] = replace(self.ratings[key], value=now[key])

    def _picks(self, pick: Pick, count: int) -> list[Any]:
        """The concept's own first, then the catalogue's, then blanks for the player to name."""
        own = self.has.get(pick.id, [])
        own = own if isinstance(own, list) else [own]
        listed = [thing.name for thing in self.game.catalogue.get(pick.id, {}).values()]

        def suits(item: object) -> float:
            """A speciality is likelier under a high rating."""
            rated = self.ratings.get(to_id(str(item).partition("(")[0]))
            return self.random.uniform(1, 1.6) * (rated.value if rated else 1)

        chosen = sorted(own, key=suits, reverse=True)
        chosen += [name for name in self.random.sample(listed, len(listed)) if name not in own]
        best = sorted(
            (r for r in self.ratings.values() if r.group == pick.of), key=lambda r: -r.value
        )
        for number in range(len(chosen), min(count, 100)):
            name = f"{pick.singular.capitalize()} {number + 1}"
            fixed = pick.bonus is not None and best
            chosen.append(f"{best[number % len(best)].name} ({name})" if fixed else name)
        return chosen[: max(count, 0)]
