/* The files that pass between the grader and a job's working folder, which is the current one. On the wire each is
   its path, its kind, its time in microseconds (0 if unknown) and its content. A link's content is its target. */
#ifndef FILES_H
#define FILES_H

#include <stdbool.h>

void take_files(void);

/* Sends a "file" message for each regular file that is `wanted`, where "" or a path that ends in "/" is a whole
   folder. Links are never followed, but a build's links and empty folders are sent as such. Returns whether all of
   it fitted in `most_bytes`. */
bool send_files(char **wanted, bool is_build, long long most_bytes);

#endif
