// Stands in for the course's main.cpp. It is compiled once, and takes one task from its arguments:
//   TASK ROSTER_FILE WARRIOR_NAME FIRST_NUMBER SECOND_NUMBER MAP [NAME SKILL ID]...
#include <cstdlib>

#include "main.h"

string grade_driver_file, grade_driver_name, grade_driver_warriors[10][3];
int grade_driver_map[10][10], grade_driver_numbers[10];

int grade_driver_read();
string grade_driver_strongest();
void grade_driver_compatibility(), grade_driver_buddies(), grade_driver_challenge(), grade_driver_fighters();
void grade_driver_heritage(), grade_driver_key(), grade_driver_quest();

static void printLocation(void (*find)()) {
  grade_driver_numbers[0] = grade_driver_numbers[1] = -1;
  find();
  cout << '(' << grade_driver_numbers[0] << ',' << grade_driver_numbers[1] << ")\n";
}

static void runRosterTask(const char *task) {
  const int code = grade_driver_read();
  if (code != 1) cout << "Error code: " << code << '\n';
  else if (!strcmp(task, "readFile")) cout << "File read successfully.\n";
  else if (!strcmp(task, "findKthStrongestDragon")) cout << grade_driver_strongest() << '\n';
  else if (!strcmp(task, "compatibilityCheck")) grade_driver_compatibility();
  else if (!strcmp(task, "buddyMatching")) grade_driver_buddies();
  else if (!strcmp(task, "computeChallengeTime")) grade_driver_challenge();
  else grade_driver_fighters();
}

int main(int argc, char **argv) {
  if (argc < 7 || argc > 37) return 2;
  const char *task = argv[1];
  grade_driver_file = argv[2];
  grade_driver_name = argv[3];
  grade_driver_numbers[0] = atoi(argv[4]);
  grade_driver_numbers[1] = atoi(argv[5]);
  char *values = argv[6];
  for (int cell = 0; cell < 100; cell++) grade_driver_map[cell / 10][cell % 10] = strtol(values, &values, 10);
  for (int field = 0; 7 + field < argc; field++) grade_driver_warriors[field / 3][field % 3] = argv[7 + field];

  if (!strcmp(task, "findHeritageLocation")) printLocation(grade_driver_heritage);
  else if (!strcmp(task, "findKeyLocation")) printLocation(grade_driver_key);
  else if (!strcmp(task, "totalTime")) grade_driver_quest();
  else runRosterTask(task);
  cout.flush();
  return 0;
}
