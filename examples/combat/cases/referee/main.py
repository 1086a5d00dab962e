"""Plays a student's fight and judges one thing about it, which the case's input names."""
import sys

from fight import Fight, Lost

START_HP = 25
DAMAGE = range(2, 7)
# The monster has at least 40 HP and an attack deals at most 10; the player outlasts four blows.
SHORTEST_FIGHT = 4
MOST_TURNS = 40
WRONG_KEYS = "#~%"


def check_start(fight):
    fight.attack_until_over(MOST_TURNS)
    start = fight.player_hp(START_HP)[0]
    return start != START_HP and f"the player starts with {start} HP, not {START_HP}"


def check_wrong_key(fight):
    for key in WRONG_KEYS:
        if not fight.take_turn(key, is_action=False):
            return f"the program ended after the wrong key {key}, and it should ask again"
    if not fight.is_news(fight.replies[0]):
        return f"the wrong key {WRONG_KEYS[0]} got no error"
    fight.attack_until_over(MOST_TURNS)
    hp = fight.player_hp(START_HP)
    # Three wrong keys that each cost a turn, and then an attack, cost more than any one turn can.
    later_losses = [before - after for before, after in zip(hp[1:], hp[2:])]
    shown = fight.hp_in_replies(START_HP)
    is_hurt = any(each != hp[0] for each in shown)
    is_hurt_unseen = not shown and len(hp) > 1 and hp[0] - hp[1] > max(DAMAGE)
    if is_hurt_unseen and any(loss not in DAMAGE for loss in later_losses):
        raise Lost("the player lost much HP after wrong keys, but loses odd amounts on other turns too")
    return (is_hurt or is_hurt_unseen) and "a wrong key cost the player HP, and it should not cost a turn"


def fault_in_attacks(fight):
    attacks = fight.attack_until_over(MOST_TURNS)
    if attacks < SHORTEST_FIGHT:
        return f"the fight ended after attack {attacks}, and no fight can end before attack {SHORTEST_FIGHT}"
    hp = fight.player_hp(START_HP)
    for turn, (before, after) in enumerate(zip(hp, hp[1:]), start=1):
        if after <= 0:
            return f"the fight went on after turn {turn}, when the player had {after} HP"
        if before - after not in DAMAGE:
            return f"on turn {turn} the player's HP went from {before} to {after}; the monster deals 2 to 6"
    return attacks == MOST_TURNS and f"the fight was not over after {MOST_TURNS} attacks"


def check_attack(fight):
    fault = fault_in_attacks(fight)
    if fault and not fight.is_sure_of_key:
        raise Lost(f"with the key {fight.attack_key}, which may not be Attack, {fault}")
    return fault


def main():
    check = {"start": check_start, "wrong key": check_wrong_key, "attack": check_attack}[open(sys.argv[1]).read().strip()]

    def tell(name, text):
        with open(sys.argv[3] + name, "w", encoding="utf-8") as file:
            file.write(text)

    try:
        fight = Fight()
        fault = check(fight) if fight.reach_menu() else "the program ended without asking for an action"
    except Lost as lost:
        tell("review.txt", f"the referee lost its way, so read the transcript: {lost}")
        return 43
    if fault:
        tell("teammessage.txt", fault)
    return 43 if fault else 42


if __name__ == "__main__":
    sys.exit(main())
