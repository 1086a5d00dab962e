/* The fork server: an interpreter that has started once, and is forked for each job with the same command. Its own side
   is native/preload/fork-server.c. It works only in the sandbox, and serves only this supervisor's jobs. */
#ifndef SERVER_H
#define SERVER_H

#include <stdbool.h>

#include "job.h"
#include "setup.h"
#include "tree.h"

/* Whether the job could be forked, and has no server yet. */
bool wants_server(const Job *job, const Setup *setup);
/* The current folder must be the job's own, and still empty, so that the server can run none of a student's code. */
void start_server(const Job *job, const Setup *setup);
/* Starts the job as the leader of `tree`. If this returns false, the job must be started in the plain way. */
bool fork_from_server(const Job *job, const int streams[3], Tree *tree);

#endif
