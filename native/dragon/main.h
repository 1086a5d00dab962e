// What the course's main.h gives a student, and nothing more.
#ifndef GRADE_DRIVER_MAIN_H
#define GRADE_DRIVER_MAIN_H

#include <climits>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

using namespace std;

#endif
