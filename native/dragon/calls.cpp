// The only code that sees the student's header. It is a unit of its own, as the course's main.cpp is, so that the same
// link errors appear; and it is tiny, because it is compiled for every student. All its names start with grade_driver_,
// to keep clear of the student's names and macros.
#include "main.h"
#include "dragon.h"

extern string &grade_driver_file, &grade_driver_name, (&grade_driver_warriors)[10][3];
extern int (&grade_driver_map)[10][10], (&grade_driver_damages)[10], grade_driver_first, grade_driver_second;

// Fits an `int &` but not an `int`, through which a function could give no answer.
struct grade_driver_answer {
  int &grade_driver_place;
  operator int &() { return grade_driver_place; }
  operator int() = delete;
};
#define GRADE_DRIVER_CELL grade_driver_answer{grade_driver_first}, grade_driver_answer{grade_driver_second}

// Each call has a line to itself: for half-finished code, an error on a line tells which call to leave out.
int grade_driver_readFile() { return ::readFile(grade_driver_file, ::dragons, ::dragonDamages, ::N); }
string grade_driver_findKthStrongestDragon() { return ::findKthStrongestDragon(::dragons, ::dragonDamages, ::N, grade_driver_first); }
void grade_driver_compatibilityCheck() { ::compatibilityCheck(::dragons, grade_driver_name, grade_driver_first); }
void grade_driver_buddyMatching() { ::buddyMatching(::dragons, grade_driver_warriors); }
void grade_driver_computeChallengeTime() { ::computeChallengeTime(grade_driver_warriors, grade_driver_map); }
void grade_driver_fighterDamage() { ::fighterDamage(::dragons, grade_driver_warriors, grade_driver_damages); }
void grade_driver_findHeritageLocation() { ::findHeritageLocation(grade_driver_map, GRADE_DRIVER_CELL); }
void grade_driver_findKeyLocation() { ::findKeyLocation(grade_driver_map, GRADE_DRIVER_CELL); }
void grade_driver_totalTime() { ::totalTime(grade_driver_map, grade_driver_first, grade_driver_second); }
