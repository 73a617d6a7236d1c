"""Words that many games share. Our catalogues translate them, so that no game has to.

They are those of headings and columns. Skills' and attributes' names are left out, since a list in
two languages would be harder to read than a list in one.
"""

from sheetgen.language import capitalised, noted, translated_into

_WORDS = (
    # Groups of ratings, and what one of each is called.
    *(noted("Skills"), noted("Skill"), noted("skill")),
    *(noted("Attributes"), noted("attribute"), noted("Characteristics"), noted("characteristic")),
    *(noted("Statistics"), noted("statistic"), noted("Stats"), noted("stat")),
    *(noted("Abilities"), noted("ability"), noted("Traits"), noted("trait")),
    *(noted("Passions"), noted("passion"), noted("Bonds"), noted("bond")),
    # Lists.
    *(noted("Weapons"), noted("weapon"), noted("Attacks"), noted("attack")),
    *(noted("Armour"), noted("armour"), noted("Armor"), noted("armor")),
    *(noted("Talents"), noted("talent"), noted("Spells"), noted("spell")),
    *(noted("Strengths"), noted("Weaknesses"), noted("weakness"), noted("Resistance")),
    *(noted("Hit locations"), noted("location"), noted("Wounds"), noted("Fatigue")),
    *(noted("Powers"), noted("Rituals"), noted("Motivations"), noted("Disorders")),
    *(noted("Gear"), noted("Guns"), noted("Resources"), noted("Actions"), noted("Effects")),
    # Their columns.
    *(noted("Damage"), noted("Range"), noted("Chance"), noted("Note"), noted("Type")),
    *(noted("Ammunition"), noted("Cost"), noted("Count"), noted("Rank"), noted("Level")),
    *(noted("Action"), noted("Effect"), noted("Bonus"), noted("Covers"), noted("Hit Location")),
    *(noted("Shots"), noted("Lethality"), noted("Reliability")),
    # Derived values.
    *(noted("Hit Points"), noted("Magic Points"), noted("Luck Points"), noted("Action Points")),
    *(noted("Health"), noted("Sanity"), noted("Initiative"), noted("Movement")),
    *(noted("Damage Bonus"), noted("Damage Modifier"), noted("Healing Rate")),
    *(noted("Experience"), noted("Experience Modifier"), noted("Experience rolls")),
    *(noted("Luck"), noted("Stress"), noted("metres")),
    # Packages, and their points.
    *(noted("Culture"), noted("Career"), noted("Occupation"), noted("Background")),
    *(noted("Species"), noted("Age"), noted("Archetype"), noted("Budget")),
    noted("Bonus points"),
    # Places to be hit.
    *(noted("Head"), noted("Chest"), noted("Abdomen"), noted("Arm"), noted("Leg")),
    *(noted("Left Arm"), noted("Right Arm"), noted("Left Leg"), noted("Right Leg")),
    *(noted("Arms"), noted("Legs"), noted("Tail"), noted("Wings")),
    # Reminders' titles.
    *(noted("Roll"), noted("Opposed"), noted("NPCs")),
    # A check's modes and outcomes.
    *(noted("Very Easy"), noted("Easy"), noted("Normal"), noted("Standard"), noted("Hard")),
    *(noted("Success"), noted("Failure"), noted("Critical"), noted("Fumble")),
    *(noted("Critical Success"), noted("Critical Failure")),
)


def shared_words(language: str) -> dict[str, str]:
    """Return each of these words that a language's catalogue has, with its translation.

    Each is there too as a heading, with either style of capitals: Left arm and Left Arm.
    """
    words, headings = {}, {}
    for word in _WORDS:
        english = word[:]  # the slice is a plain str, which doesn't translate itself
        translation = translated_into(language, english)
        if translation != english:
            words[english] = translation
            headings[english.capitalize()] = headings[english.title()] = capitalised(translation)
    return headings | words
