/* Landlock, by which a process gives up access to files. It needs no namespaces, and so works inside Docker. */
#ifndef FENCE_H
#define FENCE_H

#include <stdbool.h>

/* The version of Landlock that this kernel has, or 0. */
int landlock_version(void);
/* Reads whether to cut off TCP, the paths that may be read and those that may be written. Returns them as a set of
   rules, or -1 if no path is listed. Needs version 2. */
int take_fence(void);
/* Puts this process and all that it starts under the rules, for good. */
bool enter_fence(int fence);

#endif
