// The only code that sees the student's header. It is a unit of its own, as the course's main.cpp is, so that the same
// link errors appear; and it is tiny, because it is compiled for every student. All its names start with grade_driver_.
#include "main.h"
#include "dragon.h"

extern string grade_driver_file, grade_driver_name, grade_driver_warriors[][3];
extern int grade_driver_map[10][10], grade_driver_numbers[];

int grade_driver_read() { return ::readFile(grade_driver_file, ::dragons, ::dragonDamages, ::N); }
string grade_driver_strongest() { return ::findKthStrongestDragon(::dragons, ::dragonDamages, ::N, grade_driver_numbers[0]); }
void grade_driver_compatibility() { ::compatibilityCheck(::dragons, grade_driver_name, grade_driver_numbers[0]); }
void grade_driver_buddies() { ::buddyMatching(::dragons, grade_driver_warriors); }
void grade_driver_challenge() { ::computeChallengeTime(grade_driver_warriors, grade_driver_map); }
void grade_driver_fighters() { ::fighterDamage(::dragons, grade_driver_warriors, grade_driver_numbers); }
void grade_driver_heritage() { ::findHeritageLocation(grade_driver_map, grade_driver_numbers[0], grade_driver_numbers[1]); }
void grade_driver_key() { ::findKeyLocation(grade_driver_map, grade_driver_numbers[0], grade_driver_numbers[1]); }
void grade_driver_quest() { ::totalTime(grade_driver_map, grade_driver_numbers[0], grade_driver_numbers[1]); }
