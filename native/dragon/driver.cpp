// Stands in for the course's main.cpp. It is compiled once, and takes one task from its arguments:
//   TASK ROSTER_FILE WARRIOR_NAME FIRST_NUMBER SECOND_NUMBER MAP [NAME SKILL ID]...
#include "main.h"

#include <cstdio>
#include <cstdlib>

// A sanitiser names the variable that was overrun, so these have the names of the student's parameters.
static string filename, warriorName, warriors[10][3];
static int map[10][10], teamsDamage[10];

string &grade_driver_file = filename, &grade_driver_name = warriorName, (&grade_driver_warriors)[10][3] = warriors;
int (&grade_driver_map)[10][10] = map, (&grade_driver_damages)[10] = teamsDamage;
int grade_driver_first, grade_driver_second;

int grade_driver_readFile();
string grade_driver_findKthStrongestDragon();
void grade_driver_compatibilityCheck(), grade_driver_buddyMatching(), grade_driver_computeChallengeTime();
void grade_driver_fighterDamage(), grade_driver_findHeritageLocation(), grade_driver_findKeyLocation();
void grade_driver_totalTime();

// This and the file's name are shared with src/assignments/dragon/build/missing-part.ts.
static const int MISSING_PART = 113;

// The build leaves a file beside the program for each task that it could not include. It says why.
static bool refuses(const char *task) {
  char name[64];
  snprintf(name, sizeof name, "missing-part.%s", task);
  FILE *reason = fopen(name, "rb");
  if (!reason) return false;
  static char text[16384];
  fwrite(text, 1, fread(text, 1, sizeof text, reason), stderr);
  fclose(reason);
  return true;
}

static void printLocation(void (*find)()) {
  grade_driver_first = grade_driver_second = -1;
  find();
  cout << '(' << grade_driver_first << ',' << grade_driver_second << ")\n";
}

static void runRosterTask(const char *task) {
  const int code = grade_driver_readFile();
  if (code != 1) cout << "Error code: " << code << '\n';
  else if (!strcmp(task, "readFile")) cout << "File read successfully.\n";
  else if (!strcmp(task, "findKthStrongestDragon")) cout << grade_driver_findKthStrongestDragon() << '\n';
  else if (!strcmp(task, "compatibilityCheck")) grade_driver_compatibilityCheck();
  else if (!strcmp(task, "buddyMatching")) grade_driver_buddyMatching();
  else if (!strcmp(task, "computeChallengeTime")) grade_driver_computeChallengeTime();
  else grade_driver_fighterDamage();
}

int main(int argc, char **argv) {
  if (argc < 7 || argc > 37) return 2;
  const char *task = argv[1];
  if (refuses(task)) return MISSING_PART;
  filename = argv[2];
  warriorName = argv[3];
  grade_driver_first = atoi(argv[4]);
  grade_driver_second = atoi(argv[5]);
  char *values = argv[6];
  for (int cell = 0; cell < 100; cell++) map[cell / 10][cell % 10] = strtol(values, &values, 10);
  for (int field = 0; 7 + field < argc; field++) warriors[field / 3][field % 3] = argv[7 + field];

  if (!strcmp(task, "findHeritageLocation")) printLocation(grade_driver_findHeritageLocation);
  else if (!strcmp(task, "findKeyLocation")) printLocation(grade_driver_findKeyLocation);
  else if (!strcmp(task, "totalTime")) grade_driver_totalTime();
  else runRosterTask(task);
  cout.flush();
  return 0;
}
